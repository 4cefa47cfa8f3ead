package check

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"automode-setup/apply"
	"automode-setup/apply/permission"
	"automode-setup/apply/secret"
	"automode-setup/draft/entry"
	"automode-setup/scan/text"
)

// NewEntry vets an entry or rule that somebody has typed. It refuses what check
// would call an error or Claude Code's own wizard would not take, and returns
// what is only doubtful as warnings.
func NewEntry(list apply.List, rule string) (warnings []string, err error) {
	switch {
	case strings.TrimSpace(rule) == "":
		return nil, errors.New("the entry is empty")
	case !text.Clean(rule) || !utf8.ValidString(rule):
		return nil, errors.New("the entry holds a control or invisible character")
	case utf8.RuneCountInString(rule) > entry.MaxEntry:
		return nil, fmt.Errorf("the entry is longer than %d characters", entry.MaxEntry)
	case secret.Sure(rule):
		return nil, errors.New("the entry holds a credential, and entries are sent to the classifier")
	case apply.MisspeltDefaults(rule) && !list.Permissions():
		return nil, errors.New(`to keep the built-in entries, write exactly '$defaults'`)
	case secret.In(rule):
		warnings = append(warnings, "the entry may hold a credential, and entries are sent to the classifier: "+quote(rule))
	}
	if list.Permissions() {
		if fault := permission.Lint(rule); fault != nil && fault.Dead {
			return nil, errors.New("that rule would never match: " + secret.Redact(fault.Error()))
		} else if fault != nil {
			warnings = append(warnings, "that rule may match less than you mean: "+secret.Redact(fault.Error()))
		}
	}
	if broad := entry.Parse(rule).TooBroad; list == apply.Environment && len(broad) > 0 {
		return nil, fmt.Errorf("%s: anyone can get an account or a name there; name your own namespace, tenant or zone", broad[0])
	}
	return warnings, nil
}
