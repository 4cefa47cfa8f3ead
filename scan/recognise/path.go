package recognise

import (
	"path"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

var (
	sampleWords  = text.Set("example examples sample samples dist tutorial tutorials")
	deployWords  = text.Set("deploy deployment deployments infra infrastructure ansible inventory inventories cloudformation")
	appConfigDir = text.Set("config configs resources github circleci locales")
)

// isSample reports whether a configuration file only shows what one could look
// like. A chart's ci folder holds the values that it is tested with.
func isSample(file string) bool {
	return text.HasWord(file, sampleWords) || strings.HasPrefix(file, "doc/") || strings.HasPrefix(file, "docs/") || strings.Contains(file, "ISSUE_TEMPLATE/") ||
		strings.Contains(file, "/ci/") && strings.Contains("/"+file, "/charts/")
}

// readPath takes the file's stage from the innermost part of its path that
// names one, and records the path if it is production's configuration.
func (f *file) readPath() {
	if f.Prose {
		return
	}
	for rest := f.path; rest != "" && f.stage == finding.NoStage; {
		cut := strings.LastIndexByte(rest, '/')
		f.stage, rest = finding.StageOf(rest[cut+1:]), rest[:max(cut, 0)]
	}
	if f.stage == finding.NonProduction && (f.Source || strings.HasPrefix(f.path, ".github/")) {
		f.stage = finding.NoStage // test.yml is a job, and integration/ a part of the program
	}
	if f.stage != finding.Production || f.origin != finding.Config || !isPlainPath(f.path) {
		return
	}
	top := f.path
	for dir := path.Dir(top); dir != "."; dir = path.Dir(dir) {
		if finding.StageOf(path.Base(dir)) == finding.Production {
			top = dir
		}
	}
	found, dir := finding.Of(finding.InfraPath, top), path.Dir(f.path)
	if text.HasWord(dir, deployWords) || f.infra && (f.code || !text.HasWord(dir, appConfigDir)) {
		found.Role = finding.Push
	}
	f.add(1, found)
}

// isPlainPath reports whether a path may stand in an entry.
func isPlainPath(file string) bool {
	for part := range strings.SplitSeq(file, "/") {
		if !name.Word(strings.Trim(part, "._")) {
			return false
		}
	}
	return len(file) <= 200
}
