package edit

import (
	"context"
	"slices"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/form"
)

// checkpoints are permissions.ask rules, in both of Claude Code's spellings.
var checkpoints = []struct{ label, rule, older string }{
	{"Ask me before each git push", "Bash(git push *)", "Bash(git push:*)"},
	{"Ask me before each pull request", "Bash(gh pr create *)", "Bash(gh pr create:*)"},
}

func (e *editor) editSwitches(ctx context.Context) error {
	page := form.Page{Title: "Switches", CanBack: true, Rows: []form.Row{
		{Label: "Start Claude Code in auto mode", Ticked: e.autoByDefault, Detail: `Sets permissions.defaultMode to "auto".`},
		{Label: "Classify every shell command", Ticked: e.classifyAll,
			Detail: "Sets classifyAllShell, so that no permissions.allow rule lets a command skip the classifier."},
	}}
	first := len(page.Rows)
	for _, c := range checkpoints {
		page.Rows = append(page.Rows, form.Row{Label: c.label, Note: c.rule, Detail: cli.PrefixCaveat,
			Ticked: slices.Contains(e.lists[apply.PermissionsAsk], c.rule) || slices.Contains(e.lists[apply.PermissionsAsk], c.older)})
	}
	before := slices.Clone(page.Rows)
	if err := e.env.Form.Ask(ctx, &page); err != nil {
		return err
	}
	e.autoByDefault, e.classifyAll = page.Rows[0].Ticked, page.Rows[1].Ticked
	for i, c := range checkpoints {
		switch rules := slices.Clone(e.lists[apply.PermissionsAsk]); {
		case page.Rows[first+i].Ticked == before[first+i].Ticked:
		case page.Rows[first+i].Ticked:
			e.set(apply.PermissionsAsk, append(rules, c.rule))
		default:
			e.set(apply.PermissionsAsk, slices.DeleteFunc(rules, func(rule string) bool { return rule == c.rule || rule == c.older }))
		}
	}
	return form.ErrBack
}

// applySwitches touches only those that differ from how the form found them.
func (e *editor) applySwitches(was, doc *apply.Doc) {
	if e.classifyAll != was.IsTrue(apply.ClassifyAllPath) {
		doc.SetBool(apply.ClassifyAllPath, e.classifyAll)
	}
	switch {
	case e.autoByDefault == (was.String(apply.DefaultModePath) == "auto"):
	case e.autoByDefault:
		doc.SetString(apply.DefaultModePath, "auto")
	case doc.String(apply.DefaultModePath) == "auto":
		doc.Delete(apply.DefaultModePath)
	}
}
