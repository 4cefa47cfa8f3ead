package transcript

import (
	"cmp"
	"context"
	"hash/maphash"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/shell"
	"automode-setup/scan/text"
)

// call is kept small, since gigabytes of transcripts hold very many.
type call struct {
	id      uint64
	project int
	effect  *effect // nil if it names nothing
}

// place is a working directory, and the project that it belongs to.
type place struct {
	cwd     string
	project int
	counts  bool
}

// worker reads one file after another.
type worker struct {
	Options
	roots    roots
	last     *place // of the last call; the next is nearly always made there too
	seed     maphash.Seed
	buffer   []byte
	room     [4]toolUse
	effects  map[uint64]*effect // by a hash; calls that do the same share one
	sums     sums
	calls    []call
	refused  map[uint64]bool // the calls that never ran
	blocks   map[uint64]*finding.Block
	warnings []string

	// Of the file being read: the line of each call, and the category of each block.
	lines      []span
	categories map[uint64]string
	// Commands wait here to be parsed together, with their places in calls.
	waiting   []string
	waitingAt []int
}

const (
	batchSize    = 256
	shortCommand = 4096
)

func (w *worker) read(ctx context.Context, path string) error {
	f, _, err := text.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	w.lines, w.categories = w.lines[:0], map[uint64]string{}
	err = eachCandidateLine(ctx, f, w.buffer, w.line)
	w.parseWaiting()
	return cmp.Or(err, w.describeBlocks(ctx, f))
}

func (w *worker) hash(id string) uint64 { return maphash.String(w.seed, id) }

func (w *worker) line(line []byte, at span) {
	r := parseRecord(line, w.room[:])
	for _, id := range r.refused {
		if w.refused[w.hash(id)] = true; r.blocked {
			w.categories[w.hash(id)] = identifierOr(r.category, "unreadable")
		}
	}
	if len(r.calls) == 0 || !r.time.IsZero() && r.time.Before(w.Since) {
		return
	}
	if w.last == nil || w.last.cwd != r.cwd {
		w.last = &place{cwd: strings.Clone(r.cwd)}
		w.last.project, w.last.counts = w.roots.projectOf(r.cwd)
	}
	if w.last.counts {
		for _, use := range r.calls {
			w.calls, w.lines = append(w.calls, call{id: w.hash(use.id), project: w.last.project}), append(w.lines, at)
			w.interpret(len(w.calls)-1, use)
		}
	}
}

// interpret gives calls[i] its effect. Short shell commands get theirs later, in a batch.
func (w *worker) interpret(i int, use toolUse) {
	switch c := &w.calls[i]; {
	case use.input == "" || w.BlocksOnly:
	case use.tool == "PowerShell":
		w.setEffect(c, shell.ReadPowerShell(strings.Clone(use.input)))
	case use.tool == "WebFetch":
		w.setEffect(c, shell.Result{Programs: []string{"WebFetch"}, Findings: []finding.Finding{fetchedPage(use.input)}})
	case len(use.input) > shortCommand:
		w.setEffect(c, shell.Read(use.input)) // the parser copies what it reads
	default:
		w.waiting, w.waitingAt = append(w.waiting, strings.Clone(use.input)), append(w.waitingAt, i)
		if len(w.waiting) == batchSize {
			w.parseWaiting()
		}
	}
}

// fetchedPage records a WebFetch as a mention, since reading a page says little about who runs it.
func fetchedPage(url string) finding.Finding {
	return finding.Finding{Name: name.Parse(strings.Clone(url)), Role: finding.Mention, Tool: "WebFetch"}
}

func (w *worker) parseWaiting() {
	shell.ReadAll(w.waiting, func(i int, result shell.Result) { w.setEffect(&w.calls[w.waitingAt[i]], result) })
	w.waiting, w.waitingAt = w.waiting[:0], w.waitingAt[:0]
}

// setEffect gives a call its effect, and reuses that of an earlier call which did the same.
func (w *worker) setEffect(c *call, result shell.Result) {
	key := uint64(c.project)
	for _, program := range result.Programs {
		key = maphash.Comparable(w.seed, [2]uint64{key, w.hash(program)})
	}
	for _, f := range result.Findings {
		f.Line = 0
		key = maphash.Comparable(w.seed, [2]uint64{key, maphash.Comparable(w.seed, f)})
	}
	if c.effect = w.effects[key]; c.effect == nil {
		c.effect = w.sums.effectOf(c.project, result)
		w.effects[key] = c.effect
	}
}
