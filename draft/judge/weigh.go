package judge

import (
	"strings"

	"automode-setup/draft/signal"
	"automode-setup/scan/name"
)

// weigh scores each owner: first on its own evidence, and then beside those that came out likely.
func (j *judging) weigh(holdings []*holding) {
	likely := family{owners: map[string]bool{}, domains: names{}, domainWords: names{}, resources: names{}}
	for _, h := range holdings {
		h.described = j.describe(h)
		if j.score(h); h.Likely {
			likely.add(h)
		}
	}
	for _, h := range holdings {
		o, first := h.described, h.values[0]
		if o == nil {
			continue
		}
		before := *o
		o.ServedElsewhere = likely.served && o.Served
		o.NoDomain = !likely.hasDomain && o.Sort == signal.Zone && o.Files > 1
		o.OnLikelyHost = (first.isFolder() || o.Sort == signal.Account && first.Host() != j.project.Remote.Host()) && name.WithinAny(first.Host(), likely.owners)
		if !h.Likely && o.Sort != signal.Account && o.Name < signal.Relative && likely.relatedTo(h) {
			o.Name = signal.Relative
		}
		if *o != before {
			j.score(h)
		}
	}
}

// family is the owners that are likely on their own evidence.
type family struct {
	owners      map[string]bool
	domains     names // their registrable domains' whole names
	domainWords names // the same, and their first words
	resources   names // the words in the names of their buckets and the like
	hasDomain   bool  // some of them are hosts in a zone
	served      bool  // the project is served at one that has one of our names
}

func (f *family) add(h *holding) {
	first := h.values[0]
	f.owners[h.Value] = true
	f.hasDomain = f.hasDomain || first.sort == signal.Zone
	f.served = f.served || h.described.Served && h.described.Name != signal.Unlike
	if first.sort == signal.Zone && h.Value == first.Owner {
		f.domains.add(compact(first.Label()))
		f.domainWords.add(first.Label())
	} else if atProvider(first) {
		f.resources.add(first.Label())
		f.resources.addWords(first.Label())
	}
}

// relatedTo reports whether an owner shares a name with the family. A bucket or a
// database is often named after the product that uses it, so only its like may
// share a mere word with it. Nor is acme.org ours because acme-berlin.de is.
func (f *family) relatedTo(h *holding) bool {
	first := h.values[0]
	if first.sort == signal.Zone {
		return f.domains.in(ownersPart(h)) || f.domains.endOf(first.Label()) || f.resources.is(first.Label())
	}
	return f.domainWords.in(first.Label()) || atProvider(first) && f.resources.startsOrIn(first)
}

// atProvider reports whether a value is something that one sets up at a provider, rather than an account there.
func atProvider(v *seen) bool {
	return v.sort == signal.Bucket || v.sort == signal.Resource || v.sort == signal.Site || v.sort == signal.Registry && v.Provider.Cloud != ""
}

// ownersPart is all of an owner that it chose: api.acme.hostco of api.acme.hostco.net.
func ownersPart(h *holding) string {
	n := h.values[0].Name
	if n.Kind == name.InZone && !h.values[0].lookalike {
		return strings.TrimSuffix(h.Value, n.Owner) + n.Label()
	}
	return n.Label()
}

func (j *judging) score(h *holding) {
	if h.Reason = unremarkable(h.values[0]); h.described == nil {
		return
	}
	sum, held := signal.Weigh(h.described)
	h.Score, h.Likely = float64(sum), sum >= signal.Enough
	h.Signals = make([]Signal, len(held))
	namesake := j.namesake(h)
	for i, s := range held {
		h.Signals[i] = Signal{strings.Replace(s.Reason, signal.Namesake, namesake, 1), float64(s.Weight)}
	}
	h.Reason = reasonOf(h.Signals, h.Likely, h.Reason)
}

// reasonOf words the heaviest signal, and the next as well where one alone
// decides nothing. What counts against a likely owner is left out.
func reasonOf(held []Signal, likely bool, otherwise string) string {
	var reasons []string
	for _, s := range held {
		switch {
		case likely && s.Weight < 0:
		case len(reasons) > 0:
			return reasons[0] + ", " + s.Reason
		case s.Weight < 0, s.Weight >= signal.Enough:
			return s.Reason
		default:
			reasons = append(reasons, s.Reason)
		}
	}
	return strings.Join(append(reasons, otherwise), ", ")
}
