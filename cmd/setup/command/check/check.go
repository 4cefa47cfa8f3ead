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
	"automode-setup/cmd/setup/output"
	"automode-setup/draft/memory"
	"automode-setup/scan/text"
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

func (o Options) run(ctx context.Context) error {
	scopes := append(o.Env.Scopes(), o.Env.ProjectScopes()...)
	problems, diff := check.Run(scopes), ""
	if o.Fix && scopes[0].Err == nil {
		change, err := o.fix(ctx, scopes, problems)
		if err != nil {
			return err
		}
		if diff = change.Diff; !o.Mode.DryRun {
			scopes[0].Doc = change.Doc
			problems = check.Run(scopes)
		}
	}
	if o.JSON {
		if err := o.Env.Out.JSON(map[string]any{"settings": scopes[0].Path, "problems": problems, "diff": diff}); err != nil {
			return err
		}
	} else {
		o.printProblems(problems)
	}
	if slices.ContainsFunc(problems, func(p check.Problem) bool { return p.Severity == check.Error }) {
		return cli.ErrReported
	}
	return nil
}

func (o Options) fix(ctx context.Context, scopes []apply.Scope, problems []check.Problem) (apply.Change, error) {
	file, err := o.Env.OpenUsable(ctx, o.Mode)
	if err != nil {
		return apply.Change{}, err
	}
	unwanted, err := o.askRemovals(ctx, problems)
	if err != nil {
		return apply.Change{}, err
	}
	action := apply.Action{Name: "check --fix", Edit: func(doc *apply.Doc, _ *memory.Memory) error {
		check.Repair(doc, scopes)
		doc.SetRules(apply.PermissionsAllow, slices.DeleteFunc(doc.Rules(apply.PermissionsAllow), func(rule string) bool { return unwanted[rule] }))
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
func (o Options) askRemovals(ctx context.Context, problems []check.Problem) (map[string]bool, error) {
	problems = slices.DeleteFunc(slices.Clone(problems), func(p check.Problem) bool { return p.Removable == "" })
	if !o.Mode.Asks() || len(problems) == 0 {
		return nil, nil
	}
	page := form.Page{Title: "Remove any of these permissions.allow rules?", Intro: "Outside auto mode, Claude will then ask before these commands."}
	for _, p := range problems {
		page.Rows = append(page.Rows, form.Row{Label: secret.Redact(p.Removable), Detail: p.Cost})
	}
	err := o.Env.Form.Ask(ctx, &page)
	unwanted := map[string]bool{}
	for i, p := range problems {
		unwanted[p.Removable] = page.Rows[i].Ticked
	}
	return unwanted, err
}

func (o Options) printProblems(problems []check.Problem) {
	if len(problems) == 0 {
		o.Env.Out.Print("No problems found.")
		return
	}
	severe, fixable, removable := 0, 0, 0
	for _, p := range problems {
		o.Env.Out.Print("%s: %s\n  file: %s\n  cost: %s\n  fix:  %s\n", p.Severity, p.Message, p.File, p.Cost, p.Fix)
		if p.Severity == check.Error {
			severe++
		}
		if p.Fixable {
			fixable++
		} else if p.Removable != "" {
			removable++
		}
	}
	o.Env.Out.Say("%s.", output.Counted(output.Count{N: severe, Thing: "error"}, output.Count{N: len(problems) - severe, Thing: "warning"}))
	if command := o.Env.Command("check", "--fix"); fixable > 0 && !o.Fix {
		o.Env.Out.Say("%s repairs %d of them, after a diff.", command, fixable)
	} else if removable > 0 {
		o.Env.Out.Say("On a terminal, %s offers to remove %s.", command, text.Count(removable, "permissions.allow rule"))
	}
}
