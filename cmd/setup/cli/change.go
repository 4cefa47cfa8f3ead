package cli

import (
	"context"
	"slices"

	"automode-setup/apply"
	"automode-setup/apply/check"
	"automode-setup/scan/text"
)

// ChangeLists is the whole run of a command that makes one change to the lists.
func (e *Env) ChangeLists(ctx context.Context, mode Mode, action apply.Action) error {
	file, err := e.OpenUsable(ctx, mode)
	if err != nil {
		return err
	}
	change, err := e.Save(ctx, Write{File: file, Action: action, Mode: mode})
	if err == nil {
		e.AfterEdit(change)
	}
	return err
}

// AfterEdit names the commands that can review the lists that were changed.
func (e *Env) AfterEdit(change apply.Change) {
	if !change.Changed {
		return
	}
	changed := func(list apply.List) bool { return !slices.Equal(change.Before.Rules(list), change.Doc.Rules(list)) }
	if changed(apply.PermissionsAsk) || changed(apply.PermissionsDeny) {
		e.Out.Explain("%s", PrefixCaveat)
	}
	if changed(apply.Allow) || changed(apply.SoftDeny) || changed(apply.HardDeny) {
		e.Out.Say("A model can review the wording of your rules: claude auto-mode critique")
	}
	e.PointToCheck(change)
}

// PointToCheck counts the problems in the settings as the change leaves them.
func (e *Env) PointToCheck(change apply.Change) {
	scopes := e.Scopes()
	scopes[0].Doc = change.Doc
	if problems := check.Run(scopes); len(problems) > 0 {
		e.Out.Say("Your configuration has %s; see: %s", text.Count(len(problems), "problem"), e.Command("check"))
	}
}
