package scan

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"automode-setup/scan/finding"
	"automode-setup/scan/git"
	"automode-setup/scan/prose"
	"automode-setup/scan/recognise"
	"automode-setup/scan/text"
)

type fileResult struct {
	path    string
	depth   int             // of the path
	kind    *recognise.Kind // nil if the file was not read
	skipped string          // why not, if its content is the reason
	recognise.Result
}

// read reads one of the project's files. folder and full are as for text.Buffer.
func (w *walker) read(kind *recognise.Kind, file string, folder *os.File, full string) fileResult {
	result, err := readFileIn(kind, folder, full, file)
	weak := kind.Unknown || kind.Source
	switch w.Done.Add(1); {
	case result.skipped != "":
		w.record(finding.Skip{Path: file, Reason: result.skipped, Holds: result.skipped != isConversation && w.holdsSought(file)})
	case !kind.Instructions && errors.Is(err, text.ErrBinary): // or encrypted
		w.skip(file, isBinary)
	case weak && errors.Is(err, text.ErrEncoding) && len(result.Findings) == 0: // an accent in a comment
	case err != nil:
		w.fail(file, err, !weak || errors.Is(err, text.ErrEncoding))
	}
	if err != nil && result.kind == nil && (kind.Instructions || !errors.Is(err, text.ErrBinary)) {
		w.missed(kind, file)
	}
	w.keep(result)
	return result
}

// missed notes a file that was not read. If it is prose, it may forbid what other files use. A .txt is nearly always data.
func (w *walker) missed(kind *recognise.Kind, file string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.unreadProse = w.unreadProse || kind.Instructions || kind.Prose && !strings.EqualFold(filepath.Ext(file), ".txt")
}

// readLinked reads a file whose path may lead through a link, which is followed only inside the project.
func (w *walker) readLinked(kind *recognise.Kind, file string) fileResult {
	full, err := filepath.EvalSymlinks(filepath.Join(w.root, file))
	if err != nil {
		if !text.Missing(err) {
			w.fail(file, errors.New("a link that cannot be followed"), true)
		}
		return fileResult{}
	}
	if info, err := os.Stat(full); err == nil && info.IsDir() || !git.Inside(full, w.root) || git.Inside(full, filepath.Join(w.root, ".git")) || w.private(full) {
		if w.skip(file, isOutside); kind.Instructions { // Claude Code follows the link, where a doc is simply not the project's
			w.missed(kind, file)
		}
		return fileResult{}
	}
	if reason := neverRead(full); reason != "" {
		w.skip(file, reason)
		return fileResult{}
	}
	return w.read(kind, file, nil, full)
}

func (w *walker) keep(result fileResult) {
	if result.kind == nil {
		return
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if result.kind.Prose || len(result.Findings)+len(result.BareBuckets) > 0 || result.Scheme != "" {
		kept := result
		kept.depth = strings.Count(kept.path, "/")
		w.files = append(w.files, &kept)
	}
	if result.kind.Source || result.kind.Unknown {
		w.counts.Code++
	} else if !result.kind.Prose {
		w.counts.Configs++
	}
}

// buffers are safe to use again, since a recognise.Result holds no part of a file's text.
var buffers = sync.Pool{New: func() any { return new(text.Buffer) }}

// readFile gives what it could read, even with an error.
func readFile(kind *recognise.Kind, full, source string) (fileResult, error) {
	return readFileIn(kind, nil, full, source)
}

func readFileIn(kind *recognise.Kind, folder *os.File, full, source string) (fileResult, error) {
	buffer, _ := buffers.Get().(*text.Buffer)
	defer buffers.Put(buffer)
	content, err := buffer.ReadFile(folder, full)
	switch {
	case kind.Prose && (errors.Is(err, text.ErrBinary) || errors.Is(err, text.ErrUTF16)):
		if folder != nil {
			full = filepath.Join(folder.Name(), full)
		}
		return warningsAmongNULs(kind, full, source, err)
	case err != nil:
		return fileResult{}, err
	case (kind.Prose || kind.Unknown) && prose.ExportedConversation(content):
		return fileResult{skipped: isConversation}, nil
	case kind.Source && isGeneratedCode(content):
		return fileResult{skipped: isGenerated}, nil
	}
	content, err = text.Valid(content)
	result := fileResult{path: source, kind: kind, Result: kind.Read(text.Escape(source), content)}
	return result, cmp.Or(result.Fault, err)
}

// warningsAmongNULs keeps the warnings of a document that is UTF-16 in whole or in part, as PowerShell's >> leaves one.
// Its other names may be made up by joining bytes, but a lost warning would let another file's use of the name count.
func warningsAmongNULs(kind *recognise.Kind, full, source string, cause error) (fileResult, error) {
	raw, _ := text.ReadEnd(full, text.MaxFile)
	content, _ := text.Valid(strings.NewReplacer("\x00", "", "\r", "").Replace(raw))
	if prose.ExportedConversation(content) {
		return fileResult{skipped: isConversation}, nil
	}
	found := kind.Read(text.Escape(source), content).Findings
	if len(found) == 0 {
		return fileResult{}, cause
	}
	warnings := slices.DeleteFunc(found, func(f finding.Finding) bool { return !f.Warned })
	return fileResult{path: source, kind: kind, Result: recognise.Result{Findings: warnings}}, text.ErrUTF16
}

// finish puts the findings in an order that does not depend on the goroutines.
func (w *walker) finish() tree {
	if !w.ProjectOnly {
		w.parentInstructions()
	}
	w.projectImports()
	slices.SortStableFunc(w.files, func(a, b *fileResult) int {
		if a.depth != b.depth {
			return a.depth - b.depth
		}
		return strings.Compare(a.path, b.path)
	})
	var results []*recognise.Result
	for i, f := range w.files {
		switch {
		case i+1 < len(w.files) && w.files[i+1].path == f.path: // read again as an import
			continue
		case f.kind.Instructions:
			w.counts.Instructions++
		case f.kind.Prose:
			w.counts.Docs++
		}
		results = append(results, &f.Result)
	}
	recognise.PlaceBuckets(results)
	for _, result := range results {
		for i := range result.Findings {
			result.Findings[i].Source = w.prefix + result.Findings[i].Source
		}
		w.byFile = append(w.byFile, result.Findings)
	}
	slices.SortFunc(w.skips, func(a, b finding.Skip) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Reason, b.Reason))
	})
	w.skips = slices.Compact(w.skips)
	return w.tree
}
