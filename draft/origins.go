package draft

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/draft/judge"
	"automode-setup/draft/memory"
)

func (p *project) indexFiles() {
	p.files, p.values = make(map[string][]string, len(p.judged.Values)), make(map[string]*judge.Value, len(p.judged.Values))
	for _, v := range p.judged.Values {
		if p.values[v.Value] = v; v.InFiles && !retired(v) {
			files := p.sources(v.Evidence)
			p.files[v.Value] = files
			for _, zone := range zonesAbove(v.Name) {
				p.files["*."+zone] = files
			}
		}
	}
	for _, note := range p.judged.Notes {
		if sources := p.sources(note.Evidence); note.Slot.Sensitive() && len(sources) > 0 && p.files[note.Value] == nil {
			p.files[note.Value] = sources
		}
	}
}

// sources keeps the evidence that is a file in the project, by its path there.
func (p *project) sources(evidence []judge.Evidence) []string {
	files := []string{}
	for _, e := range evidence {
		if file := strings.TrimPrefix(e.Source, p.Prefix); e.Line > 0 && !slices.Contains(files, file) && !strings.HasPrefix(file, "~") {
			files = append(files, file)
		}
	}
	return files
}

// holds reports whether the project still has the value, anywhere.
func (p *project) holds(value string) bool {
	_, inFiles := p.files[value]
	v := cmp.Or(p.values[value], &judge.Value{})
	return inFiles || v.InUse || p.summed.Holds(value) && !retired(v)
}

// retired holds for a host that is left only in a line that warns against it.
func retired(v *judge.Value) bool { return v.Warned && !v.InUse }

// unread reports whether one of the files could not be read; with none named, whether any could not.
func (p *project) unread(files []string) bool {
	for _, skip := range p.Skips {
		if skip.Failed && (len(files) == 0 || slices.ContainsFunc(files, func(file string) bool { return strings.HasPrefix(file, skip.Path) })) {
			return true
		}
	}
	return false
}

// rememberOrigins records the accepted items, and which of the user's projects hold the values in our lines.
func (d Draft) rememberOrigins(m *memory.Memory, items, accepted []entry.Placed) {
	type id struct{ key, qualifier string }
	idOf := func(item entry.Placed) id { return id{memory.Key(item.Slot, item.Value), item.Qualifier} }
	records, fresh := map[id]memory.Saved{}, map[id]bool{}
	for _, saved := range m.Saved {
		records[idOf(saved.Placed())] = saved
	}
	for _, item := range accepted {
		fresh[idOf(item)] = true
	}
	holders, byKey := map[string][]*project{}, map[string][]*project{}
	for _, item := range items {
		holders[item.Value] = nil
	}
	for _, p := range d.projects {
		byKey[p.key] = append(byKey[p.key], p)
		for value := range p.files {
			if others, listed := holders[value]; listed {
				holders[value] = append(others, p)
			}
		}
	}
	for _, item := range items {
		saved, known := records[idOf(item)]
		if item.Slot.Trusts() || item.Slot.Sensitive() {
			saved.From = origins(saved.From, item.Value, fresh[idOf(item)], holders[item.Value], byKey)
		}
		if known || fresh[idOf(item)] || len(saved.From) > 0 {
			records[idOf(item)] = memory.Saved{Slot: item.Slot, Qualifier: item.Qualifier, Value: item.Value, Text: item.String(), From: saved.From}
		}
	}
	m.Saved = slices.SortedFunc(maps.Values(records), func(a, b memory.Saved) int {
		return cmp.Or(a.Slot.Order()-b.Slot.Order(), cmp.Compare(a.Value, b.Value), cmp.Compare(a.Qualifier, b.Qualifier))
	})
}

// origins updates the projects that a value came from. A project that has dropped the value is removed, unless
// none would be left: Gone needs that record.
func origins(from map[string][]string, value string, accepted bool, holders []*project, byKey map[string][]*project) map[string][]string {
	var dropped []string
	for key, files := range from {
		mayHold := func(p *project) bool { return p.holds(value) || p.unread(files) }
		if clones := byKey[key]; len(clones) > 0 && !slices.ContainsFunc(clones, mayHold) {
			dropped = append(dropped, key)
		}
	}
	for _, p := range holders {
		if p.usersOwn || accepted {
			if from == nil {
				from = map[string][]string{}
			}
			from[p.key] = p.files[value]
		}
	}
	if len(dropped) < len(from) {
		maps.DeleteFunc(from, func(key string, _ []string) bool { return slices.Contains(dropped, key) })
	}
	return from
}
