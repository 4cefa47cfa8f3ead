// Package drafting scans and gathers the input of a draft, for the commands
// that need one. It decides nothing.
package drafting

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"automode-setup/apply/secret"
	"automode-setup/cmd/setup/cli"
	"automode-setup/draft"
)

// Options say what to read, and what the user claims.
type Options struct {
	Dirs     []string
	Own, Not []string
	Since    cli.Period

	ShellHistory, HomeRepos, CloudConfig bool
	Seek                                 string // see scan.Options
}

// Flags adds --own, --not and --since.
func (o *Options) Flags(command *cobra.Command) {
	command.Flags().StringArrayVar(&o.Own, "own", nil, "vouch for `VALUE`: a zone, *.zone, namespace or bucket")
	command.Flags().StringArrayVar(&o.Not, "not", nil, "rule out `VALUE`: a host, zone, namespace or bucket")
	cli.SinceFlag(command, &o.Since)
}

// Args returns the arguments that repeat these options, after some others.
func (o Options) Args(args ...string) []string {
	for _, value := range o.Own {
		args = append(args, "--own", secret.Redact(value))
	}
	for _, value := range o.Not {
		args = append(args, "--not", secret.Redact(value))
	}
	args = append(args, Switches(map[string]bool{"--shell-history": o.ShellHistory, "--home-repos": o.HomeRepos, "--cloud-config": o.CloudConfig})...)
	if o.Since.String() != cli.DefaultSince {
		args = append(args, "--since", o.Since.String())
	}
	if slices.ContainsFunc(o.Dirs, func(dir string) bool { return strings.HasPrefix(dir, "-") }) {
		args = append(args, "--")
	}
	return append(args, o.Dirs...)
}

// Switches lists the flags that are on.
func Switches(flags map[string]bool) (on []string) {
	for flag, set := range flags {
		if set {
			on = append(on, flag)
		}
	}
	slices.Sort(on)
	return on
}

// claims reads a flag's values. It skips what nobody can own, so that one such value does not stop a long list.
func claims(flag string, values []string) (all []draft.Claim, warnings []string, err error) {
	for _, value := range values {
		switch claim, err := draft.ParseClaim(value); {
		case errors.Is(err, draft.ErrPublic):
			warnings = append(warnings, flag+" "+err.Error())
		case err != nil:
			return nil, nil, cli.Usage("%s %q: %v", flag, secret.Redact(value), err)
		default:
			all = append(all, claim)
		}
	}
	return all, warnings, nil
}

// Claims reads --own and --not.
func (o Options) Claims() (own, not []draft.Claim, warnings []string, err error) {
	if own, warnings, err = claims("--own", o.Own); err != nil {
		return nil, nil, nil, err
	} else if len(own) == 0 && len(warnings) > 0 {
		return nil, nil, nil, cli.Usage("%s", warnings[0])
	}
	not, more, err := claims("--not", o.Not)
	for _, c := range not {
		if slices.ContainsFunc(own, func(other draft.Claim) bool { return other.Value == c.Value }) {
			err = cli.Usage("%s is given to both --own and --not", c.Value)
		}
	}
	return own, not, append(warnings, more...), err
}
