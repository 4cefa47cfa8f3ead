package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
)

// Under the name claude, the test binary stands in for Claude Code.
func init() {
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") == "claude" {
		os.Exit(standIn(strings.Join(os.Args[1:], " ")))
	}
}

func scriptClaude(ts *testscript.TestScript, _ bool, args []string) {
	bin := filepath.Join(ts.Getenv("WORK"), "bin")
	if os.Mkdir(bin, 0o755) == nil {
		self, err := os.Executable()
		ts.Check(err)
		// A link, since Linux will not run a file that a concurrent fork still has open for writing.
		if claude := filepath.Join(bin, "claude"+ts.Getenv("exe")); ts.Getenv("exe") != "" || os.Symlink(self, claude) != nil {
			ts.Check(os.WriteFile(claude, []byte(ts.ReadFile(self)), 0o755))
		}
		ts.Setenv("PATH", bin+string(filepath.ListSeparator)+ts.Getenv("PATH"))
	}
	ts.Check(os.WriteFile(filepath.Join(bin, "mode"), []byte(strings.Join(args, "")), 0o644))
}

// standIn drops a file whose "tui" is no string, loads any other, and has no tool "Bassh".
// In the mode "old" it knows no auto mode, in "deaf" it reads no settings, and in "terse" its doctor says nothing.
func standIn(command string) int {
	bin := filepath.SplitList(os.Getenv("PATH"))[0]
	path := filepath.Join(os.Getenv("CLAUDE_CONFIG_DIR"), "settings.json")
	settings, _ := os.ReadFile(path)
	mode, _ := os.ReadFile(filepath.Join(bin, "mode"))
	_, unlocked := os.Stat(filepath.Join(bin, "..", "home", ".claude", "settings.json.lock"))
	folder, _ := os.Getwd()
	if log, err := os.OpenFile(filepath.Join(bin, "log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644); err == nil {
		fmt.Fprintf(log, "run: %s\nlocked: %t\nfolder: %s\nsettings: %s\n%s\n", command, unlocked == nil, folder, settings, strings.Join(os.Environ(), "\n"))
	}
	tui := gjson.GetBytes(settings, "tui")
	dropped := tui.Exists() && tui.Type != gjson.String
	lists := map[string]any{"hard_deny": []string{"Leaks: built in"}, "soft_deny": []string{"Wipes: built in"}}
	switch {
	case string(mode) == "old":
		return 1
	case command == "doctor":
		if dropped && string(mode) != "terse" {
			fmt.Printf("- %[1]s › hooks.Foo: Unknown, and ignored\n- %[1]s › tui: Not a string\n", path)
		}
		fmt.Println(`- Rule "Bassh" matches no known tool`)
		return 0
	case command == "auto-mode config" && !dropped && string(mode) != "deaf":
		lists["hard_deny"] = gjson.GetBytes(settings, "autoMode.hard_deny").Value()
	}
	_ = json.NewEncoder(os.Stdout).Encode(lists)
	return 0
}
