package scan

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/prose"
	"automode-setup/scan/text"
)

// maxSought is how much of a skipped file is searched, from its end.
const maxSought = 32 << 20

// seek records a skipped file if it holds the text that the scan is to look
// for, and reports whether it does. own is the reason that its name gives.
func (w *walker) seek(path string, entry fs.DirEntry, own, reason string) bool {
	if own == isBinary || own == isCredential || own == isConversation || !entry.Type().IsRegular() || !w.holdsSought(path) {
		return false
	}
	w.record(finding.Skip{Path: path, Reason: reason, Holds: true})
	return true
}

func (w *walker) holdsSought(path string) bool {
	if w.Seek == "" {
		return false
	}
	full := filepath.Join(w.root, path)
	if info, err := os.Lstat(full); err != nil || !info.Mode().IsRegular() {
		return false
	}
	content, _ := text.ReadEnd(full, maxSought)
	if !strings.Contains(strings.ToLower(content), strings.ToLower(w.Seek)) {
		return false
	}
	isTranscript := strings.Contains(content, `"sessionId"`)
	return !isTranscript && !prose.ExportedConversation(content)
}
