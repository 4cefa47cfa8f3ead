// Package claude puts questions to the installed Claude Code, so that we keep
// no copy of its settings schema or of its rules. It always runs in a private
// scratch home, with none of the user's credentials and its traffic switched off.
package claude

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// ErrMissing says that there is no program to ask.
var ErrMissing = errors.New("claude is not on the PATH")

// timeLimit is for one run. The real program needs well under a second.
var timeLimit = 10 * time.Second

const settingsName = "settings.json"

// Lists maps the name of each list under autoMode to its entries.
type Lists map[string][]string

// Defaults returns the built-in entries.
func Defaults(ctx context.Context) (Lists, error) { return lists(ctx, []byte("{}"), "defaults") }

// Config returns the entries in effect with these user settings.
func Config(ctx context.Context, settings []byte) (Lists, error) {
	return lists(ctx, settings, "config")
}

func lists(ctx context.Context, settings []byte, subcommand string) (all Lists, err error) {
	output, err := run(ctx, settings, "auto-mode", subcommand)
	if err == nil && (json.Unmarshal(output, &all) != nil || len(all) == 0) {
		err = fmt.Errorf("'claude auto-mode %s' printed no lists, so Claude Code may need an update", subcommand)
	}
	return all, err
}

// Complaint is what "claude doctor" has against one key.
type Complaint struct{ Key, Message string }

// Doctor returns the complaints about these user settings, whether or not they stop the file loading.
func Doctor(ctx context.Context, settings []byte) (complaints []Complaint) {
	output, _ := run(ctx, settings, "doctor") // it may exit 1 over what it has found
	for line := range strings.Lines(string(output)) {
		_, rest, ours := strings.Cut(strings.ReplaceAll(line, configFolder+`\`, configFolder+"/"), configFolder+"/"+settingsName+" › ")
		if key, message, ok := strings.Cut(strings.TrimSpace(rest), ": "); ours && ok {
			complaints = append(complaints, Complaint{key, message})
		}
	}
	return complaints
}

// UnknownTools returns those of the names that "claude doctor" says are no tool's.
func UnknownTools(ctx context.Context, names []string) []string {
	settings, _ := json.Marshal(map[string]any{"permissions": map[string]any{"deny": names}}) // strings always encode
	output, _ := run(ctx, settings, "doctor")
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.Contains(string(output), `"`+name+`" matches no known tool`)
	})
}

const configFolder = "scratch-config"

func run(ctx context.Context, settings []byte, args ...string) ([]byte, error) {
	program, err := exec.LookPath("claude")
	if err != nil {
		return nil, ErrMissing
	}
	home, err := os.MkdirTemp("", "automode-setup-") // 0700
	if err != nil {
		return nil, fmt.Errorf("there is no scratch folder to run claude in: %w", err)
	}
	defer os.RemoveAll(home)
	config := filepath.Join(home, configFolder)
	if err := errors.Join(os.Mkdir(config, 0o700), os.WriteFile(filepath.Join(config, settingsName), settings, 0o600)); err != nil {
		return nil, fmt.Errorf("there is no scratch folder to run claude in: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env, command.WaitDelay = home, environment(home, config), time.Second
	output, err := command.Output()
	switch name := "'claude " + strings.Join(args, " ") + "'"; {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, fmt.Errorf("%s gave no answer in %v", name, timeLimit)
	case err != nil:
		return output, fmt.Errorf("%s failed: %w", name, err)
	}
	return output, nil
}

// environment passes on only what a program needs in order to start.
func environment(home, config string) []string {
	env := []string{"CLAUDE_CONFIG_DIR=" + config, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "NO_COLOR=1",
		"npm_config_update_notifier=false"} // doctor asks npm where it installs
	for _, variable := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"} {
		env = append(env, variable+"="+home)
	}
	for _, variable := range []string{"PATH", "PATHEXT", "COMSPEC", "CLAUDE_CODE_GIT_BASH_PATH"} {
		if value, ok := os.LookupEnv(variable); ok {
			env = append(env, variable+"="+value)
		}
	}
	return env
}
