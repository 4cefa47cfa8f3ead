package scan

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"automode-setup/scan/finding"
	"automode-setup/scan/git"
	"automode-setup/scan/recognise"
	"automode-setup/scan/text"
)

// walker reads the files of one project: all that git tracks or would add, and
// local tool configuration. With ProjectOnly it reads only what git tracks, so
// that every clone of a commit gives the same result.
type walker struct {
	Options
	place
	ctx  context.Context
	pool *pool
	// tracked is only asked about what the ignore rules match, so the index of a fresh clone is never read.
	tracked  func() git.Tracked
	excluded excludes

	mutex sync.Mutex
	files []*fileResult
	tree
}

// tree is what was read from some files.
type tree struct {
	findings []finding.Finding   // of the home folder
	byFile   [][]finding.Finding // of a project
	skips    []finding.Skip
	warnings []string
	counts   Counts

	unreadProse bool // see finding.Project
}

// folder is where the walk stands.
type folder struct {
	path    string // from the root, with a final slash unless it is empty
	ignore  git.Ignore
	ignored bool   // only what git tracks is read, and local tool configuration
	skipped string // why nothing is read; instructions among tests still are
}

// walk reads every project, with one pool of goroutines for all of them.
func walk(ctx context.Context, o Options, places []place) []tree {
	pool := newPool()
	defer pool.stop()
	walkers := make([]*walker, len(places))
	for i, p := range places {
		w := &walker{Options: o, place: p, ctx: ctx, pool: pool}
		w.tracked = sync.OnceValue(w.readIndex)
		walkers[i] = w
		pool.run(func() {
			var top folder
			if p.repo != nil {
				top.ignore = p.repo.Ignore(!o.ProjectOnly)
			}
			w.excluded = readExcludes(o, p.root)
			w.folder(top)
		})
	}
	pool.wait()
	trees := make([]tree, len(places))
	for i, w := range walkers {
		pool.run(func() { trees[i] = w.finish() })
	}
	pool.wait()
	return trees
}

func (w *walker) readIndex() git.Tracked {
	if w.repo == nil {
		return nil
	}
	tracked, err := w.repo.Tracked()
	if err != nil && w.ProjectOnly {
		w.warn(".git/index", err)
	}
	return tracked
}

func (w *walker) folder(f folder) {
	dir := filepath.Join(w.root, f.path)
	var entries []fs.DirEntry
	open, err := text.OpenFolder(dir)
	if err == nil {
		defer open.Close()
		entries, err = open.ReadDir(-1)
	}
	if err != nil && f.skipped == "" {
		w.fail(f.path, err, true)
	}
	for _, entry := range entries {
		if entry.Name() == ".git" && f.path != "" && f.skipped == "" { // a submodule or another project
			f.skipped = isSubmodule
			w.skip(f.path, isSubmodule)
		}
	}
	for _, entry := range entries {
		if entry.Name() == ".gitignore" && entry.Type().IsRegular() && !f.ignored && (f.skipped == "" || f.skipped == isTest) {
			rules, err := text.ReadFile(filepath.Join(dir, ".gitignore"))
			if f.ignore = f.ignore.With(rules, f.path); err != nil {
				f.ignored = true // any file here may be one that it was to keep out
				w.warn(f.path+".gitignore", fmt.Errorf("%w; of the files that it governs, only those that git tracks were read", err))
			}
		}
	}
	for _, entry := range entries {
		switch base := entry.Name(); {
		case w.ctx.Err() != nil:
			return
		case base == ".git" || base == ".hg" || base == ".svn" || base == ".jj" || strings.HasPrefix(base, ".claude.json"):
		case dir == w.Home && (base[0] == '.' || base == "Library" || base == "AppData"):
		case entry.IsDir():
			w.subfolder(f, base, entries)
		default:
			w.file(f, open, entry)
		}
	}
}

// Folders of local tool configuration, which are read even where git ignores them.
var toolFolders = text.Set(".claude .cargo .bundle")

func (w *walker) subfolder(parent folder, base string, siblings []fs.DirEntry) {
	f := parent
	if f.path += base + "/"; w.private(filepath.Join(w.root, f.path)) {
		return
	}
	reason := folderSkip(parent.path, base, siblings)
	if reason == isConversation {
		w.skip(f.path, reason)
		return
	}
	if parent.skipped == "" || parent.skipped == isTest {
		if reason == "" || reason == isTest {
			f.ignored = f.ignored || f.ignore.Matches(parent.path+base, true)
			if left := w.leftOut(f.path, f.ignored, toolFolders[base] || strings.Contains(f.path, ".claude/rules/")); left != "" {
				reason = left
			}
		}
		if reason != "" {
			if f.skipped = reason; parent.skipped == "" {
				w.skip(f.path, reason)
			}
		}
	}
	if f.skipped == "" || f.skipped == isTest || w.Seek != "" {
		w.pool.run(func() { w.folder(f) })
	}
}

// leftOut says why a file or folder is no part of the project, or "".
func (w *walker) leftOut(path string, ignored, toolConfig bool) string {
	switch {
	case w.ProjectOnly && len(w.tracked()) > 0:
		if !w.tracked().Has(path) {
			return isUntracked
		}
	case ignored && (!toolConfig || w.ProjectOnly) && !w.tracked().Has(path):
		return isIgnored
	}
	return ""
}

// private reports whether path is among Claude Code's own files, which hold
// what the user typed.
func (o Options) private(path string) bool {
	return git.Inside(path, o.ConfigDir) || git.Inside(path, filepath.Join(o.Home, ".claude")) ||
		strings.HasPrefix(filepath.Base(path), ".claude.json")
}

func (w *walker) file(f folder, open *os.File, entry fs.DirEntry) {
	path := f.path + entry.Name()
	if f.skipped != "" && w.Seek == "" && (f.skipped != isTest || !strings.HasSuffix(path, ".md")) {
		return
	}
	kind := recognise.Of(f.path, entry.Name())
	if w.NoSource && kind.Source {
		return
	}
	reason := fileSkip(entry.Name(), kind)
	if f.skipped != "" && (f.skipped != isTest || !kind.Instructions) {
		w.seek(path, entry, reason, f.skipped)
		return
	}
	if reason == "" {
		reason = w.leftOut(path, f.ignored || f.ignore.Matches(path, false), kind.Local)
	}
	if reason != "" {
		if !w.seek(path, entry, reason, reason) {
			w.skip(path, reason)
		}
		return
	}
	if kind.Instructions && w.excluded.match(filepath.Join(w.root, path)) {
		kind = recognise.Of("", "README.md")
	}
	switch {
	case entry.Type()&fs.ModeSymlink != 0:
		w.readLinked(kind, path)
	case w.pool.idle():
		w.pool.run(func() { w.read(kind, path, nil, filepath.Join(w.root, path)) })
	default:
		w.read(kind, path, open, entry.Name())
	}
}

func (w *walker) skip(path, reason string) { w.record(finding.Skip{Path: path, Reason: reason}) }

func (w *walker) record(skip finding.Skip) {
	skip.Path = text.Escape(skip.Path)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.skips = append(w.skips, skip)
}

// fail records what should have been read and was not, in whole or in part.
func (w *walker) fail(path string, err error, warn bool) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if warn {
		w.warn(strings.TrimSuffix(path, "/"), err)
	}
	w.record(finding.Skip{Path: path, Reason: err.Error(), Failed: true, Holds: w.holdsSought(path)})
}

func (w *walker) warn(path string, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.warnings = append(w.warnings, text.Warning(w.prefix+path, err))
}
