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
	"sync"
	"sync/atomic"
	"time"

	"automode-setup/scan/finding"
	"automode-setup/scan/text"
)

// Options say which calls count.
type Options struct {
	ConfigDir string
	// Roots maps each work tree to the index of its project. If it is nil,
	// every call counts, for project 0.
	Roots map[string]int
	Since time.Time
	// BlocksOnly leaves Findings empty, which spares parsing the calls that ran.
	BlocksOnly bool
	Done       *atomic.Int64 // counts the files read
}

// Result is what Claude did. The maps are keyed by project.
type Result struct {
	Findings map[int][]finding.Finding
	Blocks   map[int][]finding.Block
	Files    int
	Calls    int // of every tool
	Warnings []string
}

// Read reads the recent transcripts in full, in parallel.
func Read(ctx context.Context, o Options) Result {
	roots := newRoots(o.Roots)
	files, warnings := list(filepath.Join(o.ConfigDir, "projects"), roots.folderFilter(), o.Since)
	slices.SortFunc(files, func(a, b file) int { return cmp.Compare(b.size, a.size) }) // evens out the workers
	var next atomic.Int64
	var group sync.WaitGroup
	seed := maphash.MakeSeed()
	workers := make([]*worker, min(runtime.GOMAXPROCS(0), len(files), 8))
	for i := range workers {
		w := &worker{Options: o, roots: roots, seed: seed, buffer: make([]byte, bufferSize),
			effects: map[uint64]*effect{}, sums: sums{}, refused: map[uint64]bool{}, blocks: map[uint64]*finding.Block{}}
		workers[i] = w
		group.Go(func() {
			for n := next.Add(1); n <= int64(len(files)); n = next.Add(1) {
				if err := w.read(ctx, files[n-1].path); err != nil {
					w.warnings = append(w.warnings, text.Warning(files[n-1].failure, err))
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
