package draft

import (
	"cmp"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/draft/judge"
	"automode-setup/draft/memory"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

const containerRegistry = "container registry"

// place chooses a trusted value's slot and wording. Only the value and our own words go in, and a package scope
// from the project if trustScopes is set.
func place(v *judge.Value, trustScopes bool) (entry.Slot, entry.Item) {
	item := entry.Item{Value: v.Value}
	switch use := v.Provider.Use; {
	case strings.HasPrefix(v.Value, "*."):
		return entry.Domains, item
	case v.Repositories:
		return entry.SourceControl, item
	case use == name.Storage:
		return entry.Buckets, item
	// This slot makes Claude Code block installs that go elsewhere, so it is
	// only for a source that is in use, and says what that serves.
	case len(v.Serves) > 0 && v.InUse && use != name.Images:
		item.Aside = entry.Serving(packagesOf(v, trustScopes))
		return entry.Registry, item
	case v.Images || use == name.Images:
		item.Kind = containerRegistry
		return entry.Services, item
	case v.Service != "":
		item.Kind = kindOf(v)
		return entry.Services, item
	case use != name.Site && use != name.Pages || v.Kind == name.Dotless || v.Kind == name.Address:
		return entry.Services, item
	}
	return entry.Domains, item
}

// kindOf says what a service is: "Jenkins at", "SSH host", "production cluster".
func kindOf(v *judge.Value) string {
	kind := v.Service + " at"
	if v.Service == "database" || v.Service == finding.Cluster || v.Service == finding.SSHHost {
		// The stage is worth a word only where the name does not give it.
		if kind = v.Service; v.Stage == finding.Production && finding.StageOfName(v.Chosen()) == finding.NoStage {
			kind = "production " + kind
		} else if v.Stage == finding.NonProduction && finding.StageOfName(v.Chosen()) == finding.NoStage {
			kind = "non-production " + kind
		}
	}
	if _, ok := entry.ParseItem(entry.Services, kind+" "+v.Value); !ok {
		return ""
	}
	return kind
}

var packageWords = map[string]string{"Go": "Go modules", "Helm": "Helm charts", "Ruby": "Ruby gems", "Cargo": "Cargo crates"}

func packagesOf(v *judge.Value, trustScopes bool) []string {
	var all []string
	for _, s := range v.Serves {
		things := cmp.Or(packageWords[s.Ecosystem], s.Ecosystem+" packages")
		if s.Scope != "" && (trustScopes || s.Personal || judge.SameName(s.Scope[1:], v.Label())) {
			all = append(all, things+" in the "+s.Scope+" scope")
		} else {
			all = append(all, things+" in repositories configured to use it")
		}
	}
	return memory.Sorted(all)
}
