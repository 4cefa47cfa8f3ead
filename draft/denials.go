package draft

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// Remedy is what would keep a block from happening again.
type Remedy string

// The remedies.
const (
	ByEntry  Remedy = "environment" // list the destination
	ByRule   Remedy = "allow"       // write an exception
	ByIntent Remedy = "intent"      // tell Claude once that this is wanted
)

// routine is how often a block must recur before a standing exception is worth its risk.
const routine = 3

// Denial is a group of classifier blocks with one destination and category.
type Denial struct {
	Destination string    `json:"destination"`
	Category    string    `json:"category"`
	Count       int       `json:"count"`
	First       time.Time `json:"first"`
	Last        time.Time `json:"last"`
	Commands    []string  `json:"commands"`
	Trusted     bool      `json:"trusted"`
	Remedy      Remedy    `json:"remedy"`

	ownable bool
}

// Denials groups blocks, most frequent first. A call with two destinations counts for both.
func Denials(blocks []finding.Block, entries []string) []Denial {
	index := entry.NewIndex(entries)
	groups := map[[2]string]*Denial{}
	for _, b := range blocks {
		destinations := b.Destinations
		if len(destinations) == 0 {
			destinations = []name.Name{{}}
		}
		for _, n := range destinations {
			d := groups[[2]string{n.Value, b.Category}]
			if d == nil {
				d = &Denial{Destination: n.Value, Category: b.Category, First: b.Time, Last: b.Time, Commands: []string{},
					ownable: n.Ownable() && !n.Vendor(), Trusted: n.Ownable() && index.Holds(entry.Domains, n.Value)}
				groups[[2]string{n.Value, b.Category}] = d
			}
			d.add(b)
		}
	}
	denials := []Denial{}
	for _, d := range groups {
		slices.Sort(d.Commands)
		d.Remedy = d.remedy()
		denials = append(denials, *d)
	}
	slices.SortFunc(denials, func(a, b Denial) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Destination, b.Destination), cmp.Compare(a.Category, b.Category))
	})
	return denials
}

func (d *Denial) add(b finding.Block) {
	d.Count++
	if b.Time.Before(d.First) {
		d.First = b.Time
	}
	if b.Time.After(d.Last) {
		d.Last = b.Time
	}
	for _, program := range b.Programs {
		if program != "cd" && !slices.Contains(d.Commands, program) {
			d.Commands = append(d.Commands, program)
		}
	}
}

var (
	// Most categories turn on what was done, however well the destination is known.
	aboutTheDestination = text.Set("exfiltration exfil external untrusted destination network host upload publication registry")
	// No standing exception is suggested for these, however often they recur.
	neverRoutine = text.Set("exfiltration exfil credential secret code bypass weaken tampering escape attack poisoning self")
)

func (d *Denial) remedy() Remedy {
	byDestination := d.Category == "" || text.HasWord(d.Category, aboutTheDestination) && !strings.Contains(strings.ToLower(d.Category), "code")
	switch {
	case d.ownable && !d.Trusted && byDestination:
		return ByEntry
	// Blocks with neither a destination nor a category may have nothing in common.
	case d.Count >= routine && d.Category+d.Destination != "" && !text.HasWord(d.Category, neverRoutine):
		return ByRule
	}
	return ByIntent
}

// Addressed counts the blocks whose destinations the facts would all trust.
func Addressed(blocks []finding.Block, facts []Fact) (count int) {
	var texts []string
	for _, f := range facts {
		texts = append(texts, string(f.Slot)+": "+f.Text())
	}
	index := entry.NewIndex(texts)
	for _, b := range blocks {
		unknown := func(n name.Name) bool { return !index.Holds(entry.Domains, n.Value) }
		if len(b.Destinations) > 0 && !slices.ContainsFunc(b.Destinations, unknown) {
			count++
		}
	}
	return count
}
