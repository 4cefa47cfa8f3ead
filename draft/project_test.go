package draft

import (
	"slices"
	"strings"
	"testing"

	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// repository is a clone whose configuration uses the values, by a user with an e-mail at acme.com.
func repository(path string, values ...string) finding.Project {
	p := finding.Project{Root: "/" + path, Name: "app", Repository: path, Remote: name.Repository("https://" + path), Email: name.Parse("acme.com")}
	p.Findings = []finding.Finding{{Name: p.Remote, Role: finding.Remote, Origin: finding.Config, Source: "git remote"}}
	for _, value := range values {
		p.Findings = append(p.Findings, finding.Finding{Name: name.Parse(value), Role: finding.Setting, Origin: finding.Config, Source: "a.yaml", Line: 1})
	}
	return p
}

func changed(p finding.Project, change func(*finding.Project)) finding.Project {
	p.Findings = slices.Clone(p.Findings)
	change(&p)
	return p
}

func pushed(p *finding.Project) { p.Pushed = true }

func claims(values string) (all []Claim) {
	for value := range strings.FieldsSeq(values) {
		c, _ := ParseClaim(value)
		all = append(all, c)
	}
	return all
}

func own(values string) Input { return Input{Own: claims(values)} }

// yes is a run with --yes.
func (s settings) yes(p finding.Project, in Input) settings {
	return s.save(s.draft(p, nil, in).Yes(false))
}

func factOf(d Draft, slot entry.Slot, value string) Fact {
	for _, f := range d.Facts {
		if f.Value == value && (f.Slot == slot || f.Slot.Trusts() && slot.Trusts()) {
			return f
		}
	}
	return Fact{}
}

func TestWhereAVoucherCounts(t *testing.T) {
	var none settings
	home := none.yes(repository("github.com/acme/app", "api.acme.com"), own("acme.com"))
	const host = "new.acme.com"
	other := repository("github.com/globex/app", host)
	login := func(p *finding.Project) { p.Logins = []name.Name{name.OnForge("github.com/me")} }
	for title, c := range map[string]struct {
		settings settings
		project  finding.Project
		in       Input
		value    string
		want     Status
	}{
		"an answer, elsewhere":                                          {home, other, Input{}, host, Likely},
		"an answer, where the user pushes":                              {home, changed(other, pushed), Input{}, host, Proven},
		"an answer, where one was given":                                {home.yes(repository("github.com/globex/app", "old.acme.com"), own("acme.com")), other, Input{}, host, Proven},
		"an answer, beside a claim to something that the project lacks": {home, other, own("s3://unrelated"), host, Likely},
		"an answer, under the user's login":                             {home, changed(repository("github.com/me/x", host), login), Input{}, host, Proven},
		"an answer, under a remote that is ruled out":                   {home, changed(other, pushed), Input{Not: claims("github.com/globex")}, host, Likely},
		"an answer for one repository": {none.yes(repository("github.com/globex/app"), own("github.com/globex/app")), other,
			own("acme.com github.com/initech"), host, Proven},
		"an answer, inside a zone that is ruled out": {settings{memory: memory.Memory{RuledOut: []string{"acme.com"}, Vouched: []string{host}}},
			repository("github.com/acme/app", host), Input{}, host, Proven},
		"a claim to a repository, under a remote that is ruled out": {none, other,
			Input{Own: claims("acme.com github.com/globex/app"), Not: claims("github.com/globex")}, host, Likely},
		"a machine's own name as the e-mail's domain": {none, changed(repository("github.com/acme/app", "db.acme.local"), func(p *finding.Project) {
			p.Email = name.Parse("acme.local")
		}), Input{}, "db.acme.local", Possible},
		"the e-mail, on a public forge":             {none, repository("github.com/acme/app", host), Input{}, host, Proven},
		"the e-mail, on an unknown forge":           {none, repository("code.zorkle.org/acme/app", host), Input{}, host, Likely},
		"a login, where the remote is not under it": {none, changed(repository("github.com/acme/app", "ghcr.io/me"), login), Input{}, "ghcr.io/me", Possible},
		"a login's registry, in a fork": {none, changed(repository("github.com/me/x", "ghcr.io/me"), func(p *finding.Project) {
			login(p)
			p.Upstreams = []name.Name{name.OnForge("github.com/globex")}
		}), Input{}, "ghcr.io/me", Likely},
		"a claim, beside a namespace on an unknown forge": {none, repository("code.zorkle.org/globex/app", host),
			own("acme.com code.zorkle.org/acme"), host, Likely},
		"the e-mail, for a host named like a forge": {none, repository("github.com/acme/app", "gitlab.acme.com"), Input{}, "gitlab.acme.com", Likely},
		"a claim, over an earlier untick": {settings{memory: home.save(Answers{draft: home.draft(other, nil, Input{}),
			Decline: []Fact{{Slot: entry.Domains, Value: host}}}).memory}, other, own("acme.com"), host, Proven},
		"a bucket under a prefix that is ruled out": {none, repository("github.com/acme/app", "s3://acme-logs"),
			Input{Not: claims("s3://acme-*")}, "s3://acme-logs", Declined},
		"a host that an entry excepts from its wildcard": {settings{entries: []string{"We trust *.acme.com but never " + host}}, other, Input{}, host, Possible},
	} {
		if got := factOf(c.settings.draft(c.project, nil, c.in), entry.Domains, c.value); got.Status != c.want {
			t.Errorf("%s: %s is %q (%s), want %s", title, c.value, got.Status, got.Reason, c.want)
		}
	}
}

func TestAForksTextGivesNoContext(t *testing.T) {
	fork := changed(repository("github.com/me/x"), func(p *finding.Project) {
		cloud := finding.Of(finding.Cloud, "AWS")
		cloud.Origin = finding.Config
		p.Logins, p.Upstreams, p.Findings = []name.Name{p.Remote}, []name.Name{name.OnForge("github.com/globex")}, append(p.Findings, cloud)
	})
	if got := factOf(settings{}.draft(fork, nil, Input{}), entry.Clouds, "AWS").Status; got != Likely {
		t.Errorf("the cloud is %s", got)
	}
}

func TestAStrangersScopeIsNotSuggestedBesideTheUsersRegistry(t *testing.T) {
	clone := changed(repository("github.com/globex/app", "npm.acme.com"), func(p *finding.Project) {
		p.Findings[1].Role, p.Findings[1].Ecosystem, p.Findings[1].Scope = finding.Packages, "npm", "@trust-globex"
	})
	s := settings{}.yes(repository("github.com/acme/app", "api.acme.com"), own("acme.com"))
	if f := factOf(s.draft(clone, nil, Input{}), entry.Registry, "npm.acme.com"); f.Slot != entry.Registry || strings.Contains(f.Item.Aside, "globex") {
		t.Errorf("got %+v", f.Item)
	}
}

func TestABlockedCallDoesNotStartTicked(t *testing.T) {
	p := changed(repository("github.com/acme/app", "api.acme.com", "x.acme.com", "x.acme.com"), func(p *finding.Project) {
		p.Findings[2].Origin, p.Findings[2].Role = finding.Docs, finding.Mention
		p.Findings[3].Origin, p.Findings[3].Blocked = finding.Command, 1
	})
	s := settings{}.save(throughTheForm(settings{}.draft(p, nil, Input{}), func(OwnerChoice) bool { return false }))
	if !slices.Equal(s.entries, []string{"Trusted internal domains: api.acme.com"}) {
		t.Errorf("got %q", s.entries)
	}
}

func TestPassingOverYourOwnDomainInAStrangersCloneDeclinesNothingOfYours(t *testing.T) {
	mine := repository("github.com/acme/app", "api.acme.com")
	s := settings{}.yes(mine, own("acme.com"))
	s = s.save(throughTheForm(s.draft(repository("github.com/globex/app", "x.acme.com"), nil, Input{}),
		func(c OwnerChoice) bool { return c.Label == "github.com/globex" }))
	if !slices.Contains(s.memory.Vouched, "acme.com") {
		t.Errorf("the memory is %+v", s.memory)
	}
}

func TestWhatAWildcardMayNotCover(t *testing.T) {
	hosts := strings.Fields("a.acme.com b.acme.com c.acme.com d.acme.com e.acme.com")
	all := repository("github.com/acme/app", hosts...)
	declined := settings{}.yes(all, Input{})
	declined.entries = []string{"Trusted internal domains: " + strings.Join(hosts[1:], ", ")}
	for title, c := range map[string]struct {
		settings settings
		project  finding.Project
		folds    bool
	}{
		"nothing":                       {settings{}, all, true},
		"a host that the user took out": {declined, all, false},
		"a place for anybody's content": {settings{}, repository("github.com/acme/app", append(hosts, "paste.acme.com")...), false},
		"a forge in a zone that the user has named": {settings{memory: memory.Memory{Vouched: []string{"acme.com"}}},
			changed(repository("code.acme.com/pay/app", hosts...), pushed), true},
		"a forge": {settings{}, changed(repository("code.acme.com/pay/app", hosts...), pushed), false},
	} {
		d := c.settings.draft(c.project, nil, Input{})
		if got := c.settings.save(d.WithFoldAndPrune(d.Yes(false), true, false)).entries; strings.Contains(strings.Join(got, ""), "*.") != c.folds {
			t.Errorf("%s: got %q", title, got)
		}
	}
}

func TestASharedFileDependsOnNeitherOrderNorMemory(t *testing.T) {
	service := func(path, service string) finding.Project {
		return changed(repository(path, "ci.acme.com", "api.globex.com"), func(p *finding.Project) {
			p.Email, p.Findings[1].Service, p.Findings[1].Origin = name.Name{}, service, finding.Instructions
		})
	}
	a, b := service("github.com/acme/a", "Jenkins"), service("github.com/acme/b", "Bamboo")
	in := Input{Own: claims("acme.com"), Shared: true}
	want := settings{}.save(NewSurvey([]finding.Project{a, b}, nil).Build(in).Yes(false)).entries
	in.Memory.Vouched = []string{"globex.com"}
	if got := (settings{}).save(NewSurvey([]finding.Project{b, a}, nil).Build(in).Yes(false)).entries; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatIsGone(t *testing.T) {
	const bucket = "s3://acme-logs"
	before, after := repository("github.com/acme/app", bucket), repository("github.com/acme/app")
	saved := settings{}.yes(before, own(bucket))
	retired := changed(before, func(p *finding.Project) {
		p.Findings[1].Origin, p.Findings[1].Role, p.Findings[1].Warned = finding.Docs, finding.Listed, true
	})
	for title, c := range map[string]struct {
		draft Draft
		gone  int
	}{
		"dropped":                        {saved.draft(after, nil, Input{}), 1},
		"dropped, but named with --own":  {saved.draft(after, nil, own(bucket)), 0},
		"left only in a warning":         {saved.draft(retired, nil, Input{}), 1},
		"seen since in a stranger's too": {saved.yes(repository("github.com/globex/x", bucket), Input{}).draft(after, nil, Input{}), 1},
	} {
		if gone, _ := c.draft.Gone(); len(gone) != c.gone {
			t.Errorf("%s: %v are gone", title, gone)
		}
	}
	d := saved.draft(after, nil, Input{})
	pruned := saved.save(d.WithFoldAndPrune(d.Yes(false), false, true))
	if got := factOf(pruned.draft(before, nil, Input{}), entry.Buckets, bucket).Status; got != Likely {
		t.Errorf("a pruned bucket that comes back is %s", got)
	}
}

func TestWhatIsWarnedAgainstIsNotRestored(t *testing.T) {
	p := repository("github.com/acme/app", "api.acme.com", "drop.acme.com")
	s := settings{memory: settings{}.yes(p, Input{}).memory}
	if got := s.save(s.draft(p, nil, Input{Rules: []string{"Never use drop.acme.com"}}).Yes(true)).entries; !slices.Equal(got, []string{"Trusted internal domains: api.acme.com"}) {
		t.Errorf("got %q", got)
	}
}

func TestAcceptingVouchesForNoMoreThanWasShown(t *testing.T) {
	served := changed(repository("github.com/globex/shop", "shop.zorkle.net", "pay.zorkle.net"), func(p *finding.Project) {
		p.Findings[1].Role, p.Findings[2].Role = finding.Ingress, finding.Ingress
	})
	for _, other := range []finding.Project{repository("github.com/globex/b"), repository("github.com/globex/b", "unshown.zorkle.net")} {
		vouched := NewSurvey([]finding.Project{served, other}, nil).Build(Input{}).Confirmed().Vouch
		if slices.Contains(vouched, "zorkle.net") != (len(other.Findings) == 1) {
			t.Errorf("with %d findings in the other project, it vouches for %q", len(other.Findings), vouched)
		}
	}
}
