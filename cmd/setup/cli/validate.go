package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"automode-setup/apply"
	"automode-setup/apply/secret"
	"automode-setup/draft"
	"automode-setup/draft/entry"
	"automode-setup/scan/text"
)

var permissionRule = regexp.MustCompile(`^([A-Z]\w*|mcp__[\w*-]+)(\(.+\))?$`)

// ValidateEntry refuses what check would call an error, or Claude Code's own wizard would not take.
func ValidateEntry(list apply.List, rule string) error {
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
