// Package denials is the command that lists what the classifier blocked.
package denials

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft"
	"automode-setup/scan"
	"automode-setup/scan/finding"
	"automode-setup/scan/text"
	"automode-setup/scan/transcript"
)

// Options are the command's arguments and flags.
type Options struct {
	Env        *cli.Env
	Dirs       []string
	Since      cli.Period
	JSON       bool
	Everywhere bool
}

// New returns the command.
func New(env *cli.Env) *cobra.Command {
	o := Options{Env: env}
	command := &cobra.Command{
		Use:   "denials [DIR...]",
		Short: "List what the classifier blocked, and what would fix it",
		Long: "List what auto mode's classifier blocked in this project, and what would fix it.\n" +
			"Outages, deny rules and your own refusals do not count. Arguments are never shown.",
		Args: cli.Folders,
		RunE: func(command *cobra.Command, dirs []string) error {
			o.Dirs = dirs
			return o.run(command.Context())
		},
	}
	command.Flags().BoolVar(&o.Everywhere, "all-projects", false, "count the blocks in every project")
	cli.JSONFlag(command, &o.JSON)
	cli.SinceFlag(command, &o.Since)
	return command
}

func (o Options) run(ctx context.Context) error {
	calls, err := output.WithProgress(ctx, o.Env.Out, func(done *atomic.Int64) (transcript.Result, error) {
		options := o.Env.ScanOptions(o.Dirs, o.Since, done)
		if o.Everywhere {
			options.Dirs = nil
		}
		return scan.Calls(ctx, options)
	})
	if err != nil {
		return err
	}
	var blocks []finding.Block
	for _, some := range calls.Blocks {
		blocks = append(blocks, some...)
	}
	scopes := o.Env.Scopes()
	denials := draft.Denials(blocks, apply.Texts(apply.Merged(scopes, apply.Environment.Path())))
	warnings := append(cli.Faults(scopes), slices.Sorted(slices.Values(calls.Warnings))...)
	o.Env.Out.Warn(warnings...)
	if o.JSON {
		return o.Env.Out.JSON(map[string]any{"blocks": len(blocks), "calls": calls.Calls, "denials": denials, "warnings": warnings})
	}
	for _, d := range denials {
		dates := slices.Compact([]string{d.First.Format(time.DateOnly), d.Last.Format(time.DateOnly)})
		o.Env.Out.Print("%s, %s: blocked %s, %s\n  commands: %s\n  remedy:   %s\n", cmp.Or(d.Destination, "no destination"),
			cmp.Or(d.Category, "no reason given"), text.Count(d.Count, "time"), strings.Join(dates, " to "),
			cmp.Or(output.SomeOf(d.Commands, 8), "unknown"), o.remedy(d))
	}
	o.Env.Out.Print("%s among %s in the last %s.", text.Count(len(blocks), "classifier block"), text.Count(calls.Calls, "call"), o.Since.String())
	if len(blocks) == 0 && !o.Everywhere {
		o.Env.Out.Say("--all-projects and --since look further.")
	}
	return nil
}

func (o Options) remedy(d draft.Denial) string {
	switch d.Remedy {
	case draft.ByEntry:
		return "an environment entry, if it is yours: " + o.Env.Command("--own", d.Destination)
	case draft.ByRule:
		return "an allow rule in your own words, if this is routine: " + o.Env.Command("add", "allow", "WHAT AND WHY")
	}
	return "state your intent once: tell Claude that you want this very action"
}
