package cli

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

// Mode holds the flags of every command that changes settings.
type Mode struct{ DryRun, Yes bool }

// Asks reports whether the user is to be asked before a write.
func (m Mode) Asks() bool { return !m.DryRun && !m.Yes }

// ModeFlags adds --dry-run and --yes.
func ModeFlags(command *cobra.Command, mode *Mode) {
	command.Flags().BoolVar(&mode.DryRun, "dry-run", false, "print the diff; ask nothing, write nothing")
	command.Flags().BoolVarP(&mode.Yes, "yes", "y", false, "save without asking")
}

// JSONFlag adds --json.
func JSONFlag(command *cobra.Command, json *bool) {
	command.Flags().BoolVar(json, "json", false, "print a JSON report")
}

// SinceFlag adds --since.
func SinceFlag(command *cobra.Command, since *Period) {
	_ = since.Set(DefaultSince)
	command.Flags().Var(since, "since", "how far back Claude's commands count")
}

// Takes checks the number of arguments, and says which are wanted.
func Takes(count int, wanted string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) != count {
			return Usage("%s takes %s", command.Name(), wanted)
		}
		return nil
	}
}

// NoArguments is for a command that takes none.
var NoArguments = Takes(0, "no arguments")

// Folders checks that each argument exists, and suggests a command if one looks like a misspelling of it.
func Folders(command *cobra.Command, args []string) error {
	command.SuggestionsMinimumDistance = 2
	for _, arg := range args {
		if _, err := os.Stat(arg); os.IsNotExist(err) {
			if near := command.SuggestionsFor(arg); len(near) > 0 && arg != "" {
				return Usage("there is no command or folder %q; did you mean %q?", arg, near[0])
			}
			return Usage("there is no folder %q", arg)
		}
	}
	return nil
}

// DefaultSince is how far back Claude's commands count without --since.
const DefaultSince = "30d"

// Period is a flag such as "30d".
type Period struct {
	text   string
	length time.Duration
}

func (p *Period) String() string { return p.text }
func (p *Period) Type() string   { return "AGE" }

func (p *Period) Set(s string) error {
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

// Start is that long ago.
func (p *Period) Start() time.Time { return time.Now().Add(-p.length) }
