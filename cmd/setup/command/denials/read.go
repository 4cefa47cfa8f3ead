package denials

import (
	"context"
	"slices"
	"sync/atomic"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/drafting"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft"
	"automode-setup/draft/denial"
	"automode-setup/scan"
)

// result is what was blocked, with the draft that says whose each destination is.
type result struct {
	blocks, calls int
	denials       []denial.Denial
	draft         draft.Draft
	warnings      []string
}

// read scans the projects as well as the transcripts, since their docs may warn against a destination.
func (o Options) read(ctx context.Context, file *apply.File) (result, error) {
	found, err := output.WithProgress(ctx, o.Env.Out, func(done *atomic.Int64) (scan.Result, error) {
		options := o.Env.ScanOptions(o.Dirs, o.Since, done)
		options.NoSource = !o.Fix // it holds no warnings, but a save records where each value was seen
		if o.Everywhere {
			return scan.Blocked(ctx, options)
		}
		return scan.Run(ctx, options)
	})
	if err != nil {
		return result{}, err
	}
	scopes := o.Env.Scopes()
	r := result{calls: found.Read.Calls, denials: []denial.Denial{}, warnings: append(cli.Faults(scopes), found.Warnings...)}
	if r.blocks = denial.CountBlocks(found.Projects); r.blocks == 0 {
		return r, nil
	}
	run := drafting.NewRun(o.Env, file, found)
	settings := denial.Settings{Environment: apply.MergedTexts(scopes, apply.Environment), Allow: apply.MergedTexts(scopes, apply.Allow),
		Denies: slices.Concat(run.Input.Rules, apply.MergedTexts(scopes, apply.SoftDeny), apply.MergedTexts(scopes, apply.HardDeny))}
	for _, write := range file.History() {
		settings.Saves = append(settings.Saves, denial.Save(write))
	}
	r.draft = run.Draft()
	r.denials = denial.Group(denial.Projects(found.Projects, r.draft), settings)
	return r, nil
}
