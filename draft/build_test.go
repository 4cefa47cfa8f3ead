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

func together(in Input, projects ...finding.Project) Draft { return NewSurvey(projects, nil).Build(in) }

func ownerOf(d Draft, value string) Owner {
	if i := slices.IndexFunc(d.Owners, func(o Owner) bool { return o.Value == value }); i >= 0 {
		return d.Owners[i]
	}
	return Owner{}
}

func TestOneProjectsRemoteCountsAsTrustedInTheNext(t *testing.T) {
	first := repository("github.com/globex/a", "api.globex.com")
	second := changed(repository("github.com/acme/b", "ghcr.io/globex"), func(p *finding.Project) {
		p.Findings = append(p.Findings, finding.Finding{Name: p.Findings[1].Name, Origin: finding.Instructions})
	})
	for claim, want := range map[string]Status{"api.globex.com": Likely, "s3://unrelated": Possible} {
		if got := factOf(together(own(claim), first, second), entry.Domains, "ghcr.io/globex").Status; got != want {
			t.Errorf("with --own %s, the second project's registry is %s", claim, got)
		}
	}
}

func TestAValueTakesItsBestStatusAndAllItsEvidence(t *testing.T) {
	const host = "api.acme.com"
	mine := changed(repository("github.com/acme/app", host), func(p *finding.Project) { p.Findings[1].Source = "b.yaml" })
	clone := changed(repository("github.com/globex/app", host), withoutEmail)
	for _, d := range []Draft{together(Input{}, clone, mine), together(Input{}, mine, clone)} {
		if f := factOf(d, entry.Domains, host); f.Status != Proven || len(f.Evidence) != 2 || ownerOf(d, "acme.com").Status != Proven {
			t.Errorf("got %+v of %+v", f, d.Owners)
		}
	}
}

func TestAnOwnerTakesItsBestStatus(t *testing.T) {
	const bucket = "s3://ledger"
	mine, clone := repository("github.com/acme/app", bucket), changed(repository("github.com/ledger/app", bucket), withoutEmail)
	if got := ownerOf(together(Input{Memory: memory.Memory{Vouched: []string{bucket}}}, clone, mine), bucket).Status; got != Proven {
		t.Errorf("it is %s", got)
	}
}

func TestWhatThisRunVouchesForCountsAsTrustedAlready(t *testing.T) {
	p, in := repository("github.com/acme/app", "s3://zorkle-in", "s3://zorkle-out"), own("s3://zorkle-in")
	first := factOf(settings{}.draft(p, nil, in), entry.Buckets, "s3://zorkle-out").Status
	next := factOf(settings{}.yes(p, in).draft(p, nil, Input{}), entry.Buckets, "s3://zorkle-out").Status
	if first != Likely || next != Likely {
		t.Errorf("the bucket that is named like it is %s, and %s in the next run", first, next)
	}
}

func TestAValueTakesItsMostSpecificSlotAndItsOwnerTheBestReason(t *testing.T) {
	const host = "pkg.hostco.net"
	plain := repository("github.com/acme/a", host)
	source := changed(repository("github.com/acme/b", host), func(p *finding.Project) {
		p.Findings[1].Role, p.Findings[1].Ecosystem, p.Findings[1].Primary = finding.Packages, "npm", true
	})
	d := together(Input{}, plain, source)
	if f, o := factOf(d, entry.Domains, host), ownerOf(d, host); f.Slot != entry.Registry || !strings.Contains(o.Reason, "package source") {
		t.Errorf("got %+v of %+v", f, o)
	}
}

func TestAStrangersMentionLeavesAHomeRegistryAsItIs(t *testing.T) {
	const host = "npm.acme.internal"
	home := []finding.Finding{{Name: name.Parse(host), Role: finding.Packages, Origin: finding.Home, Ecosystem: "npm", Source: "~/.npmrc"}}
	clone := changed(repository("github.com/globex/app", host), func(p *finding.Project) { p.Email, p.Findings[1].Personal = name.Name{}, true })
	facts := slices.DeleteFunc(settings{}.draft(clone, home, Input{}).Facts, func(f Fact) bool { return f.Value != host })
	if len(facts) != 1 || facts[0].Status != Proven || len(facts[0].Evidence) != 1 {
		t.Errorf("got %+v", facts)
	}
}

func TestAnOwnerWithNothingLeftIsNoSuggestion(t *testing.T) {
	const bucket = "s3://acme-logs"
	p := repository("github.com/acme/app", bucket)
	for want, s := range map[Status]settings{
		Likely:   {},
		Declined: {memory: memory.Memory{Declined: []string{memory.Key(entry.Buckets, bucket)}}},
	} {
		if got := ownerOf(s.draft(p, nil, Input{}), bucket).Status; got != want {
			t.Errorf("the owner is %s, want %s", got, want)
		}
	}
}

func TestWhatIsSaidOfAValueFollowsTheValue(t *testing.T) {
	const bucket = "s3://acme-patients"
	p := changed(repository("github.com/acme/app", bucket), func(p *finding.Project) { p.Findings[1].Personal = true })
	sensitive := func(in Input) (statuses []Status) {
		for _, f := range (settings{}).draft(p, nil, in).Facts {
			if f.Slot.Sensitive() && f.Value == bucket {
				statuses = append(statuses, f.Status)
			}
		}
		return statuses
	}
	remote, both, ruledOut := own("github.com/acme"), own("github.com/acme "+bucket), Input{Own: claims("github.com/acme"), Not: claims(bucket)}
	if !slices.Equal(sensitive(remote), []Status{Likely}) || !slices.Equal(sensitive(both), []Status{Proven}) || sensitive(ruledOut) != nil {
		t.Errorf("got %q with the remote vouched for, %q with the bucket too, and %q with it ruled out", sensitive(remote), sensitive(both), sensitive(ruledOut))
	}
}

func TestAReasonNamesItsVoucher(t *testing.T) {
	if got := factOf(settings{}.draft(repository("github.com/acme/app", "a.globex.com"), nil, own("a.globex.com")), entry.Domains, "a.globex.com").Reason; got != ByFlag.reason() {
		t.Errorf("a value that was named: %q", got)
	}
	if got := ownerOf(settings{}.draft(repository("git.acme.com/pay/app", "a.acme.com"), nil, Input{}), "acme.com"); got.Status != Likely || got.Reason != ByEmail.reason() {
		t.Errorf("the e-mail's domain, where it does not count: %+v", got)
	}
}

func TestNoWildcardIsWrittenOrRestoredOverAWarning(t *testing.T) {
	p := repository("github.com/acme/app")
	lost := settings{memory: settings{}.yes(p, own("*.eu.acme.com")).memory}
	for rule, want := range map[string]bool{"": true, "Never use b.eu.acme.com": false, "Never use *.acme.com": false} {
		claimed := settings{}.yes(p, Input{Own: claims("*.eu.acme.com"), Rules: []string{rule}})
		restored := lost.save(lost.draft(p, nil, Input{Rules: []string{rule}}).Yes(true))
		for _, s := range []settings{claimed, restored} {
			if strings.Contains(strings.Join(s.entries, ""), "*.") != want {
				t.Errorf("with the rule %q: %q", rule, s.entries)
			}
		}
	}
}

func TestAPathOnAPublicServiceCountsOnlyAsARemote(t *testing.T) {
	const path = "git.launchpad.net/shop"
	for remote, want := range map[string]Status{path + ".git": Proven, "github.com/acme/app": ""} {
		if got := factOf(settings{}.draft(repository(remote), nil, own(path)), entry.SourceControl, path).Status; got != want {
			t.Errorf("with the remote %s it is %q", remote, got)
		}
	}
}
