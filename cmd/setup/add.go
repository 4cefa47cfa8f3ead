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

// The permission lists that the commands can change, beside the four of autoMode.
const (
	askRules   = "permissions.ask"
	denyRules  = "permissions.deny"
	allowRules = "permissions.allow" // only to remove from
)

var listNames = []string{string(apply.Environment), string(apply.Allow), string(apply.SoftDeny), string(apply.HardDeny), askRules, denyRules}

const prefixCaveat = `Rules under permissions match a command's prefix, so "git -C dir push" gets past one for "git push".`

var permissionRule = regexp.MustCompile(`^([A-Z]\w*|mcp__[\w*-]+)(\(.+\))?$`)

func isPermissions(list string) bool { return strings.HasPrefix(list, "permissions.") }

func rulesOf(doc *apply.Doc, list string) []string {
	if isPermissions(list) {
		return doc.Strings(list)
	}
	return doc.Rules(apply.List(list))
}

func setRules(doc *apply.Doc, list string, rules []string) {
	if isPermissions(list) {
		doc.SetStrings(list, rules)
	} else {
		doc.SetRules(apply.List(list), rules)
	}
}

func parseList(s string, names []string) (string, error) {
	if list := strings.ReplaceAll(strings.ToLower(s), "-", "_"); slices.Contains(names, list) {
		return list, nil
	}
	return "", usage("there is no list %q; choose one of: %s", secret.Redact(s), strings.Join(names, ", "))
}

// validateEntry refuses what check would call an error, or Claude Code's own wizard would not take.
func validateEntry(list, rule string) error {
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
	case isPermissions(list) && !permissionRule.MatchString(rule):
		return errors.New("a permission rule is a tool with an optional pattern, such as Bash(git push *)")
	}
	if broad := entry.Parse(rule).TooBroad; list == string(apply.Environment) && len(broad) > 0 {
		return fmt.Errorf("%s: %w", broad[0], draft.ErrPublic)
	}
	return nil
}

func (a *app) addCommand() *cobra.Command {
	return a.writes(&cobra.Command{
		Use:       "add LIST TEXT",
		Short:     "Add one entry or rule",
		Long:      "Add one entry or rule. LIST is one of:\n  " + strings.Join(listNames, ", "),
		Example:   "  " + programName() + " add soft_deny 'Never run migrations outside the migrations CLI'",
		Args:      takes(2, "a list and one quoted text"),
		ValidArgs: listNames,
		RunE: func(_ *cobra.Command, args []string) error {
			list, err := parseList(args[0], listNames)
			if err != nil {
				return err
			}
			if err := validateEntry(list, args[1]); err != nil {
				return usageError{err}
			}
			return a.changeList("add", []string{list}, func(doc *apply.Doc, _ *memory.Memory) error {
				if rules := rulesOf(doc, list); !slices.Contains(rules, args[1]) {
					setRules(doc, list, append(rules, args[1]))
				}
				return nil
			})
		},
	})
}

func (a *app) changeList(name string, lists []string, edit func(*apply.Doc, *memory.Memory) error) error {
	file, err := a.openUsable()
	if err != nil {
		return err
	}
	change, err := a.commit(file, apply.Action{Name: name, Edit: edit})
	if err == nil {
		a.afterEdit(lists, change)
	}
	return err
}

// afterEdit points to what can judge the lists that were changed.
func (a *app) afterEdit(lists []string, change apply.Change) {
	if !change.Changed {
		return
	}
	if slices.Contains(lists, askRules) || slices.Contains(lists, denyRules) {
		a.say("%s", prefixCaveat)
	}
	if slices.ContainsFunc(lists, func(list string) bool { return list != string(apply.Environment) && !isPermissions(list) }) {
		a.say("A model can review the wording of your rules: claude auto-mode critique")
	}
	a.pointToCheck(change)
}
