// Package check is the command that finds and repairs mistakes in the configuration.
package check

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/apply/check"
	"automode-setup/apply/secret"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/form"
	"automode-setup/draft"
	"automode-setup/draft/memory"
	"automode-setup/scan"
)

// Options are the command's flags.
type Options struct {
	Env       *cli.Env
	Mode      cli.Mode
	JSON, Fix bool
}

// New returns the command.
func New(env *cli.Env) *cobra.Command {
	o := Options{Env: env}
	command := &cobra.Command{
		Use:   "check",
		Short: "Find mistakes in the configuration",
		Long: "Find the mistakes that Claude Code keeps silent about, in your user, managed\n" +
			"and project settings. Exits 1 if there is an error.",
		Args: cli.NoArguments,
		RunE: func(command *cobra.Command, _ []string) error { return o.run(command.Context()) },
	}
	command.Flags().BoolVar(&o.Fix, "fix", false, "apply the fixes that add no trust and no exception")
	cli.ModeFlags(command, &o.Mode)
	cli.JSONFlag(command, &o.JSON)
	return command
}

// report is the JSON of the check command.
type report struct {
	Settings string          `json:"settings"`
	Problems []check.Problem `json:"problems"`
	Warnings []string        `json:"warnings"` // what could not be checked
	Diff     string          `json:"diff"`
}

func (o Options) run(ctx context.Context) error {
	in := check.Input{Scopes: append(o.Env.Scopes(), o.Env.ProjectScopes()...)}
	r := report{Settings: in.Scopes[0].Path}
	if o.Mode.DryRun {
		r.Warnings = in.SkipAsking()
	} else {
		r.Warnings = in.Ask(ctx)
	}
	in.Lost, in.Doubtful = o.history(in.Scopes[0])
	r.Problems = in.Run()
	if o.Fix && in.Scopes[0].Err == nil {
		change, err := o.fix(ctx, in, r.Problems)
		if err != nil {
			return err
		}
		if r.Diff = change.Diff; !o.Mode.DryRun {
			in.Scopes[0].Doc = change.Doc
			r.Problems = in.Run()
		}
	}
	if !o.JSON {
		o.print(r)
	} else if err := o.Env.Out.JSON(r); err != nil {
		return err
	}
	if slices.ContainsFunc(r.Problems, func(p check.Problem) bool { return p.Severity == check.Error }) {
		return cli.ErrReported
	}
	return nil
}

// history compares the environment list with what we remember of it.
func (o Options) history(settings apply.Scope) (lost, doubtful []string) {
	if settings.Err != nil {
		return nil, nil
	}
	file, err := o.Env.OpenToRead()
	if err != nil {
		return nil, nil // it was readable a moment ago, and the next run reports it
	}
	entries := file.Doc.Rules(apply.Environment)
	missing, _ := file.Memory.Missing(entries)
	for _, saved := range missing {
		lost = append(lost, saved.Value+", "+string(saved.Slot))
	}
	if len(file.Memory.Doubtful) > 0 {
		doubtful = draft.Doubtful(entries, file.Memory, scan.UserEmail(o.Env.Paths.Home))
	}
	return lost, doubtful
}

func (o Options) fix(ctx context.Context, in check.Input, problems []check.Problem) (apply.Change, error) {
	file, err := o.Env.OpenUsable(ctx, o.Mode)
	if err != nil {
		return apply.Change{}, err
	}
	unwanted, err := o.askRemovals(ctx, problems)
	if err != nil {
		return apply.Change{}, err
	}
	action := apply.Action{Name: "check --fix", Edit: func(doc *apply.Doc, _ *memory.Memory) error {
		in.Repair(doc)
		doc.SetRules(apply.PermissionsAllow, apply.Minus(doc.Rules(apply.PermissionsAllow), unwanted))
		return nil
	}}
	write := cli.Write{File: file, Action: action, Mode: o.Mode}
	if o.JSON {
		write.Report = func(apply.Change) error { return nil } // the diff is a field of the report
	}
	return o.Env.Save(ctx, write)
}

// askRemovals offers to drop permissions.allow rules. They also hold outside
// auto mode, so that is never done unasked.
func (o Options) askRemovals(ctx context.Context, problems []check.Problem) (unwanted []string, err error) {
	page := form.Page{Title: "Remove any of these permissions.allow rules?", Intro: "Outside auto mode, Claude will then ask before these commands."}
	var rules []string
	for _, p := range problems {
		for _, rule := range p.Removable {
			rules, page.Rows = append(rules, rule), append(page.Rows, form.Row{Label: secret.Redact(rule), Detail: p.Cost})
		}
	}
	if !o.Mode.Asks() || len(rules) == 0 {
		return nil, nil
	}
	err = o.Env.Form.Ask(ctx, &page)
	for i, rule := range rules {
		if page.Rows[i].Ticked {
			unwanted = append(unwanted, rule)
		}
	}
	return unwanted, err
}
