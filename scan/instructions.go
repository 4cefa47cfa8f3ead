package scan

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"automode-setup/scan/git"
	"automode-setup/scan/recognise"
	"automode-setup/scan/text"
)

// maxImportHops is how far Claude Code follows @path from one instruction file to the next.
const maxImportHops = 4

// followImports reads what some instruction files import, each file once. resolve
// turns an import into a path, or "" if it is not to be read.
func followImports(files []fileResult, resolve func(importer, target string) string, read func(string) fileResult) {
	seen := map[string]bool{"": true}
	for _, f := range files {
		seen[f.path] = true
	}
	for range maxImportHops {
		var next []fileResult
		for _, importer := range files {
			for _, target := range importer.Imports {
				if file := resolve(importer.path, target); !seen[file] && recognise.Of(path.Split(filepath.ToSlash(file))).Prose {
					seen[file] = true
					next = append(next, read(file))
				}
			}
		}
		files = next
	}
}

// projectImports stays inside the project. Claude Code asks before it goes outside.
func (w *walker) projectImports() {
	var instructions []fileResult
	for _, f := range w.files {
		if f.kind.Instructions {
			instructions = append(instructions, *f)
		}
	}
	followImports(instructions, func(importer, target string) string {
		file := path.Join(path.Dir(importer), target)
		if path.IsAbs(target) || !filepath.IsLocal(file) || w.excluded.match(filepath.Join(w.root, file)) || w.ProjectOnly && w.leftOut(file, false, false) != "" {
			return ""
		}
		return file
	}, func(file string) fileResult { return w.readLinked(recognise.Instructions, file) })
}

// parentInstructions reads the CLAUDE.md files above the project, up to the home folder.
func (w *walker) parentInstructions() {
	up := "../"
	for dir := w.root; dir != filepath.Dir(dir) && dir != w.Home; up += "../" {
		dir = filepath.Dir(dir)
		for _, file := range []string{"CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"} {
			full := filepath.Join(dir, file)
			if w.private(full) || w.excluded.match(full) {
				continue
			}
			result, err := readFile(recognise.Instructions, full, up+file)
			if w.keep(result); err != nil && !text.Missing(err) {
				w.fail(up+file, err, true)
				w.unreadProse = w.unreadProse || onlyClaudeReads(result, err)
			}
		}
	}
}

// onlyClaudeReads reports whether we failed on a file that Claude Code may well load.
func onlyClaudeReads(result fileResult, err error) bool {
	return err != nil && result.kind == nil && !text.Missing(err) && !errors.Is(err, fs.ErrPermission)
}

// instructions reads the user's and the organisation's CLAUDE.md and rules, and what they import.
func (t *tree) instructions(o Options) {
	t.instructionsIn(o, o.ConfigDir, "your ", readExcludes(o, ""))
	if o.ManagedDir != "" {
		t.instructionsIn(o, o.ManagedDir, "the managed ", nil)
	}
}

func (t *tree) instructionsIn(o Options, dir, whose string, excluded excludes) {
	read := func(full string) fileResult {
		source := whose + filepath.Base(full)
		if relative, err := filepath.Rel(dir, full); err == nil && filepath.IsLocal(relative) {
			source = whose + filepath.ToSlash(relative)
		}
		if excluded.match(full) {
			return fileResult{}
		}
		result, err := readFile(recognise.Instructions, full, source)
		t.count(source, err, &t.counts.Instructions)
		t.unreadProse = t.unreadProse || onlyClaudeReads(result, err)
		t.findings, result.path = append(t.findings, result.Findings...), full
		return result
	}
	files := []fileResult{read(filepath.Join(dir, "CLAUDE.md"))}
	for _, rules := range []string{"rules", ".claude/rules"} {
		_ = fs.WalkDir(os.DirFS(dir), rules, func(file string, _ fs.DirEntry, err error) error {
			if err == nil && path.Ext(file) == ".md" {
				files = append(files, read(filepath.Join(dir, file)))
			}
			return nil
		})
	}
	followImports(files, func(importer, target string) string {
		if rest, ok := strings.CutPrefix(target, "~/"); ok {
			target = filepath.Join(o.Home, rest)
		} else if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(importer), target)
		}
		// The projects folder holds transcripts, and notes made from them.
		if resolved := realPath(target); git.Inside(resolved, filepath.Join(o.ConfigDir, "projects")) || neverRead(resolved) != "" {
			return ""
		}
		return filepath.Clean(target)
	}, read)
}

// excludes are the patterns in claudeMdExcludes, for instruction files that Claude Code does not load.
type excludes []string

// readExcludes joins the lists of every settings file that applies in root, which may be "".
func readExcludes(o Options, root string) (patterns excludes) {
	var files []string
	if root != "" {
		files = append(files, filepath.Join(root, ".claude", "settings.json"))
	}
	if !o.ProjectOnly {
		files = append(files, filepath.Join(o.ConfigDir, "settings.json"))
		if root != "" {
			files = append(files, filepath.Join(root, ".claude", "settings.local.json"))
		}
		if o.ManagedDir != "" {
			dropIns, _ := filepath.Glob(filepath.Join(o.ManagedDir, "managed-settings.d", "[^.]*.json"))
			files = append(append(files, filepath.Join(o.ManagedDir, "managed-settings.json")), dropIns...)
		}
	}
	for _, file := range files {
		settings, _ := text.ReadFile(file)
		for _, pattern := range gjson.Get(settings, "claudeMdExcludes").Array() {
			patterns = append(patterns, pattern.Str)
		}
	}
	return patterns
}

func (e excludes) match(full string) bool {
	return slices.ContainsFunc(e, func(pattern string) bool {
		matched, _ := doublestar.Match(pattern, filepath.ToSlash(full))
		return matched
	})
}
