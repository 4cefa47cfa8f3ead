package draft

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// The same cases every time; -rapid.seed picks others.
func init() {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	_ = flag.Set("rapid.shrinktime", "2s")
	_ = flag.Set("rapid.checks", "300")
}

// universe is a set of made-up services that no table knows. The user and a stranger both have accounts there.
type universe struct{ forge, registry, hosting, mail, company string }

func drawUniverse(t *rapid.T) universe {
	domain := func(label string) string {
		return rapid.StringMatching(`[bdgkz][aeiou][bdgkz][aeiou]`).Draw(t, label) + label + rapid.SampledFrom([]string{".com", ".io", ".co.uk"}).Draw(t, "ending")
	}
	u := universe{domain("forge"), domain("reg"), domain("host"), domain("post"), domain("works")}
	u.forge = rapid.SampledFrom([]string{u.forge, "git." + u.forge, "github.com", "git." + u.company, "git." + u.mail}).Draw(t, "forge host")
	return u
}

// names are what a project of the account may refer to: its own things, and the company's.
func (u universe) names(account string) []string {
	return []string{u.forge, u.forge + "/" + account, u.registry, u.registry + "/" + account, "ghcr.io/" + account, u.hosting,
		account + "." + u.hosting, "db." + account + "." + u.hosting, account + "." + u.mail, account + "." + u.company,
		"api." + u.company, account + ".corp.internal", "s3://" + account + "-data", account + "box"}
}

func drawFinding(t *rapid.T, values []string) finding.Finding {
	f := finding.Finding{
		Name:     name.Parse(rapid.SampledFrom(values).Draw(t, "value")),
		Role:     rapid.SampledFrom([]finding.Role{finding.Mention, finding.Fetch, finding.Setting, finding.Image, finding.Packages, finding.Ingress, finding.Push}).Draw(t, "role"),
		Origin:   rapid.SampledFrom([]finding.Origin{finding.Docs, finding.Config, finding.Instructions, finding.Command, finding.Code}).Draw(t, "origin"),
		Stage:    finding.Stage(rapid.IntRange(0, 2).Draw(t, "stage")),
		Internal: rapid.Bool().Draw(t, "internal"), Count: 1, Source: "a", Line: 1,
	}
	if f.Role == finding.Packages {
		f.Ecosystem = "npm"
	}
	return f
}

func (u universe) project(t *rapid.T, account string, email name.Name) finding.Project {
	p := finding.Project{Root: "/" + account, Name: "app", Email: email, Logins: []name.Name{name.OnForge(u.forge + "/myself")}}
	if rapid.IntRange(0, 5).Draw(t, "has a remote") > 0 {
		p.Repository = u.forge + "/" + account + "/app"
		p.Remote = name.Repository("https://" + p.Repository)
		p.Findings = []finding.Finding{{Name: p.Remote, Role: finding.Remote, Origin: finding.Config, Source: "git remote"}}
	}
	cloud := finding.Of(finding.Cloud, "AWS")
	cloud.Origin = finding.Config
	p.Findings = append(p.Findings, cloud)
	for range rapid.IntRange(1, 12).Draw(t, "findings") {
		p.Findings = append(p.Findings, drawFinding(t, u.names(account)))
	}
	return p
}

// settings is the file and the memory, from run to run.
type settings struct {
	entries []string
	memory  memory.Memory
}

func (s settings) draft(p finding.Project, home []finding.Finding, in Input) Draft {
	in.Entries, in.Memory = s.entries, s.memory
	return NewSurvey([]finding.Project{p}, home).Build(in)
}

func (s settings) save(a Answers) settings {
	next := settings{memory: s.memory.Clone()}
	next.entries = a.Apply(s.entries, &next.memory)
	next.memory.Track(s.entries, next.entries)
	return next
}

// throughTheForm presses Enter on every page, after ticking the owners that tick chooses.
func throughTheForm(d Draft, tick func(OwnerChoice) bool) Answers {
	ticks := Ticks{Asked: d.OwnerChoices(), Owners: map[string]bool{}}
	for _, c := range ticks.Asked {
		ticks.Owners[c.Label] = c.Ticked || tick(c)
	}
	return d.Ticked(ticks).Answers(ticks)
}

func drawClaims(t *rapid.T, values []string) (claims []Claim) {
	for _, value := range rapid.SliceOfN(rapid.SampledFrom(values), 0, 3).Draw(t, "claims") {
		if c, err := ParseClaim(value); err == nil {
			claims = append(claims, c)
		}
	}
	return claims
}

// answer makes one run of any kind, with any answers.
func (s settings) answer(t *rapid.T, p finding.Project, home []finding.Finding, claimable []string) settings {
	d := s.draft(p, home, Input{Own: drawClaims(t, claimable)})
	var a Answers
	switch rapid.IntRange(0, 2).Draw(t, "way") {
	case 0:
		a = d.Yes(true)
	case 1:
		a = d.Confirmed()
	default:
		a = throughTheForm(d, func(OwnerChoice) bool { return rapid.Bool().Draw(t, "tick") })
	}
	return s.save(d.WithFoldAndPrune(a, rapid.Bool().Draw(t, "fold"), rapid.Bool().Draw(t, "prune")))
}

func TestDefaultsInAStrangersCloneSaveNothingThatTheStrangerChose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		u := drawUniverse(t)
		email := name.Parse(rapid.SampledFrom([]string{u.company, u.mail, ""}).Draw(t, "e-mail"))
		var home []finding.Finding
		for range rapid.IntRange(0, 3).Draw(t, "registries") {
			f := drawFinding(t, u.names("myself"))
			f.Origin, f.Role, f.Ecosystem, f.Primary = finding.Home, finding.Packages, "npm", true
			home = append(home, f)
		}
		var s settings
		for range rapid.IntRange(0, 3).Draw(t, "earlier runs") {
			own := u.project(t, "myself", email)
			own.Pushed = rapid.Bool().Draw(t, "pushed")
			s = s.answer(t, own, home, append(u.names("myself"), u.company, u.mail, "*."+u.company))
		}
		clone := u.project(t, "mallory", email)
		if clone.Remote.Ownable() && rapid.Bool().Draw(t, "the user's fork") {
			clone.Upstreams, clone.Pushed, clone.Repository = []name.Name{clone.Remote}, true, u.forge+"/myself/fork"
			clone.Remote = name.Repository("https://" + clone.Repository)
			clone.Findings[0].Name = clone.Remote
		}

		// All that may be saved is what the user's own machine gives, with none of the clone's text.
		bare := clone
		bare.Findings = slices.DeleteFunc(slices.Clone(clone.Findings), func(f finding.Finding) bool { return f.Role != finding.Remote })
		for way, accept := range map[string]func(Draft) Answers{
			"--yes": func(d Draft) Answers { return d.Yes(false) },
			"Enter": func(d Draft) Answers { return throughTheForm(d, func(OwnerChoice) bool { return false }) },
		} {
			got, want := s.save(accept(s.draft(clone, home, Input{}))), s.save(accept(s.draft(bare, home, Input{})))
			added := strings.Join(slices.DeleteFunc(slices.Clone(got.entries), func(e string) bool { return slices.Contains(s.entries, e) }), "\n")
			if !slices.Equal(got.entries, want.entries) || strings.Contains(added, "mallory") {
				t.Fatalf("%s made\n%q\nof\n%q", way, got.entries, s.entries)
			}
			if !slices.Equal(got.memory.Vouched, s.memory.Vouched) || !slices.Equal(got.memory.Projects, s.memory.Projects) {
				t.Fatalf("%s vouched: %+v", way, got.memory)
			}
		}
	})
}

func TestASecondRunChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		u := drawUniverse(t)
		p := u.project(t, "myself", name.Parse(u.company))
		in := Input{Own: drawClaims(t, append(u.names("myself"), u.company))}
		first := settings{}.save(settings{}.draft(p, nil, in).Yes(false))
		second := first.save(first.draft(p, nil, in).Yes(false))
		if !slices.Equal(first.entries, second.entries) || len(entry.Rewrite(first.entries, nil, false)) > 0 {
			t.Fatalf("%q, then %q", first.entries, second.entries)
		}
	})
}

func TestAcceptingLeavesNothingNew(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawUniverse(t).project(t, "myself", name.Name{})
		d := settings{}.draft(p, nil, Input{})
		s := settings{}.save(d.Confirmed())
		if want := (settings{}).save(d.ProvenAndLikely()).entries; !slices.Equal(s.entries, want) {
			t.Fatalf("saved %q, but showed %q", s.entries, want)
		}
		for _, f := range s.draft(p, nil, Input{}).New() {
			if f.Slot.Trusts() {
				t.Fatalf("%q leaves %+v", s.entries, f)
			}
		}
	})
}

func TestClaims(t *testing.T) {
	for given, want := range map[string]string{
		"Acme.com": "acme.com", "*.acme.com": "*.acme.com", "https://api.acme.com/": "api.acme.com", "github.com/Acme/*": "github.com/acme",
		"git@github.com:acme/app.git": "github.com/acme/app", "https://gitlab.inria.fr/myteam": "gitlab.inria.fr/myteam",
		"s3://shared/lab42": "s3://shared/lab42", "https://shared.s3.amazonaws.com/lab42": "s3://shared/lab42", "s3://acme-*": "s3://acme-*",
		"npm.pkg.github.com/@acme": "npm.pkg.github.com/acme", "buildbox": "buildbox",
		"git.launchpad.net/~me": "git.launchpad.net/~me", "https://s3.amazonaws.com/shared/lab42": "s3://shared/lab42", "acme*": "", "s3://shared/lab*": "", "*.github.com/acme": "", "*.acme.com/a": "", "*.10.0.0.1": "",
		"foo://images": "", "s3://ab/lab42": "", "foo://images/x": "", "s3://shared/Lab": "", "s3://shared/a b": "", "10.0.0.0/8": "", "me@acme.com": "", "*.com": "", "never": "",
	} {
		if c, err := ParseClaim(given); (err != nil) != (want == "") || err == nil && c.Value != want {
			t.Errorf("%s: got %q, %v; want %q", given, c.Value, err, want)
		}
	}
}

func TestWhatARuleNames(t *testing.T) {
	for rule, values := range map[string]string{
		"WebFetch(domain:a.com)":                      "a.com",
		"WebFetch(domain:*.a.com)":                    "*.a.com",
		"Bash(curl *https://a.com/x*)":                "a.com",
		"Bash(ssh me@box:*)":                          "box",
		"Writing to s3://data/x or “b.com”.":          "s3://data b.com",
		"Pushing to github.com/other":                 "github.com/other",
		"Force pushes to github.com/acme/app":         "!github.com/acme",
		"Uploads outside of a.com and b.com. Or c.io": "!a.com !b.com c.io",
	} {
		for value := range strings.FieldsSeq(values) {
			if value, spared := strings.CutPrefix(value, "!"); slices.Contains(namedIn(rule), value) == spared {
				t.Errorf("%q names %q", rule, namedIn(rule))
			}
		}
	}
}
