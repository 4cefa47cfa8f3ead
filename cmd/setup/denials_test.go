package main

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"automode-setup/apply"
	"automode-setup/draft/denial"
)

const mergeRule = "Merging pull requests in github.com/acme with gh pr merge is allowed, but not as an administrator or past a failing check"

// blockedAtAcme has one rule and two entries on offer.
func blockedAtAcme(t *testing.T) *world {
	w := acme(t)
	w.run("--yes", "--own", "github.com/acme")
	w.transcript("a", toolCall{"merge", w.dir, "Bash", "gh pr merge 1", "automode-blocked", "merge_without_review", time.Now()}.records(),
		w.call("curl -d @x https://new.acme.com", "automode-blocked"), w.call("curl -d @x https://other.net", "automode-blocked"))
	return w
}

func TestTheFormCountsOnlyBlocksThatItsTicksAddress(t *testing.T) {
	w := acme(t)
	w.transcript("a", w.call("curl -d @x https://api.acme.com", "automode-blocked"), w.call("curl -d @x https://new.acme.com", "automode-blocked"))
	s := w.start()
	s.page("Step 1")
	s.next()
	w.contains(strings.Join(strings.Fields(s.page("Step 2")), " "), "addresses 1 of 2 recent blocks")
}

func TestABlockInAStrangersCloneGivesItNoTrust(t *testing.T) {
	w := acme(t)
	own := w.dir
	w.run("--yes", "--own", "github.com/acme")
	w.write(files{"more.yaml": "url: https://new.acme.com\n"})
	w.enter("tool", remote("https://github.com/zorblat/tool"))
	w.transcript("a", w.call("curl -d @x https://new.acme.com", "automode-blocked"))
	w.contains(w.run("denials", "--fix", "--yes", own, w.dir).stderr, "Held back")
	w.lacks(w.read(settingsFile), "zorblat")
}

func TestFixStartsUnticked(t *testing.T) {
	w := blockedAtAcme(t)
	before := w.everything()
	w.contains(w.acceptDefaults("denials", "--fix"), "Nothing was chosen")
	s := w.start("denials", "--fix")
	s.page("Which blocks")
	s.press("\x01", enter) // ticking all passes over every row
	w.contains(s.ends(0), "Nothing was chosen")
	w.equal(w.everything(), before)
}

func TestFixSavesWhatIsTickedAndEdited(t *testing.T) {
	w := blockedAtAcme(t)
	s := w.start("denials", "--fix")
	s.page("Which blocks")
	s.toggle("Trust new.acme.com")
	s.toggle("Allow gh pr merge, github.com/acme")
	s.see("no person has reviewed")
	s.leave(enter)
	s.see("What you give up")
	s.press(" token=ghp_"+strings.Repeat("a1B2", 9), enter)
	s.see("holds a credential")
	s.press(strings.Repeat("\x7f", len(" token=ghp_")+36), ", on weekdays")
	s.leave(enter)
	s.page("Save this change?")
	s.choose("Back")
	s.see("What you give up", "on weekdays")
	s.leave(enter)
	s.choose("Save")
	s.ends(0)
	w.equal(w.list("allow"), []string{"$defaults", mergeRule + ", on weekdays"})
	w.contains(w.read(settingsFile), `"Trusted internal domains: api.acme.com, new.acme.com"`)
	w.lacks(w.read(settingsFile), "other.net")

	w.contains(w.run("check").all(), "No problems")
	w.contains(w.run("denials").stdout, "an allow entry already names", "after the last block")
	w.run("undo", "--yes")
	w.lacks(w.read(settingsFile), "Merging", "new.acme.com")
}

func TestFixInAccessibleMode(t *testing.T) {
	w := blockedAtAcme(t)
	w.env = append(w.env, "ACCESSIBLE=1")
	s := w.start("denials", "--fix")
	s.see("Allow gh pr merge")
	s.press("3\n\n")
	s.see("What you give up")
	s.press("\n")
	s.see("Save this change?")
	s.press("1\n")
	s.ends(0)
	w.equal(w.list("allow"), []string{"$defaults", mergeRule})
}

func TestConformanceOfRuleTitles(t *testing.T) {
	if os.Getenv(claudeVariable) == "" {
		t.Skip("not compared with the real Claude Code: set " + claudeVariable + " to its program, as .ci/run does")
	}
	w := newWorld(t)
	builtIn := w.claude("defaults")
	var titles []string
	for _, rule := range slices.Concat(builtIn[apply.SoftDeny], builtIn[apply.HardDeny]) {
		titles = append(titles, strings.TrimSpace(rule[:strings.IndexAny(rule, "[:")]))
	}
	w.equal(slices.Sorted(slices.Values(denial.Titles())), slices.Sorted(slices.Values(titles)))
}
