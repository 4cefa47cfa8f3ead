package transcript

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"automode-setup/scan/text"
)

const maxFolderName = 200

// Folder is the name under which Claude Code keeps the transcripts of a launch directory.
func Folder(dir string) string {
	var folder []byte
	var hash int32
	for _, unit := range utf16.Encode([]rune(dir)) {
		hash = hash*31 + int32(unit)
		if unit >= '0' && unit <= '9' || unit|0x20 >= 'a' && unit|0x20 <= 'z' {
			folder = append(folder, byte(unit))
		} else {
			folder = append(folder, '-')
		}
	}
	if len(folder) <= maxFolderName {
		return string(folder)
	}
	return string(folder[:maxFolderName]) + "-" + strconv.FormatInt(max(int64(hash), -int64(hash)), 36)
}

type file struct {
	path    string
	failure string
	size    int64
}

// list finds the transcripts that were written to since the given time.
func list(projects string, wanted func(string) bool, since time.Time) (files []file, warnings []string) {
	folders, err := os.ReadDir(projects)
	if err != nil && !os.IsNotExist(err) {
		return nil, []string{text.Warning("transcripts could not be read", err)}
	}
	for _, folder := range folders {
		if !wanted(folder.Name()) {
			continue
		}
		// The final separator follows a folder that is a link.
		top := filepath.Join(projects, folder.Name()) + string(filepath.Separator)
		_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			switch inside := filepath.ToSlash(strings.TrimPrefix(path, top)); {
			case err != nil:
				if !text.Missing(err) {
					warnings = append(warnings, text.Warning("a folder of transcripts could not be read", err))
				}
			case strings.Contains(inside, "/") && !strings.Contains(inside, "/subagents"):
				if entry.IsDir() {
					return filepath.SkipDir // saved tool output and the like
				}
			case strings.HasSuffix(inside, ".jsonl") && entry.Name() != "history.jsonl":
				if info, err := os.Stat(path); err != nil || !info.ModTime().Before(since) {
					f := file{path: path, failure: "transcript " + entry.Name() + " could not be read"}
					if err == nil {
						f.size = info.Size()
					}
					files = append(files, f)
				}
			}
			return nil
		})
	}
	return files, warnings
}
