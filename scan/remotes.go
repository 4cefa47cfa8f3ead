package scan

import (
	"path"
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/git"
	"automode-setup/scan/name"
	"automode-setup/scan/ssh"
)

// address is one URL of a git remote.
type address struct {
	remote     string
	namespace  name.Name
	repository string // host and whole path
	own        bool
}

// addresses lists a repository's remotes, leaving out folders and public hosts.
// The first one that is marked as own is where the project is pushed to.
func addresses(repo *git.Repo, aliases *ssh.Config) (all []address) {
	own := repo.PushRemote()
	for _, remote := range repo.Remotes() {
		first := len(all)
		for i, url := range append(remote.Push, remote.Fetch) {
			url = git.Resolve(url, aliases)
			a := address{remote: remote.Name, namespace: name.Repository(url), repository: name.RepositoryPath(url)}
			// A remote whose pushes are turned off ("no_push") is still the project's.
			a.own = remote.Name == own && (i < len(remote.Push) || len(all) == first)
			if a.namespace.Ownable() && (len(all) == first || all[len(all)-1].namespace != a.namespace) {
				all = append(all, a)
			}
		}
	}
	return all
}

// readRemotes fills in what git knows of a project.
func (p place) readRemotes(project *finding.Project, aliases *ssh.Config) (remotes int) {
	all := addresses(p.repo, aliases)
	if i := slices.IndexFunc(all, func(a address) bool { return a.own }); i >= 0 {
		project.Remote, project.Repository = all[i].namespace, all[i].repository
		project.Name = path.Base(project.Repository)
	}
	isUpstream := map[name.Name]bool{}
	for i, a := range all {
		f := finding.Finding{Name: a.namespace, Role: finding.Upstream, Origin: finding.Config, Source: p.prefix + "git remote"}
		if name.Word(a.remote) {
			f.Source += " " + a.remote
		}
		if a.own {
			f.Role = finding.Remote
		} else if (a.remote == "upstream" || path.Base(a.repository) == project.Name) && a.namespace != project.Remote && !isUpstream[a.namespace] {
			isUpstream[a.namespace] = true
			project.Upstreams = append(project.Upstreams, a.namespace)
		}
		project.Findings = append(project.Findings, f)
		if i == 0 || all[i-1].remote != a.remote {
			remotes++
		}
	}
	return remotes
}

// readUser fills in who the user is to a project's repository.
func (p place) readUser(project *finding.Project) {
	email := p.repo.Email()
	project.Email = mailDomain(email)
	// A folder that was copied from somebody else's machine holds their pushes.
	isUser := func(pusher string) bool {
		domain := mailDomain(pusher)
		// With no address set, git makes one up from the machine's name, which is nobody else's.
		madeUp := !strings.Contains(domain.Value, ".") || strings.HasSuffix(domain.Value, ".local")
		return email == "" || strings.EqualFold(pusher, email) || madeUp ||
			domain == project.Email && !domain.MailProvider()
	}
	project.Pushed = project.Remote.Ownable() && p.repo.Pushed(p.repo.PushRemote(), isUser)
}

// UserEmail is the domain of the user's own git e-mail, outside any repository.
func UserEmail(home string) name.Name { return mailDomain(git.UserEmail(home)) }

func mailDomain(email string) name.Name {
	_, domain, _ := strings.Cut(email, "@")
	return name.Parse(strings.TrimSpace(domain))
}
