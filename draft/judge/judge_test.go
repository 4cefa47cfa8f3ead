package judge

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"

	"pgregory.net/rapid"
)

// The same cases every time; -rapid.seed picks others.
func init() { _ = flag.Set("rapid.seed", "1") }

// A scene describes a project, one finding to a line or between semicolons: a
// value and then words from the table below. A finding is a live setting unless
// they say otherwise, and the project is github.com/acme/web-shop unless a line says
//
//	remote URL, no-remote, email DOMAIN, vouched ZONE or trusted OWNER
var words = map[string]func(*finding.Finding){
	"docs":      func(f *finding.Finding) { f.Origin, f.Role = finding.Docs, finding.Mention },
	"comment":   func(f *finding.Finding) { f.Origin, f.Role, f.Aside = finding.Docs, finding.Mention, true },
	"code":      func(f *finding.Finding) { f.Origin = finding.Code },
	"claude.md": func(f *finding.Finding) { f.Origin, f.Role = finding.Instructions, finding.Mention },
	"ran":       func(f *finding.Finding) { f.Origin, f.Role, f.Count = finding.Command, finding.Fetch, 1 },
	"often":     func(f *finding.Finding) { f.Count = 5 },
	"blocked":   func(f *finding.Finding) { f.Origin, f.Blocked = finding.Command, 1 },
	"home":      func(f *finding.Finding) { f.Origin, f.Role = finding.Home, finding.Packages },
	"opt-in":    func(f *finding.Finding) { f.Origin = finding.OptIn },

	"listed":    func(f *finding.Finding) { f.Role = finding.Listed },
	"pushed-to": func(f *finding.Finding) { f.Role = finding.Remote },
	"upstream":  func(f *finding.Finding) { f.Role = finding.Upstream },
	"fetch":     func(f *finding.Finding) { f.Role = finding.Fetch },
	"image":     func(f *finding.Finding) { f.Role, f.Image = finding.Image, "base" },
	"ownimage":  func(f *finding.Finding) { f.Role, f.Image = finding.Image, "web-shop" },
	"nested":    func(f *finding.Finding) { f.Role = finding.Image; f.Name, f.Image = name.Image(f.Source + "/app:1") },
	"npm":       func(f *finding.Finding) { f.Role, f.Ecosystem = finding.Packages, "npm" },
	"helm":      func(f *finding.Finding) { f.Role, f.Ecosystem = finding.Packages, "Helm" },
	"login":     func(f *finding.Finding) { f.Role = finding.Login },
	"ssh":       func(f *finding.Finding) { f.Role, f.Service = finding.Login, "SSH host" },
	"ingress":   func(f *finding.Finding) { f.Role = finding.Ingress },
	"push":      func(f *finding.Finding) { f.Role = finding.Push },

	"prod":       func(f *finding.Finding) { f.Stage = finding.Production },
	"staging":    func(f *finding.Finding) { f.Stage = finding.NonProduction },
	"bare":       func(f *finding.Finding) { f.Form = name.Bare },
	"unlikely":   func(f *finding.Finding) { f.Form = name.Unlikely },
	"internal":   func(f *finding.Finding) { f.Internal = true },
	"warned":     func(f *finding.Finding) { f.Warned, f.Role = true, finding.Listed },
	"personal":   func(f *finding.Finding) { f.Personal = true },
	"primary":    func(f *finding.Finding) { f.Primary = true },
	"wildcard":   func(f *finding.Finding) { f.Zone = true },
	"database":   func(f *finding.Finding) { f.Service = "database" },
	"grafana":    func(f *finding.Finding) { f.Service = "Grafana" },
	"opensearch": func(f *finding.Finding) { f.Service = "OpenSearch" },
	"aws":        func(f *finding.Finding) { f.Service = name.AWS },
	"git":        func(f *finding.Finding) { f.Name = name.Repository("https://" + f.Source + "/x.git") },
}

var subjects = map[string]finding.Subject{"namespace": finding.KubeNamespace, "path": finding.InfraPath, "cloud": finding.Cloud,
	"environment": finding.Environment, "program": finding.Program, "group": finding.APIGroup, "context": finding.KubeContext,
	"account": finding.CloudAccount, "platform": finding.Platform}

func survey(scene string) (*Survey, Known) {
	p, remote := finding.Project{}, "https://github.com/acme/web-shop"
	var personal []finding.Finding
	var vouched, trusted string
	for line := range strings.FieldsFuncSeq(scene, func(r rune) bool { return r == ';' || r == '\n' }) {
		switch fields := strings.Fields(line); fields[0] {
		case "remote":
			remote = fields[1]
		case "no-remote":
			remote = ""
		case "email":
			p.Email = name.Parse(fields[1])
		case "vouched":
			vouched = fields[1]
		case "trusted":
			trusted = fields[1]
		default:
			if f := findingOf(fields); f.Origin == finding.Home || f.Origin == finding.OptIn {
				personal = append(personal, f)
			} else {
				p.Findings = append(p.Findings, f)
			}
		}
	}
	if remote != "" {
		p.Remote, p.Name = name.Repository(remote), remote[strings.LastIndexByte(remote, '/')+1:]
		p.Findings = append(p.Findings, finding.Finding{Name: p.Remote, Role: finding.Remote, Origin: finding.Config})
	}
	return Sum(p, personal), Known{
		Vouched: func(n name.Name) bool { return vouched != "" && name.Within(n.Value, vouched) },
		Trusted: func(n name.Name) bool { return n.Owner == trusted },
	}
}

func findingOf(fields []string) finding.Finding {
	f := finding.Finding{Name: name.Parse(fields[0]), Role: finding.Setting, Origin: finding.Config, Source: fields[0]}
	for _, word := range fields[1:] {
		if subject, ok := subjects[word]; ok {
			f.Subject, f.Name = subject, name.Name{Value: fields[0]}
		} else {
			words[word](&f)
		}
	}
	return f
}

func judged(scene string) *Project {
	s, known := survey(scene)
	return s.Judge(known)
}

// first returns the scene's first value, as it was judged.
func first(t *testing.T, scene string) *Value {
	t.Helper()
	p, want := judged(scene), strings.TrimSuffix(strings.Fields(scene)[0], ";")
	for _, v := range p.Values {
		if v.Value == want {
			return v
		}
	}
	t.Fatalf("%s: %s is not among the values; dropped: %v", scene, want, p.Dropped)
	return nil
}

func TestTheNarrowestOwnerIsOffered(t *testing.T) {
	for scene, want := range map[string]string{
		"web-shop.hostco.net; api.hostco.net; app.hostco.net":    "web-shop.hostco.net",
		"ci.us.globex.com docs; a.eu.globex.com":                 "globex.com",
		"a-dev.us.globex.com docs; a.eu.globex.com":              "globex.com",
		"web-shop.us.globex.com docs; a.eu.globex.com":           "globex.com",
		"api.globex.com; api-staging.globex.com":                 "globex.com",
		"api.acme.com":                                           "acme.com",
		"api.getacme.io":                                         "getacme.io",
		"api.webshop.io":                                         "webshop.io",
		"api.globex.com; email globex.com":                       "globex.com",
		"a.eu.gmail.com; email gmail.com":                        "a.eu.gmail.com",
		"a.eu.globex.com":                                        "a.eu.globex.com",
		"a.eu.globex.com; b.eu.globex.com":                       "eu.globex.com",
		"a.eu.globex.com; b.us.globex.com":                       "globex.com",
		"a.globex.com docs; b.globex.com docs":                   "globex.com",
		"www.globex.com docs; docs.globex.com docs":              "globex.com",
		"c.eu.globex.com docs; a.eu.globex.com; b.eu.globex.com": "eu.globex.com",

		// A provider's zone.
		"acme.hostco.net ingress":                                        "acme.hostco.net",
		"api.acme.hostco.net; db.acme.hostco.net":                        "acme.hostco.net",
		"acme-prod.hostco.net; acme-staging.hostco.net":                  "acme-prod.hostco.net",
		"acme.hostco.net; db-1.hostco.net; db-2.hostco.net":              "acme.hostco.net",
		"web-shop.hostco.net; web-shop-staging.hostco.net":               "web-shop.hostco.net",
		"web-shop.hostco.net; api.hostco.net; www.hostco.net docs":       "web-shop.hostco.net",
		"web-shop.hostco.net; somebody.hostco.net docs":                  "web-shop.hostco.net",
		"docs.hostco.net docs; www.hostco.net docs; acme.hostco.net":     "docs.hostco.net",
		"ep-a.eu.hostco.net login; hostco.net docs; api.hostco.net":      "ep-a.eu.hostco.net",
		"ep-a.eu.hostco.net login; somebody.us.hostco.net docs":          "ep-a.eu.hostco.net",
		"shop.hostco.net; remote https://hostco.net/me/x":                "shop.hostco.net",
		"a.hostco.net; remote https://git.hostco.net/me/x":               "a.hostco.net",
		"web-shop.globex.com; ledger.globex.com":                         "globex.com",
		"web-shop.globex.com docs; a.globex.com docs; b.globex.com docs": "globex.com",
		"globex.com; staging.globex.com":                                 "globex.com",
		"www.globex.com ingress; ledger.globex.com":                      "globex.com",

		"ghcr.io/acme":                 "github.com/acme",
		"acme.jfrog.io":                "acme.jfrog.io",
		"s3://acme-logs; s3://acme-in": "s3://acme-logs",
		"buildbox":                     "buildbox",
		"git.acme.com/pay git; api.acme.com; git.acme.com/ops git": "git.acme.com/pay",
	} {
		if got := first(t, scene).Of.Value; got != want {
			t.Errorf("%s: the owner is %s, want %s", scene, got, want)
		}
	}
}

func TestARegistryThatNoTableKnowsMayBeShared(t *testing.T) {
	for scene, want := range map[string]string{
		"reg.hostco.io/acme nested push; reg.hostco.io login; reg.hostco.io/globex nested": "reg.hostco.io/acme",
		"reg.hostco.io/pay nested push; reg.hostco.io home":                                "reg.hostco.io/pay",
		"reg.hostco.io/acme nested":                                                        "reg.hostco.io/acme",
		"reg.webshop.io/pay nested push":                                                   "reg.webshop.io of webshop.io",
		"reg.acme.com/pay nested":                                                          "reg.acme.com of acme.com",
		"reg.globex.com/pay nested; email globex.com":                                      "reg.globex.com of globex.com",
		"reg.globex.internal/pay nested":                                                   "reg.globex.internal",
		"reg.example.com/acme nested push":                                                 "",
	} {
		var likely []string
		for _, v := range judged(scene).Values {
			if v.Likely && v.Images {
				likely = append(likely, strings.Join(slices.Compact([]string{v.Value, v.Of.Value}), " of "))
			}
		}
		if got := strings.Join(likely, ", "); got != want {
			t.Errorf("%s: got %q, want %q", scene, got, want)
		}
	}
}

func TestATenantLendsNothingToItsNeighbours(t *testing.T) {
	for _, scene := range []string{
		"other.hostco.net; acme.hostco.net ingress",
		"api.hostco.net; web-shop.hostco.net ingress",
		"other.hostco.net; acme.hostco.net; trusted hostco.net",
		"s3://hostco-logs; acme.hostco.net ingress",
	} {
		if v := first(t, scene); v.Likely {
			t.Errorf("%s: likely, because it %s", scene, v.Reason)
		}
	}
}

func TestWhichValuesOfALikelyOwnerAreLikely(t *testing.T) {
	for scene, want := range map[string]bool{
		"wiki.acme.com docs":                       true,
		"ledger.acme.com code":                     true,
		"drop.acme.com; drop.acme.com docs warned": false,
		"review.acme.com pushed-to":                false,
		"new.acme.com blocked":                     false,
		"git.acme.com docs; git.acme.com/team git": false,
		"github.com/acme claude.md warned":         true, // it is the remote
	} {
		if v := first(t, scene+"; api.acme.com"); v.Likely != want || !v.Of.Likely {
			t.Errorf("%s: likely is %t (%s), and its owner's is %t", scene, v.Likely, v.Reason, v.Of.Likely)
		}
	}
}

func TestABlockOrAWarningSpeaksForNobody(t *testing.T) {
	for scene, reason := range map[string]string{
		"ci.acme.com login blocked":    "a call to it was blocked",
		"ci.acme.com claude.md warned": "the project warns against it",
		"ci.acme.com internal warned":  "the project warns against it",
	} {
		if v := first(t, scene); v.Of.Likely || v.InUse || v.Reason != reason {
			t.Errorf("%s: %+v of %+v", scene, v, v.Of)
		}
	}
}

func TestInUse(t *testing.T) {
	for how, want := range map[string]bool{"": true, "fetch": true, "claude.md": true, "ran": true, "docs internal": true, "home": true,
		"docs": false, "code": false, "code push internal": false, "listed": false, "claude.md listed": false, "blocked": false, "opt-in": false,
		"ran listed": false, "claude.md warned fetch": false} {
		if got := first(t, "api.acme.com "+how).InUse; got != want {
			t.Errorf("%q: InUse is %t", how, got)
		}
	}
}

func TestWhatAValueIs(t *testing.T) {
	for scene, holds := range map[string]func(*Value) bool{
		"docs.acme.com docs opensearch":                   func(v *Value) bool { return v.Service == "" },
		"db.acme.com staging push":                        func(v *Value) bool { return v.Stage == finding.NonProduction },
		"db.acme.com staging":                             func(v *Value) bool { return v.Stage == finding.NoStage },
		"db.acme.com push":                                func(v *Value) bool { return v.Stage == finding.NoStage },
		"r.acme.com image push":                           func(v *Value) bool { return v.Images },
		"m.acme.com login grafana":                        func(v *Value) bool { return v.Service == "Grafana" },
		"a.acme.com claude.md":                            func(v *Value) bool { return !v.Wildcard },
		"npm.acme.com npm; npm.acme.com npm":              func(v *Value) bool { return len(v.Serves) == 1 },
		"ghcr.io/acme":                                    func(v *Value) bool { return v.Images && !v.Repositories && v.InFiles },
		"r.acme.com image":                                func(v *Value) bool { return v.Images },
		"github.com/globex docs":                          func(v *Value) bool { return v.Repositories },
		"git.acme.com; git.acme.com/team git":             func(v *Value) bool { return v.Repositories },
		"jenkins.acme.com":                                func(v *Value) bool { return v.Service == "Jenkins" },
		"grafana-vault.acme.com":                          func(v *Value) bool { return v.Service == "Grafana" },
		"ci.acme.com claude.md grafana":                   func(v *Value) bool { return v.Service == "Grafana" },
		"sso.acme.com grafana; sso.acme.com docs grafana": func(v *Value) bool { return v.Service == "" },
		"nas ran ssh":                                     func(v *Value) bool { return v.Service == "SSH host" && !v.InFiles },
		"corp.acme.com claude.md wildcard":                func(v *Value) bool { return v.Wildcard },
		"corp.acme.com wildcard":                          func(v *Value) bool { return !v.Wildcard },
		"api-staging.acme.com":                            func(v *Value) bool { return v.Stage == finding.NonProduction },
		"api.acme.com prod":                               func(v *Value) bool { return v.Stage == finding.Production },
		"api.acme.com":                                    func(v *Value) bool { return v.Stage == finding.NoStage },
		"api.acme.com blocked; api.acme.com blocked":      func(v *Value) bool { return v.Blocked == 2 },
		"npm.acme.com home npm": func(v *Value) bool {
			return v.InHome && !v.InFiles && slices.Equal(v.Serves, []Served{{Ecosystem: "npm", Personal: true}})
		},
	} {
		if v := first(t, scene); !holds(v) {
			t.Errorf("%s: %+v", scene, v)
		}
	}
}

func TestJunkIsDropped(t *testing.T) {
	for scene, reason := range map[string]string{
		"web.preview-7c01be.acme.com docs":                        "generated id",
		"web.preview-7c01be.acme.com":                             "",
		"decade.202405.acme.com docs":                             "",
		"s3://static-file-bucket staging":                         "so common a name",
		"s3://acme-invalid code":                                  "placeholder",
		"pypi.org":                                                "anyone can use it",
		"github.com/example; remote https://github.com/example/x": "",
		"ghcr.io/example; remote https://github.com/example/x":    "",
		"b.globex.name unlikely; a.globex.name":                   "",
		"b.globex.com code bare; a.globex.com":                    "",
		"a.globex.com code bare; a.globex.com docs bare":          "",
		"a.globex.com code bare; vouched globex.com":              "",
		"z.example.com; npm.example.com npm":                      "",
		"s3://app-data-prod push":                                 "so common a name",
		"shop.acme.com bare ingress; shop.acme.com group":         "",
		"api.acme.com bare; acme.com group":                       "",
		"shop.acme.com bare; shop.acme.com group":                 "API group",
		"carts.shop.acme.com bare; shop.acme.com group":           "API group",
		"carts.acme.com docs bare; acme.com group":                "API group",
		"api.acme.com bare ingress; acme.com group":               "",
		"shop.acme.com; shop.acme.com group":                      "",
		"user.profile.name unlikely":                              "identifier",
		"a.globex.name unlikely; b.globex.name":                   "",
		"a.globex.name unlikely; vouched globex.name":             "",
		"config.server.io code bare":                              "source code",
		"ledger.acme.com code bare":                               "",
		"a.globex.com code bare; b.globex.com":                    "",
		"a.globex.com code bare; email globex.com":                "",
		"api.example.com":                                         "placeholder",
		"s3://my-bucket push":                                     "placeholder",
		"api.example.com; email example.com":                      "",
		"api.example.com; remote https://git.example.com/pay/x":   "",
		"api.example.com; vouched example.com":                    "",
		"api.example.com; npm.example.com npm":                    "",
		"api.example.com; ci.example.com claude.md":               "",
		"api.my-bank.com; remote https://github.com/my-bank/x":    "",
		"s3://test-uploads push":                                  "so common a name",
		"s3://test-uploads claude.md":                             "",
		"s3://acme-seed listed; s3://acme-seed docs":              "emulator",
		"s3://acme-logs listed; s3://acme-logs":                   "",
		"never ran ssh":                                           "meaning of an entry",
	} {
		p, value := judged(scene), strings.TrimSuffix(strings.Fields(scene)[0], ";")
		kept := slices.ContainsFunc(p.Values, func(v *Value) bool { return v.Value == value })
		if got := p.Dropped[value]; kept != (reason == "") || kept != (got == "") || !strings.Contains(got, reason) {
			t.Errorf("%s: kept is %t and the reason %q, want %q", scene, kept, got, reason)
		}
	}
}

func TestEvidenceIsStrongestFirstAndBounded(t *testing.T) {
	var p finding.Project
	for line := range 20 {
		p.Findings = append(p.Findings, finding.Finding{Name: name.Parse("api.acme.com"), Source: "README.md", Line: 1 + line/2})
	}
	p.Findings = append(p.Findings,
		finding.Finding{Name: name.Parse("api.acme.com"), Origin: finding.Command, Role: finding.Fetch, Source: "commands", Tool: "curl", Count: 3},
		finding.Finding{Name: name.Parse("api.acme.com"), Warned: true, Source: "CLAUDE.md", Line: 9})
	_, known := survey("")
	want := []Evidence{{"CLAUDE.md", 9, ""}, {"commands", 0, "curl, 3 times"}, {"README.md", 1, ""}, {"README.md", 2, ""}, {"README.md", 3, ""}}
	if got := Sum(p, nil).Judge(known).Values[0].Evidence; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestHoldsAndWarned(t *testing.T) {
	s, _ := survey("a.acme.com docs; b.acme.com ran; pay namespace; c.acme.com blocked; d.acme.com home; x.example.com docs warned wildcard; a.acme.com warned")
	for value, want := range map[string]bool{"a.acme.com": true, "b.acme.com": true, "pay": true, "github.com/acme": true, "c.acme.com": false, "d.acme.com": false} {
		if s.Holds(value) != want {
			t.Errorf("Holds(%s) is %t", value, !want)
		}
	}
	if got := s.Warned(); !slices.Equal(got, []string{"*.x.example.com", "a.acme.com", "x.example.com"}) {
		t.Errorf("Warned is %v", got)
	}
}

func TestSameName(t *testing.T) {
	for pair, want := range map[[2]string]bool{{"acme", "Acme-Inc"}: true, {"getacme", "acme"}: true, {"getup", "up"}: false, {"ac-me", "acme"}: true,
		{"acme", "acme-fans"}: false, {"acme", "acmes"}: false, {"cis", "cisco"}: false, {"", ""}: false} {
		if SameName(pair[0], pair[1]) != want || SameName(pair[1], pair[0]) != want {
			t.Errorf("SameName(%q) is %t", pair, !want)
		}
	}
}

func TestAnOwnerCoversItsValuesInAnyOrder(t *testing.T) {
	label := rapid.SampledFrom([]string{"acme", "web-shop", "www", "api", "db", "eu", "staging", "ci", "com"})
	line := rapid.Custom(func(t *rapid.T) string {
		labels := append(rapid.SliceOfN(label, 0, 3).Draw(t, "labels"), rapid.SampledFrom([]string{"acme.com", "hostco.net", "globex.co.uk"}).Draw(t, "domain"))
		return strings.Join(labels, ".") + " " + rapid.SampledFrom([]string{"", "docs", "prod", "ingress", "code", "blocked", "warned"}).Draw(t, "how")
	})
	outcome := func(t *rapid.T, lines []string) (values []string) {
		for _, v := range judged(strings.Join(lines, ";")).Values {
			owner := name.Parse(v.Of.Value)
			if !name.Within(v.Value, v.Of.Value) || owner.Owner != v.Owner {
				t.Fatalf("%s is under %s", v.Value, v.Of.Value)
			}
			values = append(values, fmt.Sprint(v.Value, v.Likely, *v.Of))
		}
		return values
	}
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(line, 1, 8).Draw(t, "lines")
		if a, b := outcome(t, lines), outcome(t, rapid.Permutation(lines).Draw(t, "shuffled")); !slices.Equal(a, b) {
			t.Fatalf("%v, but in another order %v", a, b)
		}
	})
}

func BenchmarkJudge(b *testing.B) {
	for _, owners := range []int{5_000, 50_000} {
		var scene strings.Builder
		for i := range owners {
			fmt.Fprintf(&scene, "api-staging.globex%d.com prod;", i)
		}
		s, known := survey(scene.String())
		b.Run(fmt.Sprint(owners), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				s.Judge(known)
			}
		})
	}
}
