package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/apply/secret"
	"automode-setup/draft/entry"
)

// effective is the JSON of the show command.
type effective struct {
	Settings         string       `json:"settings"`
	Deny             []apply.Rule `json:"deny"`
	Ask              []apply.Rule `json:"ask"`
	Lists            []shownList  `json:"lists"`
	ClassifyAllShell bool         `json:"classifyAllShell"`
	Warnings         []string     `json:"warnings"`
}

type shownList struct {
	Name     apply.List   `json:"name"`
	BuiltIns bool         `json:"builtIns"`
	Entries  []apply.Rule `json:"entries"`
}

var purposes = map[apply.List]string{
	apply.PermissionsDeny: "never runs, whatever the classifier says",
	apply.PermissionsAsk:  "always asks you first",
	apply.HardDeny:        "always blocked",
	apply.SoftDeny:        "blocked unless allowed, or you ask for it",
	apply.Allow:           "exceptions to soft_deny",
	apply.Environment:     "what is inside your organisation",
}

func heading(list apply.List) string { return string(list) + ": " + purposes[list] }

func onOrOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

func (a *app) showCommand() *cobra.Command {
	var defaults bool
	var label string
	command := &cobra.Command{
		Use:   "show",
		Short: "Print the lists in effect, and where each entry comes from",
		Args:  noArguments,
		RunE:  func(*cobra.Command, []string) error { return a.show(defaults || label != "", label) },
	}
	command.Flags().BoolVar(&defaults, "defaults", false, "include the built-in entries, from the installed claude")
	command.Flags().StringVar(&label, "label", "", "with --defaults: only entries whose label starts with `TEXT`")
	return a.reports(command)
}

// faults words what Claude Code would not load.
func faults(scopes []apply.Scope) []string {
	warnings := []string{}
	for _, s := range scopes {
		if s.Err != nil {
			warnings = append(warnings, fmt.Sprintf("%s: %v; Claude Code does not load it as written", s.Path, s.Err))
		}
	}
	return warnings
}

func (a *app) show(defaults bool, label string) error {
	scopes := a.scopes()
	withProject := slices.Concat(scopes, a.projectScopes()) // a project may add permission rules, though no autoMode
	e := effective{Settings: scopes[0].Path, Warnings: faults(withProject),
		Deny: labelled(apply.Merged(withProject, apply.PermissionsDeny.Path()), label), Ask: labelled(apply.Merged(withProject, apply.PermissionsAsk.Path()), label)}
	e.ClassifyAllShell = slices.ContainsFunc(scopes, func(s apply.Scope) bool { return s.Doc.IsTrue(classifyAllPath) })
	var builtIn map[apply.List][]string
	if defaults {
		var err error
		if builtIn, err = builtInRules(a.ctx); err != nil {
			return err
		}
	}
	for _, list := range apply.Lists {
		rules := apply.Merged(scopes, list.Path())
		shown := shownList{list, apply.BuiltInsOn(rules), rules}
		if defaults && shown.BuiltIns {
			shown.Entries = expand(rules, builtIn[list])
		}
		shown.Entries = labelled(shown.Entries, label)
		e.Lists = append(e.Lists, shown)
	}
	a.warn(e.Warnings...)
	defer a.say("Settings that a server or device management delivers are not visible here.")
	if a.json {
		return a.printJSON(e)
	}
	a.printRules(apply.PermissionsDeny, "", e.Deny)
	a.printRules(apply.PermissionsAsk, "", e.Ask)
	for _, list := range e.Lists {
		a.printRules(list.Name, " (built-ins "+onOrOff(list.BuiltIns)+")", list.Entries)
	}
	a.print("classifyAllShell: %t", e.ClassifyAllShell)
	return nil
}

func (a *app) printRules(list apply.List, state string, rules []apply.Rule) {
	a.print("%s%s", heading(list), state)
	for _, r := range rules {
		a.print("  %-8s  %s", r.Scope, strings.ReplaceAll(r.Text, "\n", "\n"+strings.Repeat(" ", 12)))
	}
	if len(rules) == 0 {
		a.print("  no entries")
	}
	a.print("")
}

// labelled keeps the rules whose label starts with prefix, with credentials masked.
func labelled(rules []apply.Rule, prefix string) []apply.Rule {
	kept := []apply.Rule{}
	for _, r := range rules {
		if strings.HasPrefix(strings.ToLower(strings.TrimLeft(r.Text, "-* ")), strings.ToLower(prefix)) {
			if r.Scope != builtInScope {
				r.Text = secret.Redact(r.Text)
			}
			kept = append(kept, r)
		}
	}
	return kept
}

const builtInScope = "built-in"

func expand(rules []apply.Rule, builtIn []string) []apply.Rule {
	inserted := make([]apply.Rule, len(builtIn))
	for i, text := range builtIn {
		inserted[i] = apply.Rule{Text: text, Scope: builtInScope}
	}
	if at := slices.Index(apply.Texts(rules), entry.Defaults); at >= 0 {
		return slices.Replace(rules, at, at+1, inserted...)
	}
	return inserted
}

// builtInRules asks the installed Claude Code; its rules change, and are not ours to copy.
func builtInRules(ctx context.Context) (rules map[apply.List][]string, err error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	output, err := exec.CommandContext(ctx, "claude", "auto-mode", "defaults").Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("--defaults needs claude on the PATH: the built-in rules come from it")
	}
	if err == nil {
		err = json.Unmarshal(output, &rules)
	}
	if err != nil {
		return nil, fmt.Errorf("'claude auto-mode defaults' failed, so Claude Code may need an update: %w", err)
	}
	return rules, nil
}
