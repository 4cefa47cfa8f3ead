package ssh

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const config = `Host box # jump for github.com
  HostName box.acme.com # a comment
Host=quoted "other"
  HostName = "Quoted.acme.com"
Host *.lab !skip.lab
	hostname %h.acme.com
Match originalhost work,job
  HostName github.com
Match host github.com !originalhost job
  User git
Match originalhost never exec false
  HostName never.acme.com
Match !exec true
  HostName never.acme.com
Host inner
  Include INCLUDED
Host box inner
  HostName second.acme.com
Match all
  User me
`

func TestLookupAgreesWithSSH(t *testing.T) {
	home := t.TempDir()
	file, included := filepath.Join(home, ".ssh", "config"), filepath.Join(home, ".ssh", "more")
	_ = os.Mkdir(filepath.Dir(file), 0o700)
	_ = os.WriteFile(file, []byte(strings.Replace(config, "INCLUDED", `"`+included+`"`, 1)), 0o600)
	_ = os.WriteFile(included, []byte("HostName inner.acme.com\nHost unreached\nHostName unreached.acme.com\n"), 0o600)
	_, noSSH := exec.LookPath("ssh")
	loaded := Load(home)
	for alias, want := range map[string]Host{
		"box": {"box.acme.com", "me"}, "github.com": {"github.com", "git"}, "jump": {"jump", "me"}, "other": {"quoted.acme.com", "me"},
		"a.lab": {"a.lab.acme.com", "me"}, "skip.lab": {"skip.lab", "me"}, "work": {"github.com", "git"}, "job": {"github.com", "me"},
		"never": {"never", "me"}, "inner": {"inner.acme.com", "me"}, "unreached": {"unreached", "me"},
	} {
		if got := loaded.Lookup(alias); got != want {
			t.Errorf("%s is %v, want %v", alias, got, want)
		}
		if noSSH == nil && runtime.GOOS != "windows" {
			// With -G, ssh prints its settings and connects to nothing.
			output, _ := exec.Command("ssh", "-G", "-F", file, alias).CombinedOutput()
			if !strings.Contains(string(output), "user "+want.User+"\nhostname "+want.Name+"\n") {
				t.Errorf("ssh disagrees about %s: %.200s", alias, output)
			}
		}
	}
	if got := loaded.Aliases(); !slices.Equal(got, []string{"box", "inner", "other", "quoted", "unreached"}) {
		t.Errorf("aliases are %q", got)
	}
}

func TestIncludesAreFoundInTheHomeAndMayLoop(t *testing.T) {
	home := t.TempDir()
	_ = os.Mkdir(filepath.Join(home, ".ssh"), 0o700)
	for file, content := range map[string]string{".ssh/config": "Include *.conf ~/far config", ".ssh/a.conf": "Host a", "far": "Host b"} {
		_ = os.WriteFile(filepath.Join(home, file), []byte(content), 0o600)
	}
	if got := Load(home).Aliases(); !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("aliases are %q", got)
	}
}
