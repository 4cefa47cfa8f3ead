// Package remove is the command that removes one entry, or all that an owner has.
package remove

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/apply/secret"
	"automode-setup/cmd/setup/cli"
	"automode-setup/draft"
	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
)

// Options are the command's flags.
type Options struct {
	Env   *cli.Env
	Mode  cli.Mode
	Owner string
}

// New returns the command.
func New(env *cli.Env) *cobra.Command {
	o := Options{Env: env}
	names := append(cli.ListNames(cli.Editable), string(apply.PermissionsAllow))
	command := &cobra.Command{
		Use:   "remove {LIST TEXT | --owner VALUE}",
		Short: "Remove one entry or rule, or all that an owner has",
		Long: "Remove one entry or rule by its exact text, or all that an owner has.\nLIST is one of:\n  " +
			strings.Join(cli.ListNames(cli.Editable), ", ") + ",\n  " + string(apply.PermissionsAllow),
		Example:   "  " + env.Name() + " remove --owner acme.com",
		ValidArgs: names,
		Args: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("owner") {
				return cli.Takes(0, "either --owner or a list and a text")(command, args)
			}
			return cli.Takes(2, "a list and one quoted text, or --owner")(command, args)
		},
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return o.removeOwner(command.Context())
			}
			list, err := cli.ParseList(args[0], names)
			if err != nil {
				return err
			}
			return o.removeRule(command.Context(), list, args[1])
		},
	}
	cli.ModeFlags(command, &o.Mode)
	command.Flags().StringVar(&o.Owner, "owner", "", "drop the values under `VALUE`, and stop vouching for it")
	return command
}

func (o Options) removeRule(ctx context.Context, list apply.List, unwanted string) error {
	if unwanted == entry.Defaults {
		return cli.Usage("that would drop Claude Code's built-in rules; the edit command can switch them off, after a warning")
	}
	return o.Env.ChangeLists(ctx, o.Mode, apply.Action{Name: "remove", Edit: func(doc *apply.Doc, _ *memory.Memory) error {
		rules := doc.Rules(list)
		if !slices.Contains(rules, unwanted) {
			return fmt.Errorf("%s has no entry with exactly that text in this file; see: %s", list, o.Env.Command("show"))
		}
		doc.SetRules(list, slices.DeleteFunc(rules, func(rule string) bool { return rule == unwanted }))
		return nil
	}})
}

func (o Options) removeOwner(ctx context.Context) error {
	owner, err := draft.ParseClaim(o.Owner)
	if err != nil {
		return cli.Usage("--owner %q: %v", secret.Redact(o.Owner), err)
	}
	var left []string
	err = o.Env.ChangeLists(ctx, o.Mode, apply.Action{Name: "remove", Edit: func(doc *apply.Doc, m *memory.Memory) error {
		var kept []string
		kept, left = draft.Disown(doc.Rules(apply.Environment), m, owner)
		doc.SetRules(apply.Environment, kept)
		return nil
	}})
	if err != nil || len(left) == 0 {
		return err
	}
	return fmt.Errorf("%s is still trusted by these entries; reword them with the edit command:\n  %s",
		owner.Value, secret.Redact(strings.Join(left, "\n  ")))
}
