package scan

import (
	"slices"

	"automode-setup/scan/finding"
)

// dropGuesses removes the readings of undecodable text that nothing else in the result bears out.
func (r *Result) dropGuesses() {
	lists := []*[]finding.Finding{&r.Personal}
	for i := range r.Projects {
		lists = append(lists, &r.Projects[i].Findings)
	}
	unseen := map[string]bool{}
	for _, list := range lists {
		for i := range *list {
			if f := &(*list)[i]; f.Guess {
				unseen[f.Name.Value] = true
			}
		}
	}
	if len(unseen) == 0 {
		return
	}
	for _, list := range lists {
		for _, f := range *list {
			if !f.Guess {
				delete(unseen, f.Name.Value)
			}
		}
	}
	for _, list := range lists {
		*list = slices.DeleteFunc(*list, func(f finding.Finding) bool { return unseen[f.Name.Value] })
	}
}
