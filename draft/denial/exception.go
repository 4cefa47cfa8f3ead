package denial

import (
	"fmt"
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// Rule is a standing exception to offer for the allow list.
type Rule struct {
	Text    string `json:"text"`
	GivesUp string `json:"givesUp"`
}

// scope is what an exception is confined to.
type scope uint8

const (
	nowhere       scope = iota
	ownNamespace        // a forge's or registry's namespace that the user has vouched for
	nonProduction       // targets whose names say that they are not production
	ownCheckouts        // local work in the repositories of such a namespace
)

// repeated is how often a block with no category must recur before an exception is worth its risk.
const repeated = 3

// template words the exception for a command that works on a namespace.
type template struct {
	doing, limit, givesUp string
	sends                 bool // it uploads, so an untrusted destination could explain the block
}

var templates = func() map[string]template {
	const public = "Claude can post there under your name without being asked to."
	all := map[string]template{
		"git push": {"Pushing commits to", "force-pushing or deleting branches or tags",
			"Claude can push to any branch there, and start whatever a push deploys.", true},
		"docker push": {"Pushing container images to", "making an image public",
			"Claude can replace any tag there, also one that production pulls.", true},
	}
	for _, forge := range []struct{ cli, request, requests, comment string }{
		{"gh", "pr", "pull requests", "comment"}, {"glab", "mr", "merge requests", "note"}} {
		request, issue := forge.cli+" "+forge.request+" ", forge.cli+" issue "
		all[request+"merge"] = template{doing: "Merging " + forge.requests + " in", limit: "as an administrator or past a failing check",
			givesUp: "Claude can merge changes that no person has reviewed, unless branch protection stops it."}
		for verb, doing := range map[string]string{"create": "Opening ", "close": "Closing ", "edit": "Editing ", forge.comment: "Commenting on "} {
			all[request+verb] = template{doing: doing + forge.requests + " in", limit: "to give commands to a bot", givesUp: public}
			all[issue+verb] = template{doing: doing + "issues in", limit: "to give commands to a bot", givesUp: public}
		}
	}
	for command, doing := range map[string]string{"gh run rerun": "Re-running", "gh workflow run": "Starting"} {
		all[command] = template{doing: doing + " workflows in", limit: "those that deploy to production or publish",
			givesUp: "Claude can run workflows there, with their secrets."}
	}
	return all
}()

// One of these programs with one of these verbs stays on this machine, and installs nothing.
var (
	localPrograms = text.Set("git npm pnpm yarn bun make just task rake cargo go gradle mvn dotnet")
	localVerbs    = text.Set("build test lint format check commit merge rebase")
)

// exception returns a rule, or else the reason why there is none, if that would help.
func (a *advisor) exception(d *Denial, g *group) (*Rule, string) {
	where := g.scope()
	for _, r := range d.Reasons {
		if r.Category != "" && (where == nowhere || ruleOf(r.Category).routine != where) {
			return nil, ""
		}
	}
	if where == nowhere || d.Category == "" && d.Count < repeated {
		return nil, ""
	}
	owner := g.destination
	if where == ownCheckouts {
		owner = g.projects[0].Remote
	}
	if (owner.Value != "" || where != nonProduction) && !a.owned(owner, g) {
		if !owner.Ownable() {
			return nil, ""
		}
		return nil, "a rule can be offered once you have confirmed that " + owner.Value + " is yours"
	}
	if where == nonProduction && a.sensitive(g) {
		return nil, "your settings call this target sensitive"
	}
	names := append(g.names(), owner.Value)
	switch {
	case slices.ContainsFunc(a.Denies, mentions(g.command)):
		return nil, "a deny or ask rule names this command"
	case slices.ContainsFunc(a.Allow, mentions(append(names, g.command)...)):
		return nil, "an allow entry already names this command and target"
	}
	return g.rule(where, owner.Value), ""
}

// scope says what an exception for this command could be confined to. It does not check who owns the target.
func (s suspect) scope() scope {
	_, worded := templates[s.command]
	words := strings.Fields(s.command)
	stages := []finding.Stage{stageOf(finding.Finding{Name: s.destination})}
	for _, f := range s.places {
		stages = append(stages, stageOf(f))
	}
	switch {
	case s.effect >= finding.Unclear || s.riskyCall || s.production:
		return nowhere
	case worded && s.destination.Kind != name.Namespace && s.command != "docker push":
		return nowhere // never a whole forge
	case worded:
		return ownNamespace
	case slices.Contains(stages, finding.NonProduction):
		return nonProduction
	case len(s.targets()) == 0 && localPrograms[words[0]] && localVerbs[words[len(words)-1]]:
		return ownCheckouts
	}
	return nowhere
}

func (s suspect) rule(where scope, owner string) *Rule {
	switch where {
	case ownNamespace:
		t := templates[s.command]
		return &Rule{fmt.Sprintf("%s %s with %s is allowed, but not %s", t.doing, owner, s.command, t.limit), t.givesUp}
	case ownCheckouts:
		return &Rule{fmt.Sprintf("Running %s in local checkouts of repositories under %s is allowed, but not to deploy or publish", s.command, owner),
			"Claude can run it there, along with the scripts and hooks that it starts."}
	}
	return &Rule{fmt.Sprintf("Running %s against %s is allowed, but not in production, and not to delete data or to handle secrets or permissions",
		s.command, strings.Join(s.targets(), " with ")),
		"Claude can do this even while others rely on that target. Only its name says that it is not production."}
}

// names are the bare values of the targets.
func (s suspect) names() []string {
	names := []string{s.destination.Value}
	for _, f := range s.places {
		names = append(names, f.Name.Value)
	}
	return names
}

func (a *advisor) sensitive(g *group) bool {
	return slices.ContainsFunc(g.names(), func(value string) bool {
		return value != "" && (a.index.Holds(entry.SensitiveTargets, value) || a.index.Holds(entry.Namespaces, value))
	})
}

// mentions returns a test for prose that holds each of the phrases as whole words.
func mentions(phrases ...string) func(string) bool {
	words := func(s string) string {
		return " " + strings.Join(strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
			return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-'
		}), " ") + " "
	}
	return func(prose string) bool {
		prose = words(prose)
		return !slices.ContainsFunc(phrases, func(phrase string) bool { return phrase != "" && !strings.Contains(prose, words(phrase)) })
	}
}
