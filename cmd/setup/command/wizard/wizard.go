// Package wizard is the main command: scan, confirm, save.
package wizard

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/apply/secret"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft"
	"automode-setup/draft/memory"
	"automode-setup/scan"
	"automode-setup/scan/finding"
)

// wizard is the main command: scan, confirm, save.
type wizard struct {
	env                     *cli.Env
	ctx                     context.Context
	mode                    cli.Mode
	json                    bool
	since                   cli.Period
	dirs, own               []string
	all, replace            bool
	shellHistory, homeRepos bool

	file     *apply.File
	found    scan.Result
	survey   *draft.Survey
	input    draft.Input
	warnings []string
}

// New returns the command.
func New(env *cli.Env) *cobra.Command {
	w := &wizard{env: env}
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
			w.ctx, w.dirs = command.Context(), dirs
			return w.run()
		},
	}
	cli.ModeFlags(command, &w.mode)
	flags := command.Flags()
	flags.Lookup("yes").Usage = "no form: save only what is proven"
	flags.StringArrayVar(&w.own, "own", nil, "vouch for `VALUE`: a zone, *.zone, namespace or bucket")
	flags.BoolVar(&w.all, "all", false, "ask again about everything")
	flags.BoolVar(&w.replace, "replace", false, "start the environment list afresh")
	flags.BoolVar(&w.shellHistory, "shell-history", false, "also read the command names in your shell history")
	flags.BoolVar(&w.homeRepos, "home-repos", false, "also read the remotes of repositories in your home")
	cli.JSONFlag(command, &w.json)
	cli.SinceFlag(command, &w.since)
	return command
}

func (w *wizard) run() (err error) {
	if w.env.Managed && (w.shellHistory || w.homeRepos) {
		return cli.Usage("--managed reads nothing personal, so it cannot go with --shell-history or --home-repos")
	}
	if w.input.Claims, err = w.claims(); err != nil {
		return err
	}
	if w.file, err = w.env.OpenUsable(w.ctx, w.mode); err != nil {
		return err
	}
	w.input.Memory, w.input.Entries, w.input.Shared = w.file.Memory, w.file.Doc.Rules(apply.Environment), w.env.Managed
	if w.replace {
		w.input.Entries, w.input.Memory = nil, memory.Memory{Vouched: w.file.Memory.Vouched, Declined: w.file.Memory.Declined}
	}
	managed := w.env.Paths.ManagedScopes(w.file.Path)
	w.input.Others = apply.Texts(apply.Merged(managed, apply.Environment.Path()))
	w.warnings = append(w.warnings, cli.Faults(managed)...)
	if err := w.scan(); err != nil {
		return err
	}
	w.env.Out.Warn(slices.Concat(w.warnings, w.found.Warnings)...)
	if w.mode.Yes || w.mode.DryRun {
		return w.runWithoutForm()
	}
	return w.runForm()
}

// claims skips what nobody can own, so that one such value does not stop a long list.
func (w *wizard) claims() (claims []draft.Claim, err error) {
	for _, value := range w.own {
		var claim draft.Claim
		switch claim, err = draft.ParseClaim(value); {
		case errors.Is(err, draft.ErrPublic):
			w.warnings = append(w.warnings, "--own "+err.Error())
		case err != nil:
			return nil, cli.Usage("--own %q: %v", secret.Redact(value), err)
		default:
			claims = append(claims, claim)
		}
	}
	if len(claims) == 0 && err != nil {
		return nil, cli.Usage("--own %v", err)
	}
	return claims, nil
}

func (w *wizard) scan() (err error) {
	w.found, err = output.WithProgress(w.ctx, w.env.Out, func(done *atomic.Int64) (scan.Result, error) {
		o := w.env.ScanOptions(w.dirs, w.since, done)
		o.ProjectOnly, o.ShellHistory, o.HomeRepos = w.env.Managed, w.shellHistory, w.homeRepos
		return scan.Run(w.ctx, o)
	})
	w.survey = draft.NewSurvey(w.found.Projects, w.found.Personal)
	return err
}

func (w *wizard) blocks() (blocks []finding.Block) {
	for _, p := range w.found.Projects {
		blocks = append(blocks, p.Blocks...)
	}
	return blocks
}

// action saves the answers, and a drafted soft_deny rule if there is one.
func action(answers draft.Answers, rule string) apply.Action {
	return apply.Action{Name: "wizard run", Edit: func(doc *apply.Doc, m *memory.Memory) error {
		doc.SetRules(apply.Environment, answers.Apply(doc.Rules(apply.Environment), m))
		if rules := doc.Rules(apply.SoftDeny); rule != "" && !slices.Contains(rules, rule) {
			doc.SetRules(apply.SoftDeny, append(rules, rule))
		}
		return nil
	}}
}

// runWithoutForm serves --yes and --dry-run. A plain dry run is the run of the
// command that it prints, minus the write, so the two cannot differ.
func (w *wizard) runWithoutForm() error {
	shown := w.survey.Build(w.input)
	saved := shown
	if w.all {
		reopened, _ := w.input.Reopened()
		shown = shown.Revived(w.survey.Build(reopened))
	}
	confirming := shown.ToConfirm()
	if !w.mode.Yes && len(confirming) > 0 {
		in := w.input
		in.Claims = slices.Concat(in.Claims, confirming)
		saved = w.survey.Build(in)
	}
	unvouched := w.mode.Yes && !shown.Vouched && len(shown.With(draft.Likely)) > 0
	answers := draft.Answers{Vouch: saved.Claimed(), Accept: saved.With(draft.Proven), Replace: w.replace && !unvouched}
	if len(answers.Accept)+len(answers.Vouch) > 0 {
		answers.Seen = saved.With(draft.Possible)
	}
	w.env.Out.Say("%s", w.whatWasRead())
	change, err := w.env.Save(w.ctx, cli.Write{File: w.file, Action: action(answers, ""), Mode: w.mode, Notes: apartNotes(saved),
		Report: w.report(shown), Silent: true})
	if err != nil {
		return err
	}
	w.summarise(shown, confirming, answers, change)
	if unvouched {
		return cli.ErrReported
	}
	return nil
}
