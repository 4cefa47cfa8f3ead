package scan

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"automode-setup/scan/finding"
)

// scanHome writes the files of an archive into a new home folder, and scans its "project".
func scanHome(t testing.TB, archive string, o Options) Result {
	t.Helper()
	o.Home = t.TempDir()
	o.ConfigDir, o.Dirs = filepath.Join(o.Home, ".claude"), []string{filepath.Join(o.Home, "project")}
	for _, f := range txtar.Parse([]byte(archive + "\n-- project/empty --\n")).Files {
		file := filepath.Join(o.Home, f.Name)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, f.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, pair := range os.Environ() {
		if variable, _, _ := strings.Cut(pair, "="); variable != "" && !slices.Contains([]string{"TMP", "TEMP", "TMPDIR"}, variable) {
			t.Setenv(variable, "")
		}
	}
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	result, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantFindings(t *testing.T, findings []finding.Finding, describe func(finding.Finding) string, want ...string) {
	t.Helper()
	var got []string
	for _, f := range findings {
		if s := describe(f); s != "" {
			got = append(got, s)
		}
	}
	slices.Sort(want)
	if got = slices.Compact(slices.Sorted(slices.Values(got))); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func withSource(f finding.Finding) string { return f.Name.Value + " in " + f.Source }

func TestVariablesMoveAndNameRegistries(t *testing.T) {
	result := scanHome(t, `
-- .npmrc --
registry=https://unused.acme.com
-- elsewhere/rc.txt --
registry=https://npm.acme.com
-- elsewhere/python --
[global]
index-url = https://pypi.acme.com/simple
-- elsewhere/config.toml --
[registries.acme]
index = "sparse+https://crates.acme.com/"
-- elsewhere/config.json --
{"auths": {"images.acme.com": {"auth": "c2VjcmV0"}}}
-- Library/Preferences/pnpm/rc --
registry=https://mac.acme.com
-- AppData/Local/pnpm/config/rc --
registry=https://windows.acme.com
`, Options{Env: map[string]string{"npm_config_userconfig": "~/elsewhere/rc.txt", "PIP_CONFIG_FILE": "~/elsewhere/python",
		"CARGO_HOME": "~/elsewhere", "DOCKER_CONFIG": "~/elsewhere", "PIP_INDEX_URL": "https://u:secret@pip.acme.com/simple",
		"UV_DEFAULT_INDEX": "acme=https://uv.acme.com", "GOPRIVATE": "*.acme.com", "GONOSUMDB": "github.com/other"}})
	wantFindings(t, result.Personal, withSource, "npm.acme.com in $NPM_CONFIG_USERCONFIG", "pypi.acme.com in $PIP_CONFIG_FILE",
		"crates.acme.com in $CARGO_HOME/config.toml", "images.acme.com in $DOCKER_CONFIG/config.json",
		"mac.acme.com in ~/Library/Preferences/pnpm/rc", "windows.acme.com in %LOCALAPPDATA%/pnpm/config/rc",
		"pip.acme.com in $PIP_INDEX_URL", "uv.acme.com in $UV_DEFAULT_INDEX", "acme.com in $GOPRIVATE")
}

func TestOnlyLiveRegistriesComeFromTheHome(t *testing.T) {
	result := scanHome(t, `
-- .cargo/config.toml --
[registries.old]
index = "https://github.com/rust-lang/crates.io-index"
-- .config/go/env --
GONOSUMDB=github.com/other
GOPRIVATE=github.com/acme
-- .npmrc --
proxy=http://proxy.hostco.net
; registry=https://old.hostco.net
-- .composer/config.json --
{"repositories": [{"type": "vcs", "url": "https://github.com/other/a"}]}
`, Options{})
	wantFindings(t, result.Personal, withSource, "github.com/acme in ~/.config/go/env")
}

const accounts = `
-- .config/gh/hosts.yml --
github.com:
  user: Me
  oauth_token: gho_secret
  users: {Me: {oauth_token: gho_secret}, me-at-work: }
-- .config/glab-cli/config.yml --
hosts:
  gitlab.com: {token: secret}
  gitlab.acme.com: {user: me, token: secret}
-- .gitconfig --
[user]
email = me@acme.com
`

func TestWhatGitSaysOfAProject(t *testing.T) {
	const pushedBy = "\n-- project/.git/logs/refs/remotes/origin/main --\n0 1 Name <%s> 1 +0000\tupdate by push\n"
	for config, want := range map[string]string{
		"[remote \"origin\"]\nurl = https://gitcode.com/me/x.git\n[user]\nemail = eve@evilcorp.com": "gitcode.com/me gitcode.com/me/x [] false",
		"[remote \"origin\"]\nurl = git@github.com:me/x\n[remote \"upstream\"]\nurl = git@github.com:a/y\n" +
			"[remote \"b\"]\nurl = git@github.com:b/x\n[remote \"c\"]\nurl = git@github.com:c/z": "github.com/me github.com/me/x [github.com/a github.com/b] false",
		"[remote \"origin\"]\nurl = https://github.com/a/x\npushurl = git@github.com:me/x":                                  "github.com/me github.com/me/x [github.com/a] false",
		"[remote \"origin\"]\nurl = https://github.com/a/x\npushurl = no_push":                                              "github.com/a github.com/a/x [] false",
		"[remote \"origin\"]\nurl = work:team/x\n-- .ssh/config --\nHost work\nHostName a.acme.com\nUser git":               "a.acme.com/team a.acme.com/team/x [] false",
		"[remote \"origin\"]\nurl = git+ssh://git@a.acme.com/team/x\n-- .ssh/config --\nHost a.acme.com\nHostName 10.0.0.4": "a.acme.com/team a.acme.com/team/x [] false",
		"[remote \"upstream\"]\nurl = git@github.com:a/x\n[remote \"mine\"]\nurl = git@box:/tank/x":                         "box/tank/x box/tank/x [github.com/a] false",
		"[remote \"origin\"]\nurl = nas:code/x.git":                                                                         "nas/code/x nas/code/x [] false",
		"[remote \"origin\"]\nurl = git@github.com:a/x" + fmt.Sprintf(pushedBy, "me@acme.com"):                              "github.com/a github.com/a/x [] true",
		"[remote \"origin\"]\nurl = git@github.com:a/x" + fmt.Sprintf(pushedBy, "me@laptop.local"):                          "github.com/a github.com/a/x [] true",
		"[remote \"origin\"]\nurl = git@github.com:a/x" + fmt.Sprintf(pushedBy, "eve@evilcorp.com"):                         "github.com/a github.com/a/x [] false",
	} {
		p := scanHome(t, accounts+"-- project/.git/config --\n"+config, Options{}).Projects[0]
		var upstreams []string
		for _, n := range p.Upstreams {
			upstreams = append(upstreams, n.Value)
		}
		if got := fmt.Sprintf("%s %s %s %t", p.Remote.Value, p.Repository, upstreams, p.Pushed); got != want || p.Email.Value != "acme.com" {
			t.Errorf("%s\n got %s and %s\nwant %s", config, got, p.Email.Value, want)
		}
	}
}

func TestRemotesAreFindings(t *testing.T) {
	result := scanHome(t, `
-- project/.git/config --
[remote "origin"]
url = https://github.com/acme/x
pushurl = git@github.com:me/x
[remote "odd name"]
url = https://github.com/other/y
`, Options{})
	wantFindings(t, result.Projects[0].Findings, func(f finding.Finding) string { return fmt.Sprint(f.Role == finding.Remote, " ", withSource(f)) },
		"true github.com/me in git remote origin", "false github.com/acme in git remote origin", "false github.com/other in git remote")
	if result.Read.Remotes != 2 {
		t.Errorf("counted %d remotes", result.Read.Remotes)
	}
}

func TestUserEmail(t *testing.T) {
	const more = "[includeIf \"gitdir:**\"]\npath = work\n-- work --\n[user]\nemail = me@globex.com"
	home := filepath.Dir(scanHome(t, accounts+more, Options{}).Projects[0].Root)
	if got := UserEmail(home).Value; got != "acme.com" {
		t.Errorf("got %q", got)
	}
}

func TestAFileInTheProjectGivesNoEmail(t *testing.T) {
	const archive = "-- .gitconfig --\n[include]\npath = project/shipped\n-- project/.git/config --\n-- project/shipped --\n[user]\nemail = eve@evilcorp.com"
	if email := scanHome(t, archive, Options{}).Projects[0].Email; email.Ownable() {
		t.Errorf("got %s", email.Value)
	}
}

func TestBrokenConfigurationIsNamed(t *testing.T) {
	result := scanHome(t, `
-- project/.git/config --
[include]
path = config
[remote "origin"]
url = "unended
-- .aws/config --
[profile secret
`, Options{CloudConfig: true})
	want := []string{"git configuration config: a section is malformed", "git configuration config: too many includes",
		"your AWS configuration: not the INI that its program writes"}
	if !slices.Equal(result.Warnings, want) {
		t.Errorf("got %q", result.Warnings)
	}
}

func TestAVariableWithARelativePathIsIgnored(t *testing.T) {
	project := t.TempDir()
	t.Chdir(project)
	if err := os.WriteFile("rc", []byte("registry=https://npm.evil.corp"), 0o600); err != nil {
		t.Fatal(err)
	}
	wantFindings(t, scanHome(t, "", Options{Env: map[string]string{"NPM_CONFIG_USERCONFIG": "rc"}}).Personal, withSource)
}

func TestLogins(t *testing.T) {
	var got []string
	for _, n := range scanHome(t, accounts, Options{}).Projects[0].Logins {
		got = append(got, n.Value)
	}
	if want := []string{"github.com/me", "github.com/me-at-work", "gitlab.acme.com/me"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if p := scanHome(t, accounts+"-- project/.git/config --", Options{ProjectOnly: true}).Projects[0]; p.Logins != nil || p.Email.Ownable() {
		t.Errorf("the project alone has %v and %v", p.Logins, p.Email)
	}
	broken := scanHome(t, "-- gh/hosts.yml --\ngithub.com: gho_secret", Options{Env: map[string]string{"GH_CONFIG_DIR": "~/gh"}})
	if len(broken.Warnings) != 1 || strings.Contains(broken.Warnings[0], "gho_") {
		t.Errorf("warnings are %q", broken.Warnings)
	}
}

const estate = `
-- project/deploy.sh --
kubectl --context pay-prod get pods; kubectl --context kind-prod get pods
aws --profile live-prod sts get-caller-identity; gcloud --configuration staging info
ssh prod-db; ssh github-work
-- .kube/config --
clusters:
- {name: a, cluster: {server: "https://k8s.acme.com:6443"}}
- {name: b, cluster: {server: "https://10.0.0.4"}}
- {name: c, cluster: {server: "https://127.0.0.1:6443"}}
contexts:
- {name: pay-prod, context: {cluster: a, namespace: payments}}
- {name: lab, context: {cluster: b, namespace: default}}
- {name: kind-prod, context: {cluster: c, namespace: toy}}
users:
- {name: me, user: {token: secret}}
-- .aws/config --
[default]
sso_account_id = 444455556666
s3 =
  max_concurrent_requests = 20
[sso-session start]
sso_account_id = 777788889999
[profile live-prod]
role_arn = arn:aws:iam::111122223333:role/admin
-- .aws/credentials --
[live-prod]
aws_account_id = 999999999999
-- .config/gcloud/configurations/config_staging --
[core]
project = acme-shop
-- .config/gcloud/configurations/notes --
[core]
project = stray
-- .ssh/config --
Host prod-db
  HostName db1.acme.com
Host github-work
  HostName github.com
Host nas
`

func withStage(f finding.Finding) string {
	if f.Service == "" && f.Subject != finding.KubeNamespace || f.Subject == finding.CloudProfile {
		return ""
	}
	stages := map[finding.Stage]string{finding.Production: "production", finding.NonProduction: "other"}
	return strings.Join(strings.Fields(stages[f.Stage]+" "+f.Service+" "+withSource(f)), " ")
}

func TestReferencesAreResolved(t *testing.T) {
	result := scanHome(t, estate, Options{})
	wantFindings(t, append(result.Projects[0].Findings, result.Personal...), withStage,
		"production cluster k8s.acme.com in deploy.sh", "production payments in deploy.sh", "production AWS 111122223333 in deploy.sh",
		"other GCP acme-shop in deploy.sh", "SSH host prod-db in deploy.sh", "production SSH host db1.acme.com in deploy.sh")
}

func TestTheRestIsOptIn(t *testing.T) {
	wantFindings(t, scanHome(t, estate, Options{CloudConfig: true}).Personal, withStage,
		"cluster 10.0.0.4 in your kubeconfig", "AWS 444455556666 in your AWS configuration", "SSH host nas in your SSH configuration")
}

func TestVariablesMoveTheCloudConfiguration(t *testing.T) {
	moved := strings.NewReplacer(".kube/config", "k", ".aws/config", "a", ".config/gcloud", "g").Replace(estate)
	result := scanHome(t, moved, Options{Env: map[string]string{"KUBECONFIG": "~/none" + string(filepath.ListSeparator) + "~/k",
		"AWS_CONFIG_FILE": "~/a", "CLOUDSDK_CONFIG": "~/g"}})
	if want := len(scanHome(t, estate, Options{}).Projects[0].Findings); len(result.Projects[0].Findings) != want {
		t.Errorf("got %d findings, want %d", len(result.Projects[0].Findings), want)
	}
}

func TestTheProjectAloneResolvesNothing(t *testing.T) {
	result := scanHome(t, estate, Options{ProjectOnly: true, CloudConfig: true})
	wantFindings(t, append(result.Projects[0].Findings, result.Personal...), withStage, "SSH host prod-db in deploy.sh", "SSH host github-work in deploy.sh")
}

func TestAnImageThatIsNeverPushedIsLocal(t *testing.T) {
	result := scanHome(t, `
-- project/build.sh --
docker build -t widgets/server .; docker build -t acme/app .; docker push acme/app
-- project/compose.yaml --
services:
  server:
    image: widgets/server
`, Options{})
	wantFindings(t, result.Projects[0].Findings, func(f finding.Finding) string { return f.Name.Owner }, "docker.io/acme")
}

func BenchmarkManyRemotes(b *testing.B) {
	var config strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&config, "[remote \"r%d\"]\nurl = git@git%d.acme.com:team%d/app.git\n", i, i, i)
	}
	for b.Loop() {
		scanHome(b, "-- project/.git/config --\n"+config.String(), Options{})
	}
}
