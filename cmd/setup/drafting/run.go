package drafting

import (
	"context"
	"path/filepath"
	"sync/atomic"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft"
	"automode-setup/scan"
)

// Run is a scan, with all else that a draft is built from.
type Run struct {
	Found    scan.Result
	Survey   *draft.Survey
	Input    draft.Input
	Warnings []string // never nil
}

// Read scans for the file that is being worked on.
func Read(ctx context.Context, env *cli.Env, file *apply.File, o Options) (*Run, error) {
	own, not, warnings, err := o.Claims()
	if err != nil {
		return nil, err
	}
	found, err := output.WithProgress(ctx, env.Out, func(done *atomic.Int64) (scan.Result, error) {
		s := env.ScanOptions(o.Dirs, o.Since, done)
		s.ProjectOnly, s.ShellHistory, s.HomeRepos, s.CloudConfig, s.Seek = env.Managed, o.ShellHistory, o.HomeRepos, o.CloudConfig, o.Seek
		s.Env = map[string]string{}
		for _, scope := range append([]apply.Scope{{Doc: file.Doc}}, file.Managed...) {
			for _, variable := range scope.Doc.Keys("env") {
				s.Env[variable] = scope.Doc.String("env." + variable)
			}
		}
		return scan.Run(ctx, s)
	})
	if err != nil {
		return nil, err
	}
	r := NewRun(env, file, found)
	r.Input.Own, r.Input.Not, r.Warnings = own, not, append(r.Warnings, warnings...)
	return r, nil
}

// OpenAndRead is Read for a command that writes nothing.
func OpenAndRead(ctx context.Context, env *cli.Env, o Options) (*apply.File, *Run, error) {
	file, err := env.OpenToRead()
	if err == nil {
		err = file.Usable()
	}
	if err != nil {
		return nil, nil, err
	}
	run, err := Read(ctx, env, file, o)
	if err == nil {
		run.Warnings = append(run.Warnings, file.Warnings...)
	}
	return file, run, err
}

// NewRun gathers the input for a scan that has been made.
func NewRun(env *cli.Env, file *apply.File, found scan.Result) *Run {
	var others []apply.Scope
	if !env.Managed { // a shared file is for other machines, whatever this one's settings say
		others = file.Managed
	}
	scopes := append([]apply.Scope{{Doc: file.Doc}}, others...)
	for _, p := range found.Projects {
		for _, scope := range apply.ProjectScopes(p.Root, file.Path) {
			if !env.Managed || filepath.Base(scope.Path) != "settings.local.json" {
				scopes = append(scopes, scope)
			}
		}
	}
	in := draft.Input{Memory: file.Memory, Shared: env.Managed, Entries: file.Doc.Rules(apply.Environment),
		Others: apply.MergedTexts(others, apply.Environment)}
	for _, list := range []apply.List{apply.HardDeny, apply.SoftDeny, apply.PermissionsDeny, apply.PermissionsAsk} {
		in.Rules = append(in.Rules, apply.MergedTexts(scopes, list)...)
	}
	return &Run{Found: found, Survey: draft.NewSurvey(found.Projects, found.Personal), Input: in,
		Warnings: append(cli.Faults(others), found.Warnings...)}
}

// Draft builds the draft as the flags leave it.
func (r *Run) Draft() draft.Draft { return r.Survey.Build(r.Input) }
