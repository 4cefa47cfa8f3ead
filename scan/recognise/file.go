package recognise

import (
	"path"
	"strings"
	"sync"

	"automode-setup/scan/finding"
	"automode-setup/scan/parse"
)

// file collects the findings of one file.
type file struct {
	*Kind
	Result
	path, base, content string
	origin              finding.Origin
	stage               finding.Stage // of the file, or of the part of it being read
	warned              bool          // the part being read stands under a prohibition

	seen      map[sighting]bool
	variables map[string]string // see define
	trees     []*parse.Node
	hclLines  []hclLine
	defined   int // how many of the trees have given their variables
	embedded  int // how many values deep the text being read lies
	// See scheme.
	cloudScheme string
	schemeKnown bool
}

// files lets one file use the memory of another that has been read.
var files = sync.Pool{New: func() any { return &file{seen: map[sighting]bool{}} }}

func openFile(k *Kind, source, content string) *file {
	f := files.Get().(*file)
	*f = file{Kind: k, path: source, base: strings.ToLower(path.Base(source)), content: content, origin: finding.Config,
		Result: Result{Findings: f.Findings[:0]}, seen: f.seen, trees: f.trees[:0], hclLines: f.hclLines}
	return f
}

// maxReused is the most findings whose memory is kept, since clearing a large map would slow each later file.
const maxReused = 256

// close returns what the file says. The file must not be used again.
func (f *file) close() Result {
	for _, root := range f.trees {
		root.Release()
	}
	result := f.Result
	if len(f.seen) <= maxReused {
		result.Findings = append([]finding.Finding(nil), f.Findings...)
		clear(f.seen)
		files.Put(f)
	}
	return result
}
