package name

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	// Each row is: text, value, owner. "-" is not ownable.
	for row := range strings.Lines(`https://API.Acme.com:8443/v1?x=1 api.acme.com acme.com
		a.b.acme.co.uk. a.b.acme.co.uk acme.co.uk
		db.acme.corp:5432 db.acme.corp acme.corp
		buildbox buildbox buildbox
		https://müller.de xn--mller-kva.de xn--mller-kva.de
		http://10.1.2.3:80 10.1.2.3 10.1.2.3
		http://[fd00::1]:80/x - -
		me@fd00::1 - -
		jdbc:postgresql://u:p@db.acme.com/x db.acme.com acme.com
		postgres://user:pa/ss@db.acme.com/x db.acme.com acme.com
		postgres://user:123/x@db.acme.com db.acme.com acme.com
		postgres://john.doe:123/x@db.acme.com - -
		https://token/abc@git.acme.com git.acme.com acme.com
		http://verdaccio:4873/@acme/app verdaccio verdaccio
		https://npm.acme.com:8443/@acme/app npm.acme.com acme.com
		https://cdn.acme.com/app@1.2.3/a.js cdn.acme.com acme.com
		de.icr.io/acme/app de.icr.io/acme de.icr.io/acme
		rg.fr-par.scw.cloud - -
		registry.hf.space - -
		https://acme.com@evil.net evil.net evil.net
		https://evil.net/@acme.com evil.net evil.net
		git@github.com:Acme/app.git github.com/acme github.com/acme
		https://github.com/orgs/acme/teams github.com/acme github.com/acme
		ssh://git@ssh.github.com:443/acme/app github.com/acme github.com/acme
		https://gitlab.com/acme/team/app gitlab.com/acme gitlab.com/acme
		git@ssh.dev.azure.com:v3/acme/p/r dev.azure.com/acme dev.azure.com/acme
		https://acme@dev.azure.com/acme/p/_git/r dev.azure.com/acme dev.azure.com/acme
		ghcr.io/acme/app:1 ghcr.io/acme github.com/acme
		europe-docker.pkg.dev/acme-prod/r/app europe-docker.pkg.dev/acme-prod europe-docker.pkg.dev/acme-prod
		https://x.acme.jfrog.io/npm x.acme.jfrog.io acme.jfrog.io
		db.c1.eu-west-1.rds.amazonaws.com db.c1.eu-west-1.rds.amazonaws.com db.c1.eu-west-1.rds.amazonaws.com
		s3a://acme-data/key s3://acme-data s3://acme-data
		arn:aws:s3:::acme-data/* s3://acme-data s3://acme-data
		https://acme.data.s3.eu-west-1.amazonaws.com/k s3://acme.data s3://acme.data
		https://s3-eu-west-1.amazonaws.com/acme-data/k s3://acme-data s3://acme-data
		https://storage.googleapis.com/acme-data/k gs://acme-data gs://acme-data
		s3://key:secret@bucket - -
		user:pass/word@host.com - -
		https://npm.fury.io/aB3dE5fG7hI9jK1lM2nO/acme npm.fury.io/acme npm.fury.io/acme
		https://github.com/features - -
		https://api.github.com/repos/acme - -
		hooks.slack.com - -
		ec2.amazonaws.com - -
		co.uk - -
		app.localhost - -
		svc.ns.svc.cluster.local - -
		http://169.254.169.254 - -
		http://[::ffff:127.0.0.1] - -
		http://2130706433 - -
		http://0x7f.0.0.1 - -
		r2://images/a r2://images r2://images
		https://npm.fury.io/plaintoken/acme/ - -
		https://npm.fury.io/acme/ npm.fury.io/acme npm.fury.io/acme
		https://npm.unheard-of.io/plaintoken/acme/ npm.unheard-of.io unheard-of.io
		postgres://u:p@ss.co#1@db.acme.com db.acme.com acme.com
		postgres://u:p@ss.co/1@db.acme.com - -
		https://u:p@ss.co?1@db - -
		https://u:p@npm.acme.com/@acme/app npm.acme.com acme.com
		https://u:p@git.acme.com/a/b.git@v1.2 git.acme.com acme.com
		app-x.eastus-01.azurewebsites.net app-x.eastus-01.azurewebsites.net app-x.eastus-01.azurewebsites.net
		ep-a.c-2.us-east-1.aws.neon.tech ep-a.c-2.us-east-1.aws.neon.tech ep-a.c-2.us-east-1.aws.neon.tech
		acme.privatelink.blob.core.windows.net acme.privatelink.blob.core.windows.net acme.privatelink.blob.core.windows.net
		s3.eu-west-par.io.cloud.ovh.net - -
		s3.gra.io.cloud.ovh.net - -
		fsn1.unheard-of-objectstorage.com - -
		https://s3.us-west-004.hostco.net/acme-data/k s3.us-west-004.hostco.net/acme-data s3.us-west-004.hostco.net/acme-data
		acme.s3.nbg1.hostco.net acme.s3.nbg1.hostco.net acme.s3.nbg1.hostco.net
		s3.acme.com s3.acme.com acme.com
		s3.dev1.acme.com s3.dev1.acme.com acme.com
		s3.eu-west-1.acme.corp s3.eu-west-1.acme.corp acme.corp
		eastus-01.azurewebsites.net - -
		acme.westeurope.data.azurecr.io acme.westeurope.data.azurecr.io acme.westeurope.data.azurecr.io
		app.acme.workers.dev app.acme.workers.dev acme.workers.dev
		acme.eu.pagerduty.com acme.eu.pagerduty.com acme.eu.pagerduty.com
		api.eu.pagerduty.com - -
		111122223333.dkr.ecr.cn-north-1.amazonaws.com.cn 111122223333.dkr.ecr.cn-north-1.amazonaws.com.cn 111122223333.dkr.ecr.cn-north-1.amazonaws.com.cn
		https://acme-data.s3.cn-north-1.amazonaws.com.cn/k s3://acme-data s3://acme-data
		arn:aws-us-gov:s3:::acme-data s3://acme-data s3://acme-data
		ec2.cn-north-1.amazonaws.com.cn - -
		api.acme.com.cn api.acme.com.cn acme.com.cn
		acme.blob.core.usgovcloudapi.net acme.blob.core.usgovcloudapi.net acme.blob.core.usgovcloudapi.net
		acme.privatelink.vaultcore.azure.net acme.privatelink.vaultcore.azure.net acme.privatelink.vaultcore.azure.net
		privatelink.blob.core.windows.net - -
		b-1.pay.ab12cd.c2.kafka.eu-west-1.amazonaws.com:9092 b-1.pay.ab12cd.c2.kafka.eu-west-1.amazonaws.com pay.ab12cd.c2.kafka.eu-west-1.amazonaws.com
		https://nuget.cloudsmith.io/acme/feed/v3 nuget.cloudsmith.io/acme nuget.cloudsmith.io/acme
		https://dl.cloudsmith.io/plaintoken/acme/feed - -
		https://packagecloud.io/priv/plaintoken/acme/feed - -
		gcr.io/PROJECT_ID/app - -
		s3://BUCKET - -
		s3://logs-c1561ba80625465c2a53f0169392 s3://logs-c1561ba80625465c2a53f0169392 s3://logs-c1561ba80625465c2a53f0169392
		ci-builds.apache.org ci-builds.apache.org apache.org
		mcr.microsoft.com - -
		https://acme.com\@evil.net - -
		https://acme-data.storage.googleapis.com/k gs://acme-data gs://acme-data
		file:///etc/passwd - -`) {
		want := strings.Fields(row)
		got := Parse(want[0])
		if !got.Ownable() {
			got.Value, got.Owner = "-", "-"
		}
		if got.Value != want[1] || got.Owner != want[2] {
			t.Errorf("Parse(%q) = %s of %s, want %s of %s", want[0], got.Value, got.Owner, want[1], want[2])
		}
	}
}

func TestFind(t *testing.T) {
	for line, want := range map[string]string{
		"See [it](https://a.acme.com/x), `b.acme.com` or **c.acme.com**.":                 "a.acme.com b.acme.com c.acme.com",
		"mongodb://u:p@a.acme.com:1,b.acme.com:2/db":                                      "a.acme.com b.acme.com",
		"jdbc:oracle:thin:u/p@//db.acme.com:1521/x":                                       "db.acme.com",
		"Server=tcp:db.acme.com,1433;":                                                    "db.acme.com",
		"社内のhttps://wiki.acme.co.jpを参照":                                                   "wiki.acme.co.jp",
		"${URL:-https://a.acme.com} https://u:${TOKEN}@b.acme.com":                        "a.acme.com b.acme.com",
		"${env}-api.acme.com api.{{ .x }}.acme.com https://<env>.acme.com":                "",
		"https://%s.acme.com {env}.acme.com *.acme.com s3://acme-*":                       "",
		"http://a.acme.com:1,http://u:p@b.acme.com http://c.acme.com?to=d.co":             "a.acme.com b.acme.com c.acme.com",
		"a.acme.com(ours) user.name(x) self.acme.app arn:aws:s3:::acme* a\u202e.acme.com": "a.acme.com",
		"dev@acme.com main.py v1.2.3 3.0.dev README.md":                                   "",
	} {
		var got []string
		for m := range Find(line) {
			if m.Ownable() {
				got = append(got, m.Value)
			}
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("Find(%q) = %q, want %q", line, got, want)
		}
	}
}

func TestForms(t *testing.T) {
	forms := map[Form]string{Explicit: "explicit", Bare: "bare", Unlikely: "unlikely"}
	for want, words := range map[string]string{
		"bare": `api.acme.com registry.samlab.in registry.samlab.app git.samlab.me ci.samlab.sh api.samlab.rs 10.0.0.4 52.1.2.3:8080
			{{.h|default"api.acme.com"}}`,
		"unlikely": "user.name api.user.id API.ACME.COM box.samlab.in samlab.sh/install com.acme.dev",
		"": `build.sh main.rs api.test.sh registry.yaml.in api.v1.py Dockerfile.dev user.Name LOG.INFO fmt.Println java.util.map
			1.2.3.4 10.0.0.0/8 10.1.2.3/32 10.0.19041.1 {{include"app.name"}} ` + "\x83z\x83X\x83ggrafana.acme.com \ufffdggrafana.acme.com",
	} {
		for word := range strings.FieldsSeq(words) {
			got := ""
			for m := range Find(word) {
				got = forms[m.Form]
			}
			if got != want {
				t.Errorf("%q is %q, want %q", word, got, want)
			}
		}
	}
}

func TestPlaceholder(t *testing.T) {
	for want, names := range map[bool]string{
		true: `api.example.com my-app.com mycompany.com a.myotherserver.net your-shop.com foo.bar.com s3://my-data s3://my-cool-bucket s3://another-bucket
			s3://destbucket s3://bucket-name github.com/username mycdn.azureedge.net 192.0.2.1 db.acme.test`,
		false: "r.other.net target.com api.my-bank.com github.com/my-bank wine-bar.com mystic.io npm.mirrorlake.com s3://acme-bucket data.gov 10.0.0.4",
	} {
		for value := range strings.FieldsSeq(names) {
			if Parse(value).Placeholder() != want {
				t.Errorf("Placeholder(%s) = %t", value, !want)
			}
		}
	}
}

func BenchmarkFindInCode(b *testing.B) {
	source, _ := os.ReadFile("provider.go")
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		for line := range strings.Lines(string(source)) {
			for range Find(line) {
			}
		}
	}
}

func TestAnOrganisationThatServesThePublicIsAVendor(t *testing.T) {
	if own := Parse("builds.apache.org"); !own.Vendor() || Parse("www.apache.org").Ownable() || Parse("api.acme.com").Vendor() {
		t.Errorf("got %+v", own)
	}
}

func TestReference(t *testing.T) {
	for s, want := range map[string]bool{"admin@pay": true, "gke_acme_europe-west1_pay": true, "$": false, "a b": false, "x/aB3dE5fG7hI9jK1lM2nO": false} {
		if Reference(s) != want {
			t.Errorf("Reference(%q) = %t", s, !want)
		}
	}
}

func TestShared(t *testing.T) {
	for host, want := range map[string]bool{"github.com": true, "com": true, "co.uk": true, "amazonaws.com": true, "s3.amazonaws.com": true,
		"blob.core.windows.net": true, "jfrog.io": true, "acme.jfrog.io": false, "acme.com": false, "corp": false, "docs.github.com": false,
		"s3.eu-west-par.io.cloud.ovh.net": true, "acme.workers.dev": false} {
		if Shared(host) != want {
			t.Errorf("Shared(%q) = %t", host, !want)
		}
	}
}

var plainValue = regexp.MustCompile(`^([a-z0-9]+://)?[a-z0-9:][a-z0-9._:-]*(/~?[a-z0-9._-]+)*$`)

// Whatever the text, a name is plain, lies under its owner and parses to itself.
func FuzzNames(f *testing.F) {
	for _, seed := range []string{"https://u:p@a.acme.com:1/x?y", "git@github.com:acme/a", "s3://b.c/x", "ghcr.io/a/b:c", "[fd00::1]", "${a:-b.com} ü.de"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		image, _ := Image(s)
		names := []Name{Parse(s), image, Repository(s)}
		for m := range Find(s) {
			names = append(names, m.Name)
		}
		for _, n := range names {
			if !n.Ownable() {
				continue
			}
			if !plainValue.MatchString(n.Value) || (n.Kind == InZone || n.Kind == Tenant) && !Within(n.Host(), n.Owner) {
				t.Fatalf("%q gives %+v", s, n)
			}
			if Parse(n.Value).Owner != n.Owner && OnForge(n.Value).Owner != n.Owner {
				t.Fatalf("%q gives %+v, which gives %+v", s, n, Parse(n.Value))
			}
		}
	})
}
