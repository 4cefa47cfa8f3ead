package cli

import (
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/apply/check"
	"automode-setup/apply/secret"
)

// Editable are the lists that entries can be added to.
var Editable = []apply.List{apply.Environment, apply.Allow, apply.SoftDeny, apply.HardDeny, apply.PermissionsAsk, apply.PermissionsDeny}

// PrefixCaveat goes with every change to a list under permissions.
const PrefixCaveat = `Rules under permissions match a command's prefix, so "git -C dir push" gets past one for "git push".`

// ListNames spells the lists as the command line takes them.
func ListNames(lists []apply.List) (names []string) {
	for _, list := range lists {
		names = append(names, string(list))
	}
	return names
}

// ParseList takes one of names, in any letter case and with dashes for underscores.
func ParseList(s string, names []string) (apply.List, error) {
	if list := strings.ReplaceAll(strings.ToLower(s), "-", "_"); slices.Contains(names, list) {
		return apply.List(list), nil
	}
	return "", Usage("there is no list %q; choose one of: %s", secret.Redact(s), strings.Join(names, ", "))
}

// Purposes says in a few words what each list does.
var Purposes = map[apply.List]string{
	apply.PermissionsDeny: "never runs, whatever the classifier says",
	apply.PermissionsAsk:  "always asks you first",
	apply.HardDeny:        "always blocked",
	apply.SoftDeny:        "blocked unless allowed, or you ask for it",
	apply.Allow:           "exceptions to soft_deny",
	apply.Environment:     "what is inside your organisation",
}

// Heading is a list's name with its purpose.
func Heading(list apply.List) string { return string(list) + ": " + Purposes[list] }

// ValidateEntry is check.NewEntry for a field of a form, which has no place for
// a warning. PointToCheck counts what is doubtful after the save.
func ValidateEntry(list apply.List, rule string) error {
	_, err := check.NewEntry(list, rule)
	return err
}
