package git

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/index"

	"automode-setup/scan/text"
)

// Tracked is the sorted paths in git's index.
type Tracked []string

// ErrIndex is for an index in a form that go-git does not read: split, sparse or with SHA-256.
var ErrIndex = errors.New("git's index is in a form that cannot be read, so its ignore rules alone chose the files")

// Tracked reads the index. It is empty, with no error, before anything has been added.
func (r *Repo) Tracked() (Tracked, error) {
	f, _, err := text.Open(filepath.Join(r.dir, "index"))
	if text.Missing(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	if format := r.last("extensions", "", "objectformat"); format != "" && format != "sha1" {
		return nil, ErrIndex
	}
	var decoded index.Index
	// With index.skipHash, git writes no checksum.
	if err := index.NewDecoder(f).Decode(&decoded); err != nil && !errors.Is(err, index.ErrInvalidChecksum) {
		return nil, ErrIndex
	}
	paths := make(Tracked, len(decoded.Entries))
	for i, entry := range decoded.Entries {
		paths[i] = entry.Name
	}
	return paths, nil
}

// Has reports whether git tracks a file, or anything in a folder, whose path ends in a slash.
func (t Tracked) Has(path string) bool {
	i, found := slices.BinarySearch(t, path)
	return found || strings.HasSuffix(path, "/") && i < len(t) && strings.HasPrefix(t[i], path)
}
