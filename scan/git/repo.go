// Package git reads a repository's layout, configuration and ignore rules
// without running git. It never opens the object store, so sparse and partial
// clones, SHA-256 and reftable make no difference.
package git

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"automode-setup/scan/text"
)

// Repo is a work tree and its configuration.
type Repo struct {
	Root     string
	Warnings []string

	home     string
	dir      string // this work tree's git directory
	common   string // the one that all work trees share
	settings []setting
}

// Find returns the repository around dir, or nil. home is the user's home folder.
func Find(dir, home string) *Repo {
	for {
		if repo := Open(dir, home); repo != nil {
			return repo
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return nil
		}
		dir = parent
	}
}

// Open returns the repository whose work tree is exactly root, or nil.
func Open(root, home string) *Repo {
	dir := filepath.Join(root, ".git")
	info, err := os.Stat(dir)
	if err != nil {
		return nil
	}
	if !info.IsDir() { // a linked work tree or a submodule
		if dir = pointer(dir, "gitdir:"); dir == "" {
			return nil
		}
	}
	repo := &Repo{Root: root, home: home, dir: dir, common: dir}
	if common := pointer(filepath.Join(dir, "commondir"), ""); common != "" {
		repo.common = common
	}
	repo.loadConfig()
	return repo
}

// pointer reads a file that holds a path, relative to the file's folder.
func pointer(file, prefix string) string {
	content, err := text.ReadFile(file)
	path, ok := strings.CutPrefix(content, prefix)
	if path = strings.TrimSpace(path); err != nil || !ok || path == "" {
		return ""
	}
	return beside(file, path)
}

func beside(file, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(file), path)
}

// WorkTrees lists the main work tree and every linked one.
func (r *Repo) WorkTrees() []string {
	trees := []string{r.Root}
	if filepath.Base(r.common) == ".git" {
		trees = append(trees, filepath.Dir(r.common))
	}
	linked, _ := os.ReadDir(filepath.Join(r.common, "worktrees"))
	for _, entry := range linked {
		if dotGit := pointer(filepath.Join(r.common, "worktrees", entry.Name(), "gitdir"), ""); dotGit != "" {
			trees = append(trees, filepath.Dir(dotGit))
		}
	}
	return trees
}

// FoldsCase is set where file systems usually take "Shop" and "shop" for one name. On Windows, the editor
// extension records c:\ and the terminal C:\.
var FoldsCase = runtime.GOOS == "windows" || runtime.GOOS == "darwin"

// PathKey is the same for any two spellings of one clean path.
func PathKey(path string) string {
	if FoldsCase {
		return strings.ToLower(path)
	}
	return path
}

// Inside reports whether path is dir or lies under it. Both must be clean.
func Inside(path, dir string) bool {
	rest, ok := strings.CutPrefix(PathKey(path), strings.TrimSuffix(PathKey(dir), string(filepath.Separator)))
	return ok && (rest == "" || os.IsPathSeparator(rest[0]))
}
