package scan

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// settleGuesses keeps a warning against what may be no name only if something
// else in the result has that name. A bare word may stand for a bucket.
func (r *Result) settleGuesses() {
	lists := []*[]finding.Finding{&r.Personal}
	for i := range r.Projects {
		lists = append(lists, &r.Projects[i].Findings)
	}
	meant := map[string][]name.Name{}
	for _, list := range lists {
		for i := range *list {
			if f := &(*list)[i]; f.Guess {
				meant[f.Name.Value] = nil
			}
		}
	}
	if len(meant) == 0 {
		return
	}
	for _, list := range lists {
		for i := range *list {
			f := &(*list)[i]
			written := f.Name.Value
			if f.Name.Kind == name.Bucket {
				_, written, _ = strings.Cut(written, "://")
			}
			if names, guessed := meant[written]; guessed && !f.Guess && f.Subject == finding.Destination && !slices.Contains(names, f.Name) {
				meant[written] = append(names, f.Name)
			}
		}
	}
	for _, list := range lists {
		var settled []finding.Finding
		*list = slices.DeleteFunc(*list, func(f finding.Finding) bool {
			if f.Guess {
				for _, f.Name = range meant[f.Name.Value] {
					settled = append(settled, f)
				}
			}
			return f.Guess
		})
		*list = append(*list, settled...)
	}
}
