package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/apply/secret"
	"automode-setup/draft"
	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
	"automode-setup/scan/text"
)

// editable are the lists that entries can be added to.
var editable = []apply.List{apply.Environment, apply.Allow, apply.SoftDeny, apply.HardDeny, apply.PermissionsAsk, apply.PermissionsDeny}

const prefixCaveat = `Rules under permissions match a command's prefix, so "git -C dir push" gets past one for "git push".`

var permissionRule = regexp.MustCompile(`^([A-Z]\w*|mcp__[\w*-]+)(\(.+\))?$`)

func namesOf(lists []apply.List) (names []string) {
	for _, list := range lists {
		names = append(names, string(list))
	}
	return names
}

func parseList(s string, names []string) (apply.List, error) {
	if list := strings.ReplaceAll(strings.ToLower(s), "-", "_"); slices.Contains(names, list) {
		return apply.List(list), nil
	}
	return "", usage("there is no list %q; choose one of: %s", secret.Redact(s), strings.Join(names, ", "))
}

// validateEntry refuses what check would call an error, or Claude Code's own wizard would not take.
func validateEntry(list apply.List, rule string) error {
	switch {
	case strings.TrimSpace(rule) == "":
		return errors.New("the entry is empty")
	case !text.Clean(rule) || !utf8.ValidString(rule):
		return errors.New("the entry holds a control or invisible character")
	case utf8.RuneCountInString(rule) > draft.MaxEntry:
		return fmt.Errorf("the entry is longer than %d characters", draft.MaxEntry)
	case secret.In(rule):
		return errors.New("the entry seems to hold a credential, and entries are sent to the classifier")
	case apply.MisspeltDefaults(rule):
		return errors.New(`to keep the built-in entries, write exactly '$defaults'`)
	case list.Permissions() && !permissionRule.MatchString(rule):
		return errors.New("a permission rule is a tool with an optional pattern, such as Bash(git push *)")
	}
	if broad := entry.Parse(rule).TooBroad; list == apply.Environment && len(broad) > 0 {
		return fmt.Errorf("%s: %w", broad[0], draft.ErrPublic)
	}
	return nil
}

func (a *app) addCommand() *cobra.Command {
	names := namesOf(editable)
	return a.writes(&cobra.Command{
		Use:       "add LIST TEXT",
		Short:     "Add one entry or rule",
		Long:      "Add one entry or rule. LIST is one of:\n  " + strings.Join(names, ", "),
		Example:   "  " + programName() + " add soft_deny 'Never run migrations outside the migrations CLI'",
		Args:      takes(2, "a list and one quoted text"),
		ValidArgs: names,
		RunE: func(_ *cobra.Command, args []string) error {
			list, err := parseList(args[0], names)
			if err != nil {
				return err
			}
			if err := validateEntry(list, args[1]); err != nil {
				return usageError{err}
			}
			return a.changeList("add", []apply.List{list}, func(doc *apply.Doc, _ *memory.Memory) error {
				if rules := doc.Rules(list); !slices.Contains(rules, args[1]) {
					doc.SetRules(list, append(rules, args[1]))
				}
				return nil
			})
		},
	})
}

func (a *app) changeList(name string, lists []apply.List, edit func(*apply.Doc, *memory.Memory) error) error {
	file, err := a.openUsable()
	if err != nil {
		return err
	}
	change, err := a.commit(file, apply.Action{Name: name, Edit: edit}, false)
	if err == nil {
		a.afterEdit(lists, change)
	}
	return err
}

// afterEdit points to what can judge the lists that were changed.
func (a *app) afterEdit(lists []apply.List, change apply.Change) {
	if !change.Changed {
		return
	}
	if slices.Contains(lists, apply.PermissionsAsk) || slices.Contains(lists, apply.PermissionsDeny) {
		a.say("%s", prefixCaveat)
	}
	if slices.ContainsFunc(lists, func(list apply.List) bool { return list != apply.Environment && !list.Permissions() }) {
		a.say("A model can review the wording of your rules: claude auto-mode critique")
	}
	a.pointToCheck(change)
}
