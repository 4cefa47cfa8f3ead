package apply

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"automode-setup/draft/memory"
	"automode-setup/scan/text"
)

// formatVersion is that of state.json and of the steps beside it.
const formatVersion = 2

var errNewer = errors.New("written by a newer release")

// store is our private folder for one settings file.
type store struct{ dir, settings string }

func newStore(stateHome, settings string) store {
	sum := sha256.Sum256([]byte(settings))
	return store{filepath.Join(stateHome, fmt.Sprintf("%x", sum[:8])), settings}
}

type state struct {
	Version  int           `json:"version"`
	Settings string        `json:"settings"` // for people who look into the folder
	Memory   memory.Memory `json:"memory"`
}

func (s *state) migrate(old format1) { s.Memory = old.Memory.Migrate() }

// format1 has the fields of state.json and of a step whose form has changed since format 1.
type format1 struct{ Memory, MemoryBefore, MemoryAfter memory.Format1 }

func (s store) statePath() string { return filepath.Join(s.dir, "state.json") }

// lock keeps our own runs in turn. The system releases it if one is killed.
func (s store) lock() (unlock func(), err error) {
	if err := makeFolder(s.dir, false); err != nil {
		return nil, err
	}
	f, err := lockedfile.OpenFile(filepath.Join(s.dir, "lock"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	return func() { _ = f.Close() }, nil
}

// readVersioned decodes one of our files, unless a newer release wrote it. An
// older one is migrated as it is read, and stays on disk until it is next written.
func readVersioned(path string, into interface{ migrate(format1) }) error {
	f, _, err := text.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	var raw json.RawMessage
	var header struct{ Version int }
	if err := json.NewDecoder(f).Decode(&raw); err != nil || json.Unmarshal(raw, &header) != nil || header.Version < 1 {
		return errors.New("damaged")
	}
	if header.Version > formatVersion {
		return errNewer
	}
	var old format1
	if json.Unmarshal(raw, into) != nil || header.Version == 1 && json.Unmarshal(raw, &old) != nil {
		return errors.New("damaged")
	}
	if header.Version == 1 {
		into.migrate(old)
	}
	return nil
}

func writeJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return writeAtomic(path, append(data, '\n'), false, nil)
}

// load never fails: without its memory the wizard only asks again.
func (s store) load() (m memory.Memory, warning string) {
	var stored state
	if err := readVersioned(s.statePath(), &stored); err != nil {
		if errors.Is(err, fs.ErrNotExist) {
			return m, ""
		}
		return m, text.Warning(s.statePath(), err) + "; going on without your earlier answers"
	}
	return stored.Memory, ""
}

// save leaves a newer release's file alone, and sets a damaged one aside.
func (s store) save(m memory.Memory) error {
	switch err := readVersioned(s.statePath(), new(state)); {
	case errors.Is(err, errNewer):
		return fmt.Errorf("%s was %w", s.statePath(), err)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		if err := os.Rename(s.statePath(), s.statePath()+".damaged"); err != nil {
			return err
		}
	}
	return writeJSON(s.statePath(), state{formatVersion, s.settings, m})
}
