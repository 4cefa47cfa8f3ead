package apply

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"automode-setup/draft/memory"
	"automode-setup/scan/text"
)

// Action is a change, written so that it can be applied to whatever the file
// holds at the moment of the write.
type Action struct {
	Name string // what undo calls it
	Edit func(*Doc, *memory.Memory) error

	undoes *step
}

// Change is what an Action does to the file.
type Change struct {
	Diff    string
	Notes   []string // what the user should know before confirming
	Changed bool     // the settings file
	Needed  bool     // whether Save has anything to do, if only to remember
	Before  *Doc     // what the file held
	Doc     *Doc     // the result

	after         snapshot
	memory        memory.Memory
	memoryChanged bool
}

// Preview is Save without the write.
func (f *File) Preview(a Action) (Change, error) {
	doc, _ := Parse(f.disk.data) // it parsed when it was loaded
	c := Change{Before: f.Doc, memory: f.Memory.Clone()}
	if err := a.Edit(doc, &c.memory); err != nil {
		return Change{}, err
	}
	if a.undoes == nil {
		c.memory.Track(f.Doc.Rules(Environment), doc.Rules(Environment))
	}
	c.Notes, c.after = slices.Compact(doc.notes), snapshot{doc.Bytes(), f.disk.exists || doc.changed}
	restored := a.undoes != nil && f.disk.equal(a.undoes.after())
	if restored {
		c.after = a.undoes.before
	}
	c.Changed, c.memoryChanged = !c.after.equal(f.disk), !c.memory.Equal(f.Memory)
	c.Needed = c.Changed || c.memoryChanged || a.undoes != nil

	// The result is parsed again, so that a bug in our editing cannot put a broken file on disk.
	var err error
	if c.Doc, err = Parse(c.after.data); err == nil {
		err = f.fault(c.Doc)
	}
	switch {
	case err == nil:
	case restored && c.Doc != nil:
		c.Notes = append(c.Notes, "Claude Code ignored the file as it was then: "+err.Error()+".")
	case f.Usable() != nil:
		return Change{}, f.Usable()
	default:
		return Change{}, fmt.Errorf("not saved, because Claude Code would ignore the result: %w", err)
	}
	if c.Changed {
		c.Diff, c.Notes = diff(f.Path, f.Doc, c.Doc), append(f.notes(f.Doc, c.Doc), c.Notes...)
	}
	return c, nil
}

// errRetry makes Save try again: the file changed under it, or Claude Code has yet to judge the result.
var errRetry = errors.New("another program keeps changing the file")

// Save applies the action to what the file holds now, under Claude Code's
// lock, and leaves either the old file or the new one, whole.
func (f *File) Save(ctx context.Context, a Action) (Change, error) {
	if reason := f.ReadOnly(); reason != "" {
		return Change{}, errors.New("not saved: " + reason)
	}
	unlockState, err := f.store.lock()
	if err != nil {
		return Change{}, fmt.Errorf("not saved, because no backup can be kept in %s; set XDG_STATE_HOME to a folder that you can write to",
			text.Warning(f.store.dir, err))
	}
	defer unlockState()
	for range 6 {
		var c Change
		if c, err = f.saveOnce(ctx, a); !errors.Is(err, errRetry) {
			return c, err
		}
		if c.Doc != nil { // ask with the lock released, since Claude Code waits only half a second for it
			f.judge(ctx, c.Doc)
		}
	}
	return Change{}, fmt.Errorf("not saved: %w", err)
}

func (f *File) saveOnce(ctx context.Context, a Action) (Change, error) {
	if err := makeFolder(filepath.Dir(f.Target), f.Shared); err != nil {
		return Change{}, fmt.Errorf("not saved: %w", err)
	}
	unlock, err := lockSettings(ctx, f.Path, f.Waiting)
	if err != nil {
		return Change{}, err
	}
	defer unlock()
	seen := f.disk
	if target, err := resolve(f.Path); err != nil || target != f.Target {
		return Change{}, fmt.Errorf("not saved: %s now leads to another file; run again", f.Path)
	}
	if err := f.load(); err != nil {
		return Change{}, err
	}
	if len(seen.data) > 0 && f.disk.exists && len(f.disk.data) == 0 {
		return Change{}, fmt.Errorf("not saved: another program has emptied %s; run again once it is whole", f.Path)
	}
	f.store.resolvePending(f.disk)
	if a.undoes != nil && a.undoes.number != f.store.lastNumber() {
		return Change{}, errors.New("not saved: another run has written since; run again")
	}
	c, err := f.Preview(a)
	if err != nil {
		return Change{}, err
	}
	if c.Changed {
		if c.Doc.validateEdited() == nil && !f.isJudged(c.Doc) {
			return c, errRetry // Save has it judged, and comes back
		}
		if err := f.write(a, c); err != nil {
			return Change{}, err
		}
		if f.verdict.Unchecked != "" {
			f.Warnings = append(f.Warnings, f.verdict.Unchecked)
		}
	}
	if a.undoes != nil {
		f.store.forget(a.undoes.number)
	}
	if c.memoryChanged {
		if err := f.store.save(c.memory); err != nil {
			f.Warnings = append(f.Warnings, text.Warning("your answers could not be remembered", err))
		}
	}
	f.disk, f.Doc, f.Memory = c.after, c.Doc, c.memory
	return c, nil
}

// write makes the backup first, and reads the result back last.
func (f *File) write(a Action, c Change) (err error) {
	if a.undoes == nil {
		if err := f.store.begin(a.Name, f.disk, c.after, f.Memory, c.memory); err != nil {
			return fmt.Errorf("not saved, because the backup failed: %w", err)
		}
	}
	unchanged := func() error { // a writer that takes no lock may have come between
		if now, _, err := readOnce(f.Target); err != nil || !now.equal(f.disk) {
			return errRetry
		}
		return nil
	}
	if c.after.exists {
		err = writeAtomic(f.Target, c.after.data, f.Shared, unchanged)
	} else if err = unchanged(); err == nil {
		err = retryWhileInUse(func() error { return os.Remove(f.Target) })
	}
	now, _, readErr := readOnce(f.Target)
	if err != nil {
		f.store.resolvePending(now)
		return fmt.Errorf("not saved, and %s is as it was: %w", f.Path, err)
	}
	f.store.resolvePending(c.after)
	if readErr != nil || !now.equal(c.after) {
		return errRetry
	}
	return nil
}
