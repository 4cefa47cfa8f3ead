package apply

import (
	"slices"
	"strings"

	"automode-setup/draft/entry"
)

// List is one of the four lists under autoMode, or a list of permission rules.
type List string

// The lists, as they are spelt in the file.
const (
	HardDeny    List = "hard_deny"
	SoftDeny    List = "soft_deny"
	Allow       List = "allow"
	Environment List = "environment"

	PermissionsDeny  List = "permissions.deny"
	PermissionsAsk   List = "permissions.ask"
	PermissionsAllow List = "permissions.allow"
)

// Where the switches stand in the settings.
const (
	ClassifyAllPath = "autoMode.classifyAllShell"
	DefaultModePath = "permissions.defaultMode"
)

// Lists are autoMode's, in order of precedence.
var Lists = []List{HardDeny, SoftDeny, Allow, Environment}

// Path is where the list stands in a Doc.
func (l List) Path() string {
	if l.Permissions() {
		return string(l)
	}
	return "autoMode." + string(l)
}

// Permissions reports whether the list holds tool patterns, and so has no built-ins.
func (l List) Permissions() bool { return !slices.Contains(Lists, l) }

// BuiltIns says what is lost when the list goes without "$defaults".
func (l List) BuiltIns() string {
	return map[List]string{
		HardDeny:    "the built-in rule against sending your data out",
		SoftDeny:    "the built-in blocks on force pushes, piping downloads into a shell, production deploys and more",
		Allow:       "the built-in exceptions for routine work",
		Environment: "the built-in entries, such as the open repository and what counts as production",
	}[l]
}

// Rules returns a list's strings, "$defaults" included.
func (d *Doc) Rules(l List) []string { return d.Strings(l.Path()) }

// SetRules changes a list, and sees to it that a changed autoMode list
// holds "$defaults" exactly once: where it was, or else first.
func (d *Doc) SetRules(l List, rules []string) {
	if l.Permissions() {
		d.SetStrings(l.Path(), rules)
	} else if !slices.Equal(d.Rules(l), rules) {
		d.SetRulesWithDefaults(l, rules)
	}
}

// AddRules appends those of the rules that the list does not hold yet.
func (d *Doc) AddRules(l List, rules ...string) {
	d.SetRules(l, append(d.Rules(l), Minus(rules, d.Rules(l))...))
}

// SetRulesWithDefaults adds "$defaults" even if nothing else changes.
func (d *Doc) SetRulesWithDefaults(l List, rules []string) {
	at := max(slices.Index(rules, entry.Defaults), 0)
	d.SetStrings(l.Path(), slices.Insert(WithoutDefaults(rules), at, entry.Defaults))
}

// SetRulesWithoutDefaults switches a list's built-ins off. Claude Code takes an
// empty list for an absent one, so that needs an entry.
func (d *Doc) SetRulesWithoutDefaults(l List, rules []string) {
	if rules = WithoutDefaults(rules); len(rules) == 0 {
		d.SetRules(l, nil)
		return
	}
	d.SetStrings(l.Path(), rules)
}

// WithoutDefaults returns a copy of rules with the user's own strings alone.
func WithoutDefaults(rules []string) []string {
	return slices.DeleteFunc(slices.Clone(rules), func(rule string) bool { return rule == entry.Defaults })
}

// MisspeltDefaults reports whether rule is an ordinary entry that was meant to be "$defaults".
func MisspeltDefaults(rule string) bool {
	word := strings.ToLower(strings.Trim(rule, " \t\r\n\u00a0\"'`${},"))
	typo := strings.HasPrefix(strings.TrimSpace(rule), "$") && strings.HasPrefix(word, "d") && len(word) >= 6 && len(word) <= 9 && strings.Trim(word, "defaults") == ""
	return rule != entry.Defaults && (word == "defaults" || word == "default" || typo)
}
