package apply

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tailscale/hujson"

	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
)

// ErrNothingToUndo says that no write of ours is on record for the file.
var ErrNothingToUndo = errors.New("nothing to undo")

// Undo returns the action that takes back our last write. If nothing has
// changed since, that restores the very bytes; otherwise it keeps the changes.
func (f *File) Undo() (Action, error) {
	last, err := f.store.lastStep(f.disk)
	if err != nil {
		return Action{}, err
	} else if last == nil {
		return Action{}, ErrNothingToUndo
	}
	before, errBefore := Parse(last.before.data)
	after, errAfter := Parse(last.After)
	if errBefore != nil || errAfter != nil {
		return Action{}, fmt.Errorf("cannot undo: the backup in %s is damaged", f.store.dir)
	}
	name := fmt.Sprintf("%s of %s", last.Action, last.Time.Local().Format(time.DateTime))
	return Action{Name: name, undoes: last, Edit: func(doc *Doc, m *memory.Memory) error {
		reversal{doc, before, after, last.MemoryBefore.Lines}.object(nil)
		doc.undoReminder(before, after)
		reverseMemory(m, last.MemoryBefore, last.MemoryAfter)
		return nil
	}}, nil
}

// reversal takes the difference between before and after back out of doc.
type reversal struct {
	doc, before, after *Doc
	ours               []memory.Line // before
}

func (r reversal) object(path []string) {
	keys := slices.Concat(keysOf(r.before.find(path)), keysOf(r.after.find(path)))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		r.value(append(slices.Clip(path), key))
	}
}

func (r reversal) value(path []string) {
	before, after, now := r.before.find(path), r.after.find(path), r.doc.find(path)
	all := func(kind hujson.Kind) bool {
		return kindOf(now) == kind && (before == nil || kindOf(before) == kind) && (after == nil || kindOf(after) == kind)
	}
	switch {
	case same(before, after) || same(before, now):
	case same(after, now) && before == nil:
		r.doc.delete(path)
	case same(after, now):
		r.doc.set(path, before.Clone().Value)
	case all('{'):
		r.object(path)
	case all('['):
		r.list(path, stringsOf(before), stringsOf(after), stringsOf(now))
	case now != nil:
		r.doc.notes = append(r.doc.notes, strings.Join(path, ".")+" has been changed since, and stays.")
	}
}

func same(a, b *hujson.Value) bool {
	if a == nil || b == nil {
		return a == b
	}
	x, y := a.Clone(), b.Clone()
	x.Minimize()
	y.Minimize()
	return bytes.Equal(x.Pack(), y.Pack())
}

// Minus returns the strings of all that are not among some.
func Minus(all, some []string) []string {
	unwanted := make(map[string]bool, len(some))
	for _, s := range some {
		unwanted[s] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return unwanted[s] })
}

// superseded reports whether line was ours, and one of the later lines extended it.
func (r reversal) superseded(line string, later []string) bool {
	i := slices.IndexFunc(r.ours, func(l memory.Line) bool { return l.Text == line })
	return i >= 0 && slices.ContainsFunc(later, func(text string) bool {
		return strings.HasPrefix(text, r.ours[i].Slot+":") &&
			!slices.ContainsFunc(r.ours[i].Items, func(item memory.Item) bool { return !strings.Contains(text, item.Text) })
	})
}

func (r reversal) list(path, before, after, now []string) {
	added := Minus(after, before)
	edited := Minus(added, now)
	if len(edited) > 0 {
		r.doc.notes = append(r.doc.notes, "A line of that write has been edited or removed since, and is left as it is now.")
	}
	othersAdded := len(Minus(now, after)) > 0
	if othersAdded { // their entries were written beside the built-in ones
		added = WithoutDefaults(added)
	}
	result, at := Minus(now, added), 0
	if len(result) > 0 && result[0] == entry.Defaults {
		at = 1
	}
	for _, line := range before {
		if i := slices.Index(result, line); i >= 0 {
			at = i + 1
		} else if !slices.Contains(after, line) && !r.superseded(line, edited) {
			result = slices.Insert(result, at, line)
			at++
		}
	}
	r.doc.setStrings(path, result)
}

func reverseMemory(m *memory.Memory, before, after memory.Memory) {
	m.Vouched = memory.Update(m.Vouched, Minus(before.Vouched, after.Vouched), Minus(after.Vouched, before.Vouched))
	m.Declined = memory.Update(m.Declined, Minus(before.Declined, after.Declined), Minus(after.Declined, before.Declined))
	m.Lines, m.Remotes, m.Seen = before.Lines, before.Remotes, maps.Clone(before.Seen)
}
