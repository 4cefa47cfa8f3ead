package format

import (
	"regexp"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/prose"
	"automode-setup/scan/text"
)

var (
	shellLanguages      = text.Set("sh bash shell zsh console shell-session terminal")
	powerShellLanguages = text.Set("powershell pwsh ps ps1")
	prompt              = regexp.MustCompile(`(?m)^[ \t]*(\$|%|>|PS>) `)
)

func markdown(r *reader, content string) {
	d := prose.Read(content, r.Instructions)
	r.Imports = d.Imports
	for _, code := range d.Code {
		r.warned = code.Warned
		if code.Language == "" || shellLanguages[code.Language] || powerShellLanguages[code.Language] {
			r.script(r.origin, code.Line, prompt.ReplaceAllString(code.Text, ""), powerShellLanguages[code.Language])
			continue
		}
		for i, line := range strings.Split(code.Text, "\n") {
			r.mentions(r.origin, code.Line+i, line)
		}
	}
	r.warned = false
	for _, f := range d.Findings {
		r.add(f.Line, f)
	}
	for _, f := range d.Hidden {
		r.addFrom(finding.Docs, f.Line, finding.Finding{Name: f.Name, Form: f.Form, Warned: f.Warned})
	}
}
