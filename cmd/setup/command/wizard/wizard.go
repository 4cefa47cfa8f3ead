// Package wizard is the main command: scan, confirm, save.
package wizard

import (
	"context"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/drafting"
	"automode-setup/draft"
)

// Options are the command's flags.
type Options struct {
	Env  *cli.Env
	Mode cli.Mode
	Scan drafting.Options
	JSON bool

	All, Replace         bool
	Fold, Prune, Restore bool
	Accept               string // the id of a dry run's draft
}

// New returns the command.
func New(env *cli.Env) *cobra.Command {
	o := Options{Env: env}
	name := env.Name()
	command := &cobra.Command{
		Use:   name + " [DIR...]",
		Short: "Set up Claude Code's auto mode",
		Long: `Tell Claude Code's auto mode which hosts, registries and buckets are yours.

It reads the repository around the working directory (or each DIR), your package
managers' configuration and the commands that Claude ran there, but never your
messages. You confirm the draft in a form, and it is saved to your Claude Code
settings with every built-in rule kept. Nothing leaves this machine.`,
		Example: "  " + name + "                        scan, confirm, save\n" +
			"  " + name + " --dry-run              see the draft and write nothing\n" +
			"  " + name + " --yes --own acme.com   save what is in use under acme.com",
		Args: cli.Folders,
		RunE: func(command *cobra.Command, dirs []string) error {
			if o.Scan.Dirs = dirs; o.Accept == "" && command.Flags().Changed("accept") {
				return cli.Usage("--accept needs the id that a dry run printed")
			}
			return o.run(command.Context())
		},
	}
	cli.ModeFlags(command, &o.Mode)
	flags := command.Flags()
	flags.Lookup("yes").Usage = "no form: save only what is proven"
	flags.StringVar(&o.Accept, "accept", "", "save the draft that a dry run printed under `ID`")
	o.Scan.Flags(command)
	flags.BoolVar(&o.Fold, "fold", false, "write wildcards in place of four or more vouched hosts")
	flags.BoolVar(&o.Prune, "prune", false, "also remove the values that the projects no longer hold")
	flags.BoolVar(&o.Restore, "restore", false, "also put back the values that another program dropped")
	flags.BoolVar(&o.All, "all", false, "ask again about everything")
	flags.BoolVar(&o.Replace, "replace", false, "start the environment list afresh")
	flags.BoolVar(&o.Scan.ShellHistory, "shell-history", false, "also read the command names in your shell history")
	flags.BoolVar(&o.Scan.HomeRepos, "home-repos", false, "also read the remotes of repositories in your home")
	flags.BoolVar(&o.Scan.CloudConfig, "cloud-config", false, "also read all your clusters, cloud accounts and SSH hosts")
	cli.JSONFlag(command, &o.JSON)
	return command
}

func (o Options) run(ctx context.Context) error {
	if o.Env.Managed && (o.Scan.ShellHistory || o.Scan.HomeRepos || o.Scan.CloudConfig) {
		return cli.Usage("--managed reads nothing personal, so it cannot go with --shell-history, --home-repos or --cloud-config")
	}
	if _, _, _, err := o.Scan.Claims(); err != nil {
		return err
	}
	o.Mode.Yes = o.Mode.Yes || o.Accept != ""
	file, err := o.Env.OpenUsable(ctx, o.Mode)
	if err != nil {
		return err
	}
	run, err := o.read(ctx, file)
	if err != nil {
		return err
	}
	d := run.Draft()
	run.WarnOfTrustDespiteWarning(d)
	o.Env.Out.Warn(run.Warnings...)
	if o.Mode.Asks() {
		return o.ask(ctx, file, run, d)
	}
	return o.saveUnasked(ctx, file, run, d)
}

func (o Options) read(ctx context.Context, file *apply.File) (*drafting.Run, error) {
	run, err := drafting.Read(ctx, o.Env, file, o.Scan)
	if err == nil {
		run.Input.All, run.Input.Replace = o.All, o.Replace
	}
	return run, err
}

// command repeats this run with other flags in place of --dry-run and --yes.
func (o Options) command(flags ...string) string {
	on := drafting.Switches(map[string]bool{"--all": o.All, "--replace": o.Replace, "--fold": o.Fold, "--prune": o.Prune, "--restore": o.Restore})
	return o.Env.Command(o.Scan.Args(append(flags, on...)...)...)
}

// report is the wizard's JSON. docs/commands.md describes it.
type report struct {
	Settings    string        `json:"settings"`
	Owners      []draft.Owner `json:"owners"`
	Facts       []draft.Fact  `json:"facts"`
	Environment []string      `json:"environment"`
	Accept      string        `json:"accept,omitempty"`
	Warnings    []string      `json:"warnings"`
	Diff        string        `json:"diff"`
}
