package transcript

import (
	"context"
	"io"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/shell"
)

// describeBlocks goes back to the calls in this file that turned out to be
// blocked. They are few, and this way no other call's text has to be kept.
func (w *worker) describeBlocks(ctx context.Context, f io.ReaderAt) error {
	calls := w.calls[len(w.calls)-len(w.lines):]
	for i, at := range w.lines {
		if _, blocked := w.categories[calls[i].id]; !blocked || w.blocks[calls[i].id] != nil {
			continue
		}
		err := eachCandidateLine(ctx, io.NewSectionReader(f, at.start, at.end-at.start), w.buffer, func(line []byte, _ span) {
			r := parseRecord(line, nil)
			for _, use := range r.calls {
				if category, blocked := w.categories[w.hash(use.id)]; blocked {
					w.blocks[w.hash(use.id)] = &finding.Block{Time: r.time, Dir: strings.Clone(r.cwd), Category: category, Actions: actionsOf(use)}
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func actionsOf(use toolUse) []finding.Action {
	tool := finding.Action{Command: identifierOr(use.tool, "unnamed tool"), Effect: finding.Unclear}
	if use.isShell() {
		if actions := shell.Actions(strings.Clone(use.input), use.tool == "PowerShell"); len(actions) > 0 {
			return actions
		}
	} else if target := fetchedPage(use.input); target.Name.Value != "" {
		tool.Targets = []finding.Finding{target}
	}
	return []finding.Action{tool}
}

// identifierOr copies the name of a tool or a category. What is not a plain
// identifier may be anybody's text, and gives the fallback.
func identifierOr(s, fallback string) string {
	if len(s) > 128 || strings.Trim(strings.ToLower(s), "abcdefghijklmnopqrstuvwxyz0123456789_-.") != "" {
		return fallback
	}
	return strings.Clone(s)
}
