// Package apply loads, edits, diffs, writes and restores Claude Code's
// settings. Every command changes them through File.Save.
package apply

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"automode-setup/draft/memory"
	"automode-setup/scan/text"
)

// File is a settings file and what we remember about it, as they were when opened.
type File struct {
	Path     string // as the user knows it
	Target   string // with links resolved
	Doc      *Doc
	Memory   memory.Memory
	Warnings []string
	// Managed are the other files that count towards the lists.
	Managed []Scope
	// Shared makes a new file readable by everyone.
	Shared bool
	// Waiting is called if the file stays locked for more than a moment.
	Waiting func()

	store       store
	disk        snapshot
	home        string
	judgedProbe []byte // the copy of the settings that verdict is about; see Doc.probe
	verdict     Verdict
}

// Open reads the settings file to be changed, as managed settings or as the
// user's. It need not exist, and nothing is created.
func (p Paths) Open(path string, managed bool) (*File, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	f := &File{Path: path, Shared: managed, home: p.Home, Managed: p.ManagedScopes(path)}
	if f.Target, err = resolve(path); err != nil {
		return nil, fmt.Errorf("cannot read %s", text.Warning(path, err))
	}
	f.store = newStore(p.State, f.Target)
	if err := f.load(); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *File) load() (err error) {
	if f.disk, err = readSettled(f.Target, f.disk.exists); err != nil {
		return fmt.Errorf("cannot read %s", text.Warning(f.Path, err))
	}
	if f.Doc, err = Parse(f.disk.data); err != nil {
		return f.ignored(err)
	}
	var warning string
	if f.Memory, warning = f.store.load(); warning != "" && !slices.Contains(f.Warnings, warning) {
		f.Warnings = append(f.Warnings, warning)
	}
	return nil
}

func (f *File) ignored(fault error) error {
	return fmt.Errorf("nothing was changed. Claude Code ignores this whole file until you correct it:\n%s: %w", f.Path, fault)
}

// Usable returns an error if we can tell that Claude Code ignores the file as
// it is. It starts no program, so it suits a dry run.
func (f *File) Usable() error {
	if err := f.fault(f.Doc); err != nil {
		return f.ignored(err)
	}
	return nil
}

// Loads asks the installed Claude Code whether it loads the file, and returns an error if not.
func (f *File) Loads(ctx context.Context) error {
	f.judge(ctx, f.Doc)
	return f.Usable()
}

// fault says why Claude Code would ignore a version of the file, as far as is known by now.
func (f *File) fault(d *Doc) error {
	if err := d.validateEdited(); err != nil || f.Shared { // a managed file loses only its faulty values
		return err
	}
	if f.judgedProbe != nil && (f.isJudged(d) || f.verdict == Verdict{} && f.isJudged(f.Doc)) {
		return f.verdict.Fault // once the file is known to load, our edits keep it so
	}
	return d.Validate()
}

func (f *File) isJudged(d *Doc) bool { return f.Shared || bytes.Equal(f.judgedProbe, d.probe()) }

func (f *File) judge(ctx context.Context, d *Doc) {
	if d.validateEdited() == nil && !f.isJudged(d) {
		f.judgedProbe, f.verdict = d.probe(), Judge(ctx, d)
	}
}

// ReadOnly says why the file cannot be replaced, or "".
func (f *File) ReadOnly() string {
	if info, err := os.Stat(f.Target); err == nil && info.Mode().Perm()&0o222 == 0 {
		return f.Target + " is read-only"
	}
	for dir := filepath.Dir(f.Target); ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(dir); err == nil || dir == filepath.Dir(dir) {
			if !writable(dir) {
				return "the folder " + dir + " is read-only"
			}
			return ""
		}
	}
}
