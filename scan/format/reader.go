package format

import (
	"path"
	"regexp"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/prose"
	"automode-setup/scan/text"
)

// reader collects the findings of one file.
type reader struct {
	*Format
	Result
	path, base, content string
	origin              finding.Origin
	stage               finding.Stage
	seen                map[sighting]bool

	kind     string // of the Kubernetes object being read
	registry string // of the image block being read
	splits   *bool
	warned   bool // the code being read stands under a warning
	// The list item being read: where its findings start, and whether it has a password.
	itemStart  int
	itemSecret bool
}

type sighting struct {
	value, scope   string
	subject        finding.Subject
	role           finding.Role
	origin         finding.Origin
	stage          finding.Stage
	form           name.Form
	internal, zone bool
	warned         bool
}

// add records a live finding. Repeats in one file say nothing new.
func (r *reader) add(line int, f finding.Finding) { r.addFrom(r.origin, line, f) }

func (r *reader) addFrom(origin finding.Origin, line int, f finding.Finding) {
	if f.Name.Value == "" || f.Subject == finding.Destination && !f.Name.Ownable() {
		return
	}
	if f.Stage == finding.NoStage && origin == finding.Config {
		f.Stage = r.stage
	}
	if r.warned {
		f.Warned, f.Role = true, finding.Listed
	}
	key := sighting{f.Name.Value, f.Scope, f.Subject, f.Role, origin, f.Stage, f.Form, f.Internal, f.Zone, f.Warned}
	if r.seen[key] {
		return
	}
	if r.seen == nil {
		r.seen = map[sighting]bool{}
	}
	r.seen[key] = true
	// The copies let go of the file's text.
	f.Name.Value, f.Name.Owner = strings.Clone(f.Name.Value), strings.Clone(f.Name.Owner)
	f.Image, f.Scope = strings.Clone(f.Image), strings.Clone(f.Scope)
	f.Origin, f.Source, f.Line = origin, r.path, line
	r.Findings = append(r.Findings, f)
}

// mentions records the names in text that nothing runs, such as a comment.
func (r *reader) mentions(origin finding.Origin, line int, s string) {
	for m := range name.Find(s) {
		if prose.Plausible(m) {
			r.addFrom(origin, line, finding.Finding{Name: m.Name, Form: m.Form})
		}
	}
}

func tail(s string, n int) string { return s[max(len(s)-n, 0):] }

var (
	safePath     = regexp.MustCompile(`^[\w.][\w./-]{0,199}$`)
	deployWords  = text.Set("deploy deployment deployments infra infrastructure ansible inventory inventories cloudformation")
	appConfigDir = text.Set("config configs resources github circleci locales")
)

// readStage takes the file's stage from the innermost part of its path that
// names one, and records the path if that stage is production.
func (r *reader) readStage() {
	for part := r.path; part != "." && part != "/" && r.stage == finding.NoStage; part = path.Dir(part) {
		r.stage = finding.StageOf(path.Base(part))
	}
	if r.stage == finding.NonProduction && strings.HasPrefix(r.path, ".github/") {
		r.stage = finding.NoStage // test.yml is a job, not an environment
	}
	if r.stage != finding.Production || !safePath.MatchString(r.path) {
		return
	}
	top := r.path
	for dir := path.Dir(top); dir != "."; dir = path.Dir(dir) {
		if finding.StageOf(path.Base(dir)) == finding.Production {
			top = dir
		}
	}
	f, dir := finding.Of(finding.InfraPath, top), path.Dir(r.path)
	if text.HasWord(dir, deployWords) || r.infra && (r.code || !text.HasWord(dir, appConfigDir)) {
		f.Role = finding.Push
	}
	r.add(1, f)
}

// maxOwners is how many different owners a file may name and still be taken
// for configuration rather than a data set.
const maxOwners = 25

func (r *reader) finish() {
	r.endItem()
	if len(r.Findings) <= maxOwners {
		return
	}
	zones := map[string]bool{}
	for _, f := range r.Findings {
		if f.Name.Kind == name.InZone && f.Role == finding.Setting {
			zones[f.Name.Owner] = true
		}
	}
	for i, f := range r.Findings {
		if len(zones) > maxOwners && f.Subject == finding.Destination && f.Role == finding.Setting {
			r.Findings[i].Role = finding.Listed
		}
	}
}

// endItem marks the package sources of a list item that had a password.
func (r *reader) endItem() {
	for i := r.itemStart; r.itemSecret && i < len(r.Findings); i++ {
		r.Findings[i].Primary = r.Findings[i].Role == finding.Packages
	}
	r.itemStart, r.itemSecret = len(r.Findings), false
}
