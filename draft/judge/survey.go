package judge

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// Survey is one project's findings, summed up by value. It does not depend on
// the user's answers, so one serves every draft of a run.
type Survey struct {
	identity
	project      finding.Project
	bySubject    map[finding.Subject][]*seen // each sorted by value
	held         map[string]bool
	warned       map[string]bool
	environments bool // the project is deployed somewhere
}

// seen is all the findings of one value.
type seen struct {
	name.Name
	form name.Form // the surest way in which it was written

	roles set[finding.Role] // of the findings that use it
	// origins is every source that names it, in a comment or a link too. usedBy is only those that
	// act on it, as uses decides: never the docs, and never source code, for which see inCode.
	origins, usedBy set[finding.Origin]
	configured      set[finding.Stage] // the stages of the live settings that hold it
	described       set[finding.Stage] // the stages that prose and code give it

	inUse, inFiles             bool
	internal, warned, personal bool
	wildcard, primary          bool
	files                      []string // the first few files whose settings or code hold it
	servedInCode               bool
	inCode                     bool // source code holds it, outside a comment
	outsideComments            bool
	listed                     bool // an allow-list or an emulator holds it
	wholeForge, wholeRegistry  bool // it is the bare host of namespaces
	calls, blocked             int

	traits

	service  string
	images   []string
	serves   []Served
	evidence []Evidence
	best     []*finding.Finding // what the evidence is made from
}

// set holds the constants of one small enumeration.
type set[T ~uint8] uint16

func (s *set[T]) add(member T) { *s |= 1 << member }

func (s set[T]) has(anyOf ...T) bool {
	return slices.ContainsFunc(anyOf, func(member T) bool { return s&(1<<member) != 0 })
}

// Sum sums up a project's findings, together with the user's personal ones.
func Sum(p finding.Project, personal []finding.Finding) *Survey {
	type key struct {
		subject finding.Subject
		value   string
	}
	s := &Survey{identity: identityOf(&p), project: p, bySubject: map[finding.Subject][]*seen{}, held: map[string]bool{}, warned: map[string]bool{}}
	index := map[key]*seen{}
	add := func(f *finding.Finding) *seen {
		n := s.narrowed(f)
		v := index[key{f.Subject, n.Value}]
		if v == nil {
			v = &seen{Name: n, form: f.Form}
			index[key{f.Subject, n.Value}] = v
			s.bySubject[f.Subject] = append(s.bySubject[f.Subject], v)
		}
		if f.Warned {
			s.warned[v.Value] = true
			if f.Zone {
				s.warned["*."+v.Value] = true
			}
		}
		v.add(f)
		return v
	}
	for i := range p.Findings {
		f := &p.Findings[i]
		if v := add(f); !neverRan(f) && f.Origin != finding.Home && f.Origin != finding.OptIn {
			s.held[v.Value], s.held[f.Name.Value] = true, true
			v.inFiles = v.inFiles || f.Origin != finding.Command
		}
	}
	for i := range personal {
		add(&personal[i])
	}
	for _, values := range s.bySubject {
		slices.SortFunc(values, func(a, b *seen) int { return cmp.Compare(a.Value, b.Value) })
		for _, v := range values {
			v.evidence, v.best, v.traits = evidenceOf(v.best), nil, traitsOf(v.Name)
		}
		markTwins(values)
	}
	for _, v := range s.bySubject[finding.Destination] {
		if host := index[key{finding.Destination, v.Host()}]; host != nil && host != v {
			host.wholeForge = host.wholeForge || v.Provider.Use == name.Forge
			host.wholeRegistry = host.wholeRegistry || v.isFolder()
		}
		v.wholeForge = v.wholeForge || v.roles.has(finding.Remote) && !v.isRemote()
	}
	s.environments = s.hasEnvironments()
	return s
}

// Holds reports whether the project's files, its remotes or commands that ran name the value.
func (s *Survey) Holds(value string) bool { return s.held[value] }

// Warned lists the values that the instructions or docs prohibit or disown, drafted or not.
// One that was written as *.zone is there in both forms.
func (s *Survey) Warned() []string { return slices.Sorted(maps.Keys(s.warned)) }

func neverRan(f *finding.Finding) bool { return f.Origin == finding.Command && f.Count == 0 }

// uses reports whether a finding shows that the name is in use.
func uses(f *finding.Finding) bool {
	switch {
	case f.Warned:
		return false
	case f.Origin == finding.Config, f.Origin == finding.Home:
		return f.Role >= finding.Upstream
	case f.Origin == finding.Instructions:
		return f.Role != finding.Listed
	case f.Origin == finding.Command:
		return f.Count > 0 && f.Role >= finding.Fetch
	}
	return false
}

// isRemote reports whether the project is pushed to it. A file that names only the forge's host does not say where.
func (v *seen) isRemote() bool { return v.roles.has(finding.Remote) && v.Kind == name.Namespace }

// isFolder reports whether it is a namespace on a registry that no table knows.
func (v *seen) isFolder() bool { return v.Kind == name.InZone && v.Value != v.Host() }

// onlyMentioned reports whether nothing but prose, comments and samples names it.
func (v *seen) onlyMentioned() bool {
	return v.usedBy == 0 && !v.inCode && !v.origins.has(finding.OptIn)
}

// maxImages bounds the image names that are kept for one registry.
const maxImages = 64

func (v *seen) add(f *finding.Finding) {
	v.calls += f.Count
	v.blocked += f.Blocked
	v.form = min(v.form, f.Form)
	v.keepIfStrong(f)
	if neverRan(f) {
		return
	}
	internal := f.Internal && !f.Warned && f.Origin != finding.Code
	v.origins.add(f.Origin)
	v.internal = v.internal || internal
	v.inUse = v.inUse || internal || uses(f)
	v.warned = v.warned || f.Warned
	v.inCode = v.inCode || f.Origin == finding.Code && f.Role >= finding.Fetch
	v.servedInCode = v.servedInCode || f.Origin == finding.Code && f.Role == finding.Ingress
	if f.Role >= finding.Setting && (f.Origin == finding.Code || f.Origin == finding.Config) {
		v.files = appendNew(v.files, f.Source, enoughNames)
	}
	v.listed = v.listed || f.Role == finding.Listed && !f.Warned
	v.outsideComments = v.outsideComments || !f.Aside
	v.personal = v.personal || f.Personal
	v.wildcard = v.wildcard || f.Zone && f.Origin == finding.Instructions
	// A product's name in a nearby key or heading is often that of the caller.
	if isProduct := finding.ServiceIn(strings.ToLower(f.Service)) != ""; !isProduct || f.Origin == finding.Instructions || f.Role == finding.Login {
		v.service = cmp.Or(v.service, f.Service)
	}
	if f.Ecosystem != "" {
		v.serves = appendNew(v.serves, Served{f.Ecosystem, f.Scope, f.Origin == finding.Home}, MaxEvidence)
	}
	if uses(f) && f.Origin == finding.Config && f.Role >= finding.Setting {
		v.configured.add(f.Stage)
	} else {
		v.described.add(f.Stage)
	}
	if !uses(f) {
		return
	}
	v.roles.add(f.Role)
	v.usedBy.add(f.Origin)
	v.primary = v.primary || f.Primary
	if f.Image != "" {
		v.images = appendNew(v.images, path.Base(f.Image), maxImages)
	}
}

// appendNew appends an item that the list lacks, unless the list is full.
func appendNew[T comparable](list []T, item T, limit int) []T {
	if len(list) >= limit || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func strength(f *finding.Finding) int {
	switch {
	case f.Warned: // it decides the outcome, so it must be shown
		return 100
	case uses(f):
		return 3 + int(f.Role)
	case f.Internal:
		return 2
	case f.Origin == finding.Code:
		return 0
	}
	return 1
}

func (v *seen) keepIfStrong(f *finding.Finding) {
	at := len(v.best)
	for at > 0 && strength(v.best[at-1]) < strength(f) {
		at--
	}
	if at < MaxEvidence {
		v.best = slices.Insert(v.best[:min(len(v.best), MaxEvidence-1)], at, f)
	}
}

func evidenceOf(findings []*finding.Finding) []Evidence {
	evidence := make([]Evidence, 0, len(findings))
	for _, f := range findings {
		e := Evidence{Source: f.Source, Line: f.Line, Note: f.Tool}
		if f.Count > 1 {
			e.Note = strings.TrimPrefix(e.Note+", "+text.Count(f.Count, "time"), ", ")
		}
		samePlace := func(old Evidence) bool { return old == e || old.Source == e.Source && e.Line > 0 && old.Line == e.Line }
		if !slices.ContainsFunc(evidence, samePlace) {
			evidence = append(evidence, e)
		}
	}
	return evidence
}
