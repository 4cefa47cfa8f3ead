package main

import (
	"slices"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/apply/check"
	"automode-setup/apply/secret"
	"automode-setup/cmd/setup/form"
	"automode-setup/draft/memory"
	"automode-setup/scan/text"
)

func (a *app) checkCommand() *cobra.Command {
	var fix bool
	command := &cobra.Command{
		Use:   "check",
		Short: "Find mistakes in the configuration",
		Long: "Find the mistakes that Claude Code keeps silent about, in your user, managed\n" +
			"and project settings. Exits 1 if there is an error.",
		Args: noArguments,
		RunE: func(*cobra.Command, []string) error { return a.check(fix) },
	}
	command.Flags().BoolVar(&fix, "fix", false, "apply the fixes that add no trust and no exception")
	return a.reports(a.writes(command))
}

func (a *app) check(fix bool) error {
	scopes := append(a.scopes(), a.projectScopes()...)
	problems, diff := check.Run(scopes), ""
	if fix && scopes[0].Err == nil {
		change, err := a.fix(scopes, problems)
		if err != nil {
			return err
		}
		if diff = change.Diff; !a.dryRun {
			scopes[0].Doc = change.Doc
			problems = check.Run(scopes)
		}
	}
	if a.json {
		if err := a.printJSON(map[string]any{"settings": scopes[0].Path, "problems": problems, "diff": diff}); err != nil {
			return err
		}
	} else {
		a.printProblems(problems, fix)
	}
	if slices.ContainsFunc(problems, func(p check.Problem) bool { return p.Severity == check.Error }) {
		return errReported
	}
	return nil
}

func (a *app) fix(scopes []apply.Scope, problems []check.Problem) (apply.Change, error) {
	file, err := a.openUsable()
	if err != nil {
		return apply.Change{}, err
	}
	unwanted, err := a.askRemovals(problems)
	if err != nil {
		return apply.Change{}, err
	}
	return a.commit(file, apply.Action{Name: "check --fix", Edit: func(doc *apply.Doc, _ *memory.Memory) error {
		check.Repair(doc, scopes)
		doc.SetRules(apply.PermissionsAllow, slices.DeleteFunc(doc.Rules(apply.PermissionsAllow), func(rule string) bool { return unwanted[rule] }))
		return nil
	}}, false)
}

// askRemovals offers to drop permissions.allow rules. They also hold outside
// auto mode, so that is never done unasked.
func (a *app) askRemovals(problems []check.Problem) (map[string]bool, error) {
	problems = slices.DeleteFunc(slices.Clone(problems), func(p check.Problem) bool { return p.Removable == "" })
	if a.yes || a.dryRun || len(problems) == 0 {
		return nil, nil
	}
	page := form.Page{Title: "Remove any of these permissions.allow rules?", Intro: "Outside auto mode, Claude will then ask before these commands."}
	for _, p := range problems {
		page.Rows = append(page.Rows, form.Row{Label: secret.Redact(p.Removable), Detail: p.Cost})
	}
	err := a.terminal.Ask(a.ctx, &page)
	unwanted := map[string]bool{}
	for i, p := range problems {
		unwanted[p.Removable] = page.Rows[i].Ticked
	}
	return unwanted, err
}

func (a *app) printProblems(problems []check.Problem, fixing bool) {
	if len(problems) == 0 {
		a.print("No problems found.")
		return
	}
	severe, fixable, removable := 0, 0, 0
	for _, p := range problems {
		a.print("%s: %s\n  file: %s\n  cost: %s\n  fix:  %s\n", p.Severity, p.Message, p.File, p.Cost, p.Fix)
		if p.Severity == check.Error {
			severe++
		}
		if p.Fixable {
			fixable++
		} else if p.Removable != "" {
			removable++
		}
	}
	a.say("%s.", counted(count{severe, "error"}, count{len(problems) - severe, "warning"}))
	if command := commandLine(a.targetFlags("check", "--fix")...); fixable > 0 && !fixing {
		a.say("%s repairs %d of them, after a diff.", command, fixable)
	} else if removable > 0 {
		a.say("On a terminal, %s offers to remove %s.", command, text.Count(removable, "permissions.allow rule"))
	}
}
