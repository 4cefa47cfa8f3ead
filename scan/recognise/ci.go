package recognise

import (
	"cmp"
	"strings"

	"automode-setup/scan/finding"
)

// ci reads the commands of a CI step, a task runner or package.json, and a job's environment.
func ci(f *file, s setting) bool {
	own := s.Up(0)
	switch {
	case f.isCommand(s):
		outer := f.stage
		f.stage = cmp.Or(s.stage(), outer)
		command := s.value
		if !s.Quoted && f.code && strings.ContainsAny(command, "\"'`") { // sh(script: "...")
			open := strings.IndexAny(command, "\"'`")
			command, _, _ = strings.Cut(command[open+1:], command[open:open+1])
		}
		f.script(s.Line, command, own == "pwsh" || own == "powershell" || s.Parent.Get("shell") == "pwsh")
		f.stage = outer
		return true
	case own == "url" && s.Up(1) == "environment":
		return f.addresses(s, finding.Ingress)
	case s.key == "environment" || own == "name" && s.Up(1) == "environment":
		if word := f.word(s); f.isPipeline() && finding.StageOf(word) != finding.NoStage {
			f.add(s.Line, finding.Of(finding.Environment, word))
		}
	}
	return false
}

func (f *file) isPipeline() bool {
	return strings.Contains(f.path, ".github/workflows/") || strings.Contains(f.base, "pipeline") || f.base == ".gitlab-ci.yml"
}

func (f *file) isCommand(s setting) bool {
	own := s.Up(0)
	if f.Program || f.embedded >= maxEmbedded || !strings.Contains(s.value, " ") {
		return false
	}
	return traitsOf(own)&scriptKey != 0 || !f.infra && (s.Up(1) == "scripts" || strings.HasSuffix(own, "Command")) ||
		strings.HasSuffix(own, ".sh") || strings.HasPrefix(s.value, "#!") ||
		s.Key == "" && (own == "args" && strings.Contains(s.value, "\n") || strings.HasSuffix(own, "_script"))
}
