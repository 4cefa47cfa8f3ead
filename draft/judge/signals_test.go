package judge

import (
	"slices"
	"testing"

	"automode-setup/draft/signal"
)

// Each signal has a scene in which it decides, and a near neighbour in which it
// does not hold and the decision goes the other way. The first value is the one judged.
var decisions = map[string]struct{ holds, lacks string }{
	"the project's git remote": {"github.com/me docs; remote https://github.com/me/x", "github.com/me docs"},

	"named after the remote's account":          {"api.getacme.io docs", "api.acmeist.io docs"},
	"contains the name of the remote's account": {"s3://acme-logs docs", "s3://macme-logs docs"},
	"named much like the remote's account":      {"docker.io/acmeimages image", "docker.io/acimages image"},
	"named like another likely owner":           {"s3://globex-logs; s3://globex-in push", "s3://globex-logs; s3://globex-in docs"},
	"has the project's name":                    {"web-shop.globex.com prod", "ledger.globex.com prod"},
	"may be short for the remote's account":     {"s3://ame docs", "s3://aem docs"},
	"shares a word with the project's name":     {"s3://shop-images", "s3://ship-images"},
	"on a host of a likely owner":               {"r.eu.globex.com/ops nested; a.eu.globex.com ingress; b.eu.globex.com", "r.globex.com/ops nested; r.globex.com login"},
	"in the domain of the project's forge": {
		"api.globex.com; remote https://git.globex.com/pay/x", "api.globex.com; remote https://globex.com/pay/x"},

	"named after an environment":      {"s3://ledger-dev", "s3://ledger-test"},
	"has a name for each environment": {"s3://ledger; s3://ledger-dev", "s3://ledger; s3://other-dev"},
	"has environments for several services": {
		"a-dev.globex.com staging; b-dev.globex.com; c-dev.globex.com; api.acme.com",
		"a-dev.globex.com staging; b.globex.com; c.globex.com; api.acme.com"},
	"in one environment's configuration": {"s3://ledger staging", "s3://ledger"},
	"has several services": {
		"jenkins.globex.com prod; a.globex.com; b.globex.com; api.acme.com", "jenkins.globex.com prod; www.globex.com; api.globex.com"},

	"used throughout a project that has no other domain": {
		"a.globex.com; b.globex.com; c.globex.com", "a.globex.com; b.globex.com; c.globex.com; api.acme.com"},

	"a deploy or push target":          {"quay.io/globex push", "quay.io/globex image"},
	"the project is served at it":      {"www.globex.com ingress", "www.globex.com"},
	"commands log in to it":            {"db.globex.com login", "db.globex.com"},
	"holds the project's own image":    {"quay.io/globex ownimage", "docker.io/globex ownimage"},
	"the docs call it internal":        {"ledger.globex.com claude.md internal", "ledger.globex.com claude.md"},
	"the project's own package source": {"nexus.globex.com npm primary", "nexus.mirror.globex.com npm primary"},
	"in the configuration":             {"db-1.abc.eu-west-1.rds.amazonaws.com", "db-1.abc.eu-west-1.rds.amazonaws.com docs"},

	"a private zone, in use":   {"ledger.globex.internal", "ledger.globex.internal docs"},
	"a private cloud resource": {"210987654321.dkr.ecr.eu-west-1.amazonaws.com image", "globex.azurecr.io image"},
	"a team's workspace":       {"globex.atlassian.net claude.md", "globex.jfrog.io claude.md"},
	"a self-hosted service":    {"jenkins.globex.com claude.md", "ledger.globex.com claude.md"},
	"a bucket":                 {"s3://ledger claude.md", "ledger.globex.com claude.md"},

	"named in CLAUDE.md":                   {"grafana.globex.com claude.md", "grafana.globex.com docs"},
	"Claude's commands use it":             {"grafana.globex.com ran", "grafana.globex.com blocked"},
	"a registry in your own configuration": {"npm.globex.com home npm", "mirrors.globex.com home npm"},
	"you trust others of this owner":       {"ledger.globex.com; trusted globex.com", "ledger.globex.com docs; trusted globex.com"},
	"in use, in a project with no remote":  {"s3://ledger; no-remote", "s3://ledger"},

	"another account on a forge":                    {"github.com/acme-fans", "quay.io/acme-fans"},
	"only mentioned":                                {"db-prod.abc.eu-west-1.rds.amazonaws.com docs", "db-prod.abc.eu-west-1.rds.amazonaws.com code"},
	"only in a comment":                             {"s3://acme-old comment", "s3://acme-old comment; s3://acme-old docs"},
	"only a public website":                         {"www.acme.com docs", "www.acme.com docs; wiki.acme.com docs"},
	"a bare address":                                {"10.0.0.4 login", "10.0.0.4 ssh"},
	"a local or in-cluster name":                    {"db login", "db ssh"},
	"looks like an example":                         {"grafana.example.com claude.md", "grafana.example.com claude.md; no-remote"},
	"a well-known vendor":                           {"registry.oracle.com login", "registry.oracle.com login; remote https://github.com/oracle/x"},
	"another git remote, such as a fork's upstream": {"ghcr.io/globex push; github.com/globex upstream", "ghcr.io/globex push"},
}

func TestEachSignalDecidesSomething(t *testing.T) {
	if len(decisions) != len(signal.Table) {
		t.Errorf("%d signals have %d cases", len(signal.Table), len(decisions))
	}
	for _, s := range signal.Table {
		t.Run(s.Reason, func(t *testing.T) {
			holds := func(o *Owner) bool {
				return slices.ContainsFunc(o.Signals, func(held Signal) bool { return held.Reason == s.Reason })
			}
			scenes, ok := decisions[s.Reason]
			if !ok {
				t.Fatal("it has no case")
			}
			o := first(t, scenes.holds).Of
			if without := o.Score-float64(s.Weight) >= signal.Enough; !holds(o) || o.Likely != (s.Weight > 0) || o.Likely == without {
				t.Errorf("it should decide in %s: %v", scenes.holds, o)
			}
			if o := first(t, scenes.lacks).Of; holds(o) || o.Likely == (s.Weight > 0) {
				t.Errorf("it should not hold in %s: %v", scenes.lacks, o)
			}
		})
	}
}

func TestTheReasonIsTheStrongestSignal(t *testing.T) {
	for scene, want := range map[string]string{
		"api.acme.com prod ingress":         "named after the remote's account",
		"api.stripe.com prod":               "a well-known vendor",
		"a.globex.com docs":                 "only mentioned",
		"a.globex.com fetch":                "the project refers to it",
		"a.globex.com opt-in":               "found by looking further",
		"mirror.globex.com home":            "in your own configuration, and may be public",
		"ci.example.com claude.md internal": "the docs call it internal, a self-hosted service",
		"s3://ledger fetch":                 "a bucket, the project refers to it",
	} {
		if got := first(t, scene).Reason; got != want {
			t.Errorf("%s: got %q", scene, got)
		}
	}
}

func TestStrangersAreNotSuggested(t *testing.T) {
	for title, scene := range map[string]string{
		"a product with a vouched host":                  "quay.io/globex image; globex.internal; vouched globex.internal",
		"a product with a vouched tenant":                "quay.io/globex image; globex.duckdns.org; vouched globex.duckdns.org",
		"a link to an account named like a vouched zone": "github.com/globex docs; a.globex.com; vouched globex.com",
		"a cloud's own bucket":                           "s3://aws-zork-prod prod",
		"a provider's shared endpoint":                   "intake-prod.grafana.net",
		"the parent of a likely domain":                  "a.globex.net; globex-berlin.de ingress",
		"a sample beside real buckets":                   "gs://globex-sample-main docs; gs://globex-main push",
		"a neighbour of the site's tenant":               "b.hostco.net; c.hostco.net; qux.hostco.net; qux.org ingress; remote https://github.com/acme/qux-deploy",
		"a partner's environments":                       "api.globex.com prod; api-staging.globex.com staging; api-dev.globex.com staging",
		"a vendor's sandboxes":                           "a.sandbox.globex.com staging; b.sandbox.globex.com staging; c.sandbox.globex.com staging; api.acme.com",
		"the product that it wraps":                      "quay.io/shop ownimage",
		"the product's image":                            "quay.io/globex image; remote https://github.com/acme/base",
		"the API that it is named for":                   "api.shop.com claude.md",
		"an account named like a word":                   "github.com/shop claude.md; s3://shop push",
		"a chart index in the home":                      "charts.globex.com home helm",
		"a forge in the home":                            "github.com/globex home npm",
		"a bucket in the home":                           "gs://central home npm",
		"a university's mirror":                          "pypi.globex.edu.cn home npm",
		"a service of the same cluster":                  "acme-api.default",
		"a customer's domain":                            "shop.globex.com prod ingress; shop.acme.com ingress",
		"the wrapped product's account":                  "quay.io/webshop prod",
		"the wrapped product's chat":                     "webshop.slack.com docs",
		"a product with a bucket":                        "docker.io/globex prod image; s3://globex-backups push",
		"a product with a private host":                  "docker.io/globex prod image; globex.internal",
		"a sample named after the tool":                  "shop.ci.globex.com docs; remote https://github.com/acme/shop",
		"a sample in a private zone":                     "db.globex.internal docs internal",
		"a comment in source code":                       "db-prod.abc.eu-west-1.rds.amazonaws.com docs code",
		"a lookalike":                                    "acme.com.globex.net; api.acme.com",
		"a neighbour on the project's forge":             "gitlab.acme.com/ops git; remote https://gitlab.acme.com/pay/x; email acme.com",
		"a lookalike of the project":                     "web-shop.com.globex.net prod",
		"a product that is hosted on a public suffix":    "quay.io/globex image; globex.duckdns.org ingress",
		"a homograph":                                    "api.xn--acme-9ra.com",
	} {
		if v := first(t, scene); v.Likely {
			t.Errorf("%s: %v", title, v.Of)
		}
	}
}

func TestNamesThatTieAnOwnerToTheProject(t *testing.T) {
	for scene, want := range map[string]string{
		"quay.io/globex; db.globex.internal; vouched globex.internal": "named after a zone of yours",
		"github.com/globex; a.globex.com; vouched globex.com":         "named after a zone of yours",
		"gitlab.com/acme docs":                                                       "named after the remote's account",
		"a.qux.gov; remote https://github.com/quxdigital/x":                          "contains the name of the remote's account",
		"a.globex.net; remote https://github.com/globexberlin/x":                     "may be short for the remote's account",
		"a.qux.net; remote https://github.com/acme/qux-deploy; www.qux.org ingress":  "named after the project's site",
		"a.testglobexshop.net; globexshop.com ingress":                               "named like another likely owner",
		"s3://cold-globex; s3://hot-globex push":                                     "named like another likely owner",
		"globexdevapp.azurecr.io; globex-keys.vault.azure.net":                       "named like another likely owner",
		"s3://eu-web-shop-originals":                                                 "has the project's name",
		"a.geo.globex.ch; remote https://github.com/geoglobex/x":                     "named much like the remote's account",
		"a-dev.test.globex.com":                                                      "named after an environment",
		"api.acme.io; remote https://github.com/acmeio/x":                            "named after the remote's account",
		"gitlab.acme.com/ops git docs":                                               "named after the remote's account",
		"api.globex.com; email globex.com":                                           "named after your e-mail's domain",
		"s3://globex; a.globex.com; vouched globex.com":                              "named after a zone of yours",
		"s3://acme-logs; remote https://acme.ghe.com/pay/x":                          "contains the name of the remote's account",
		"api.acme.com; remote https://github.com/acme-payments/x":                    "contains the name of the remote's account",
		"acmeprod.azurecr.io":                                                        "contains the name of the remote's account",
		"acme.hostco.net":                                                            "named much like the remote's account",
		"a.springfield.gov; remote https://github.com/cityofspringfield/x":           "named much like the remote's account",
		"springfieldhall.slack.com; remote https://github.com/city-of-springfield/x": "named much like the remote's account",
		"s3://globe-cdn; remote https://github.com/globex/x":                         "named much like the remote's account",
		"a.mot.gov; remote https://github.com/ministry-of-transport/x":               "may be short for the remote's account",
		"a.globex-dev.net; globex.com ingress":                                       "named like another likely owner",
		"a.globex.net; s3://globex push":                                             "named like another likely owner",
		"gcr.io/globex-ci; gs://globex push":                                         "named like another likely owner",
		"api.webshop.io":                                                             "has the project's name",
		"web-shop.globex.com docs":                                                   "has the project's name",
	} {
		signals := first(t, scene).Of.Signals
		if !slices.ContainsFunc(signals, func(s Signal) bool { return s.Reason == want }) {
			t.Errorf("%s: %v", scene, signals)
		}
	}
}

func TestAVendorsOwnProject(t *testing.T) {
	for how, want := range map[string]bool{"prod ingress": true, "prod": false} {
		if v := first(t, "api.stripe.com "+how+"; remote https://github.com/acme/stripe"); v.Likely != want {
			t.Errorf("%s: %v", how, v.Of)
		}
	}
}

// Each row has a signal, a scene in which it holds, and then scenes in which it does not.
func TestTheEdgesOfSignals(t *testing.T) {
	const transport = "; remote https://github.com/ministry-of-transport/x"
	for _, row := range [][]string{
		{"named after the remote's account", "a.acme.co.uk", "a.acme.io; remote https://github.com/acmeioo/x", "a.globex.com; email gmail.com"},
		{"named after a zone of yours", "s3://globex; a.globex.com; vouched globex.com",
			"s3://globex; a.globex.com docs; vouched globex.com", "s3://globex; a.globex.com; vouched a.globex.com"},
		{"contains the name of the remote's account", "s3://acme2", "s3://acmeist", "s3://cloud-logs-eu; remote https://github.com/cloud-acme/x",
			"s3://staging-globex; remote https://github.com/staging-acme/x", "s3://2024-globex; remote https://github.com/2024-acme/x"},
		{"contains the name of the remote's account", "s3://acmedata"},
		{"contains the name of the remote's account", "s3://acme_globex"},
		{"named much like the remote's account", "gitlab.transport.gov/ops git" + transport,
			"github.com/transport" + transport, "a.min.gov" + transport, "a.ministry.gov" + transport},
		{"may be short for the remote's account", "a.mt.gov" + transport, "a.m.gov" + transport, "a.mnstry.gov" + transport, "a.net.gov; remote https://github.com/nest/x"},
		{"shares a word with the project's name", "s3://qx-zork; remote https://github.com/acme/jobs_qx_zork", "shop.slack.com", "s3://web-globex"},
		{"shares a word with the project's name", "s3://kit-globex; remote https://github.com/acme/kit", "s3://kit-globex; remote https://github.com/acme/web-kit"},
		{"named like another likely owner", "globex-a.fly.dev; globex-b.vault.azure.net",
			"github.com/globex; globex.com ingress", "quay.io/globex; s3://globex push", "globex-a.fly.dev; globex-b.slack.com claude.md"},
		{"has a name for each environment", "a.globex.com; a-staging.globex.com", "a.globex.com; a-sandbox.globex.com", "a.globex.com; a-staging.globex.com blocked"},
		{"the project is served at it", "web-shop.globex.com ingress; acme.com ingress"},
		{"the project is served at it", "webshop.com ingress; acme.com ingress"},
		{"the project is served at it", "a.globex.com ingress; b.globex.com; c.globex.com; acme.com ingress"},
		{"used throughout a project that has no other domain", "a.ame.com; b.ame.com; www.ame.com",
			"a.globex.com; www.globex.com; api.globex.com", "api.ame.com; app.ame.com; cdn.ame.com", "a.ame.com; b.ame.com docs; c.ame.com docs"},
		{"on a host of a likely owner", "code.globex.com/ops git; globex.com ingress; a.globex.com",
			"code.acme.com/ops git; api.acme.com; remote https://code.acme.com/pay/x; email acme.com"},
		{"the project is served at it", "a.globex.com code ingress"},
		{"a private zone, in use", "nas.home.arpa"},
		{"a deploy or push target", "review.globex.com pushed-to", "github.com/acme"},
		{"holds the project's own image", "globex.azurecr.io image; remote https://github.com/acme/base"},
		{"the docs call it internal", "a.globex.com docs internal", "www.globex.com docs internal", "globex.github.io docs internal"},
		{"the docs call it internal", "globex.com claude.md internal", "globex.com docs internal"},
		{"the project's own package source", "npm.globex.com npm primary", "npm.globex.com home primary"},
		{"a private zone, in use", "a.globex.internal fetch", "a.globex.internal code"},
		{"a private cloud resource", "globex.vault.azure.net", "d1.cloudfront.net"},
		{"a self-hosted service", "gitlab.globex.com/ops git", "gitlab.com/globex"},
		{"named in CLAUDE.md", "ledger.globex.com claude.md", "api.globex.com claude.md"},
		{"a registry in your own configuration", "charts.globex.com home helm primary", "www.globex.com home npm", "github.com/globex home npm"},
		{"a registry in your own configuration", "mirror.globex.internal home npm"},
		{"you trust others of this owner", "acme.hostco.net; trusted hostco.net; vouched acme.hostco.net"},
		{"in use, in a project with no remote", "a.globex.com; no-remote", "a.globex.com docs; no-remote"},
		{"another account on a forge", "ghcr.io/globex image", "ghcr.io/globex ownimage", "github.com/acme"},
		{"another account on a forge", "globex.github.io"},
		{"only mentioned", "ledger.globex.com docs", "web-shop.globex.com docs"},
		{"only a public website", "globex.com", "globex.com prod", "globex.github.io"},
		{"a bare address", "10.0.0.4 claude.md", "10.0.0.4 ran", "10.0.0.4 claude.md internal"},
		{"a bare address", "10.0.0.4 docs internal"},
		{"a local or in-cluster name", "web.default", "a.globex.example claude.md"},
		{"looks like an example", "a.example.com claude.md", "a.example.com claude.md; b.example.com", "a.acme.example claude.md"},
		{"a well-known vendor", "api.stripe.com ingress"},
		{"another git remote, such as a fork's upstream", "github.com/globex upstream", "gitlab.com/acme upstream"},
	} {
		for i, scene := range row[1:] {
			signals := first(t, scene).Of.Signals
			if slices.ContainsFunc(signals, func(s Signal) bool { return s.Reason == row[0] }) != (i == 0) {
				t.Errorf("%q in %s: %v", row[0], scene, signals)
			}
		}
	}
}

func TestOurNameUnderAVagueDomainIsNoTenant(t *testing.T) {
	for scene, want := range map[string]bool{"acme.hostco.net": true, "acme.another.net": false} {
		if got := first(t, scene).Likely; got != want {
			t.Errorf("%s: likely is %t", scene, got)
		}
	}
}
