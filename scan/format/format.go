// Package format reads one file's text for findings. A lexer cuts the text
// into settings or sentences, and one generic reader gives each name its role.
package format

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// Format says how a kind of file is read.
type Format struct {
	// names are lower-case file names, "folder/name" pairs or ".extensions".
	names string
	lexer func(*reader, string)
	// ecosystem marks a package manager's file. Its sources are under a key
	// that holds one of sourceKeys, or anywhere if there are none.
	ecosystem  string
	sourceKeys string
	implies    finding.Finding
	code       bool // only quoted text is a value
	infra      bool // describes infrastructure
	prose      bool
	// Instructions marks what Claude Code loads as its memory.
	Instructions bool
	// Local marks tool configuration that is read even where git ignores it.
	Local bool
}

var (
	// Instructions reads a file as CLAUDE.md.
	Instructions = &Format{names: "claude.md claude.local.md agents.md", lexer: markdown, prose: true, Instructions: true, Local: true}

	dotEnv       = &Format{names: ".env .envrc", lexer: lines, Local: true}
	dockerfiles  = &Format{names: "dockerfile containerfile .dockerfile", lexer: dockerfile}
	groovy       = &Format{names: "jenkinsfile .jenkinsfile vagrantfile tiltfile capfile fastfile", lexer: lines, code: true}
	requirements = &Format{names: "constraints.txt", lexer: pipRequirements}
	plainText    = &Format{names: "readme .rst .txt .adoc .org", lexer: markdown, prose: true}
	script       = &Format{names: ".sh .bash .zsh procfile", lexer: shellScript}
	configAsCode = &Format{lexer: lines, code: true}
	ini          = &Format{names: ".toml .ini .cfg .conf .properties cname caddyfile inventory hosts", lexer: lines}
)

var formats = []*Format{
	Instructions, dotEnv, dockerfiles, groovy, requirements, plainText, script, ini,
	{names: ".md .mdx .markdown", lexer: markdown, prose: true},
	{names: ".yaml .yml .gotmpl", lexer: lines, infra: true},
	{names: ".json .jsonc .json5", lexer: jsonText},
	{names: ".mcp.json", lexer: jsonText, Local: true},
	{names: ".xml .config .props .csproj .pubxml", lexer: xmlText},
	{names: ".tf .tfvars .tfbackend .hcl .nomad .jsonnet .libsonnet .cue", lexer: lines, code: true, infra: true},
	{names: ".bicep .bicepparam", lexer: lines, code: true, infra: true, implies: finding.Of(finding.Cloud, name.Azure)},
	{names: "makefile gnumakefile justfile .mk", lexer: makefile},
	{names: ".ps1", lexer: powerShell},
	{names: ".gitmodules .gitreview", lexer: lines},
	{names: "go.mod", lexer: goModule},
	{names: ".sops.yaml", lexer: lines, implies: finding.Of(finding.SecretStore, "SOPS")},
	{names: "fly.toml", lexer: lines, implies: finding.Of(finding.Platform, "Fly.io")},
	{names: "netlify.toml", lexer: lines, implies: finding.Of(finding.Platform, "Netlify")},
	{names: "wrangler.toml", lexer: lines, implies: finding.Of(finding.Platform, "Cloudflare Workers")},
	{names: "vercel.json", lexer: jsonText, implies: finding.Of(finding.Platform, "Vercel")},
	{names: "cdk.json", lexer: jsonText, implies: finding.Of(finding.Cloud, name.AWS)},

	{ecosystem: "npm", names: ".npmrc .yarnrc .yarnrc.yml bunfig.toml .bunfig.toml pnpm-workspace.yaml pnpm/rc",
		sourceKeys: "registr scopes", lexer: lines, Local: true},
	{ecosystem: "npm", names: "package.json lerna.json", sourceKeys: "registry", lexer: jsonText},
	{ecosystem: "Python", names: "pip.conf pip.ini uv.toml .pypirc poetry.toml pypoetry/config.toml", lexer: lines, Local: true},
	{ecosystem: "Python", names: "pyproject.toml pipfile", sourceKeys: "index poetry.source pdm.source [source] publish-url", lexer: lines},
	{ecosystem: "conda", names: ".condarc environment.yml environment.yaml pixi.toml", sourceKeys: "channel", lexer: lines, Local: true},
	{ecosystem: "Go", names: "go/env go.env", lexer: lines},
	{ecosystem: "Maven", names: "pom.xml settings.xml", sourceKeys: "repositor mirror", lexer: xmlText},
	{ecosystem: "Maven", names: ".gradle .kts .sbt", sourceKeys: "repositories maven resolvers publishto", lexer: lines, code: true},
	{ecosystem: "Maven", names: "gradle.properties", sourceKeys: "maven repo artifactory nexus", lexer: lines, Local: true},
	{ecosystem: "NuGet", names: "nuget.config", sourceKeys: "packagesources", lexer: xmlText, Local: true},
	{ecosystem: "Cargo", names: ".cargo/config.toml .cargo/config", sourceKeys: "registr index", lexer: lines, Local: true},
	{ecosystem: "Ruby", names: "gemfile gems.rb .gemspec", sourceKeys: "source allowed_push_host", lexer: lines, code: true},
	{ecosystem: "Ruby", names: ".gemrc .bundle/config", sourceKeys: "source mirror", lexer: lines, Local: true},
	{ecosystem: "Composer", names: "composer.json composer/config.json .composer/config.json auth.json",
		sourceKeys: "repositories", lexer: jsonText, Local: true},
	{ecosystem: "Helm", names: "chart.yaml requirements.yaml helmfile.yaml helm/repositories.yaml", sourceKeys: "repositor", lexer: lines},
}

var byName = func() map[string]*Format {
	index := map[string]*Format{}
	for _, f := range formats {
		for n := range strings.FieldsSeq(f.names) {
			index[n] = f
		}
	}
	return index
}()

var (
	// Generated files and lists of other people.
	skippedWords = text.Set("lock shrinkwrap changelog changes history license licence licenses notice authors contributors " +
		"adopters credits copying sbom min tfstate har snap cmakelists")
	templateEndings = text.Set(".example .sample .dist .template .tmpl .tpl .j2 .erb .in .default")
	sampleWords     = text.Set("example examples sample samples dist tutorial tutorials")
	codeEndings     = text.Set(".rb .py .js .mjs .cjs .ts .mts .go .php .exs .groovy .scala .kt .java .cs .edn .lua")
	configWords     = text.Set("config configs configuration conf settings environment environments env constants deploy " +
		"deployment infra infrastructure cdk pulumi serverless stack stacks fabfile")
	testWords = text.Set("test spec")
)

// Of returns the format of a file in a slash-separated folder, or nil if it is not read.
func Of(dir, base string) *Format {
	base, folder := strings.ToLower(base), strings.ToLower(path.Base(dir))
	ending := path.Ext(base)
	if templateEndings[ending] && ending != base {
		base = strings.TrimSuffix(base, ending)
		ending = path.Ext(base)
	}
	if codeEndings[ending] && base != "gems.rb" {
		if (text.HasWord(base, configWords) || configWords[folder]) && !text.HasWord(base, testWords) {
			return configAsCode
		}
		return nil
	}
	stem, _, _ := strings.Cut(base, ".")
	format := cmp.Or(byName[folder+"/"+base], byName[base])
	switch {
	case format != nil:
		return format
	case ending == ".md" && strings.Contains(dir, ".claude/rules/"):
		return Instructions
	case strings.HasPrefix(base, ".env.") || strings.HasPrefix(base, ".env-"):
		return dotEnv
	case ending == ".txt" && (strings.Contains(stem, "requirements") || folder == "requirements"):
		return requirements
	case byName[ending] != nil:
		if text.HasWord(base, skippedWords) && (skippedWords[stem] || !byName[ending].infra || strings.Contains(base, "-lock")) {
			return nil
		}
		return byName[ending]
	case strings.HasPrefix(base, "dockerfile"):
		return dockerfiles
	case strings.HasPrefix(base, "jenkinsfile"):
		return groovy
	case ending == "" && (strings.HasPrefix(folder, "inventor") || strings.Contains(dir, "inventories/")):
		return ini
	case ending == "" && base != "gradlew" && base != "mvnw":
		return extensionless
	}
	return nil
}

// extensionless may be a script, or as well a compiled program.
var extensionless = &Format{lexer: func(r *reader, content string) {
	if shebang, _, _ := strings.Cut(content, "\n"); strings.HasPrefix(shebang, "#!") && strings.Contains(shebang, "sh") {
		shellScript(r, content)
	}
}}

// Guessed reports whether the file's name did not show that it is text, so
// that it is only worth reading if it is executable, and a failure is no news.
func (f *Format) Guessed() bool { return f == extensionless }

// Prose reports whether the format is documentation.
func (f *Format) Prose() bool { return f.prose }

// Result is what one file says.
type Result struct {
	Findings []finding.Finding
	Imports  []string // the @paths in an instruction file
	Fault    error    // what kept a part of the file from being read
}

// Read reads a file's content. Its path is the evidence's source, and tells
// which stage the file is for.
func (f *Format) Read(file, content string) Result {
	r := &reader{Format: f, path: file, base: strings.ToLower(path.Base(file)), content: content, origin: finding.Config}
	switch {
	case f.Instructions:
		r.origin = finding.Instructions
	case f.prose || isSample(file):
		r.origin = finding.Docs
	default:
		r.readStage()
	}
	r.add(1, f.implies)
	f.lexer(r, content)
	r.finish()
	return r.Result
}

// A chart's ci folder holds the values that it is tested with.
var samplePath = regexp.MustCompile(`^docs?/|(^|/)charts/[^/]+/ci/`)

// isSample reports whether a configuration file only shows what one could look like.
func isSample(file string) bool {
	return text.HasWord(file, sampleWords) || samplePath.MatchString(file)
}
