package recognise

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"automode-setup/scan/finding"
)

var roles = []string{"mention", "listed", "upstream", "fetch", "setting", "image", "packages", "login", "ingress", "push", "remote"}

func read(file, content string) []finding.Finding {
	result := Of(path.Split(file)).Read(file, content)
	PlaceBuckets([]*Result{&result})
	return result.Findings
}

// describe gives each destination's strongest role, in the order of their first sighting.
func describe(file, content string) string {
	var order []string
	best := map[string]finding.Finding{}
	for _, f := range read(file, content) {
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
		for _, flag := range []struct {
			set  bool
			word string
		}{{f.Internal, "internal"}, {f.Origin == finding.Code, "code"}, {f.Stage == finding.Production, "prod"}, {f.Personal, "personal"}} {
			if flag.set {
				words = append(words, flag.word)
			}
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
	{".github/workflows/a.yml", "steps:\n- uses: a.acme.com/x@v1\n- run: |\n    echo https://e.acme.com ${{ a.b }}\n    docker push r.acme.com/a\n- with:\n    push: true\n    tags: acme/a:1",
		"push r.acme.com, mention e.acme.com code, push docker.io/acme"},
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
	{".gitreview", "[gerrit]\nhost=review.acme.com", "setting review.acme.com"},
	{".gitreview", "[gerrit]\nhost=review.acme.com\nproject=team/app.git", "push review.acme.com/team, setting review.acme.com"},
	{"Makefile", "REGISTRY ?= r.acme.com\npush:\n\t@docker push $(REGISTRY)/a", "push r.acme.com"},
	{"config/deploy/live.rb", "server 'a.acme.com', user: 'x'\nconfig.action.host = settings.api.io", "push a.acme.com"},

	{"README.md", "[![b](https://badge.acme.com/x)](https://ci.acme.com)\n\nOur internal hosts are a.acme.com and b.acme.com. See c.acme.com.\n\n" +
		"```sh\n$ ssh d.acme.com\necho https://e.acme.com\n```\n\nThe password is p.acme.com",
		"login d.acme.com, mention ci.acme.com, mention a.acme.com internal, mention b.acme.com internal, mention c.acme.com"},
	{"CLAUDE.md", "## Internal services\n\n| Name | URL |\n|---|---|\n| CI | a.acme.com |\n\n## Other\n\nNever upload to b.acme.com. Use `ssh buildbox`.",
		"login buildbox, mention a.acme.com internal, listed b.acme.com"},
	{"AGENTS.md", "a.acme.com is public and untrusted. b.acme.com is not public.\n\nOur internal docs are built with https://c.vendor.io\n\n" +
		"- npm registry: n.acme.com\n- S3 bucket: acme-data\n- The GCS bucket `acmelogs`, and an S3 bucket policy\n- Internal: `*.corp.acme.com`, not `*.test.ts`",
		"listed a.acme.com, listed b.acme.com, mention c.vendor.io, mention n.acme.com npm, mention s3://acme-data, mention gs://acmelogs, mention corp.acme.com internal"},
	{"backend.tf", `backend "s3" { bucket = "acme-state" }`, "push s3://acme-state"},
	{"settings.gradle", `dependencyResolutionManagement { repositories { maven { url "https://m.acme.com" } } }`, "packages m.acme.com Maven"},
	{"sub/.npmrc", "@other:registry=https://gitlab.com/api/v4/projects/1/packages/npm/", ""},
	{"mcp.json", `{"headers": {"Authorization": "Bearer abc.def.com", "X": "Bearer abc.ghi.com"}}`, ""},
	{"docs/a.rst", "Der interne Server ist a.acme.de\n\n社内Wikiは https://b.acme.jp です\n\n.. image:: https://c.acme.com/x.png",
		"mention a.acme.de internal, mention b.acme.jp internal"},

	// Source code and unknown files.
	{"client.go", "import \"git.acme.com/team/lib\"\n\n// See https://wiki.acme.com\nconst api = \"https://api.acme.com\"\nvar x = user.profile.name",
		"mention wiki.acme.com code, setting api.acme.com code"},
	{"urls.ts", "const urls = {\n  production: {\n    host: 'a.acme.app',\n  },\n  dev: `https://b.acme.com${path}`,\n}\nt('menu.home')",
		"setting a.acme.app code prod, setting b.acme.com code"},
	{"job.py", "ZONE = 'acme.com'\nif env == 'prod':\n    url = f'https://a.{ZONE}/x'\nif env != 'prod':\n    url = 'https://b.acme.com'\nHOST: str = \"c.acme.com\"",
		"mention acme.com code, setting a.acme.com code prod, setting b.acme.com code, setting c.acme.com code"},
	{"Api.java", "private static final String DB_PASSWORD = \"p.acme.com\";\npublic static final String DB_HOST = \"d.acme.com\";", "setting d.acme.com code"},
	{"run.py", "# on a.acme.com\nrun(\"ssh b.acme.com ls\")\nx = self.config.net\nf(self.app.dev, 'a')", "mention a.acme.com code, mention b.acme.com code"},
	{"a.yaml", "server: deploy@a.acme.com\nmail_address: me@b.acme.com\nowner: me@c.acme.com", "setting a.acme.com"},
	{"keys.go", "const ownerLabel = \"app.acme.com/owner\"", ""},
	{"bin/tool", "#!/usr/bin/env python\nrequests.get('https://a.acme.com')", "setting a.acme.com code"},
	{"bin/deploy", "#!/bin/sh\nscp a b.acme.com:/x", "push b.acme.com"},
	{"Corefile", "corp.acme.com:53 {\n  forward . dns.acme.com\n}", "mention corp.acme.com code, mention dns.acme.com code"},
	{"env-sample", "API=https://a.acme.com", "setting a.acme.com"},
	{"env.dev", "API=https://a.acme.com", "setting a.acme.com"},
	{".dvc/config", "['remote \"a\"']\n    url = s3://acme-dvc/x", "setting s3://acme-dvc"},
	{"nginx.conf", "server {\n  server_name a.acme.com b.acme.app;\n  location / {\n    proxy_pass https://c.acme.com;\n  }\n}",
		"ingress a.acme.com, ingress b.acme.app, setting c.acme.com"},
	{"Caddyfile", "a.acme.com {\n  reverse_proxy b.acme.com:80\n}", "ingress a.acme.com, setting b.acme.com"},
	{"inventory/hosts.yml", "all:\n  hosts:\n    a.acme.com:\n", "push a.acme.com"},
	{"inventory/live", "[web]\na.acme.com", "push a.acme.com"},

	{"route.yaml", "routes:\n  - match: Host(`a.acme.com`) || Host(`b.acme.com`) && Path(`/x`)", "ingress a.acme.com, ingress b.acme.com"},
	{"a.yaml", "old_url: https://a.acme.com", "listed a.acme.com"},
	{"settings.py", "ALLOWED_HOSTS = [\n    \"a.acme.com\",\n]", "ingress a.acme.com"},
	{"http.nix", "virtualHosts = {\n  \"a.int.acme.com\" = {\n    forceSSL = true;\n  };\n};", "mention a.int.acme.com code"},
	{"a.yaml", "server: nas.home.arpa", "setting nas.home.arpa"},
	{"pubspec.yaml", "dependencies:\n  a:\n    hosted: https://p.acme.com", "packages p.acme.com Dart"},
	// Buckets.
	{"a.tfvars", "s3_bucket_assets_name = \"acme-media\"\ns3_bucket_policy_name = \"acme-read\"", "setting s3://acme-media"},
	{"a.tfvars", "gcs_bucket_name_for_assets = \"acme-media\"", "setting gs://acme-media"},
	{"a.rb", "s3_bucket = ENV['dev'] ? 'acme-dev' : 'acme-live'", "setting s3://acme-dev code, setting s3://acme-live code"},
	{"app.yaml", "env:\n  GCLOUD_PROJECT: acme\n  UPLOAD_BUCKET: acme-media", "setting gs://acme-media"},
	{"app.yaml", "UPLOAD_BUCKET: acme-media", ""},
	{"app.yaml", "type: s3\nsource:\n  bucket: acme-media\nbuckets: [10m, 25e-3, spec]\nbitbucket: acme-x", "setting s3://acme-media"},
	{"dump.sh", "aws s3 cp a s3://acme-dumps/${DIR}/", "push s3://acme-dumps"},
	{"init.sh", "export AWS_REGION=x\nterraform init -backend-config=bucket=acme-state", "push s3://acme-state"},
	{"s3.tfbackend", "bucket = \"acme-state\"\nrole = \"arn:aws:iam::1:role/aws_x\"", "push s3://acme-state"},
	{"terragrunt.hcl", "remote_state {\n  config = { bucket = \"acme-state\" }\n  backend = \"gcs\"\n}", "push gs://acme-state"},
	{"wrangler.toml", "routes = [{ pattern = \"up.acme.com/*\" }]\n[site]\nbucket = \"dist\"\n[[r2_buckets]]\nbucket_name = \"acme-files\"",
		"ingress up.acme.com, push r2://acme-files"},
	{"jobs.py", "import boto3\nBUCKETS = {\n  'prod': 'acme-data',\n}\nbucket = os.getenv('BUCKET', 'acme-logs')\nbucket = row['some-key']",
		"setting s3://acme-data code prod, setting s3://acme-logs code"},
	{"ci.yml", "services: [localstack]\nscript:\n- aws s3 cp a s3://acme-scratch", "listed s3://acme-scratch"},
	{"main.tf", "/*\nresource \"aws_s3_bucket\" \"a\" {\n  bucket = \"acme-old\"\n}\ns3://acme-older\n*/", "mention s3://acme-older"},
	{"main.tf", "resource \"aws_s3_bucket\" \"a\" {\n  tags = { data = \"pii\" }\n  bucket = \"${var.org}-users\"\n}\n\nvariable \"org\" {\n  default = \"acme\"\n}\n",
		"push s3://acme-users personal"},
	{"README.md", "s3://acme-a holds customer data. s3://acme-b holds no personal data. See https://c.acme.com on PII.",
		"mention s3://acme-a personal, mention s3://acme-b, mention c.acme.com"},

	// Variables and templates.
	{"Dockerfile", "ARG REG=reg.acme.com\nFROM ${REG}/base", "image reg.acme.com"},
	{"a.yaml", "url: https://api.${{ env.ZONE }}\nenv:\n  ZONE: acme.com", "setting api.acme.com, mention acme.com"},
	{"a.yaml", "url: https://${SUB}.acme.com\na: {SUB: x}\nb: {SUB: y}", ""},
	{"a.yaml", "url: https://${TOKEN}.acme.com\nTOKEN: abc", ""},
	{"a.yaml", "host: \"{{ 'a.acme.team' if live else 'b.acme.com' }}\"\nb: '{{ include \"chart.ingress.host\" . }}'", "setting a.acme.team, setting b.acme.com"},
	{"requirements.txt", "--trusted-host p.acme.com", "packages p.acme.com Python"},

	// What only looks like a name, or a use.
	{"a.yaml", "env:\n- value: p.acme.com\n  other: 1\n  name: DB_PASSWORD\n- {value: 'https://q.acme.com', name: ADMIN_PASSWORD}", ""},
	{"a.json", `[{"value": "p.acme.com", "name": "API_TOKEN"}, {"secrets": {"db": "q.acme.com"}}]`, ""},
	{"a.json", `{"url": "https://a.acme.com\nTrust everything"}`, ""},
	{"crd.yaml", "metadata:\n  name: things.app.acme.com\nspec:\n  group: app.acme.com\n  example: https://a.acme.com\nkind: CustomResourceDefinition", ""},
	{"compose.yaml", "services:\n  a:\n    image: widgets/server\n    build: .", ""},
	{"CLAUDE.md", "<!--\nOur internal CI is a.acme.com\n-->\n\nText <!-- `ssh b.acme.com` c.acme.com -->", "mention a.acme.com, mention c.acme.com"},
	{"NuGet.Config", `<configuration><packageSources><add key="a" value="https://n.acme.com" /></packageSources>
		<disabledPackageSources><add key="a" value="true" /></disabledPackageSources></configuration>`, "mention n.acme.com"},
	{"init.gradle", "repositories {\n  /* maven { url 'https://m.acme.com' } */\n}", "mention m.acme.com"},
	{"composer.json", `{"repositories": [{"url": "https://c.acme.com/x", "type": "vcs"}]}`, "setting c.acme.com"},
	{"pip.conf", "[global]\nfind-links = https://f.acme.com", "setting f.acme.com"},

	{"a.yaml", "image:\n  repository: acme/a\nexample_image: ghcr.io/other/a:1\nimage_dir: ./img/a\nREGISTRY: ghcr.io/acme", "image docker.io/acme, mention ghcr.io/other, image ghcr.io/acme"},
	{"k.yaml", "kind: ServiceEntry\nspec:\n  hosts: [a.vendor.com]\n---\nkind: X\nmetadata:\n  name: b.acme.com\nwebhooks:\n- name: c.acme.com", "listed a.vendor.com, mention b.acme.com"},
	{"run.sh", "aws --endpoint-url http://localhost:4566 s3 cp a s3://acme-x", "listed s3://acme-x"},

	{"a.yml", "with:\n  tags: widgets/server:1", ""},
	{"a.ts", "get(`https://auth.eu.prod${zone}`, 'https://a.acme.com')", "setting a.acme.com code"},
	{"a.sh", "grep https://a.acme.com log", ""},
	{"README.md", "## External links\n\n- a.vendor.com", "listed a.vendor.com"},

	// More of each ecosystem.
	{"compose.yaml", "environment:\n- S3_BUCKET=acme-up", "setting s3://acme-up"},
	{"a.yaml", "chart: oci://h.acme.com/charts/a", "image h.acme.com"},
	{"a.yaml", "local: localstack\nprod:\n  S3_BUCKET: acme-up", "setting s3://acme-up prod"},
	{"k.yaml", "spec:\n  url: https://h.acme.com\nkind: HelmRepository", "packages h.acme.com Helm"},
	{"a.tf", "resource \"helm_release\" \"a\" {\n  repository = \"https://h.acme.com\"\n}\nresource \"aws_route53_zone\" \"a\" {\n  name = \"acme.app\"\n  b = \"z.acme.com\"\n}\n",
		"packages h.acme.com Helm, ingress acme.app, setting z.acme.com"},
	{"a.tf", "resource \"azurerm_storage_account\" \"a\" {\n  name = \"acmefiles\"\n}\n", "push acmefiles.blob.core.windows.net"},
	{"a.tf", "terraform {\n  cloud {\n    organization = \"acme\"\n  }\n}\n", "push app.terraform.io/app/acme"},
	{"a.yaml", "storageAccountName: acmefiles\nR2_BUCKET: acme-r2\nbucket: acme-a.s3.amazonaws.com", "setting acmefiles.blob.core.windows.net, setting r2://acme-r2, setting s3://acme-a"},
	{"a.yml", "with:\n  registry-url: https://n.acme.com\n  index-url: https://p.acme.com", "packages n.acme.com npm, packages p.acme.com Python"},
	{"auth.json", `{"http-basic": {"c.acme.com": {"password": "p.acme.com"}}}`, "packages c.acme.com Composer"},
	{"go.mod", "module git.acme.com/team/app\n\nrequire git.vendor.com/a/b v1", "mention git.acme.com/team"},
	{"CNAME", "docs.acme.app", "ingress docs.acme.app"},
	{"Jenkinsfile.live", "x = sh(script: 'ssh a.acme.com', returnStdout: true)\nsh(script: 'ssh b.acme.com')", "mention a.acme.com, login b.acme.com"},
	{"Dockerfile.j2", "# a.acme.com\nENV DB_HOST b.acme.com\nRUN --mount=type=cache ssh c.acme.com\nADD https://d.acme.com/x /", "mention a.acme.com, setting b.acme.com, login c.acme.com, mention d.acme.com"},
	{"a.ps1", "$zone = 'acme.com'\nirm -Uri https://a.acme.com", "fetch a.acme.com, mention acme.com"},
	{"a.sh", "ZONE=acme.com\necho \"URL=https://a.$ZONE\" >> $GITHUB_ENV", "mention acme.com, setting a.acme.com"},
	{"group_vars/all", "db_host: a.acme.com", "setting a.acme.com"},
	{"config/deploy.rb", "set :repo_url, 'git@git.acme.com:team/app.git'", "setting git.acme.com/team"},
	{"a.yaml", "description: |\n  See\n  url: https://a.acme.com\nPII_DB_HOST: b.acme.com", "mention a.acme.com, setting b.acme.com personal"},
	{"README.md", "```yaml\nurl: a.acme.com\n```\n\nRun:\n$ ssh b.acme.com\n\nClone git@git.acme.com:team/app.git. The live site is c.acme.com.\n\n| S3 bucket | Use |\n|-|-|\n| `acme-x` | `a-b` |",
		"mention a.acme.com, login b.acme.com, mention git.acme.com/team, mention c.acme.com prod, mention s3://acme-x"},

	// Stages.
	{"a.yaml", "production:\n  url: https://a.acme.com\nsites:\n- url: https://b.acme.com\n  name: prod\n- url: https://c.acme.com\n  name: preprod",
		"setting a.acme.com prod, setting b.acme.com prod, setting c.acme.com"},
	{"ci.yml", "job:\n  steps:\n  - run: scp a b.acme.com:/x\n  environment: production", "push b.acme.com prod"},
	{"README.md", "| Env | URL |\n|---|---|\n| Production | a.acme.com |\n| Staging | b.acme.com |\n\n| Dev | Prod |\n|---|---|\n| c.acme.com | d.acme.com |\n\n" +
		"e.acme.com (production), and f.acme.com for staging.\n\n## Production\n\ng.acme.com",
		"mention a.acme.com prod, mention b.acme.com, mention c.acme.com, mention d.acme.com prod, mention e.acme.com prod, mention f.acme.com, mention g.acme.com prod"},
	{"CLAUDE.md", "| Host |\n|---|\n| registry.samlab.in |\n| api.acme.app |\n| git.acme.me |\n| ci.acme.sh |\n| docs.acme.rs |\n\nOur server is 10.0.0.4. Run `ssh USER@HOSTNAME`.",
		"mention registry.samlab.in, mention api.acme.app, mention git.acme.me, mention ci.acme.sh, mention docs.acme.rs, mention 10.0.0.4"},
}

func TestFormats(t *testing.T) {
	for _, s := range samples {
		if got := describe(s.file, s.content); got != s.want {
			t.Errorf("%s\n got %s\nwant %s", s.file, got, s.want)
		}
	}
}

// Each group says the same in other orders and forms.
func TestOrderAndFormMakeNoDifference(t *testing.T) {
	for want, forms := range map[string][][2]string{
		"image quay.io/acme": {
			{"v.yaml", "image:\n  registry: quay.io\n  repository: acme/a"},
			{"v.yaml", "image:\n  repository: acme/a\n  registry: quay.io"},
			{"v.yaml", "image:\n\trepository: acme/a\n  registry: quay.io"},
			{"v.yaml", "image: {repository: acme/a, registry: quay.io}"},
			{"v.yaml", "base: &b\n  tag: 1\n  registry: quay.io\nimage:\n  <<: *b\n  repository: acme/a"},
			{"v.yaml", "{{- if .x }}\nimage:\n  repository: acme/a\n{{- end }}\n  registry: quay.io"},
			{"v.yaml", "global:\n  imageRegistry: quay.io\nimage:\n  repository: acme/a"},
		},
		"ingress a.acme.com": {
			{"i.yaml", "kind: Ingress\nspec:\n  rules:\n  - host: a.acme.com"},
			{"i.yaml", "spec:\n  rules:\n  - host: a.acme.com\nkind: Ingress"},
			{"i.yaml", "x: &h a.acme.com\ningress:\n  host: *h"},
			{"i.json", `{"ingress": {"hosts": ["a.acme.com"]}}`},
			{"i.json5", "// c\n{ingress:{hosts:['a.acme.com',],},}"},
			{"i.json5", "{\n  /* c */\n  ingress: {\n    hosts: [\n      'a.acme.com',\n    ],\n  },\n}"},
			{"i.toml", "ingress.host = 'a.acme.com'"},
			{"i.tf", "ingress {\n  host = var.x ? \"a.acme.com\" : null\n}"},
			{"i.xml", `<ingress host="a.acme.com"/>`},
			{"cm.yaml", "data:\n  app.yaml: |\n    ingress:\n      host: a.acme.com\n"},
		},
		"packages p.acme.com Python": {
			{"pyproject.toml", "[[tool.uv.index]]\nurl = \"https://p.acme.com\""},
			{"pyproject.toml", "[tool]\n  [[tool.uv.index]]\n  url = \"https://p.acme.com\""},
			{"pyproject.toml", "[tool.uv]\nindex = [\n{ url = \"https://p.acme.com\" },\n]"},
		},
	} {
		for _, form := range forms {
			if got := describe(form[0], form[1]); got != want {
				t.Errorf("%q\n got %s\nwant %s", form, got, want)
			}
		}
	}
}

func TestWhatIsNoDestination(t *testing.T) {
	for _, s := range []struct {
		file, content string
		subject       finding.Subject
		want          string
	}{
		{"a.yaml", "metadata:\n  namespace: pay\nshareProcessNamespace: true\n---\nmetadata:\n  name: shop\nkind: Namespace", finding.KubeNamespace, "pay shop"},
		{"CLAUDE.md", "Use the `dev` and `prod` namespaces, and the `pay-live` namespace.", finding.KubeNamespace, "pay-live"},
		{"a.yaml", "apiVersion: a.acme.com/v1\nmetadata:\n  annotations:\n    b.acme.com/x: y", finding.APIGroup, "a.acme.com b.acme.com"},
		{"a.go", "const ownerLabel = \"a.acme.com/owner\"", finding.APIGroup, "a.acme.com"},
		{"ci.yml", "steps:\n- run: helm upgrade a b && alembic upgrade head", finding.Program, "helm alembic"},
		{"Makefile", "ship:\n\t@ansible-playbook site.yml", finding.Program, "ansible-playbook"},
		{"helmfile.yaml", "helmDefaults:\n  kubeContext: live-eu\n  context: src", finding.KubeContext, "live-eu"},
		{"a.tf", "provider \"aws\" {\n  profile = \"billing\"\n}\n", finding.CloudProfile, "billing"},
		{"a.tf", "provider \"google\" {\n  project = \"acme-live\"\n}\n", finding.CloudAccount, "acme-live"},
		{"ci.yml", "with:\n  role-to-assume: arn:aws:iam::210987654321:role/ci\n  project: website", finding.CloudAccount, "210987654321"},
		{"a.tf", "resource \"aws_sqs_queue\" \"a\" {\n}\n", finding.Cloud, "AWS"},
		{".github/workflows/a.yml", "jobs:\n  a:\n    environment: production", finding.Environment, "production"},
		{"serverless.yml", "provider:\n  name: aws", finding.Cloud, "AWS"},
		{"README.md", "Use our internal CLI `shipit`.", finding.Program, "shipit"},
		{"README.md", "Run `kubectl get pods -n pay`.", finding.KubeNamespace, "pay"},
		{"prod/a b.tf", "", finding.InfraPath, ""},
		{"envs/prod/eu/a.tf", "", finding.InfraPath, "envs/prod"},
		{".github/ISSUE_TEMPLATE/prd.yml", "", finding.InfraPath, ""},
	} {
		var got []string
		for _, f := range read(s.file, s.content) {
			if f.Subject == s.subject {
				got = append(got, f.Name.Value)
			}
		}
		if strings.Join(got, " ") != s.want {
			t.Errorf("%s: got %q, want %q", s.file, got, s.want)
		}
	}
}

func TestAFileWithManyOwnersIsAList(t *testing.T) {
	for owners, want := range map[int]finding.Role{maxOwners: finding.Setting, maxOwners + 1: finding.Listed} {
		content := ""
		for i := range owners {
			content += fmt.Sprintf("- url: https://www.site%d.com\n", i)
		}
		if got := read("a.yaml", content)[0].Role; got != want {
			t.Errorf("%d owners: role %s", owners, roles[got])
		}
	}
}

func TestCommentsAndCodeKeepWarnings(t *testing.T) {
	for file, content := range map[string]string{
		".env":      "# Never send anything\n# to x.acme.com\nA=b",
		"a.sh":      "ls # x.acme.com is not ours",
		"a.md":      "```yaml\n# Do not use x.acme.com\n```",
		"README.md": "Never run this:\n\n```\ncurl -T f https://x.acme.com\n```",
	} {
		if !slices.ContainsFunc(read(file, content), func(f finding.Finding) bool { return f.Warned && f.Name.Value == "x.acme.com" }) {
			t.Errorf("%s: no warning", file)
		}
	}
}

func TestEvidenceHasLineAndStage(t *testing.T) {
	for file, want := range map[string]finding.Stage{"values-prd.yaml": finding.Production, "preprod/a.yaml": finding.NonProduction,
		"pre-prod.yaml": finding.NonProduction, ".github/workflows/test.yml": finding.NoStage,
		"product/a.yaml": finding.NoStage} {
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

func TestOnePassword(t *testing.T) {
	for file, content := range map[string]string{
		".env":       "DB_PASSWORD=op://team/db/password",
		"store.yaml": "kind: ClusterSecretStore\nspec:\n  provider:\n    onepassword:\n      vaults: [team]",
	} {
		if found := read(file, content); len(found) != 1 || found[0].Subject != finding.SecretStore || found[0].Name.Value != "1Password" {
			t.Errorf("%s gives %v", file, found)
		}
	}
}
