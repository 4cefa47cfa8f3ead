package draft

import (
	"maps"
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
)

// Disown takes an owner's trusted values out of our lines, and withdraws its voucher. Sensitivity lines stay, so
// that nothing loses its protection. It also returns the entries that still trust the owner: prose, or a wider
// wildcard.
func Disown(entries []string, m *memory.Memory, owner Claim) (kept, left []string) {
	withdraw(m, owner.Covers)
	m.Declined = memory.Update(m.Declined, []string{memory.OwnerKey(owner.scope)}, nil)
	items := slices.DeleteFunc(entry.Ours(entries), func(item entry.Placed) bool { return item.Slot.Trusts() && owner.Covers(item.Value) })
	kept = entry.Rewrite(entries, items, false)
	return kept, StillTrusting(kept, owner)
}

// withdraw forgets the user's word for some owners, and that their values are to be restored.
func withdraw(m *memory.Memory, covers func(string) bool) {
	m.Vouched, m.Remotes = slices.DeleteFunc(m.Vouched, covers), slices.DeleteFunc(m.Remotes, covers)
	m.Saved = slices.DeleteFunc(m.Saved, func(s memory.Saved) bool { return s.Slot.Trusts() && covers(s.Value) })
}

// StillTrusting returns the entries that trust something under the claim, or something wider.
func StillTrusting(entries []string, c Claim) (left []string) {
	for _, text := range entries {
		if x := entry.NewIndex([]string{text}); slices.ContainsFunc(x.Entries[0].Trusted, c.Covers) || x.Holds(entry.Domains, c.scope) && !x.Denies(c.scope) {
			left = append(left, text)
		}
	}
	return left
}

// isRuledOut reports whether a --not, of this run or an earlier one, takes a value or wildcard out of our lines.
func (d Draft) isRuledOut(value string) bool {
	if len(d.vouchers.ruledOut) == 0 {
		return false
	}
	c := claimOf(value)
	for key := range d.vouchers.ruledOut {
		if c.Wildcard && strings.HasSuffix(entry.Prefixes(key)[0], "."+c.scope) {
			return true
		}
	}
	return d.vouchers.rulesOut(scopesOf(c.scope, c.name))
}

// exception words a --not that lies inside a namespace or bucket, which cannot be listed piece by piece.
func exception(value string) string {
	return "Not trusted, whatever a wider entry says: " + value
}

// exceptions lists the ruled-out values that our lines still cover, and that no entry excepts.
func (d Draft) exceptions(entries []string) (values []string) {
	if len(d.vouchers.ruledOut) == 0 {
		return nil
	}
	ours, all := entry.NewIndex(entry.Rewrite(nil, entry.Ours(entries), false)), entry.NewIndex(entries)
	for _, value := range slices.Sorted(maps.Keys(d.vouchers.ruledOut)) {
		if ours.Holds(entry.Domains, value) && !all.Denies(value) {
			values = append(values, value)
		}
	}
	return values
}

// withoutRuledOut applies --not. A wildcard over such a host gives way to the
// other hosts that it once replaced. An exception goes once --own names its value.
func (d Draft) withoutRuledOut(entries []string, m memory.Memory) []string {
	for _, c := range d.in.Own {
		entries = slices.DeleteFunc(slices.Clone(entries), func(text string) bool { return text == exception(c.Value) })
	}
	if len(d.vouchers.ruledOut) == 0 {
		return entries
	}
	var items []entry.Placed
	for _, item := range entry.Ours(entries) {
		if !item.Slot.Trusts() || !d.isRuledOut(item.Value) {
			items = append(items, item)
			continue
		}
		for _, saved := range m.Saved {
			if replaces(item, saved.Placed()) && !d.isRuledOut(saved.Value) {
				items = append(items, saved.Placed())
			}
		}
	}
	return entry.Rewrite(entries, items, false)
}
