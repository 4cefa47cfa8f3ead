package recognise

import (
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/prose"
	"automode-setup/scan/text"
)

var (
	shellLanguages      = text.Set("sh bash shell zsh console shell-session terminal")
	powerShellLanguages = text.Set("powershell pwsh ps ps1")
)

// document reads prose, and the code in it.
func document(f *file) {
	d := prose.Read(f.content, f.Instructions)
	for _, target := range d.Imports {
		f.Imports = append(f.Imports, strings.Clone(target))
	}
	for _, code := range d.Code {
		f.warned, f.stage = code.Warned, code.Stage
		if code.Language == "" || shellLanguages[code.Language] || powerShellLanguages[code.Language] {
			f.script(code.Line, withoutPrompts(code.Text), powerShellLanguages[code.Language])
		} else if name.MayHold(code.Text) {
			f.mentions(f.origin, code.Line, code.Text)
			f.lineComments(code.Line, code.Text)
		}
	}
	f.warned, f.stage = false, finding.NoStage
	for _, found := range d.Findings {
		f.add(found.Line, found)
	}
	f.asides(d.Hidden)
}

func withoutPrompts(code string) string {
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		if prompt, command, _ := strings.Cut(strings.TrimLeft(line, " \t"), " "); prompt == "$" || prompt == "%" || prompt == ">" || prompt == "PS>" {
			lines[i] = command
		}
	}
	return strings.Join(lines, "\n")
}
