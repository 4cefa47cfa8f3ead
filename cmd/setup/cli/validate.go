package cli

import (
	"automode-setup/apply"
	"automode-setup/apply/check"
)

// ValidateEntry is check.NewEntry for a field of a form, which has no place for
// a warning. PointToCheck counts what is doubtful after the save.
func ValidateEntry(list apply.List, rule string) error {
	_, err := check.NewEntry(list, rule)
	return err
}
