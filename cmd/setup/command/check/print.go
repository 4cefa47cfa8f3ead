package check

import (
	"automode-setup/apply/check"
	"automode-setup/cmd/setup/output"
	"automode-setup/scan/text"
)

// mostItems is how many instances of one problem are printed.
const mostItems = 12

func (o Options) print(r report) {
	out := o.Env.Out
	severe, fixable, removable := 0, 0, 0
	for _, p := range r.Problems {
		o.printProblem(p)
		if p.Severity == check.Error {
			severe++
		}
		if p.Fixable {
			fixable++
		}
		removable += len(p.Removable)
	}
	out.Warn(r.Warnings...)
	switch {
	case len(r.Problems) > 0:
		out.Say("%s.", output.Counted(output.Count{N: severe, Thing: "error"}, output.Count{N: len(r.Problems) - severe, Thing: "warning"}))
	case len(r.Warnings) > 0:
		out.Print("No problems found in what could be checked.")
	default:
		out.Print("No problems found.")
	}
	if command := o.Env.Command("check", "--fix"); fixable > 0 && !o.Fix {
		out.Say("%s repairs %d of them, after a diff.", command, fixable)
	} else if removable > 0 && (!o.Fix || !o.Mode.Asks()) {
		out.Say("On a terminal, %s offers to remove %s.", command, text.Count(removable, "permissions.allow rule"))
	}
}

func (o Options) printProblem(p check.Problem) {
	out := o.Env.Out
	out.Print("%s: %s", p.Severity, p.Message)
	for _, item := range p.Items[:min(len(p.Items), mostItems)] {
		out.Print("    %s", item)
	}
	if more := len(p.Items) - mostItems; more > 0 {
		out.Print("    and %d more, which --json lists", more)
	}
	out.Print("  file: %s\n  cost: %s\n  fix:  %s\n", p.File, p.Cost, p.Fix)
}
