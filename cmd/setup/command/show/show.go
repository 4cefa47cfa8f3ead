// Package show is the command that prints the lists in effect.
package show

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/apply/claude"
	"automode-setup/apply/secret"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft/entry"
)

// Report is the JSON of the show command.
type Report struct {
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

// Options are the command's flags.
type Options struct {
	Env      *cli.Env
	JSON     bool
	Defaults bool
	Label    string
}

// New returns the command.
func New(env *cli.Env) *cobra.Command {
	o := Options{Env: env}
	command := &cobra.Command{
		Use:   "show",
		Short: "Print the lists in effect, and where each entry comes from",
		Args:  cli.NoArguments,
		RunE:  func(command *cobra.Command, _ []string) error { return o.run(command.Context()) },
	}
	command.Flags().BoolVar(&o.Defaults, "defaults", false, "include the built-in entries, from the installed claude")
	command.Flags().StringVar(&o.Label, "label", "", "only entries that start with `TEXT`; implies --defaults")
	cli.JSONFlag(command, &o.JSON)
	return command
}

func (o Options) run(ctx context.Context) error {
	defaults, label := o.Defaults || o.Label != "", o.Label
	scopes := o.Env.Scopes()
	withProject := slices.Concat(scopes, o.Env.ProjectScopes()) // a project may add permission rules, though no autoMode
	e := Report{Settings: scopes[0].Path, Warnings: cli.Faults(withProject),
		Deny: labelled(apply.Merged(withProject, apply.PermissionsDeny), label), Ask: labelled(apply.Merged(withProject, apply.PermissionsAsk), label)}
	e.ClassifyAllShell = apply.ClassifiesAll(scopes)
	var builtIn map[apply.List][]string
	if defaults {
		var err error
		if builtIn, err = apply.BuiltIns(ctx); errors.Is(err, claude.ErrMissing) {
			return errors.New("--defaults needs claude on the PATH: the built-in rules come from it")
		} else if err != nil {
			return err
		}
	}
	for _, list := range apply.Lists {
		rules := apply.Merged(scopes, list)
		shown := shownList{list, apply.BuiltInsOn(apply.Texts(rules)), rules}
		if defaults && shown.BuiltIns {
			shown.Entries = expand(rules, builtIn[list])
		}
		shown.Entries = labelled(shown.Entries, label)
		e.Lists = append(e.Lists, shown)
	}
	o.Env.Out.Warn(e.Warnings...)
	defer o.Env.Out.Say("Settings that a server or device management delivers are not visible here.")
	if o.JSON {
		return o.Env.Out.JSON(e)
	}
	o.printRules(apply.PermissionsDeny, "", e.Deny)
	o.printRules(apply.PermissionsAsk, "", e.Ask)
	for _, list := range e.Lists {
		o.printRules(list.Name, " (built-ins "+output.OnOrOff(list.BuiltIns)+")", list.Entries)
	}
	o.Env.Out.Print("classifyAllShell: %t", e.ClassifyAllShell)
	return nil
}

func (o Options) printRules(list apply.List, state string, rules []apply.Rule) {
	o.Env.Out.Print("%s%s", cli.Heading(list), state)
	for _, r := range rules {
		o.Env.Out.Print("  %-8s  %s", r.Scope, strings.ReplaceAll(r.Text, "\n", "\n"+strings.Repeat(" ", 12)))
	}
	if len(rules) == 0 {
		o.Env.Out.Print("  no entries")
	}
	o.Env.Out.Print("")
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
