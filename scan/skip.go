package scan

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/recognise"
	"automode-setup/scan/text"
)

// Why a file or folder is not read. Every rule goes by a whole name, a whole
// word of one, or its ending: "contests" holds no tests.
const (
	isVendored     = "vendored code"
	isGenerated    = "generated"
	isFixture      = "test data"
	isTest         = "tests"
	isLock         = "a lock file"
	isData         = "bulk data"
	isBinary       = "not text"
	isAboutOthers  = "a licence, a change log or a list of people"
	isCredential   = "credentials"
	isConversation = "a conversation"
	isIgnored      = "ignored by git"
	isUntracked    = "not tracked by git"
	isSubmodule    = "another repository"
	isOutside      = "a link to a folder, or out of the project"
)

var (
	skippedFolders = reasons(map[string]string{
		isVendored: `node_modules bower_components vendor vendored third_party third-party thirdparty site-packages .venv venv .tox
			.terraform .terragrunt-cache .yarn pods ansible_collections`,
		isGenerated: ".gradle .next .nuxt .cache dist __pycache__ __generated__ .mypy_cache .pytest_cache .ruff_cache",
		isFixture: `fixtures fixture __fixtures__ testdata test-data test_data testfixtures __snapshots__ __mocks__ mocks cassettes
			vcr_cassettes __files`,
		isData:         "locales i18n translations",
		isConversation: ".specstory",
	})
	skippedFiles = reasons(map[string]string{
		isLock:         "go.sum go.work.sum npm-shrinkwrap.json gradle.lockfile package.resolved",
		isVendored:     "gradlew gradlew.bat mvnw mvnw.cmd",
		isTest:         "conftest.py tests.py tests.rs",
		isCredential:   ".netrc _netrc .pgpass .htpasswd .git-credentials id_rsa id_ecdsa id_ed25519",
		isConversation: ".aider.chat.history.md .aider.input.history .aider.llm.history",
		isAboutOthers:  ".mailmap .all-contributorsrc",
	})
	skippedEndings = reasons(map[string]string{
		isLock:       ".lock .lockb",
		isGenerated:  ".map .snap .tfstate .har .pbxproj .tsbuildinfo .patch .diff",
		isData:       ".csv .tsv .jsonl .ndjson .geojson .log .po .pot .xlf .xliff .resx .svg",
		isCredential: ".pem .key .crt .p12 .pfx .jks .keystore .gpg .asc .age",
		isBinary: `.png .jpg .jpeg .gif .webp .avif .ico .icns .bmp .tif .tiff .psd .pdf .doc .docx .xls .xlsx .ppt .pptx .zip .gz .tgz .bz2
			.xz .zst .7z .tar .jar .war .whl .woff .woff2 .ttf .otf .eot .mp3 .mp4 .mov .webm .wav .ogg .exe .dll .so .dylib .a .o .class
			.pyc .wasm .bin .db .sqlite .parquet .mo`,
	})

	testFolders = text.Set("__tests__ spec specs e2e cypress")
	testWords   = text.Set("test tests")
	// Folders in which "test" is an environment.
	stageFolders    = text.Set("env envs environment environments overlays inventory inventories stages clusters")
	deploymentWords = text.Set("clusters infrastructure infra deploy deployments environments overlays manifests kubernetes k8s settings")
	aboutOthers     = text.Set("changelog changes history license licence licenses notice authors contributors adopters credits copying")
	secretFiles     = text.Set("password passwords passwd pass passphrase secret token key apikey")
)

func reasons(rows map[string]string) map[string]string {
	table := map[string]string{}
	for reason, names := range rows {
		for name := range strings.FieldsSeq(names) {
			table[name] = reason
		}
	}
	return table
}

// folderSkip says why a folder in dir is not read, or "".
func folderSkip(dir, base string, siblings []fs.DirEntry) string {
	lower := strings.ToLower(base)
	first, last := endWords(base)
	switch {
	case strings.HasPrefix(lower, "third") && text.HasWord(dir, deploymentWords): // our own settings for other people's software
	case skippedFolders[lower] != "":
		return skippedFolders[lower]
	case base == "worktrees" && strings.HasSuffix(dir, ".claude/"):
		return isSubmodule
	case lower == "charts" && slices.ContainsFunc(siblings, func(e fs.DirEntry) bool { return e.Name() == "Chart.lock" }):
		return isVendored
	case testFolders[lower], last == "tests", testWords[lower], first == "test" && strings.Contains(base, "_"), last == "test" && base != lower:
		besideProduction := slices.ContainsFunc(siblings, func(e fs.DirEntry) bool { return e.IsDir() && finding.StageOf(e.Name()) == finding.Production })
		if !besideProduction && !stageFolders[path.Base(dir)] {
			return isTest
		}
	}
	return ""
}

// fileSkip says why a file is not read, or "".
func fileSkip(base string, kind *recognise.Kind) string {
	lower := strings.ToLower(base)
	ending := path.Ext(lower)
	first, last := endWords(strings.TrimSuffix(base, path.Ext(base)))
	switch {
	case skippedFiles[lower] != "":
		return skippedFiles[lower]
	case skippedEndings[ending] != "":
		return skippedEndings[ending]
	case last == "lock" && (ending == ".json" || ending == ".yaml" || ending == ".hcl"):
		return isLock
	case last == "sbom", kind.Program && (last == "min" || last == "pb" || last == "generated" || last == "designer"):
		return isGenerated
	case kind.Program && (testWords[last] || last == "spec" || last == "stories" || first == "test") && !strings.HasPrefix(lower, "test."):
		return isTest
	case aboutOthers[first] && (kind.Prose || kind.Unknown) && (first == last || strings.HasPrefix(base, strings.ToUpper(first))):
		return isAboutOthers
	case secretFiles[last] && (kind.Unknown || ending == ".txt"), kind.Unknown && secretFiles[strings.TrimPrefix(ending, ".")]:
		return isCredential
	}
	return ""
}

// neverRead says why a file is not read even where a link or an import leads to it, or "".
func neverRead(file string) string {
	dir, base := path.Split(filepath.ToSlash(file))
	for folder := range strings.SplitSeq(strings.ToLower(dir), "/") {
		if skippedFolders[folder] == isConversation {
			return isConversation
		}
	}
	if reason := fileSkip(base, recognise.Of(dir, base)); reason == isConversation || reason == isCredential {
		return reason
	}
	return ""
}

func endWords(s string) (first, last string) {
	for last = range text.Words(s) {
		if first == "" {
			first = last
		}
	}
	return first, last
}

// isGeneratedCode knows the header that generators write.
func isGeneratedCode(content string) bool {
	head := content[:min(len(content), 300)]
	return strings.Contains(head, "@generated") || strings.Contains(head, "<auto-generated") ||
		strings.Contains(head, "DO NOT EDIT") && strings.Contains(head, "enerated")
}
