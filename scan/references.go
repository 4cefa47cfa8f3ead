package scan

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/ssh"
)

// A catalogue is one of the user's files of named places. It is read only when it is asked for a name.
type catalogue struct {
	source  string
	subject finding.Subject // of the findings that refer to it
	service string          // likewise
	names   func() []string
	meaning func(name string) []finding.Finding
	used    map[string]bool
}

type catalogues []catalogue

func (t *tree) catalogues(o Options, aliases *ssh.Config) catalogues {
	fromFile := func(source string, subject finding.Subject, service string, read func(Options) meanings) catalogue {
		all := sync.OnceValue(func() meanings { return read(o) })
		return catalogue{source: source, subject: subject, service: service, used: map[string]bool{},
			names:   func() []string { return slices.Sorted(maps.Keys(all())) },
			meaning: func(name string) []finding.Finding { return all()[name] }}
	}
	return catalogues{
		fromFile("your kubeconfig", finding.KubeContext, "", t.kubeContexts),
		fromFile("your AWS configuration", finding.CloudProfile, name.AWS, t.awsProfiles),
		fromFile("your gcloud configuration", finding.CloudProfile, name.GCP, t.gcloudConfigurations),
		{source: "your SSH configuration", service: finding.SSHHost, used: map[string]bool{},
			names:   aliases.Aliases,
			meaning: func(alias string) []finding.Finding { return sshHost(aliases, alias) }},
	}
}

// resolve adds what a project's contexts, profiles and SSH aliases stand for,
// as if that had been seen where they were.
func (all catalogues) resolve(findings []finding.Finding) []finding.Finding {
	for i := range findings { // only as far as it reached at the start
		for _, c := range all {
			if f := &findings[i]; f.Subject == c.subject && f.Service == c.service {
				findings = append(findings, c.resolve(*f)...)
			}
		}
	}
	return findings
}

func (c catalogue) resolve(reference finding.Finding) (found []finding.Finding) {
	c.used[reference.Name.Value] = true
	for _, meant := range c.meaning(reference.Name.Value) {
		if meant.Name != reference.Name {
			f := reference
			f.Name, f.Subject, f.Service, f.Form = meant.Name, meant.Subject, meant.Service, name.Explicit
			f.Stage = cmp.Or(meant.Stage, reference.Stage)
			found = append(found, f)
		}
	}
	return found
}

// unused gives what no project referred to.
func (all catalogues) unused() (found []finding.Finding) {
	for _, c := range all {
		for _, key := range c.names() {
			if c.used[key] {
				continue
			}
			for _, f := range c.meaning(key) {
				f.Origin, f.Role, f.Source, f.Count = finding.OptIn, finding.Login, c.source, 1
				found = append(found, f)
			}
		}
	}
	return found
}

// sshHost gives an alias and the host behind it. Commands name the one, and other files the other.
func sshHost(config *ssh.Config, alias string) (found []finding.Finding) {
	called, host := name.Parse(alias), name.Parse(config.Lookup(alias).Name)
	if called.Ownable() && host.Ownable() {
		for _, n := range slices.Compact([]name.Name{called, host}) {
			found = append(found, finding.Finding{Name: n, Service: finding.SSHHost, Stage: finding.StageOfName(called.Chosen())})
		}
	}
	return found
}

// dropPublicAliases takes out aliases such as github-work, which lead to a public host or to this machine.
func dropPublicAliases(findings []finding.Finding, config *ssh.Config) []finding.Finding {
	return slices.DeleteFunc(findings, func(f finding.Finding) bool {
		return f.Service == finding.SSHHost && name.Parse(config.Lookup(f.Name.Value).Name).Kind == name.Public
	})
}
