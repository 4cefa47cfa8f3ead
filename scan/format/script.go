package format

import (
	"regexp"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/shell"
	"automode-setup/scan/text"
)

func shellScript(r *reader, content string) { r.script(r.origin, 1, content, false) }
func powerShell(r *reader, content string)  { r.script(r.origin, 1, content, true) }

var assignment = regexp.MustCompile(`^(export |readonly |local )?\$?[\w.]+ *[:?]?=`)

// A URL in what these print, search for or record is not even a mention.
var quietWords = text.Set("echo printf grep rg sed commit Write-Host Write-Output Write-Error --body --title")

func isQuiet(command string) bool {
	for word := range strings.FieldsSeq(command) {
		if quietWords[strings.TrimLeft(word, "@$(")] {
			return true
		}
	}
	return false
}

// ciExpressions makes a CI system's "${{ x }}" a command substitution, which a shell can parse.
var ciExpressions = strings.NewReplacer("${{", "$(: ", "{{", "$(: ", "}}", ")")

// script reads commands for what they contact, assignments as settings and
// all else as mentions.
func (r *reader) script(origin finding.Origin, firstLine int, script string, isPowerShell bool) {
	read := shell.ReadLoosely
	if isPowerShell {
		read = shell.ReadPowerShell
	}
	if !shell.Routine(script) {
		r.commands(origin, firstLine, read(ciExpressions.Replace(script)))
	}

	number := firstLine - 1
	for line := range strings.SplitSeq(script, "\n") {
		number++
		body, comment := cutComment(strings.TrimSpace(line), false)
		r.mentions(finding.Docs, number, comment)
		if strings.Contains(body, "=") && assignment.MatchString(body) && origin == r.origin && !strings.Contains(body, "$(") {
			own, value := splitKey(body)
			r.setting(number, keys{{text: own}}, value)
		} else if name.MayHold(body) && !isQuiet(body) {
			r.mentions(origin, number, body)
		}
	}
}

func (r *reader) commands(origin finding.Origin, firstLine int, result shell.Result) {
	for _, f := range result.Findings {
		// In a script, a dotless host is nearly always a container next door.
		if f.Name.Kind != name.Dotless || r.Instructions || f.Tool == "ssh" && origin == finding.Config {
			r.addFrom(origin, firstLine+f.Line-1, f)
		}
	}
	if r.prose {
		for _, program := range result.Programs {
			r.addFrom(origin, firstLine, finding.Of(finding.Program, program))
		}
	}
}

// makefile hands the recipes and the assignments to the script reader.
func makefile(r *reader, content string) {
	var script strings.Builder
	for line := range strings.Lines(content) {
		body, indent := trimIndent(line)
		if indent > 0 {
			body = strings.TrimLeft(body, "@+")
		} else if !assignment.MatchString(body) && body[0] != '#' {
			body = "\n"
		}
		script.WriteString(strings.ReplaceAll(body, "$$", "$"))
	}
	shellScript(r, makeVariable.ReplaceAllString(makeAssignment.ReplaceAllString(script.String(), "$1="), "$${$1}"))
}

var (
	makeAssignment = regexp.MustCompile(`(?m)^((?:export )?\w+) *[:?]?= *`)
	makeVariable   = regexp.MustCompile(`\$\((\w+)\)`)
)

func dockerfile(r *reader, content string) {
	instruction, first, number := "", 0, 0
	for line := range strings.SplitSeq(content+"\n", "\n") {
		number++
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
			r.mentions(finding.Docs, number, line)
			continue
		}
		if instruction == "" {
			first = number
		}
		if len(instruction) < 64<<10 {
			instruction += line + "\n"
		}
		if !strings.HasSuffix(line, `\`) {
			r.dockerInstruction(first, instruction)
			instruction = ""
		}
	}
}

func (r *reader) dockerInstruction(line int, instruction string) {
	words := strings.Fields(instruction)
	if len(words) < 2 {
		return
	}
	pull := func(reference string) {
		registry, _ := name.Image(name.BlankTemplates(reference))
		r.add(line, finding.Finding{Name: registry, Role: finding.Image})
	}
	switch strings.ToUpper(words[0]) {
	case "FROM":
		if strings.HasPrefix(words[1], "--") && len(words) > 2 {
			words = words[1:]
		}
		pull(words[1])
	case "COPY":
		if from, ok := strings.CutPrefix(words[1], "--from="); ok {
			pull(from)
		}
	case "ARG", "ENV":
		if len(words) > 2 && !strings.Contains(words[1], "=") {
			words[1] += "=" + words[2]
		}
		for _, pair := range words[1:] {
			own, value, _ := strings.Cut(pair, "=")
			r.setting(line, keys{{text: own}}, value)
		}
	case "RUN":
		command := strings.TrimSpace(instruction[len("RUN"):])
		for strings.HasPrefix(command, "--") { // --mount=...
			_, command, _ = strings.Cut(command, " ")
		}
		r.script(r.origin, line, command, false)
	case "ADD", "CMD", "ENTRYPOINT":
		r.mentions(r.origin, line, instruction)
	}
}

// pipRequirements reads option lines as the pip command that they stand for.
func pipRequirements(r *reader, content string) {
	for i, line := range strings.Split(content, "\n") {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "-") || strings.HasPrefix(line, "--hash") {
			if strings.Contains(line, "://") {
				r.mentions(finding.Docs, i+1, line)
			}
			continue
		}
		for _, f := range shell.Read("pip install " + line).Findings {
			f.Tool, f.Primary = "", !strings.HasPrefix(line, "--extra")
			r.add(i+1, f)
		}
	}
}

// goModule reads only the module's own path; the rest is other people's.
func goModule(r *reader, content string) {
	for i, line := range strings.Split(content, "\n") {
		if module, ok := strings.CutPrefix(line, "module "); ok && strings.Contains(module, ".") {
			r.add(i+1, finding.Finding{Name: name.Repository("https://" + strings.TrimSpace(module)), Role: finding.Mention})
		}
	}
}
