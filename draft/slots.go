package draft

import (
	"cmp"
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// place gives a trust fact its slot, and the words for it there. Only the value
// and words of our own go in; a project's prose never does.
func (f *Fact) place(v *value, ownProject bool) {
	if f.Slot, f.Label = slotOf(v); f.Slot == entry.Registry {
		f.Aside = "for " + packagesOf(v, ownProject) + "; others come from the usual registry"
	}
}

func serviceOf(v *value) string {
	return cmp.Or(v.Provider.Service, finding.ServiceIn(v.Below()), v.service)
}

func slotOf(v *value) (entry.Slot, string) {
	use, service := v.Provider.Use, serviceOf(v)
	switch {
	case strings.HasPrefix(v.Value, "*."):
		return entry.Domains, v.Value
	case use == name.Forge || has(v.roles, finding.Remote) || v.Kind != name.Namespace && v.Kind != name.Bucket && v.Value != v.Host():
		return entry.SourceControl, v.Value
	case use == name.Storage:
		return entry.Buckets, v.Value
	// This slot makes Claude Code block installs that go elsewhere, so it is
	// only for a source that is in use, and says what that serves.
	case len(v.serves) > 0 && v.inUse && use != name.Images:
		return entry.Registry, v.Value
	case use == name.Images || has(v.roles, finding.Image) || len(v.images) > 0 || service == "container registry":
		return entry.Services, "container registry " + v.Value
	case service != "":
		return entry.Services, service + " at " + v.Value
	case use != name.Site && use != name.Pages || v.Kind == name.Dotless || v.Kind == name.Address:
		return entry.Services, v.Value
	}
	return entry.Domains, v.Value
}

var packageWords = map[string]string{"Go": "Go modules", "Helm": "Helm charts", "Ruby": "Ruby gems", "Cargo": "Cargo crates"}

// packagesOf words what a registry serves. A scope is free text, so a stranger's
// project does not get to write one beside the user's registry.
func packagesOf(v *value, ownProject bool) string {
	owner := names{}
	owner.add(v.Label())
	var all []string
	for _, s := range v.serves {
		things := cmp.Or(packageWords[s.ecosystem], s.ecosystem+" packages")
		if s.scope != "" && (ownProject || s.personal || owner[stem(s.scope[1:])]) {
			all = append(all, things+" in the "+s.scope+" scope")
		} else {
			all = append(all, things+" in repositories configured to use it")
		}
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(all))), " and ")
}
