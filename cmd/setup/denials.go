package main

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/draft"
	"automode-setup/scan"
	"automode-setup/scan/finding"
	"automode-setup/scan/text"
	"automode-setup/scan/transcript"
)

func (a *app) denialsCommand() *cobra.Command {
	var everywhere bool
	command := &cobra.Command{
		Use:   "denials [DIR...]",
		Short: "List what the classifier blocked, and what would fix it",
		Long: "List what auto mode's classifier blocked in this project, and what would fix it.\n" +
			"Outages, deny rules and your own refusals do not count. Arguments are never shown.",
		Args: folders,
		RunE: func(_ *cobra.Command, dirs []string) error { return a.denials(dirs, everywhere) },
	}
	command.Flags().BoolVar(&everywhere, "all-projects", false, "count the blocks in every project")
	return a.readsTranscripts(a.reports(command))
}

func (a *app) denials(dirs []string, everywhere bool) error {
	calls, err := withProgress(a.ctx, func(done *atomic.Int64) (transcript.Result, error) {
		o := a.scanOptions(dirs, done)
		if everywhere {
			o.Dirs = nil
		}
		return scan.Calls(a.ctx, o)
	})
	if err != nil {
		return err
	}
	var blocks []finding.Block
	for _, some := range calls.Blocks {
		blocks = append(blocks, some...)
	}
	scopes := a.scopes()
	denials := draft.Denials(blocks, apply.Texts(apply.Merged(scopes, apply.Environment.Path())))
	warnings := append(faults(scopes), slices.Sorted(slices.Values(calls.Warnings))...)
	a.warn(warnings...)
	if a.json {
		return a.printJSON(map[string]any{"blocks": len(blocks), "calls": calls.Calls, "denials": denials, "warnings": warnings})
	}
	for _, d := range denials {
		dates := slices.Compact([]string{d.First.Format(time.DateOnly), d.Last.Format(time.DateOnly)})
		a.print("%s, %s: blocked %s, %s\n  commands: %s\n  remedy:   %s\n", cmp.Or(d.Destination, "no destination"),
			cmp.Or(d.Category, "no reason given"), text.Count(d.Count, "time"), strings.Join(dates, " to "),
			cmp.Or(someOf(d.Commands, 8), "unknown"), a.remedy(d))
	}
	a.print("%s among %s in the last %s.", text.Count(len(blocks), "classifier block"), text.Count(calls.Calls, "call"), a.since.text)
	if len(blocks) == 0 && !everywhere {
		a.say("--all-projects and --since look further.")
	}
	return nil
}

func (a *app) remedy(d draft.Denial) string {
	switch d.Remedy {
	case draft.ByEntry:
		return "an environment entry, if it is yours: " + commandLine(a.targetFlags("--own", d.Destination)...)
	case draft.ByRule:
		return "an allow rule in your own words, if this is routine: " + commandLine(a.targetFlags("add", "allow", "WHAT AND WHY")...)
	}
	return "state your intent once: tell Claude that you want this very action"
}
