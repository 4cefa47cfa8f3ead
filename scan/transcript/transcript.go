// Package transcript reads the tool calls in Claude Code's transcripts. From
// the user's records it takes only which call was refused, and why.
package transcript

import (
	"cmp"
	"context"
	"hash/maphash"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/shell"
	"automode-setup/scan/text"
)

// Options say which calls count.
type Options struct {
	ConfigDir string
	// Roots maps each work tree to the index of its project. If it is nil,
	// every call counts, for project 0.
	Roots map[string]int
	Since time.Time
	Done  *atomic.Int64 // counts the files read
}

// Result is what Claude did. The maps are keyed by project.
type Result struct {
	Findings map[int][]finding.Finding
	Blocks   map[int][]finding.Block
	Files    int
	Calls    int
	Warnings []string
}

// Read reads the recent transcripts in full, in parallel.
func Read(ctx context.Context, o Options) Result {
	files, warnings := list(filepath.Join(o.ConfigDir, "projects"), folderFilter(o.Roots), o.Since)
	slices.SortFunc(files, func(a, b file) int { return cmp.Compare(b.size, a.size) }) // evens out the workers
	var next atomic.Int64
	var group sync.WaitGroup
	seed := maphash.MakeSeed()
	workers := make([]*worker, min(runtime.GOMAXPROCS(0), len(files), 8))
	for i := range workers {
		w := &worker{Options: o, seed: seed, buffer: make([]byte, bufferSize),
			effects: map[string]*shell.Result{}, refusals: map[uint64]refusal{}}
		workers[i] = w
		group.Go(func() {
			for n := next.Add(1); n <= int64(len(files)); n = next.Add(1) {
				if err := w.read(ctx, files[n-1].path); err != nil {
					w.warnings = append(w.warnings, text.Warning(files[n-1].label, err))
				}
				o.Done.Add(1)
			}
		})
	}
	group.Wait()
	result := tally(workers)
	result.Files, result.Warnings = len(files), append(warnings, result.Warnings...)
	return result
}

// call is kept small, since gigabytes of transcripts hold very many.
type call struct {
	id      uint64
	unix    int64
	project int
	effect  *shell.Result
}

type refusal struct {
	blocked  bool
	category string
}

type worker struct {
	Options
	seed     maphash.Seed
	buffer   []byte
	key      []byte
	effects  map[string]*shell.Result // calls that do the same share one
	calls    []call
	refusals map[uint64]refusal
	warnings []string
	// Routine commands are not parsed unless they turn out to be blocked. A result
	// follows its call closely, so the latest are enough; calls[i] is at i % len.
	routine [256][]byte
}

var routineEffect = &shell.Result{}

func (w *worker) read(ctx context.Context, path string) error {
	f, _, err := text.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return candidates(ctx, f, w.buffer, w.line)
}

func (w *worker) line(line []byte) {
	r := parseRecord(line)
	for _, id := range r.refused {
		w.refuse(maphash.String(w.seed, id), refusal{r.blocked, strings.Clone(r.category)})
	}
	if len(r.calls) == 0 || !r.time.IsZero() && r.time.Before(w.Since) {
		return
	}
	project, ok := w.projectOf(r.cwd)
	if !ok {
		return
	}
	for _, use := range r.calls {
		c := call{maphash.String(w.seed, use.id), r.time.Unix(), project, routineEffect}
		if use.tool == "Bash" && len(use.input) < 4096 && shell.Routine(use.input) {
			slot := &w.routine[len(w.calls)%len(w.routine)]
			*slot = append((*slot)[:0], use.input...)
		} else {
			c.effect = w.share(effectOf(use))
		}
		w.calls = append(w.calls, c)
	}
}

func (w *worker) refuse(id uint64, r refusal) {
	w.refusals[id] = r
	for i := max(len(w.calls)-len(w.routine), 0); r.blocked && i < len(w.calls); i++ {
		if c := &w.calls[i]; c.id == id && c.effect == routineEffect {
			c.effect = w.share(shell.Read(string(w.routine[i%len(w.routine)])))
		}
	}
}

func (w *worker) projectOf(cwd string) (int, bool) {
	if project, ok := w.Roots[cwd]; ok {
		return project, true
	}
	for dir, below := filepath.Clean(cwd), ""; dir != below; dir, below = filepath.Dir(dir), dir {
		if project, ok := w.Roots[dir]; ok {
			return project, true
		}
	}
	return 0, w.Roots == nil
}

func effectOf(use toolUse) shell.Result {
	switch use.tool {
	case "PowerShell":
		return shell.ReadPowerShell(strings.Clone(use.input))
	case "WebFetch": // reading a page says little about who runs it
		page := finding.Finding{Name: name.Parse(strings.Clone(use.input)), Role: finding.Mention, Tool: "WebFetch"}
		return shell.Result{Programs: []string{"WebFetch"}, Findings: []finding.Finding{page}}
	}
	return shell.Read(use.input) // the parser copies what it reads
}

func (w *worker) share(effect shell.Result) *shell.Result {
	w.key = w.key[:0]
	for _, program := range effect.Programs {
		w.key = append(append(w.key, program...), 0)
	}
	for _, f := range effect.Findings {
		w.key = append(append(append(w.key, f.Name.Value...), f.Tool...), 0, byte(f.Role))
	}
	shared := w.effects[string(w.key)]
	if shared == nil {
		shared = &shell.Result{Programs: effect.Programs, Findings: effect.Findings}
		w.effects[string(w.key)] = shared
	}
	return shared
}
