package cli

import (
	"fmt"
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/apply/secret"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft/entry"
	"automode-setup/scan/text"
)

// Past these numbers, a slot's values and a list's entries are counted.
const (
	mostValues  = 6
	mostEntries = 10
)

// summary says what a change does, value by value. Each line starts with + or -.
func summary(change apply.Change) (lines []string) {
	before, after := change.Before, change.Doc
	for _, list := range append(slices.Clone(Editable), apply.PermissionsAllow) {
		old, now := before.Rules(list), after.Rules(list)
		if slices.Equal(old, now) {
			continue
		}
		if len(old) == 0 || len(now) == 0 { // the built-ins hold without a list, too
			old, now = apply.WithoutDefaults(old), apply.WithoutDefaults(now)
		}
		oldValues, oldProse := split(list, old)
		newValues, newProse := split(list, now)
		lines = slices.Concat(lines, valueLines("+", newValues, oldValues), entryLines("+", list, newProse, oldProse),
			valueLines("-", oldValues, newValues), entryLines("-", list, oldProse, newProse))
	}
	oldSwitches, newSwitches := switches(before), switches(after)
	for _, s := range apply.Minus(newSwitches, oldSwitches) {
		lines = append(lines, "+ "+s)
	}
	for _, s := range apply.Minus(oldSwitches, newSwitches) {
		lines = append(lines, "- "+s)
	}
	return lines
}

// split takes our own lines apart, and leaves all other entries whole.
func split(list apply.List, entries []string) (values []entry.Placed, prose []string) {
	for _, e := range entries {
		if ours := entry.Ours([]string{e}); list == apply.Environment && len(ours) > 0 {
			values = append(values, ours...)
		} else {
			prose = append(prose, e)
		}
	}
	return values, prose
}

// valueLines words the values that are not among the others.
func valueLines(sign string, values, others []entry.Placed) (lines []string) {
	known := map[entry.Placed]bool{}
	for _, value := range others {
		known[value] = true
	}
	var places []entry.Place
	items := map[entry.Place][]string{}
	for _, value := range values {
		if known[value] {
			continue
		}
		if items[value.Place] == nil {
			places = append(places, value.Place)
		}
		known[value], items[value.Place] = true, append(items[value.Place], secret.Redact(value.String()))
	}
	for _, place := range places {
		where := string(place.Slot)
		if place.Qualifier != "" {
			where += entry.Qualify(place.Qualifier)
		}
		named, counted := items[place], []string(nil)
		if len(named) > mostValues { // a wildcard trusts the most, so it is never hidden in a count
			counted = slices.DeleteFunc(slices.Clone(named), func(item string) bool { return strings.Contains(item, "*") })
			named = apply.Minus(named, counted)
		}
		if len(counted) <= mostValues {
			named, counted = items[place], nil
		}
		for _, item := range named {
			lines = append(lines, fmt.Sprintf("%s %s, %s", sign, item, where))
		}
		if len(counted) > 0 {
			lines = append(lines, fmt.Sprintf("%s %s, %s: %s", sign, text.Count(len(counted), "value"), where, output.SomeOf(counted, 3)))
		}
	}
	return lines
}

// entryLines words the entries that are not among the others.
func entryLines(sign string, list apply.List, entries, others []string) (lines []string) {
	entries = apply.Minus(entries, others)
	for i, e := range entries {
		if i == mostEntries && len(entries) > i+1 {
			return append(lines, fmt.Sprintf("%s %d more entries in %s", sign, len(entries)-i, list))
		}
		lines = append(lines, fmt.Sprintf("%s %s: %s", sign, list, text.Escape(secret.Redact(e))))
	}
	return lines
}

// switches words the settings outside the lists that a command of ours can change.
func switches(doc *apply.Doc) (on []string) {
	if doc.IsTrue(apply.ClassifyAllPath) {
		on = append(on, "classifyAllShell: every shell command goes to the classifier")
	}
	if mode := doc.String(apply.DefaultModePath); mode != "" {
		on = append(on, apply.DefaultModePath+": "+text.Escape(mode))
	}
	if hook := doc.Reminder(); hook.Command != "" {
		on = append(on, "the reminder, a SessionStart hook: "+text.Escape(secret.Redact(hook.Command)))
	}
	return on
}
