package remind

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/drafting"
	"automode-setup/cmd/setup/output"
	"automode-setup/scan/git"
)

// HookOptions are the flags of the command that Claude Code runs.
type HookOptions struct {
	Env  *cli.Env
	Wait time.Duration
	// Background is set for the scan that the hook leaves behind when Wait has passed.
	Background bool
}

const (
	// slowProjectPause is how long a project that was too slow to scan is left alone.
	slowProjectPause = 24 * time.Hour
	// backgroundLimit ends a background scan that hangs.
	backgroundLimit = time.Minute
)

func newHook(env *cli.Env) *cobra.Command {
	o := HookOptions{Env: env}
	_, name, _ := strings.Cut(apply.ReminderArguments, " ")
	command := &cobra.Command{
		Use:    name,
		Short:  "The hook itself",
		Hidden: true,
		Args:   cli.NoArguments,
		Run: func(command *cobra.Command, _ []string) {
			if err := o.run(command.Context()); err != nil {
				env.Out.Say("%v", err) // with exit code 0, Claude Code shows this to nobody
			}
		},
	}
	command.Flags().DurationVar(&o.Wait, "wait", 250*time.Millisecond, "how long a scan may hold up the start")
	command.Flags().BoolVar(&o.Background, "background", false, "say nothing, and keep the news for the next start")
	return command
}

// run tells the user what is new and has not been told. A scan that takes too
// long is started again in the background, and its news waits for the next session.
func (o HookOptions) run(ctx context.Context) error {
	repo := git.Find(o.folder(), o.Env.Paths.Home)
	if repo == nil {
		return nil
	}
	file, err := o.Env.Paths.Open(o.Env.SettingsPath(), false)
	if err != nil {
		return err
	}
	r := loadRecord(o.Env.Paths.State, file, repo.Root)
	switch {
	case o.Background:
		if r.Waiting, err = o.newsWithin(ctx, backgroundLimit, file, repo.Root); err != nil {
			return err
		}
		return r.save()
	case time.Since(r.TooSlow) < slowProjectPause:
		if len(r.Waiting) == 0 {
			return nil
		}
		return o.tell(r, r.Waiting)
	}
	news, err := o.newsWithin(ctx, o.Wait, file, repo.Root)
	if errors.Is(err, context.DeadlineExceeded) {
		r.TooSlow = time.Now()
		if err := r.save(); err != nil {
			return err
		}
		if err := o.startInBackground(repo.Root); err != nil || len(r.Waiting) == 0 {
			return err
		}
		return o.tell(r, r.Waiting)
	} else if err != nil {
		return err
	}
	return o.tell(r, news)
}

// folder is the session's, which Claude Code names on stdin.
func (o HookOptions) folder() string {
	var session struct{ Cwd string }
	if !output.IsTerminal(o.Env.In) {
		_ = json.NewDecoder(o.Env.In).Decode(&session) // without it, the working directory will do
	}
	folder, _ := filepath.Abs(session.Cwd)
	return folder
}

// newsWithin returns when the time is up, even if the scan is stuck in a read.
func (o HookOptions) newsWithin(ctx context.Context, limit time.Duration, file *apply.File, root string) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var values []string
	finished := make(chan error, 1)
	go func() {
		var err error
		values, err = o.news(ctx, file, root)
		finished <- err
	}()
	select {
	case err := <-finished:
		return values, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// news returns what the status command would call new, if the project is the user's own.
func (o HookOptions) news(ctx context.Context, file *apply.File, root string) (values []string, err error) {
	if err := file.Usable(); err != nil {
		return nil, err
	}
	options := drafting.Options{Dirs: []string{root}}
	_ = options.Since.Set(cli.DefaultSince)
	run, err := drafting.Read(ctx, o.Env, file, options)
	if err != nil {
		return nil, err
	}
	d := run.Draft()
	if !d.UsersOwn() {
		return nil, nil
	}
	seen := map[string]bool{}
	for _, f := range d.New() {
		if !seen[f.Value] {
			values, seen[f.Value] = append(values, f.Value), true
		}
	}
	return values, nil
}

func (o HookOptions) startInBackground(root string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	command := exec.Command(program, append(strings.Fields(apply.ReminderArguments), "--background", "--settings", o.Env.SettingsPath())...)
	command.Dir = root
	return command.Start() // it holds none of our streams, so Claude Code does not wait for it
}

// tell prints the news that has not been told. It saves the record first, and stays silent if that fails, or the
// same line would come at every start.
func (o HookOptions) tell(r *record, news []string) error {
	untold := apply.Minus(news, r.Told)
	if len(untold) == 0 && len(news) == len(r.Told) {
		return nil
	}
	r.Told, r.Waiting = news, nil
	if err := r.save(); err != nil || len(untold) == 0 {
		return err
	}
	// Claude Code shows systemMessage to the user alone. Any other output would go to the model.
	return o.Env.Out.JSON(map[string]string{"systemMessage": fmt.Sprintf("New in this project, and unknown to auto mode: %s. To review, run in a terminal: %s",
		output.SomeOf(untold, 3), o.Env.Command())})
}
