package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/apply/secret"
	"automode-setup/draft"
	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
)

func (a *app) removeCommand() *cobra.Command {
	var owner string
	names := append(namesOf(editable), string(apply.PermissionsAllow))
	command := a.writes(&cobra.Command{
		Use:   "remove {LIST TEXT | --owner VALUE}",
		Short: "Remove one entry or rule, or all that an owner has",
		Long: "Remove one entry or rule by its exact text, or all that an owner has.\nLIST is one of:\n  " +
			strings.Join(namesOf(editable), ", ") + ",\n  " + string(apply.PermissionsAllow),
		Example:   "  " + programName() + " remove --owner acme.com",
		ValidArgs: names,
		Args: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("owner") {
				return takes(0, "either --owner or a list and a text")(command, args)
			}
			return takes(2, "a list and one quoted text, or --owner")(command, args)
		},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.removeOwner(owner)
			}
			list, err := parseList(args[0], names)
			if err != nil {
				return err
			}
			return a.removeRule(list, args[1])
		},
	})
	command.Flags().StringVar(&owner, "owner", "", "drop the values under `VALUE`, and stop vouching for it")
	return command
}

func (a *app) removeRule(list apply.List, unwanted string) error {
	if unwanted == entry.Defaults {
		return usage("that would drop Claude Code's built-in rules; the edit command can switch them off, after a warning")
	}
	return a.changeList("remove", []apply.List{list}, func(doc *apply.Doc, _ *memory.Memory) error {
		rules := doc.Rules(list)
		if !slices.Contains(rules, unwanted) {
			return fmt.Errorf("%s has no entry with exactly that text in this file; see: %s", list, commandLine(a.targetFlags("show")...))
		}
		doc.SetRules(list, slices.DeleteFunc(rules, func(rule string) bool { return rule == unwanted }))
		return nil
	})
}

func (a *app) removeOwner(value string) error {
	owner, err := draft.ParseClaim(value)
	if err != nil {
		return usage("--owner %q: %v", secret.Redact(value), err)
	}
	var left []string
	err = a.changeList("remove", nil, func(doc *apply.Doc, m *memory.Memory) error {
		var kept []string
		kept, left = draft.Disown(doc.Rules(apply.Environment), m, owner)
		doc.SetRules(apply.Environment, kept)
		return nil
	})
	if err != nil || len(left) == 0 {
		return err
	}
	return fmt.Errorf("%s is still trusted by these entries; reword them with the edit command:\n  %s",
		owner.Value, secret.Redact(strings.Join(left, "\n  ")))
}
