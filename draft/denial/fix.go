package denial

import (
	"slices"

	"automode-setup/draft"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// Projects joins the projects with the draft that was built from them.
func Projects(scanned []finding.Project, d draft.Draft) []Project {
	declined := trustFacts(d, draft.Declined)
	projects := make([]Project, len(scanned))
	for i, p := range scanned {
		projects[i] = Project{Project: p, index: i,
			Vouched: func(n name.Name) bool { return d.Stance(i, n).Vouched },
			Barred:  func(n name.Name) bool { return declined[n.Value] || d.Stance(i, n).Barred != "" }}
	}
	return projects
}

func trustFacts(d draft.Draft, status draft.Status) map[string]bool {
	values := map[string]bool{}
	for _, f := range d.With(status) {
		values[f.Value] = values[f.Value] || f.Slot.Trusts()
	}
	return values
}

// Fix is one thing to choose: a rule, or else the entry of its denials.
type Fix struct {
	Denials []Denial
	Rule    *Rule
}

// Fixes lists each entry and rule once, in the order of the denials.
func Fixes(denials []Denial) (fixes []Fix) {
	places := map[string]int{}
	for _, d := range denials {
		if d.Remedy == ByIntent {
			continue
		}
		key := d.Destination
		if d.Rule != nil {
			key = d.Rule.Text
		}
		if _, listed := places[key]; !listed {
			places[key], fixes = len(fixes), append(fixes, Fix{Rule: d.Rule})
		}
		fixes[places[key]].Denials = append(fixes[places[key]].Denials, d)
	}
	return fixes
}

// Proven keeps what may be saved without asking: the entries that the draft proves without any block.
// An entry is written for the projects in which it was blocked, so its voucher must count in those.
func Proven(fixes []Fix, d draft.Draft) []Fix {
	proven := trustFacts(d, draft.Proven)
	return slices.DeleteFunc(slices.Clone(fixes), func(f Fix) bool {
		return f.Rule != nil || slices.ContainsFunc(f.Denials, func(d Denial) bool { return !proven[d.Destination] || !d.Entry.vouched })
	})
}

// Facts turns the entries among the fixes into facts, one for each project in which they were blocked.
func Facts(fixes []Fix, d draft.Draft) (facts []draft.Fact) {
	for _, f := range fixes {
		for _, denial := range f.Denials {
			if e := denial.Entry; e != nil {
				for _, p := range e.projects {
					facts = append(facts, d.Entry(p.index, e.Slot, e.Value))
				}
			}
		}
	}
	return facts
}
