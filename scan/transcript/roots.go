package transcript

import (
	"os"
	"path/filepath"
	"slices"

	"automode-setup/scan/git"
)

// roots maps each work tree, after git.PathKey, to its project. Nil stands for everywhere.
type roots map[string]int

func newRoots(trees map[string]int) roots {
	if trees == nil {
		return nil
	}
	r := roots{}
	for tree, project := range trees {
		r[git.PathKey(tree)] = project
	}
	return r
}

// projectOf finds the innermost work tree around cwd. A clone that lies inside one is another project.
func (r roots) projectOf(cwd string) (int, bool) {
	if project, ok := r[cwd]; ok || r == nil {
		return project, true
	}
	var between []string
	for dir, below := filepath.Clean(cwd), ""; dir != below; dir, below = filepath.Dir(dir), dir {
		if project, ok := r[git.PathKey(dir)]; ok {
			return project, !slices.ContainsFunc(between, isClone)
		}
		between = append(between, dir)
	}
	return 0, false
}

// isClone is false for a submodule or a worktree, whose .git is a file.
func isClone(dir string) bool {
	info, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil && info.IsDir()
}

// folderFilter tells which folders may hold calls made under the roots: those
// of a launch in, below or above one. Names collide, so each record's cwd decides.
func (r roots) folderFilter() func(folder string) bool {
	// The hash that ends a long name depends on letter case, so it is left out.
	key := func(folder string) string { return git.PathKey(folder[:min(len(folder), maxFolderName)]) }
	exact, prefixes := map[string]bool{}, map[string]bool{}
	for root := range r {
		prefixes[key(Folder(root))] = true
		for dir, below := root, ""; dir != below; dir, below = filepath.Dir(dir), dir {
			exact[key(Folder(dir))] = true
		}
	}
	if os.Getenv("CLAUDE_CONFIG_DIR") != "" {
		exact[key(os.Getenv("CLAUDE_CODE_PROJECT_DIR_NAME"))] = true
	}
	return func(folder string) bool {
		folder = key(folder)
		for i := range len(folder) {
			if folder[i] == '-' && prefixes[folder[:i]] {
				return true
			}
		}
		return exact[folder] || r == nil
	}
}
