package draft

import (
	"cmp"
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// Survey is the scan's findings, summed up by value. It does not depend on the
// user's answers, so one serves every draft of a run.
type Survey struct {
	projects []*project
	home     map[string]bool // the private registries in the user's own configuration
}

type project struct {
	finding.Project
	bySubject map[finding.Subject][]*value
}

// value is all that was seen of one name in one project.
type value struct {
	name.Name
	roles     flags // in live sources
	origins   flags // that use it, rather than mention it
	stages    flags // of the live settings that hold it
	sightings int
	form      name.Form // the surest
	inUse     bool
	internal  bool // prose calls it so
	warned    bool // CLAUDE.md warns of it
	upstream  bool
	primary   bool
	saidProd  bool // prose calls it production
	service   string
	images    []string
	serves    []served
	wildcard  bool // CLAUDE.md writes it as *.name
	count     int
	blocked   int
	strongest []*finding.Finding
	evidence  []Evidence
}

// served is the packages that come from a registry.
type served struct {
	ecosystem, scope string
	personal         bool // by the user's own configuration
}

type flags uint16

func has[T ~uint8](f flags, bits ...T) bool {
	return slices.ContainsFunc(bits, func(bit T) bool { return f&(1<<bit) != 0 })
}

const maxEvidence = 8

// NewSurvey sums up the findings. The personal ones count with the first project.
func NewSurvey(projects []finding.Project, personal []finding.Finding) *Survey {
	s := &Survey{home: map[string]bool{}}
	for _, f := range personal {
		if f.Origin == finding.Home && privateRegistry(f) {
			s.home[f.Name.Value] = true
		}
	}
	for i, p := range projects {
		if i > 0 {
			personal = nil
		}
		s.projects = append(s.projects, survey(p, personal))
	}
	return s
}

// privateRegistry tells a registry that the user's machine vouches for from a
// public one that they merely added.
func privateRegistry(f finding.Finding) bool {
	n := f.Name
	switch {
	case n.Private():
		return true
	case n.Vendor(), n.Provider.Use == name.Pages, strings.HasSuffix(n.Owner, ".edu.cn"): // the last are universities' public mirrors
		return false
	case f.Ecosystem == "Helm" || strings.HasPrefix(n.Value, "mirrors.") || strings.HasPrefix(n.Value, "mirror."):
		return f.Primary && f.Ecosystem == "Helm"
	}
	return true
}

func survey(p finding.Project, personal []finding.Finding) *project {
	type id struct {
		subject finding.Subject
		value   string
	}
	summed := &project{p, map[finding.Subject][]*value{}}
	values := map[id]*value{}
	for _, findings := range [][]finding.Finding{p.Findings, personal} {
		for i := range findings {
			f := &findings[i]
			v := values[id{f.Subject, f.Name.Value}]
			if v == nil {
				v = &value{Name: f.Name, form: f.Form}
				values[id{f.Subject, f.Name.Value}] = v
				summed.bySubject[f.Subject] = append(summed.bySubject[f.Subject], v)
			}
			v.add(f)
		}
	}
	for _, v := range values {
		v.evidence = evidenceOf(v.strongest)
	}
	summed.bySubject[finding.Destination] = slices.DeleteFunc(summed.bySubject[finding.Destination], func(v *value) bool {
		// A word that only looks like a host, such as widgets.acme.io in "kubectl get".
		for group := v.Value; v.form != name.Explicit && len(group) >= len(v.Owner); _, group, _ = strings.Cut(group, ".") {
			if values[id{finding.APIGroup, group}] != nil && (group == v.Value || group != v.Owner) {
				return true
			}
		}
		return false
	})
	return summed
}

// uses reports whether a finding shows that the name is in use.
func uses(f *finding.Finding) bool {
	switch f.Origin {
	case finding.Config, finding.Home:
		return f.Role >= finding.Upstream
	case finding.Instructions:
		return f.Role != finding.Listed
	case finding.Command:
		return f.Count > 0 && f.Role >= finding.Fetch
	}
	return false
}

func (v *value) add(f *finding.Finding) {
	v.sightings++
	v.count += f.Count
	v.blocked += f.Blocked
	v.form = min(v.form, f.Form)
	v.keepIfStrong(f)
	if f.Origin == finding.Command && f.Count == 0 {
		return // a call that never ran shows nothing
	}
	v.internal = v.internal || f.Internal
	v.inUse = v.inUse || f.Internal || uses(f)
	v.upstream = v.upstream || f.Role == finding.Upstream && f.Origin == finding.Config
	v.warned = v.warned || f.Role == finding.Listed && f.Origin == finding.Instructions
	v.saidProd = v.saidProd || f.Stage == finding.Production && f.Origin != finding.Config
	v.wildcard = v.wildcard || f.Zone
	v.service = cmp.Or(v.service, f.Service)
	if f.Ecosystem != "" {
		if serves := (served{f.Ecosystem, f.Scope, f.Origin == finding.Home}); !slices.Contains(v.serves, serves) && len(v.serves) < maxEvidence {
			v.serves = append(v.serves, serves)
		}
	}
	if f.Image != "" && !slices.Contains(v.images, f.Image) && len(v.images) < 64 && uses(f) {
		v.images = append(v.images, f.Image)
	}
	if uses(f) {
		v.roles |= 1 << f.Role
		v.origins |= 1 << f.Origin
		v.primary = v.primary || f.Primary
		if f.Origin == finding.Config && f.Role >= finding.Setting {
			v.stages |= 1 << f.Stage
		}
	}
}

func strength(f *finding.Finding) int {
	switch {
	case uses(f):
		return 2 + int(f.Role)
	case f.Internal:
		return 1
	}
	return 0
}

func (v *value) keepIfStrong(f *finding.Finding) {
	at := len(v.strongest)
	for at > 0 && strength(v.strongest[at-1]) < strength(f) {
		at--
	}
	if at < maxEvidence {
		v.strongest = slices.Insert(v.strongest[:min(len(v.strongest), maxEvidence-1)], at, f)
	}
}

func evidenceOf(findings []*finding.Finding) []Evidence {
	evidence := make([]Evidence, 0, len(findings))
	for _, f := range findings {
		e := Evidence{Source: f.Source, Line: f.Line, Note: f.Tool}
		if f.Count > 1 {
			e.Note = strings.TrimPrefix(e.Note+", "+text.Count(f.Count, "time"), ", ")
		}
		if !slices.ContainsFunc(evidence, func(old Evidence) bool { return old == e || old.Source == e.Source && e.Line > 0 && old.Line == e.Line }) {
			evidence = append(evidence, e)
		}
	}
	return evidence
}
