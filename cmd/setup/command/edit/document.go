package edit

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"automode-setup/apply"
	"automode-setup/apply/secret"
	"automode-setup/cmd/setup/cli"
	"automode-setup/draft/entry"
	"automode-setup/scan/text"
)

const documentHeader = "// One entry to a line. Empty lines and lines like this one are dropped.\n"

// oneLine is how an entry is put up for editing: on one line, and without credentials.
func oneLine(rule string) string {
	return text.Escape(strings.Join(strings.Fields(secret.Redact(rule)), " "))
}

// openEditor lets the user edit the environment list as one document.
func (e *editor) openEditor() error {
	const list = apply.Environment
	document := documentHeader
	originals := map[string]string{} // a line that comes back unchanged is its entry, to the byte
	for _, rule := range e.lists[list] {
		document += oneLine(rule) + "\n"
		originals[oneLine(rule)] = rule
	}
	edited, err := e.runEditor(cmp.Or(e.refusedText, document))
	if err != nil {
		return refusal{err}
	}
	var rules []string
	for i, line := range strings.Split(edited, "\n") {
		line = strings.TrimSpace(line)
		original, known := originals[line]
		switch {
		case line == "" || !known && strings.HasPrefix(line, "//") || line == entry.Defaults && e.off[list]:
		case known:
			rules = append(rules, original)
		default:
			if err := cli.ValidateEntry(list, line); err != nil {
				e.refusedText = edited
				return refusal{fmt.Errorf("line %d: %w; open it again to correct that", i+1, err)}
			}
			rules = append(rules, line)
		}
	}
	e.refusedText = ""
	e.set(list, rules)
	return nil
}

func (e *editor) runEditor(content string) (string, error) {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), fallback)
	words := []string{editor}
	if _, err := exec.LookPath(editor); err != nil { // not one program, so a command with arguments
		if words, err = shell.Fields(editor, nil); err != nil || len(words) == 0 {
			return "", errors.New("$EDITOR is not a command")
		}
	}
	file, err := os.CreateTemp("", "environment-*.txt")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(content)
	if err := errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	command := exec.Command(words[0], append(words[1:], file.Name())...)
	if err := e.env.Form.Run(command); err != nil {
		return "", fmt.Errorf("the editor failed: %w", err)
	}
	return text.ReadFile(file.Name())
}
