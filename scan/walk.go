package scan

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"automode-setup/scan/finding"
	"automode-setup/scan/format"
	"automode-setup/scan/git"
	"automode-setup/scan/text"
)

var (
	// Other people's code, generated files, fixtures, and other tools' chat logs.
	skippedFolders = text.Set(`.git .hg .svn .jj node_modules bower_components vendor vendored third_party third-party thirdparty
		site-packages .venv venv .tox .terraform .terragrunt-cache .yarn .gradle .next .nuxt .cache pods dist
		fixtures fixture __fixtures__ testdata test-data test_data testfixtures __snapshots__ __mocks__ mocks cassettes
		vcr_cassettes __files __pycache__ locales i18n translations .specstory`)
	testFolders = text.Set("test tests __tests__ spec specs e2e cypress")
)

// walker reads the files of one project.
type walker struct {
	Options
	place
	ctx   context.Context
	group *sync.WaitGroup
	slots chan struct{}

	mutex sync.Mutex
	files []fileResult
	tree
}

// tree is what was read from some files.
type tree struct {
	findings []finding.Finding
	skips    []finding.Skip
	warnings []string
	counts   Counts
}

// folder is where the walk stands.
type folder struct {
	names  []string // from the root
	path   string   // the same, with a final slash unless it is empty
	ignore git.Ignore
	// In a folder of tests or an ignored one, only some files are read.
	tests, ignored bool
}

// walk reads every project, with one pool of goroutines for all of them.
func walk(ctx context.Context, o Options, places []place) []tree {
	var group sync.WaitGroup
	slots := make(chan struct{}, 4*runtime.GOMAXPROCS(0))
	walkers := make([]*walker, len(places))
	for i, p := range places {
		w := &walker{Options: o, place: p, ctx: ctx, group: &group, slots: slots}
		walkers[i] = w
		w.spawn(func() {
			var top folder
			if p.repo != nil {
				top.ignore = p.repo.Ignore()
			}
			w.folder(top)
		})
	}
	group.Wait()
	trees := make([]tree, len(places))
	for i, w := range walkers {
		trees[i] = w.finish()
	}
	return trees
}

// spawn runs work beside the caller if a slot is free, and otherwise at once.
func (w *walker) spawn(work func()) {
	select {
	case w.slots <- struct{}{}:
		w.group.Go(func() {
			work()
			<-w.slots
		})
	default:
		work()
	}
}

func (w *walker) folder(f folder) {
	dir := filepath.Join(w.root, f.path)
	entries, err := readDir(dir)
	if err != nil {
		w.warn(strings.TrimSuffix(f.path, "/"), err)
	}
	for _, entry := range entries {
		switch {
		case entry.Name() == ".git" && f.path != "": // a submodule or another project
			w.count(&w.counts.Vendored)
			return
		case entry.Name() == ".gitignore" && entry.Type().IsRegular():
			rules, _ := text.ReadFile(filepath.Join(dir, ".gitignore"))
			f.ignore = f.ignore.With(rules, f.names)
		}
	}
	names := append(slices.Clip(f.names), "")
	for _, entry := range entries {
		if w.ctx.Err() != nil {
			return
		}
		names[len(f.names)] = entry.Name()
		switch {
		case dir == w.Home && (entry.Name()[0] == '.' || entry.Name() == "Library" || entry.Name() == "AppData"):
		case entry.IsDir():
			w.subfolder(f, slices.Clone(names), entries)
		default:
			w.file(f, names, entry)
		}
	}
}

// readDir leaves out the sorting that os.ReadDir does.
func readDir(dir string) ([]fs.DirEntry, error) {
	f, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return f.ReadDir(-1)
}

// Folders of local tool configuration, which are read even where git ignores them.
var toolFolders = text.Set(".claude .cargo .bundle")

func (w *walker) subfolder(parent folder, names []string, siblings []fs.DirEntry) {
	base := names[len(names)-1]
	f := folder{names, parent.path + base + "/", parent.ignore, parent.tests, parent.ignored}
	lower := strings.ToLower(base)
	switch {
	case base == ".git" || w.private(filepath.Join(w.root, f.path)):
		return
	case skippedFolders[lower] || strings.HasSuffix(f.path, ".claude/worktrees/"),
		lower == "charts" && slices.ContainsFunc(siblings, func(e fs.DirEntry) bool { return e.Name() == "Chart.lock" }):
		w.count(&w.counts.Vendored)
		return
	case f.ignored || f.ignore.Matches(names, true):
		if f.ignored = true; w.ProjectOnly || !toolFolders[base] && !strings.Contains(f.path, ".claude/rules/") {
			w.count(&w.counts.Ignored)
			return
		}
	}
	if testFolders[lower] || strings.HasSuffix(lower, "tests") || strings.HasPrefix(lower, "test_") {
		// Beside "prod", "test" is an environment.
		f.tests = f.tests || !slices.ContainsFunc(siblings, func(e fs.DirEntry) bool {
			return e.IsDir() && finding.StageOf(e.Name()) == finding.Production
		})
	}
	w.spawn(func() { w.folder(f) })
}

// private reports whether path is among Claude Code's own files, which hold
// what the user typed.
func (w *walker) private(path string) bool {
	return git.Inside(path, w.ConfigDir) || git.Inside(path, filepath.Join(w.Home, ".claude")) ||
		strings.HasPrefix(filepath.Base(path), ".claude.json")
}

func (w *walker) file(f folder, names []string, entry fs.DirEntry) {
	kind := format.Of(f.path, entry.Name())
	if kind == nil || f.tests && !kind.Instructions {
		return
	}
	if kind.Guessed() {
		if info, err := entry.Info(); err != nil || info.Mode()&0o100 == 0 {
			return
		}
	}
	if (!kind.Local || w.ProjectOnly) && (f.ignored || f.ignore.Matches(names, false)) {
		w.count(&w.counts.Ignored)
		return
	}
	w.read(kind, f.path+entry.Name(), entry.Type()&fs.ModeSymlink != 0)
}

func (w *walker) count(counter *int) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	*counter++
}

func (w *walker) warn(path string, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.warnings = append(w.warnings, text.Warning(w.prefix+path, err))
}
