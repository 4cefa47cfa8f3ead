package apply

import (
	"bytes"
	"errors"
	"fmt"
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
	before, after, err := last.documents()
	if err != nil {
		return Action{}, fmt.Errorf("cannot undo: the backup in %s is damaged", f.store.dir)
	}
	name := fmt.Sprintf("%s of %s", last.Action, last.Time.Local().Format(time.DateTime))
	return Action{Name: name, undoes: last, Edit: func(doc *Doc, m *memory.Memory) error {
		reversal{doc, before, after}.object(nil)
		doc.undoReminder(before, after)
		m.Revert(last.MemoryBefore, last.MemoryAfter)
		return nil
	}}, nil
}

// reversal takes the difference between before and after back out of doc.
type reversal struct{ doc, before, after *Doc }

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

// superseded reports whether line was ours, and one of the later lines extended it.
func superseded(line string, later []string) bool {
	items, extended := entry.Ours([]string{line}), entry.Ours(later)
	return len(items) > 0 && !slices.ContainsFunc(items, func(item entry.Placed) bool { return !slices.Contains(extended, item) })
}

func (r reversal) list(path, before, after, now []string) {
	edited := Minus(Minus(after, before), now)
	if len(edited) > 0 {
		r.doc.notes = append(r.doc.notes, "A line of that write has been edited or removed since, and is left as it is now.")
	}
	before = slices.DeleteFunc(before, func(line string) bool { return !slices.Contains(after, line) && superseded(line, edited) })
	// Entries that others added since were written beside the built-in ones.
	if len(Minus(now, after)) > 0 && slices.Contains(after, entry.Defaults) && !slices.Contains(before, entry.Defaults) {
		before = slices.Insert(before, 0, entry.Defaults)
	}
	r.doc.setStrings(path, Merge(after, before, now))
}
