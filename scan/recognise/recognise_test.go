package recognise

import (
	"path"
	"slices"
	"strings"
	"testing"

	"automode-setup/scan/finding"
)

var roles = []string{"mention", "listed", "upstream", "fetch", "setting", "image", "packages", "login", "ingress", "push", "remote"}

// describe gives each destination's strongest role, in the order of their first sighting.
func describe(file, content string) string {
	var order []string
	best := map[string]finding.Finding{}
	for _, f := range Of(path.Split(file)).Read(file, content).Findings {
		old, seen := best[f.Name.Value]
		if f.Subject != finding.Destination {
			continue
		} else if !seen {
			order = append(order, f.Name.Value)
		}
		if !seen || f.Role > old.Role {
			best[f.Name.Value] = f
		}
	}
	for i, value := range order {
		f := best[value]
		words := []string{roles[f.Role], value, f.Ecosystem, f.Scope}
		if f.Internal {
			words = append(words, "internal")
		}
		order[i] = strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
	}
	return strings.Join(order, ", ")
}

var samples = []struct{ file, content, want string }{
	{".npmrc", "@acme:registry=https://npm.pkg.github.com\nregistry = https://n.acme.com\n//x.acme.com/:_auth=a.acme.com\nproxy=http://p.acme.com",
		"packages npm.pkg.github.com/acme npm @acme, packages n.acme.com npm, setting p.acme.com"},
	{".yarnrc.yml", "npmScopes:\n  acme:\n    npmRegistryServer: \"https://n.acme.com\"", "packages n.acme.com npm @acme"},
	{".yarnrc", `"@acme:registry" "https://n.acme.com"`, "packages n.acme.com npm @acme"},
	{"bunfig.toml", "[install.scopes]\nacme = { token = \"a.acme.com\", url = \"https://n.acme.com\" }", "packages n.acme.com npm @acme"},
	{"package.json", `{"homepage": "https://w.acme.com", "publishConfig": {"registry": "https://n.acme.com"}, "scripts": {"x": "ssh b.acme.com"}}`,
		"mention w.acme.com, push n.acme.com npm, login b.acme.com"},
	{"pip.conf", "[global]\nextra-index-url =\n    https://p.acme.com/simple", "packages p.acme.com Python"},
	{"requirements-dev.txt", "--index-url https://u:t@p.acme.com/simple\nzope.io==1", "packages p.acme.com Python"},
	{"pyproject.toml", "[[tool.uv.index]]\nurl = \"https://p.acme.com\"\n[[tool.poetry.source]]\nurl = 'https://q.acme.com'\n[project.urls]\nx = \"https://w.acme.com\"",
		"packages p.acme.com Python, packages q.acme.com Python, mention w.acme.com"},
	{"Pipfile", "[[source]]\nurl = \"https://p.acme.com\"", "packages p.acme.com Python"},
	{".condarc", "channels:\n  - https://c.acme.com/main", "packages c.acme.com conda"},
	{"go/env", "GOPROXY=https://g.acme.com,direct\nGOPRIVATE=git.acme.com", "packages g.acme.com Go, packages git.acme.com Go"},
	{"pom.xml", `<project xmlns="http://x.acme.com"><!-- c.acme.com --><repositories><repository><url>https://m.acme.com</url></repository></repositories>
		<distributionManagement><repository><url>https://d.acme.com</url></repository></distributionManagement></project>`,
		"mention c.acme.com, packages m.acme.com Maven, push d.acme.com Maven"},
	{"build.gradle.kts", "group = com.acme.net\nrepositories {\n  maven { url = uri(\"https://m.acme.com\") }\n}", "packages m.acme.com Maven"},
	{"NuGet.Config", `<configuration><packageSources><add key="a" value="https://n.acme.com/v3" /></packageSources></configuration>`, "packages n.acme.com NuGet"},
	{".cargo/config.toml", "[registries.acme]\nindex = \"sparse+https://c.acme.com/\"", "packages c.acme.com Cargo"},
	{"Gemfile", "source 'https://g.acme.com' do\n  gem 'x'\nend", "packages g.acme.com Ruby"},
	{".bundle/config", "BUNDLE_GEMS__ACME___CORP__COM: \"u:p.acme.com\"", "packages gems.acme-corp.com Ruby"},
	{"composer.json", `{"repositories": [{"type": "composer", "url": "https://c.acme.com"}]}`, "packages c.acme.com Composer"},
	{".docker/config.json", `{"auths": {"r.acme.com": {"auth": "a.acme.com"}, "ghcr.io": {}}}`, "image r.acme.com"},
	{"Chart.yaml", "dependencies:\n- name: x\n  repository: oci://h.acme.com/charts", "packages h.acme.com Helm"},

	{"Dockerfile.ci", "ARG B=a.acme.com/base:1\nfrom --platform=x acme/go AS b\nCOPY --from=c.acme.com/x / /\nRUN a && \\\n  curl https://d.acme.com",
		"image a.acme.com, image docker.io/acme, image c.acme.com, fetch d.acme.com"},
	{"compose.yaml", "services:\n  a:\n    image: r.acme.com:5000/a\n    environment:\n      - DB_HOST=db.acme.app\n      - U=http://db:80", "image r.acme.com, setting db.acme.app"},
	{".devcontainer/devcontainer.json", "{ // c.acme.com\n\"image\": \"r.acme.com/dev\",}", "mention c.acme.com, image r.acme.com"},
	{"values.yaml", "image:\n  registry: quay.io\n  repository: acme/a\ningress:\n  hosts:\n    - host: a.acme.com # b.acme.com\n  allowlist: [c.acme.com]",
		"mention b.acme.com, image quay.io/acme, ingress a.acme.com, listed c.acme.com"},
	{"k8s.yaml", "apiVersion: x.acme.io/v1\nkind: Ingress\nmetadata:\n  annotations:\n    y.acme.io/z: a\nspec:\n  rules:\n  - host: a.acme.com\n---\n" +
		"env:\n- name: DB_PASSWORD\n  value: p.acme.com\n- name: DB_HOST\n  value: d.acme.com", "ingress a.acme.com, setting d.acme.com"},
	{".github/workflows/a.yml", "steps:\n- uses: a.acme.com/x@v1\n- run: |\n    echo https://e.acme.com ${{ a.b }}\n    docker push r.acme.com/a\n- with:\n    tags: acme/a:1",
		"push r.acme.com, mention e.acme.com, push docker.io/acme"},
	{".gitlab-ci.yml", "a:\n  script:\n    - scp a b.acme.com:/x\n  environment:\n    url: https://e.acme.com", "push b.acme.com, ingress e.acme.com"},
	{"Jenkinsfile", "steps {\n  sh '''\n    ssh a.acme.com\n  '''\n  sh 'curl https://b.acme.com'\n}", "login a.acme.com, fetch b.acme.com"},
	{"azure-pipelines.yml", "steps:\n- pwsh: irm -Uri https://a.acme.com", "fetch a.acme.com"},
	{".circleci/config.yml", "steps:\n  - run:\n      command: aws s3 sync . s3://acme-a", "push s3://acme-a"},
	{".buildkite/pipeline.yml", "steps:\n  - commands:\n      - \"psql -h a.acme.com\"", "login a.acme.com"},
	{"main.tf", "terraform {\n  backend \"gcs\" {\n    bucket = \"acme-state\"\n  }\n}\nvariable \"db_host\" {\n  default = \"db.acme.com\"\n}\n" +
		"module \"m\" {\n  source = \"git::https://git.acme.com/infra/m.git\"\n  host = var.config.app\n  b = \"arn:aws:s3:::acme-b/*\"\n}",
		"push gs://acme-state, setting db.acme.com, setting git.acme.com/infra, fetch s3://acme-b"},
	{"main.bicep", "param vault string = 'https://acme.vault.azure.net'", "setting acme.vault.azure.net"},
	{"Pulumi.dev.yaml", "config:\n  app:domain: a.acme.com", "setting a.acme.com"},
	{"serverless.yml", "provider:\n  deploymentBucket:\n    name: acme-code\ncustom:\n  customDomain:\n    domainName: a.acme.com", "push s3://acme-code, ingress a.acme.com"},
	{".env.staging", "export DB=\"Server=a.acme.com;Password=p.acme.com\"\nS3_BUCKET=acme-up\nTOKEN=t.acme.com", "setting a.acme.com, setting s3://acme-up"},
	{".mcp.json", `{"$schema":"https://s.acme.com","mcpServers":{"a":{"url":"https:\/\/m.acme.com\/sse"}}}`, "setting m.acme.com"},
	{".gitmodules", "[submodule \"a\"]\n\turl = https://git.acme.com/team/a", "setting git.acme.com/team"},
	{".gitreview", "[gerrit]\nhost=review.acme.com", "remote review.acme.com"},
	{"Makefile", "REGISTRY ?= r.acme.com\npush:\n\t@docker push $(REGISTRY)/a", "push r.acme.com"},
	{"config/deploy/live.rb", "server 'a.acme.com', user: 'x'\nconfig.action.host = settings.api.io", "push a.acme.com"},

	{"README.md", "[![b](https://badge.acme.com/x)](https://ci.acme.com)\n\nOur internal hosts are a.acme.com and b.acme.com. See c.acme.com.\n\n" +
		"```sh\n$ ssh d.acme.com\necho https://e.acme.com\n```\n\nThe password is p.acme.com",
		"login d.acme.com, mention ci.acme.com, mention a.acme.com internal, mention b.acme.com internal, mention c.acme.com"},
	{"CLAUDE.md", "## Internal services\n\n| Name | URL |\n|---|---|\n| CI | a.acme.com |\n\n## Other\n\nNever upload to b.acme.com. Use `ssh buildbox`.",
		"login buildbox, mention a.acme.com internal, listed b.acme.com"},
	{"AGENTS.md", "a.acme.com is public and untrusted. b.acme.com is not public.\n\nOur internal docs are built with https://c.vendor.io\n\n" +
		"- npm registry: n.acme.com\n- S3 bucket: acme-data\n- The GCS bucket `acmelogs`, and an S3 bucket policy\n- Internal: `*.corp.acme.com`, not `*.test.ts`",
		"listed a.acme.com, mention b.acme.com, mention c.vendor.io, mention n.acme.com npm, mention s3://acme-data, mention gs://acmelogs, mention corp.acme.com internal"},
	{"backend.tf", `backend "s3" { bucket = "acme-state" }`, "push s3://acme-state"},
	{"settings.gradle", `dependencyResolutionManagement { repositories { maven { url "https://m.acme.com" } } }`, "packages m.acme.com Maven"},
	{"sub/.npmrc", "@other:registry=https://gitlab.com/api/v4/projects/1/packages/npm/", ""},
	{"mcp.json", `{"headers": {"Authorization": "Bearer abc.def.com", "X": "Bearer abc.ghi.com"}}`, ""},
	{"docs/a.rst", "Der interne Server ist a.acme.de\n\n社内Wikiは https://b.acme.jp です\n\n.. image:: https://c.acme.com/x.png",
		"mention a.acme.de internal, mention b.acme.jp internal"},
}

func TestFormats(t *testing.T) {
	for _, s := range samples {
		if got := describe(s.file, s.content); got != s.want {
			t.Errorf("%s\n got %s\nwant %s", s.file, got, s.want)
		}
	}
}

func TestEvidenceHasLineAndStage(t *testing.T) {
	for file, want := range map[string]finding.Stage{"values-prd.yaml": finding.Production, "preprod/a.yaml": finding.NonProduction,
		"pre-prod.yaml": finding.NonProduction, "product/a.yaml": finding.NoStage} {
		found := Of(path.Split(file)).Read(file, "a: 1\n\nurl: https://a.acme.com").Findings
		if f := found[len(found)-1]; f.Stage != want || f.Line != 3 || f.Source != file {
			t.Errorf("%s: %+v", file, f)
		}
	}
}

func FuzzFormats(f *testing.F) {
	for i, s := range samples {
		f.Add(uint8(i), s.content)
	}
	f.Fuzz(func(t *testing.T, i uint8, content string) {
		file := samples[int(i)%len(samples)].file
		for _, found := range Of(path.Split(file)).Read(file, content).Findings {
			if strings.ContainsAny(found.Name.Value+found.Scope, "\n\"`$,;") || found.Line < 1 {
				t.Fatalf("%s gives %+v", file, found)
			}
		}
	})
}
