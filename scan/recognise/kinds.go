package recognise

import (
	"cmp"
	"path"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/parse"
	"automode-setup/scan/text"
)

// Kind says how a kind of file is read.
type Kind struct {
	// names are lower-case file names, "folder/name" pairs or ".extensions".
	names string
	read  func(*file)
	// ecosystem marks a package manager's file. Its sources are under a key
	// that holds one of sourceKeys, or anywhere if there are none.
	ecosystem  string
	sourceKeys string
	implies    finding.Finding
	code       bool // only quoted text is a value
	infra      bool // describes infrastructure

	Prose        bool // documentation
	Instructions bool // what Claude Code loads as its memory
	Local        bool // tool configuration, which is read even where git ignores it
	Program      bool // in a programming language
	Source       bool // a program that is not there to hold configuration
	Unknown      bool // the name does not even show that it is text
}

var (
	lines = settings(parse.Lines)
	yaml  = settings(parse.YAML)
	json  = settings(parse.JSON)
	toml  = settings(parse.TOML)
	xml   = settings(parse.XML)
)

var (
	// Instructions reads a file as CLAUDE.md.
	Instructions = &Kind{names: "claude.md claude.local.md agents.md", read: document, Prose: true, Instructions: true, Local: true}

	dotEnv       = &Kind{names: ".env .envrc", read: lines, Local: true}
	dockerfiles  = &Kind{names: "dockerfile containerfile .dockerfile", read: dockerfile}
	groovy       = &Kind{names: "jenkinsfile .jenkinsfile vagrantfile tiltfile capfile fastfile appfile", read: lines, code: true}
	requirements = &Kind{names: "constraints.txt", read: pipRequirements}
	ini          = &Kind{names: ".ini .cfg .conf .cnf .properties .service cname caddyfile inventory hosts config .gitmodules .gitreview .lfsconfig", read: lines}
	configAsCode = &Kind{read: sourceCode, code: true, Program: true}
	unknown      = &Kind{read: unknownText, Unknown: true}
	source       = &Kind{read: sourceCode, code: true, Program: true, Source: true, names: programEndings + ` .jsx .tsx .cts .vue .svelte .astro .rs .c .h .cc .cpp .hpp
		.m .mm .swift .dart .ex .erl .clj .cljs .hs .ml .fs .vb .pl .pm .r .jl .nix .zig .sql .html .htm .css .scss .less .ipynb .bzl .proto
		.graphql .twig .haml .slim .heex .cshtml .razor .njk .hbs .rake`}
)

// programEndings are those of the languages that configuration is often written in.
const programEndings = ".rb .py .js .mjs .cjs .ts .mts .go .php .exs .groovy .scala .kt .java .cs .edn .lua"

var kinds = []*Kind{
	Instructions, dotEnv, dockerfiles, groovy, requirements, ini, source,
	{names: "readme .md .mdx .markdown .rst .txt .adoc .org .qmd .rmd", read: document, Prose: true},
	{names: ".sh .bash .zsh procfile", read: shellScript},
	{names: "makefile gnumakefile justfile .mk .just", read: makefile},
	{names: ".ps1 .psm1", read: powerShell},
	{names: ".yaml .yml .gotmpl", read: yaml, infra: true},
	{names: ".json .jsonc .json5", read: json},
	{names: ".mcp.json", read: json, Local: true},
	{names: ".toml", read: toml},
	{names: ".xml .config .props .csproj .pubxml .plist", read: xml},
	{names: ".tf .tofu .tfvars .tfbackend .hcl .nomad", read: hcl, code: true, infra: true},
	{names: ".jsonnet .libsonnet .cue", read: lines, code: true, infra: true},
	{names: ".bicep .bicepparam", read: lines, code: true, infra: true, implies: finding.Of(finding.Cloud, name.Azure)},
	{names: "go.mod", read: goModule},
	{names: ".sops.yaml", read: yaml, implies: finding.Of(finding.SecretStore, "SOPS")},
	{names: "fly.toml", read: toml, implies: finding.Of(finding.Platform, "Fly.io")},
	{names: "netlify.toml", read: toml, implies: finding.Of(finding.Platform, "Netlify")},
	{names: "wrangler.toml", read: toml, implies: finding.Of(finding.Platform, workers)},
	{names: "wrangler.json wrangler.jsonc", read: json, implies: finding.Of(finding.Platform, workers)},
	{names: "vercel.json", read: json, implies: finding.Of(finding.Platform, "Vercel")},
	{names: "cdk.json", read: json, implies: finding.Of(finding.Cloud, name.AWS)},

	{ecosystem: "npm", names: ".npmrc .yarnrc pnpm/rc", sourceKeys: "registr", read: lines, Local: true},
	{ecosystem: "npm", names: ".yarnrc.yml pnpm-workspace.yaml", sourceKeys: "registr scopes", read: yaml, Local: true},
	{ecosystem: "npm", names: "bunfig.toml .bunfig.toml", sourceKeys: "registr scopes", read: toml, Local: true},
	{ecosystem: "npm", names: "package.json lerna.json", sourceKeys: "registry", read: json},
	{ecosystem: "Python", names: "pip.conf pip.ini .pypirc", read: lines, Local: true},
	{ecosystem: "Python", names: "uv.toml poetry.toml pypoetry/config.toml", read: toml, Local: true},
	{ecosystem: "Python", names: "pyproject.toml pipfile", sourceKeys: "index source/ publish-url", read: toml},
	{ecosystem: "conda", names: ".condarc environment.yml environment.yaml", sourceKeys: "channel", read: yaml, Local: true},
	{ecosystem: "conda", names: "pixi.toml", sourceKeys: "channel", read: toml},
	{ecosystem: "Go", names: "go/env go.env", read: lines},
	{ecosystem: "Maven", names: "pom.xml settings.xml", sourceKeys: "repositor mirror", read: xml},
	{ecosystem: "Maven", names: ".gradle .kts .sbt", sourceKeys: "repositories maven resolvers publishto", read: lines, code: true},
	{ecosystem: "Maven", names: "gradle.properties", sourceKeys: "maven repo artifactory nexus", read: lines, Local: true},
	{ecosystem: "NuGet", names: "nuget.config", sourceKeys: "/packagesources", read: xml, Local: true},
	{ecosystem: "Cargo", names: ".cargo/config.toml .cargo/config", sourceKeys: "registr index", read: toml, Local: true},
	{ecosystem: "Ruby", names: "gemfile gems.rb .gemspec", sourceKeys: "/source/ allowed_push_host", read: lines, code: true},
	{ecosystem: "Ruby", names: ".gemrc .bundle/config", sourceKeys: "source mirror", read: yaml, Local: true},
	{ecosystem: "Composer", names: "composer.json composer/config.json .composer/config.json auth.json",
		sourceKeys: "repositories", read: json, Local: true},
	{ecosystem: "Helm", names: "chart.yaml requirements.yaml helmfile.yaml helm/repositories.yaml", sourceKeys: "repositor", read: yaml},
	{ecosystem: "Dart", names: "pubspec.yaml", sourceKeys: "hosted publish_to", read: yaml},
}

var byName = map[string]*Kind{}

func init() {
	for _, k := range kinds {
		for n := range strings.FieldsSeq(k.names) {
			byName[n] = k
		}
	}
}

var (
	templateEndings = text.Set(".example .sample .dist .template .tmpl .tpl .j2 .jinja .erb .in .default")
	configurable    = text.Set(programEndings)
	configWords     = text.Set("config configs configuration conf settings environment environments env constants deploy " +
		"deployment infra infrastructure cdk pulumi serverless stack stacks fabfile")
)

// Of returns the kind of a file in a slash-separated folder.
func Of(dir, base string) *Kind {
	base, folder := strings.ToLower(base), strings.ToLower(path.Base(dir))
	ending := path.Ext(base)
	if templateEndings[ending] && ending != base {
		base = strings.TrimSuffix(base, ending)
		ending = path.Ext(base)
	}
	stem, _, _ := strings.Cut(base, ".")
	switch kind := cmp.Or(byName[folder+"/"+base], byName[base]); {
	case kind != nil:
		return kind
	case ending == ".md" && strings.Contains(dir, ".claude/rules/"):
		return Instructions
	case configurable[ending] && (text.HasWord(base, configWords) || configWords[folder] || strings.HasPrefix(dir, "cdk/") || strings.HasPrefix(dir, "infra")):
		return configAsCode
	case strings.HasPrefix(base, ".env.") || strings.HasPrefix(base, ".env-") || strings.HasPrefix(base, ".env_"):
		return dotEnv
	case ending == ".txt" && (strings.Contains(stem, "requirements") || folder == "requirements"):
		return requirements
	case strings.HasPrefix(base, "dockerfile") && byName[ending] == nil:
		return dockerfiles
	case byName[ending] != nil && ending != ".env":
		return byName[ending]
	case strings.HasPrefix(base, "jenkinsfile"):
		return groovy
	case ending == ".env", stem == "env" || strings.HasPrefix(stem, "env-") || folder == "env" && ending == "",
		ending == "" && (strings.HasPrefix(folder, "inventor") || strings.Contains(dir, "inventories/")):
		return ini
	case strings.Contains(dir, "group_vars/") || strings.Contains(dir, "host_vars/"):
		return byName[".yaml"]
	}
	return unknown
}
