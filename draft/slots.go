package draft

import (
	"cmp"
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// slotOf picks a trusted value's slot, and the words for it there. Only the
// value and words of our own go in; a project's prose never does.
func slotOf(v *value) (entry.Slot, string) {
	use := v.Provider.Use
	service := cmp.Or(v.Provider.Service, finding.ServiceIn(v.Below()), v.service)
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
		return entry.Registry, v.Value + " (for " + strings.Join(slices.Sorted(slices.Values(v.serves)), " and ") +
			"; others come from the usual registry)"
	case use == name.Images || has(v.roles, finding.Image) || len(v.images) > 0 || service == "container registry":
		return entry.Services, "container registry " + v.Value
	case service != "":
		return entry.Services, service + " at " + v.Value
	case use != name.Site && use != name.Pages || v.Kind == name.Dotless || v.Kind == name.Address:
		return entry.Services, v.Value
	}
	return entry.Domains, v.Value
}
