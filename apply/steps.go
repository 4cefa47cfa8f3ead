package apply

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"automode-setup/draft/memory"
)

// MaxSteps is how many writes can be undone.
const MaxSteps = 50

// A write leaves two files: a plain copy of the settings before it, and a step
// with the rest. The step is pending until the write is known to have landed.
const (
	backupFile  = ".backup.json"
	stepFile    = ".step.json"
	pendingFile = ".pending.json"
)

type step struct {
	Version      int           `json:"version"`
	Action       string        `json:"action"`
	Time         time.Time     `json:"time"`
	Existed      bool          `json:"existed"`
	After        []byte        `json:"after"`
	MemoryBefore memory.Memory `json:"memoryBefore"`
	MemoryAfter  memory.Memory `json:"memoryAfter"`

	number int
	before snapshot
}

func (s *step) after() snapshot { return snapshot{s.After, true} }

// documents parses the settings on both sides of the write.
func (s *step) documents() (before, after *Doc, err error) {
	if before, err = Parse(s.before.data); err == nil {
		after, err = Parse(s.After)
	}
	return before, after, err
}

func (s *step) migrate(old format1) {
	s.MemoryBefore, s.MemoryAfter = old.MemoryBefore.Migrate(), old.MemoryAfter.Migrate()
}

func (s store) path(number int, kind string) string {
	return filepath.Join(s.dir, fmt.Sprintf("%06d%s", number, kind))
}

// numbers lists the files of one kind, oldest first.
func (s store) numbers(kind string) []int {
	var numbers []int
	entries, _ := os.ReadDir(s.dir)
	for _, entry := range entries {
		if number, err := strconv.Atoi(strings.TrimSuffix(entry.Name(), kind)); err == nil {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers
}

func (s store) lastNumber() int { return slices.Max(append(s.numbers(stepFile), 0)) }

// begin records a write that is about to happen.
func (s store) begin(action string, before, after snapshot, memoryBefore, memoryAfter memory.Memory) (err error) {
	number := s.lastNumber() + 1
	if before.exists {
		err = writeAtomic(s.path(number, backupFile), before.data, false, nil)
	}
	if err == nil {
		err = writeJSON(s.path(number, pendingFile), step{Version: formatVersion, Action: action, Time: time.Now().UTC(),
			Existed: before.exists, After: after.data, MemoryBefore: memoryBefore, MemoryAfter: memoryAfter})
	}
	if err != nil {
		s.forget(number)
	}
	return err
}

// landed reports whether the settings hold what a pending step wrote.
func (s store) landed(number int, settings snapshot) bool {
	var pending step
	return readVersioned(s.path(number, pendingFile), &pending) == nil && settings.equal(pending.after())
}

// resolvePending keeps each pending step whose write the settings hold, and forgets the others. It also drops the
// steps past MaxSteps.
func (s store) resolvePending(settings snapshot) {
	for _, number := range s.numbers(pendingFile) {
		if !s.landed(number, settings) || os.Rename(s.path(number, pendingFile), s.path(number, stepFile)) != nil {
			s.forget(number)
		}
	}
	steps := s.numbers(stepFile)
	for _, number := range steps[:max(len(steps)-MaxSteps, 0)] {
		s.forget(number)
	}
}

func (s store) forget(number int) {
	for _, kind := range []string{stepFile, pendingFile, backupFile} {
		_ = os.Remove(s.path(number, kind))
	}
}

// lastStep returns nil if there is nothing to undo. It writes nothing.
func (s store) lastStep(settings snapshot) (*step, error) {
	number, kind := s.lastNumber(), stepFile
	if s.landed(number+1, settings) {
		number, kind = number+1, pendingFile
	}
	if number == 0 {
		return nil, nil
	}
	return s.step(number, kind)
}

func (s store) step(number int, kind string) (*step, error) {
	read, path := &step{number: number}, s.path(number, kind)
	if err := readVersioned(path, read); err != nil {
		return nil, fmt.Errorf("cannot undo: %s: %w; the copies of your settings beside it can be restored by hand", path, err)
	}
	var err error
	if read.before, _, err = readOnce(s.path(number, backupFile)); err != nil || read.before.exists != read.Existed {
		return nil, fmt.Errorf("cannot undo: the backup %s is missing", s.path(number, backupFile))
	}
	return read, nil
}
