package draft

import (
	"maps"
	"slices"

	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
	"automode-setup/scan/name"
)

// Drift is a value on which the settings and the projects disagree.
type Drift struct {
	Slot  entry.Slot `json:"slot"`
	Value string     `json:"value"`
	// Files held it when it was last seen, if that is known.
	Files []string `json:"-"`
}

// New lists what --yes would save and, unless the file is shared, the suggestions that the user has not answered.
func (d Draft) New() (facts []Fact) {
	for _, f := range d.Facts {
		if !f.Lost && (f.Status == Proven || f.Status == Likely && !d.in.Shared && isFresh(f, d.in.Memory)) {
			facts = append(facts, f)
		}
	}
	return facts
}

// Lost lists the values that we saved and another program has dropped.
func (d Draft) Lost() []Fact {
	return slices.DeleteFunc(slices.Clone(d.Facts), func(f Fact) bool { return !f.Lost })
}

// RuledOut lists the values that our lines trust though a --not has ruled them out.
func (d Draft) RuledOut() []Drift {
	drifts := slices.Clone(d.ruledOut)
	for _, value := range d.exceptions(d.in.Entries) {
		drifts = append(drifts, Drift{Slot: entry.SourceControl, Value: value})
		if entry.NameOf(value).Kind == name.Bucket {
			drifts[len(drifts)-1].Slot = entry.Buckets
		}
	}
	return drifts
}

// Gone lists the values in our lines that the projects they came from no longer hold, and
// counts those that may be gone, but whose source could not be read.
func (d Draft) Gone() (gone []Drift, unsure int) {
	from := map[string]map[string][]string{}
	for _, saved := range d.in.Memory.Saved {
		from[saved.Key()] = saved.From
	}
	byKey := map[string]*project{}
	for _, p := range d.projects {
		byKey[p.key] = p
	}
	var kept, sensitive []entry.Placed
	seen := map[string]bool{}
	for _, item := range entry.Ours(d.in.Entries) {
		key := memory.Key(item.Slot, item.Value)
		origins := from[key]
		if d.in.Shared && item.Slot.Trusts() { // the folders given are the whole fleet
			origins = d.wholeFleet()
		}
		isGone, isUnsure := d.isGone(item.Value, origins, byKey)
		switch {
		case item.Slot.Sensitive() && (isGone || d.in.Shared):
			sensitive = append(sensitive, item)
		case isGone && !seen[key]:
			gone = append(gone, Drift{item.Slot, item.Value, memory.Sorted(slices.Concat(slices.Collect(maps.Values(from[key]))...))})
		case !isGone:
			if kept = append(kept, item); isUnsure {
				unsure++
			}
		}
		seen[key] = true
	}
	return append(gone, d.sensitiveGone(sensitive, kept, gone)...), unsure
}

func (d Draft) wholeFleet() map[string][]string {
	fleet := make(map[string][]string, len(d.projects))
	for _, p := range d.projects {
		fleet[p.key] = nil
	}
	return fleet
}

func (d Draft) isGone(value string, origins map[string][]string, byKey map[string]*project) (gone, unsure bool) {
	if len(origins) == 0 || d.vouchers.named[value] {
		return false, false
	}
	for _, p := range d.projects {
		// A value that is left only in a stranger's clone still counts as gone.
		if _, origin := origins[p.key]; (p.usersOwn || p.claimsApply && origin) && p.holds(value) {
			return false, false
		}
	}
	for key, files := range origins {
		if byKey[key] == nil {
			return false, false
		}
		unsure = unsure || byKey[key].unread(files)
	}
	return !unsure, unsure
}

// sensitiveGone lists the sensitive values that may be pruned: those that nothing trusts once the rest is pruned.
// A shared file has no record of where a value came from, so there it must also lose its trust in this run.
func (d Draft) sensitiveGone(sensitive, kept []entry.Placed, gone []Drift) (drifts []Drift) {
	if len(sensitive) == 0 {
		return nil
	}
	after := entry.NewIndex(slices.Concat(entry.Rewrite(d.in.Entries, kept, false), d.in.Others))
	untrusted := map[string]bool{}
	for _, g := range gone {
		untrusted[g.Value] = true
	}
	for _, item := range sensitive {
		if !after.Holds(entry.Domains, item.Value) && (!d.in.Shared || untrusted[item.Value]) && !after.TrustsAnyOf(item.Value) {
			drifts = append(drifts, Drift{Slot: item.Slot, Value: item.Value})
		}
	}
	return drifts
}
