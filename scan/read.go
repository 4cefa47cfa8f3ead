package scan

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/format"
	"automode-setup/scan/git"
	"automode-setup/scan/prose"
	"automode-setup/scan/text"
)

type fileResult struct {
	path string
	kind *format.Format
	format.Result
}

// read reads one of the project's files. If mayLink is set, its path may lead
// through a link, which is followed only inside the project.
func (w *walker) read(kind *format.Format, file string, mayLink bool) {
	full := filepath.Join(w.root, file)
	if mayLink {
		var err error
		if full, err = filepath.EvalSymlinks(full); err != nil {
			if !text.Missing(err) {
				w.warn(file, errors.New("a link that cannot be followed"))
			}
			return
		}
		if !git.Inside(full, w.root) || git.Inside(full, filepath.Join(w.root, ".git")) {
			return
		}
	}
	if w.private(full) {
		return
	}
	result, err := readFile(kind, full, file)
	if err != nil && !kind.Guessed() {
		w.warn(file, err)
	}
	w.Done.Add(1)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.files = append(w.files, result)
}

// readFile gives what it could read, even with an error.
func readFile(kind *format.Format, full, source string) (fileResult, error) {
	content, err := text.ReadFile(full)
	if err != nil {
		return fileResult{}, err
	}
	if kind.Prose() && prose.ExportedConversation(content) {
		return fileResult{}, nil
	}
	content, fault := text.Valid(content)
	result := fileResult{source, kind, kind.Read(text.Escape(source), content)}
	result.Fault = cmp.Or(result.Fault, fault)
	return result, result.Fault
}

// maxImportDepth is Claude Code's own limit.
const maxImportDepth = 5

// followImports reads what instruction files import with @path, as instructions too.
func (w *walker) followImports() {
	seen := map[string]bool{}
	for _, f := range w.files {
		seen[f.path] = f.kind != nil && f.kind.Instructions
	}
	for depth, from := 0, 0; depth < maxImportDepth; depth++ {
		importers := w.files[from:]
		from = len(w.files)
		for _, importer := range importers {
			for _, target := range importer.Imports {
				target = path.Join(path.Dir(importer.path), target)
				if kind := format.Of(path.Split(target)); kind != nil && kind.Prose() && !seen[target] && filepath.IsLocal(target) {
					seen[target] = true
					w.read(format.Instructions, target, true)
				}
			}
		}
	}
}

// parentInstructions reads the CLAUDE.md files above the project, up to the home folder.
func (w *walker) parentInstructions() {
	up := "../"
	for dir := w.root; dir != filepath.Dir(dir) && dir != w.Home; up += "../" {
		dir = filepath.Dir(dir)
		for _, file := range []string{"CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"} {
			full := filepath.Join(dir, file)
			if w.private(full) {
				continue
			}
			if result, err := readFile(format.Instructions, full, up+file); err == nil {
				w.files = append(w.files, result)
			} else if !text.Missing(err) {
				w.warn(up+file, err)
			}
		}
	}
}

// finish puts the findings in an order that does not depend on the goroutines.
func (w *walker) finish() tree {
	w.followImports()
	if !w.ProjectOnly {
		w.parentInstructions()
	}
	slices.SortStableFunc(w.files, func(a, b fileResult) int {
		return cmp.Or(cmp.Compare(strings.Count(a.path, "/"), strings.Count(b.path, "/")), cmp.Compare(a.path, b.path))
	})
	total := 0
	for _, f := range w.files {
		total += len(f.Findings)
	}
	w.findings = make([]finding.Finding, 0, total)
	for i, f := range w.files {
		switch {
		case f.kind == nil || i+1 < len(w.files) && w.files[i+1].path == f.path: // unread, or read again as an import
			continue
		case f.kind.Instructions:
			w.counts.Instructions++
		case f.kind.Prose():
			w.counts.Docs++
		default:
			w.counts.Configs++
		}
		for _, found := range f.Findings {
			found.Source = w.prefix + found.Source
			w.findings = append(w.findings, found)
		}
	}
	return w.tree
}

// dropGuesses removes the readings of undecodable text that nothing else in the result bears out.
func (r *Result) dropGuesses() {
	lists := []*[]finding.Finding{&r.Personal}
	for i := range r.Projects {
		lists = append(lists, &r.Projects[i].Findings)
	}
	unseen := map[string]bool{}
	for _, list := range lists {
		for i := range *list {
			if f := &(*list)[i]; f.Guess {
				unseen[f.Name.Value] = true
			}
		}
	}
	if len(unseen) == 0 {
		return
	}
	for _, list := range lists {
		for _, f := range *list {
			if !f.Guess {
				delete(unseen, f.Name.Value)
			}
		}
	}
	for _, list := range lists {
		*list = slices.DeleteFunc(*list, func(f finding.Finding) bool { return unseen[f.Name.Value] })
	}
}
