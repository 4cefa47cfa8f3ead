package judge

import (
	"cmp"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// judging is one call of Judge.
type judging struct {
	*Survey
	*Project
	known Known

	org     names           // what the organisation is called
	hosting map[string]bool // the domains in which we are a tenant
	targets []target
}

// Judge weighs the owners of the project's values.
func (s *Survey) Judge(k Known) *Project {
	j := &judging{Survey: s, Project: &Project{Dropped: map[string]string{}}, known: k, hosting: map[string]bool{}}
	j.org = j.organisation()
	values := j.keepDestinations()
	holdings := j.holdings(values)
	j.weigh(holdings)

	j.noteUses()
	j.Values = make([]*Value, 0, len(values))
	for _, h := range holdings {
		for _, v := range h.values {
			value := valueOf(v, &h.Owner)
			j.Values = append(j.Values, value)
			if v.origins != 0 && (h.Likely || k.Vouched(v.Name)) {
				j.noteDestination(v, value)
				j.sensitiveDestination(v, value)
			}
		}
	}
	j.finishNotes()
	return j.Project
}

// unremarkable words a value that no signal speaks of.
func unremarkable(v *seen) string {
	switch {
	case v.warned:
		return "the project warns against it"
	case v.wholeRegistry:
		return "a whole registry may hold other people's images too"
	case v.origins == 0:
		return "a call to it was blocked"
	case v.usedBy.has(finding.Home):
		return "in your own configuration, and may be public"
	case v.inUse:
		return "the project refers to it"
	case v.origins.has(finding.OptIn):
		return "found by looking further"
	}
	return "only mentioned"
}

func valueOf(v *seen, of *Owner) *Value {
	value := &Value{
		Name: v.Name, Of: of, Reason: of.Reason, Evidence: v.evidence, Blocked: v.blocked,
		InUse: v.inUse, InFiles: v.inFiles, InHome: v.usedBy.has(finding.Home), Warned: v.warned, Wildcard: v.wildcard,
		Repositories: v.wholeForge || v.Provider.Use == name.Forge,
		Images:       v.Provider.Use == name.Images || len(v.images) > 0 || v.roles.has(finding.Image) || v.isFolder() || v.wholeRegistry,
		Serves:       v.serves,
		Service:      serviceOf(v),
	}
	if is := stageOf(v); is.sure || is.stage == finding.NonProduction && deployedTo(v) {
		value.Stage = is.stage
	}
	if value.Service == "container registry" {
		value.Images, value.Service = true, ""
	}
	switch {
	case v.isRemote():
		value.Likely = true
	case v.warned, v.origins == 0, v.wholeRegistry:
		value.Reason = unremarkable(v)
	case v.wholeForge:
		value.Reason = "a whole forge holds other people's repositories too"
	default:
		value.Likely = of.Likely
	}
	return value
}

// serviceOf says what a value is, where that is sure: a wrong label is worse than none.
func serviceOf(v *seen) string {
	firstLabel, _, _ := strings.Cut(v.Below(), ".")
	firstWord, _, _ := strings.Cut(firstLabel, "-")
	return cmp.Or(v.Provider.Service, finding.ServiceIn(firstWord), finding.ServiceIn(firstLabel), v.service)
}
