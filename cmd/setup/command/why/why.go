// Package why is the command that explains where one value stands.
package why

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/apply/secret"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/drafting"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft"
	"automode-setup/draft/judge"
)

// Options are the command's flags.
type Options struct {
	Env  *cli.Env
	Scan drafting.Options
	JSON bool
}

// New returns the command.
func New(env *cli.Env) *cobra.Command {
	o := Options{Env: env}
	command := &cobra.Command{
		Use:     "why VALUE [DIR]",
		Short:   "Explain why a host, namespace or bucket is trusted, or is not",
		Example: "  " + env.Name() + " why api.acme.com",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 0 || len(args) > 2 {
				return cli.Usage("why takes a value, and perhaps a folder")
			}
			return cli.Folders(command, args[1:])
		},
		RunE: func(command *cobra.Command, args []string) error {
			o.Scan.Dirs = args[1:]
			return o.run(command.Context(), args[0])
		},
	}
	o.Scan.Flags(command)
	cli.JSONFlag(command, &o.JSON)
	return command
}

// report is the command's JSON. docs/commands.md describes it.
type report struct {
	Value    string           `json:"value"`
	Trusted  bool             `json:"trusted"`
	By       []apply.Rule     `json:"by"`
	Status   draft.Status     `json:"status"`
	Reason   string           `json:"reason"`
	Owner    string           `json:"owner"`
	Evidence []judge.Evidence `json:"evidence"`
	Signals  []judge.Signal   `json:"signals"`
	Skipped  []skipped        `json:"skipped"`
	Command  string           `json:"command"`
}

type skipped struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

func (o Options) run(ctx context.Context, value string) error {
	asked, err := draft.ParseLookup(value)
	public := errors.Is(err, draft.ErrPublic)
	if err != nil && !public {
		return cli.Usage("%q: %v", secret.Redact(value), err)
	}
	// A bucket is often given without its scheme.
	o.Scan.Seek = asked.Value[strings.LastIndex(asked.Value, "://")+1:]
	o.Scan.Seek = strings.TrimLeft(o.Scan.Seek, "/*.")
	_, run, err := drafting.OpenAndRead(ctx, o.Env, o.Scan)
	if err != nil {
		return err
	}
	o.Env.Out.Warn(run.Warnings...)
	d := run.Draft()
	e := d.Explain(asked)
	r := report{Value: asked.Value, Trusted: e.Trusted, Status: e.Status, Reason: e.Reason, Owner: e.Owner, By: []apply.Rule{},
		Evidence: append([]judge.Evidence{}, e.Evidence...), Signals: append([]judge.Signal{}, e.Signals...), Skipped: []skipped{}}
	for _, rule := range apply.Merged(o.Env.Scopes(), apply.Environment) {
		if draft.Mentions(rule.Text, asked.Value) {
			rule.Text = secret.Redact(rule.Text)
			r.By = append(r.By, rule)
		}
	}
	for _, skip := range run.Found.Projects[0].Skips {
		if skip.Holds {
			r.Skipped = append(r.Skipped, skipped{skip.Path, skip.Reason})
		}
	}
	switch again := (drafting.Options{Dirs: o.Scan.Dirs, Since: o.Scan.Since}); {
	case e.Trusted && !e.Editable:
		r.Command = o.Env.Command("edit")
	case e.Trusted:
		r.Command = o.Env.Command(again.Args("--not", asked.Value)...)
	case e.Status == draft.Proven:
		r.Command = o.Env.Command(o.Scan.Args("--yes")...)
	case !public:
		r.Command = o.Env.Command(again.Args("--own", asked.Value)...)
	}
	if o.JSON {
		return o.Env.Out.JSON(r)
	}
	o.print(r, e)
	return nil
}

func (o Options) print(r report, e draft.Explanation) {
	out := o.Env.Out
	row := func(label string, lines ...string) {
		for _, line := range lines {
			out.Print("  %-9s %s", label, line)
			label = ""
		}
	}
	verdict, ruleLabel, next := "not trusted", "named in:", "To trust it, if it is yours"
	if r.Trusted {
		verdict, ruleLabel, next = "trusted", "by:", "To stop trusting it"
	}
	out.Print("%s is %s.", r.Value, verdict)
	for _, rule := range r.By {
		row(ruleLabel, output.Fit(rule.Text, 200), fmt.Sprintf("(%s settings, %s)", rule.Scope, rule.File))
	}
	row("status:", cmp.Or(string(r.Status), "not drafted")+": "+r.Reason)
	if r.Owner != "" {
		row("owner:", r.Owner)
	}
	if len(e.Under) > 0 {
		row("under it:", output.SomeOf(e.Under, 8))
	}
	var places, reasonsFor, against, files []string
	for i := range r.Evidence {
		places = append(places, drafting.Where(r.Evidence[i:], 1))
	}
	row("seen in:", places...)
	for _, s := range r.Signals {
		if line := fmt.Sprintf("%+g  %s", s.Weight, s.Reason); s.Weight > 0 {
			reasonsFor = append(reasonsFor, line)
		} else {
			against = append(against, line)
		}
	}
	row("for:", reasonsFor...)
	row("against:", against...)
	for _, skip := range r.Skipped {
		files = append(files, skip.Path+" ("+skip.Reason+")")
	}
	if len(files) > judge.MaxEvidence {
		files = slices.Replace(files, judge.MaxEvidence, len(files), fmt.Sprintf("and %d more", len(files)-judge.MaxEvidence))
	}
	row("skipped:", files...)
	row("also:", e.Also...)
	if r.Command != "" {
		out.Print("%s: %s", next, r.Command)
	}
}
