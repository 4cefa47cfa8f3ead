package remind

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"automode-setup/apply"
)

// record is what the hook remembers of one project. Losing it costs one repeated line.
type record struct {
	Told    []string  `json:"told"`
	TooSlow time.Time `json:"tooSlow,omitzero"` // when a scan last ran out of time
	Waiting []string  `json:"waiting"`          // what the background scan found
	Against string    `json:"against"`          // a digest of the entries and answers that it was new to

	path string
}

func digest(values ...any) string {
	data, _ := json.Marshal(values) // strings and the memory always encode
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:8])
}

func loadRecord(state string, file *apply.File, project string) *record {
	// Nobody reads the line in a session that a script starts, so those must not use up the news.
	scripted := strings.HasPrefix(os.Getenv("CLAUDE_CODE_ENTRYPOINT"), "sdk")
	r := &record{path: filepath.Join(state, "reminders", digest(file.Target, project, scripted)+".json")}
	if data, err := os.ReadFile(r.path); err == nil {
		_ = json.Unmarshal(data, r) // a damaged record is as good as none
	}
	if now := digest(file.Doc.Rules(apply.Environment), file.Memory); r.Against != now {
		r.Waiting, r.Against = nil, now
	}
	return r
}

func (r *record) save() error {
	data, err := json.Marshal(r)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(r.path), 0o700)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(r.path, data, 0o600)
}
