package name

import (
	"strings"
	"testing"
)

func TestRepository(t *testing.T) {
	// Each row is: URL, what sort of name it gives, its value, the whole repository.
	for row := range strings.Lines(`git@github.com:Acme/App.git shared github.com/acme github.com/acme/app
		https://gitlab.com/acme/team/app shared gitlab.com/acme gitlab.com/acme/team/app
		git@ssh.dev.azure.com:v3/acme/p/r shared dev.azure.com/acme dev.azure.com/acme/p/r
		https://acme@dev.azure.com/acme/p/_git/r shared dev.azure.com/acme dev.azure.com/acme/p/r
		https://gitcode.com/me/x.git namespace gitcode.com/me gitcode.com/me/x
		git@code.hostco.net:me/x namespace code.hostco.net/me code.hostco.net/me/x
		acme@acme.ghe.com:team/app.git namespace acme.ghe.com/team acme.ghe.com/team/app
		https://git.launchpad.net/~me/app namespace git.launchpad.net/~me git.launchpad.net/~me/app
		https://git.acme.com/scm/PAY/app.git namespace git.acme.com/pay git.acme.com/pay/app
		git@git.acme.com:a/team/app.git namespace git.acme.com/a/team git.acme.com/a/team/app
		https://gitlab.acme.com/team/sub/app.git namespace gitlab.acme.com/team gitlab.acme.com/team/sub/app
		https://hostco.net/forge/me/x.git namespace hostco.net/forge/me hostco.net/forge/me/x
		https://code.hostco.net/me/x/issues/3 namespace code.hostco.net/me code.hostco.net/me/x
		https://code.hostco.net/me/x/-/boards namespace code.hostco.net/me code.hostco.net/me/x
		https://code.hostco.net/me/x.git/info/refs namespace code.hostco.net/me code.hostco.net/me/x
		http://10.0.0.4:3000/me/x.git namespace 10.0.0.4/me 10.0.0.4/me/x
		https://git.heroku.com/shop.git lone git.heroku.com/shop git.heroku.com/shop
		https://git@git.overleaf.com/5f3a1b2c4d5e6f7a8b9c0d1e lone git.overleaf.com/5f3a1b2c4d5e6f7a8b9c0d1e git.overleaf.com/5f3a1b2c4d5e6f7a8b9c0d1e
		https://hostco.net/git/x.git lone hostco.net/git/x hostco.net/git/x
		ssh://KEYID@git-codecommit.eu-west-1.amazonaws.com/v1/repos/shop lone git-codecommit.eu-west-1.amazonaws.com/v1/repos/shop git-codecommit.eu-west-1.amazonaws.com/v1/repos/shop
		codecommit::eu-west-1://work@shop lone git-codecommit.eu-west-1.amazonaws.com/v1/repos/shop git-codecommit.eu-west-1.amazonaws.com/v1/repos/shop
		ssh://git@box/srv/app.git lone box/srv/app box/srv/app
		git@box:/tank/app.git lone box/tank/app box/tank/app
		me@box.acme.com:code/app lone box.acme.com/code/app box.acme.com/code/app
		https://git.acme.com none - -
		https://git.acme.com/aB3dE5fG7hI9jK1lM2nO/app.git none - -
		https://gist.github.com/me/1.git none - -
		http://localhost:3000/me/x.git none - -
		http://169.254.169.254/me/x.git none - -`) {
		want := strings.Fields(row)
		n := Repository(want[0])
		got := "namespace " + n.Value + " " + RepositoryPath(want[0])
		switch {
		case !n.Ownable():
			got = "none - -"
		case n.Kind != Namespace || n.Owner != n.Value || n.Provider.Use != Forge || OnForge(n.Value).Owner != n.Owner:
			t.Errorf("Repository(%q) = %+v, read back as %+v", want[0], n, OnForge(n.Value))
		case n.SharedForge():
			got = strings.Replace(got, "namespace", "shared", 1)
		case n.LoneRepository():
			got = strings.Replace(got, "namespace", "lone", 1)
		}
		if got != strings.Join(want[1:], " ") {
			t.Errorf("%s gives %s, want %s", want[0], got, want[1:])
		}
	}
}

func TestMailProvider(t *testing.T) {
	for domain, want := range map[string]bool{"gmail.com": true, "tuta.com": true, "posteo.net": true, "runbox.com": true,
		"mailbox.org": true, "acme.com": false, "mail.acme.com": false, "ethz.ch": false} {
		if Parse(domain).MailProvider() != want {
			t.Errorf("MailProvider(%s) = %t", domain, !want)
		}
	}
}

func TestAPathWithNoNameIsNoNamespace(t *testing.T) {
	if n := OnForge("git.acme.com/-/a"); n.Ownable() || n.Placeholder() {
		t.Errorf("got %+v", n)
	}
}

func TestServer(t *testing.T) {
	for url, want := range map[string]string{"git@git.acme.com:a/b": "acme.com", "https://acme.ghe.com/a/b": "acme.ghe.com", "git@github.com:a/b": ""} {
		if got := Repository(url).Server().Owner; got != want {
			t.Errorf("the server of %s belongs to %q, want %q", url, got, want)
		}
	}
}
