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
	for _, p := range found.Projects {
		r.blocks += len(p.Blocks)
	}
	if r.blocks == 0 {
		return r, nil
	}
	texts := func(list apply.List) []string { return apply.Texts(apply.Merged(scopes, list.Path())) }
	run := drafting.NewRun(o.Env, file, found)
	settings := denial.Settings{Environment: texts(apply.Environment), Allow: texts(apply.Allow),
		Denies: slices.Concat(run.Input.Rules, texts(apply.SoftDeny), texts(apply.HardDeny))}
	for _, write := range file.History() {
		settings.Saves = append(settings.Saves, denial.Save(write))
	}
	r.draft = run.Draft()
	r.denials = denial.Group(denial.Projects(found.Projects, r.draft), settings)
	return r, nil
}
