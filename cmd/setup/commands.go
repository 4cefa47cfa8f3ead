package main

import (
	"context"
	"errors"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"automode-setup/apply"
)

// app holds the flags that several commands share.
type app struct {
	streams
	ctx   context.Context
	paths apply.Paths

	settings    string
	managed     bool
	dryRun, yes bool
	json        bool
	since       period
}

func (a *app) commands() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := a.wizardCommand()
	root.Version, root.SilenceErrors, root.SilenceUsage = version, true, true
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if strings.Contains(err.Error(), "flag: ' '") { // an entry in the "- Label: value" style
			return usage("put -- before a text that starts with a dash, and the flags before that")
		}
		return usageError{err}
	})
	root.PersistentFlags().StringVar(&a.settings, "settings", "", "work on `FILE` instead of your user settings")
	root.PersistentFlags().BoolVar(&a.managed, "managed", false, "with --settings: the file is a drop-in for everyone")
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) (err error) {
		switch {
		case strings.Contains(command.CommandPath(), "completion"):
			return nil
		case a.settings == "" && command.Flags().Changed("settings"):
			return usage("--settings needs a file")
		case a.settings == "" && a.managed:
			return usage("--managed needs --settings FILE, the drop-in to write")
		}
		a.paths, err = apply.Locate()
		return err
	}
	root.AddCommand(a.checkCommand(), a.showCommand(), a.editCommand(), a.addCommand(), a.removeCommand(),
		a.denialsCommand(), a.undoCommand(), a.resetCommand())
	for _, command := range append(root.Commands(), root) {
		command.Flags().SortFlags = false
	}
	return root
}

// writes gives a command the flags of every command that changes settings.
func (a *app) writes(command *cobra.Command) *cobra.Command {
	command.Flags().BoolVar(&a.dryRun, "dry-run", false, "print the diff; ask nothing, write nothing")
	command.Flags().BoolVarP(&a.yes, "yes", "y", false, "save without asking")
	return command
}

func (a *app) reports(command *cobra.Command) *cobra.Command {
	command.Flags().BoolVar(&a.json, "json", false, "print a JSON report")
	return command
}

func (a *app) readsTranscripts(command *cobra.Command) *cobra.Command {
	_ = a.since.Set(defaultSince)
	command.Flags().Var(&a.since, "since", "how far back Claude's commands count")
	return command
}

// takes checks the number of arguments, and says which are wanted.
func takes(count int, wanted string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) != count {
			return usage("%s takes %s", command.Name(), wanted)
		}
		return nil
	}
}

var noArguments = takes(0, "no arguments")

// folders takes a word that is no folder for a misspelt command, if it is near one.
func folders(command *cobra.Command, args []string) error {
	command.SuggestionsMinimumDistance = 2
	for _, arg := range args {
		if _, err := os.Stat(arg); os.IsNotExist(err) {
			if near := command.SuggestionsFor(arg); len(near) > 0 && arg != "" {
				return usage("there is no command or folder %q; did you mean %q?", arg, near[0])
			}
			return usage("there is no folder %q", arg)
		}
	}
	return nil
}

const defaultSince = "30d"

// period is a flag such as "30d".
type period struct {
	text   string
	length time.Duration
}

func (p *period) String() string { return p.text }
func (p *period) Type() string   { return "AGE" }

func (p *period) Set(s string) error {
	const day, longest = 24 * time.Hour, 100 * 365 * 24 * time.Hour
	number := strings.TrimRight(s, "hdw")
	unit := map[string]time.Duration{"h": time.Hour, "d": day, "w": 7 * day}[s[len(number):]]
	n, err := strconv.ParseUint(number, 10, 32)
	if err != nil || unit == 0 && s != "0" {
		return errors.New("want hours, days or weeks, such as 12h, 30d or 8w")
	}
	p.text, p.length = s, time.Duration(min(float64(n)*float64(unit), float64(longest)))
	return nil
}

func (p *period) start() time.Time { return time.Now().Add(-p.length) }
