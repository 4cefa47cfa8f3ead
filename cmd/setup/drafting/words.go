package drafting

import (
	"cmp"
	"fmt"
	"strings"

	"automode-setup/cmd/setup/output"
	"automode-setup/draft"
	"automode-setup/draft/judge"
	"automode-setup/scan/text"
)

// WhatWasRead is one sentence on the sources.
func (r *Run) WhatWasRead() string {
	n := r.Found.Read
	read := "Read " + cmp.Or(output.Counted(output.Count{N: n.Instructions, Thing: "instruction file"}, output.Count{N: n.Docs, Thing: "doc"},
		output.Count{N: n.Configs + n.HomeFiles, Thing: "config"}, output.Count{N: n.Code, Thing: "other file"},
		output.Count{N: n.Remotes, Thing: "git remote"}), "no files")
	switch {
	case r.Input.Shared:
		return read + "; nothing personal."
	case n.TranscriptsFailed && n.Calls == 0:
		return read + "; Claude's transcripts could not be read."
	case n.Transcripts == 0:
		return read + "; no recent transcripts found."
	}
	return read + " and " + text.Count(n.Calls, "call") + " that Claude made."
}

// WarnOfTrustDespiteWarning adds a warning for each value that the settings trust though something warns against it.
func (r *Run) WarnOfTrustDespiteWarning(d draft.Draft) {
	for _, f := range d.TrustedDespiteWarning() {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s is trusted, though %s; settle it with --not %[1]s or --own %[1]s", f.Value, f.Warning))
	}
}

// Where words the first few places where something was seen.
func Where(evidence []judge.Evidence, most int) string {
	places := make([]string, len(evidence))
	for i, e := range evidence {
		if places[i] = e.Source; e.Line > 0 {
			places[i] += fmt.Sprintf(":%d", e.Line)
		}
		if e.Note != "" {
			places[i] += " (" + e.Note + ")"
		}
	}
	return strings.Join(places[:min(len(places), most)], ", ")
}
