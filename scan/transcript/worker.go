package transcript

import (
	"context"
	"hash/maphash"
	"path/filepath"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/shell"
	"automode-setup/scan/text"
)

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

// worker reads one file after another.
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
	// The other commands wait here to be parsed together, with their places in calls.
	waiting []string
	places  []int
}

const (
	batchSize    = 32
	shortCommand = 4096
)

var routineEffect = &shell.Result{}

func (w *worker) read(ctx context.Context, path string) error {
	f, _, err := text.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	defer w.parseWaiting()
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
	if project, ok := w.projectOf(r.cwd); ok {
		for _, use := range r.calls {
			w.calls = append(w.calls, call{maphash.String(w.seed, use.id), r.time.Unix(), project, nil})
			w.interpret(len(w.calls)-1, use)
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

// interpret sees to it that calls[i] gets its effect.
func (w *worker) interpret(i int, use toolUse) {
	switch c := &w.calls[i]; {
	case use.tool == "PowerShell":
		c.effect = w.share(shell.ReadPowerShell(strings.Clone(use.input)))
	case use.tool == "WebFetch": // reading a page says little about who runs it
		page := finding.Finding{Name: name.Parse(strings.Clone(use.input)), Role: finding.Mention, Tool: "WebFetch"}
		c.effect = w.share(shell.Result{Programs: []string{"WebFetch"}, Findings: []finding.Finding{page}})
	case len(use.input) > shortCommand:
		c.effect = w.share(shell.Read(use.input)) // the parser copies what it reads
	case shell.Routine(use.input):
		slot := &w.routine[i%len(w.routine)]
		*slot, c.effect = append((*slot)[:0], use.input...), routineEffect
	default:
		w.waiting, w.places = append(w.waiting, strings.Clone(use.input)), append(w.places, i)
		if len(w.waiting) == batchSize {
			w.parseWaiting()
		}
	}
}

func (w *worker) parseWaiting() {
	shell.ReadAll(w.waiting, func(i int, effect shell.Result) { w.calls[w.places[i]].effect = w.share(effect) })
	w.waiting, w.places = w.waiting[:0], w.places[:0]
}

func (w *worker) refuse(id uint64, r refusal) {
	w.refusals[id] = r
	for i := max(len(w.calls)-len(w.routine), 0); r.blocked && i < len(w.calls); i++ {
		if c := &w.calls[i]; c.id == id && c.effect == routineEffect {
			c.effect = w.share(shell.Read(string(w.routine[i%len(w.routine)])))
		}
	}
}

func (w *worker) share(effect shell.Result) *shell.Result {
	w.key = w.key[:0]
	for _, program := range effect.Programs {
		w.key = append(append(w.key, program...), 0)
	}
	for _, f := range effect.Findings {
		for _, part := range [...]string{f.Name.Value, f.Tool, f.Image, f.Ecosystem, f.Service} {
			w.key = append(append(w.key, part...), 0)
		}
		w.key = append(w.key, byte(f.Role))
	}
	shared := w.effects[string(w.key)]
	if shared == nil {
		shared = &shell.Result{Programs: effect.Programs, Findings: effect.Findings}
		w.effects[string(w.key)] = shared
	}
	return shared
}
