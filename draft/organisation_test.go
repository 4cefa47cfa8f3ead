package draft

import (
	"slices"
	"testing"

	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

func withoutEmail(p *finding.Project) { p.Email = name.Name{} }

func TestWhichLinesStandApart(t *testing.T) {
	const host = "db.globex.com"
	acme := []string{"Source control: github.com/acme and all repositories under it", "Trusted internal domains: api.acme.com, ci.initech.com"}
	globex := func(path string) finding.Project { return changed(repository(path, host), withoutEmail) }
	for title, c := range map[string]struct {
		more    string // an entry besides those
		project finding.Project
		shared  bool
		value   string
		want    string
	}{
		"another organisation":                       {project: globex("github.com/globex/app"), want: "github.com/globex"},
		"another organisation, in a shared file":     {project: globex("github.com/globex/app"), shared: true},
		"no remote":                                  {project: changed(globex("github.com/globex/app"), func(p *finding.Project) { p.Remote, p.Repository = name.Name{}, "" })},
		"a forge in the first one's domain":          {project: globex("git.initech.com/pay/app")},
		"the first one's name on another forge":      {project: globex("gitlab.com/acme/app")},
		"a forge named after the first one's e-mail": {project: repository("git.acme.io/pay/app", host)},
		"a host of the first one's, named elsewhere": {project: changed(repository("github.com/globex/app", "new.acme.com"), withoutEmail), value: "new.acme.com"},
		"a repository that stands apart already": {more: "Trusted internal domains: x.globex.com" + entry.Qualify("github.com/acme/client"),
			project: globex("github.com/acme/client"), want: "github.com/acme/client"},
		"the name of one that stands apart": {more: "Trusted internal domains: x.globex.com" + entry.Qualify("github.com/globex"),
			project: globex("gitlab.com/globex/app"), want: "gitlab.com/globex"},
	} {
		if c.value == "" {
			c.value = host
		}
		in := own("globex.com acme.com")
		in.Shared = c.shared
		d := settings{entries: append(slices.Clip(acme), c.more)}.draft(c.project, nil, in)
		if got := factOf(d, entry.Domains, c.value).qualifiers; !slices.Equal(got, []string{c.want}) {
			t.Errorf("%s: %s is for %q, want %q", title, c.value, got, c.want)
		}
	}
}

func TestTheFirstProjectOfARunIsTheFirstOrganisation(t *testing.T) {
	first, second := repository("github.com/acme/app", "api.acme.com"), changed(repository("github.com/globex/app", "db.globex.com"), withoutEmail)
	d := NewSurvey([]finding.Project{first, second}, nil).Build(own("globex.com"))
	if got := d.Yes(false).OtherOrganisations(); !slices.Equal(got, []string{"github.com/globex"}) {
		t.Errorf("these stand apart: %q", got)
	}
}

func TestAStrangersRemoteDoesNotBecomeTheFirstOrganisations(t *testing.T) {
	clone := changed(repository("github.com/globex/app", "api.acme.com"), withoutEmail)
	if got := (settings{}).yes(clone, own("api.acme.com github.com/acme")).memory.Remotes; len(got) > 0 {
		t.Errorf("it remembers %q", got)
	}
	if got := (settings{}).yes(repository("github.com/acme/app", "api.acme.com"), Input{}).memory.Remotes; !slices.Equal(got, []string{"github.com/acme"}) {
		t.Errorf("of the user's own project it remembers %q", got)
	}
}

func TestATrustedHostSpeaksForItsDomainUnlessItWasClaimedAlone(t *testing.T) {
	p, entries := repository("github.com/acme/app", "db.hostco.net"), []string{"Trusted internal domains: api.hostco.net"}
	for want, vouched := range map[Status][]string{Likely: nil, Possible: {"api.hostco.net"}} {
		d := settings{entries, memory.Memory{Vouched: vouched}}.draft(p, nil, Input{})
		if got := factOf(d, entry.Domains, "db.hostco.net").Status; got != want {
			t.Errorf("with %q vouched for, its neighbour is %s", vouched, got)
		}
	}
}
