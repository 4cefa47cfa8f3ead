package recognise

import (
	"errors"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/parse"
	"automode-setup/scan/shell"
	"automode-setup/scan/text"
)

func shellScript(f *file) { f.script(1, f.content, false) }
func powerShell(f *file)  { f.script(1, f.content, true) }

func isScript(content string) bool {
	shebang, _, _ := strings.Cut(content[:min(len(content), 100)], "\n")
	return strings.HasPrefix(shebang, "#!") && strings.Contains(shebang, "sh")
}

// What these record or search for is not even a mention. Nor, in a document, is what they print.
var (
	quietWords    = text.Set("grep rg sed commit --body --title")
	printingWords = text.Set("echo printf Write-Host Write-Output Write-Error")
)

func hasCommand(command string, words map[string]bool) bool {
	for word := range strings.FieldsSeq(command) {
		if words[strings.TrimLeft(word, "@$(")] {
			return true
		}
	}
	return false
}

// script reads commands for what they contact, assignments as settings and
// all else as mentions.
func (f *file) script(firstLine int, script string, isPowerShell bool) {
	f.commands(firstLine, script, isPowerShell)
	if name.MayHold(script) {
		f.lineComments(firstLine, script)
	}
	f.embedded++
	number := firstLine - 1
	for line := range strings.SplitSeq(script, "\n") {
		number++
		body, _ := parse.CutComment(strings.TrimSpace(line))
		printed := false
		// CI steps hand on variables so: echo "A=b" >> $GITHUB_ENV
		if rest, ok := strings.CutPrefix(body, "echo "); ok && strings.Contains(rest, ">>") {
			rest, _, _ = strings.Cut(rest, ">>")
			body, printed = strings.Trim(rest, `"' `), true
		}
		if key, value, ok := cutAssignment(body); ok {
			f.assignment(number, key, value)
			continue
		}
		body = f.expand(body)
		f.bucketFlags(number, body, func(found finding.Finding) finding.Finding { return found })
		switch {
		case !name.MayHold(body) || hasCommand(body, quietWords):
		case !printed && !hasCommand(body, printingWords):
			f.mentions(f.origin, number, body)
		case !f.Prose:
			f.mentions(finding.Code, number, body)
		}
	}
	f.embedded--
}

// cutAssignment reads a line that only sets a variable to a plain value.
func cutAssignment(line string) (key, value string, ok bool) {
	if key, value, ok = strings.Cut(line, "="); !ok || strings.Contains(value, "$(") {
		return "", "", false
	}
	for _, keyword := range [...]string{"export ", "readonly ", "local ", "$env:", "$"} {
		key = strings.TrimPrefix(key, keyword)
	}
	key, value = strings.TrimSpace(key), strings.TrimRight(strings.TrimSpace(value), ` \;`)
	return key, value, isIdentifier(strings.ReplaceAll(key, ".", "_"))
}

// commands records what a script's commands contact, and the programs that it runs.
func (f *file) commands(firstLine int, script string, isPowerShell bool) {
	if strings.Contains(script, "{{") { // a CI system's "${{ x }}" becomes a command substitution, which a shell can parse
		script = strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(script, "${{", "$(: "), "{{", "$(: "), "}}", ")")
	}
	read := shell.ReadLoosely
	if isPowerShell {
		read = shell.ReadPowerShell
	}
	if f.Prose && shell.Routine(script) {
		return
	}
	result := read(script)
	if result.TooLarge {
		f.Fault = errors.New("a script too large to parse, so its addresses count only as mentions")
	}
	for _, found := range result.Findings {
		// In a script, a dotless host is nearly always a container next door.
		if found.Name.Kind != name.Dotless || f.Instructions || found.Tool == "ssh" && f.origin == finding.Config {
			f.add(firstLine+max(found.Line, 1)-1, found)
		}
	}
	for _, program := range result.Programs {
		f.add(firstLine, finding.Of(finding.Program, program))
	}
}

// makefile hands the recipes and the assignments to the script reader.
func makefile(f *file) {
	var script strings.Builder
	for line := range strings.Lines(f.content) {
		body := strings.TrimLeft(line, " \t")
		key, value, assigns := strings.Cut(body, "=")
		key = strings.TrimRight(key, " :?")
		switch {
		case assigns && line[0] != '\t' && isIdentifier(strings.TrimPrefix(key, "export ")):
			body = key + "=" + strings.TrimLeft(value, " ")
		case len(body) < len(line):
			body = strings.TrimLeft(body, "@+")
		case body[0] != '#':
			body = "\n"
		}
		script.WriteString(strings.ReplaceAll(makeVariables(body), "$$", "$"))
	}
	f.script(1, script.String(), false)
}

// makeVariables respells $(NAME) as ${NAME}.
func makeVariables(line string) string {
	parts := strings.Split(line, "$(")
	for i := 1; i < len(parts); i++ {
		if variable, rest, ok := strings.Cut(parts[i], ")"); ok && isIdentifier(variable) {
			parts[i] = "${" + variable + "}" + rest
		} else {
			parts[i] = "$(" + parts[i]
		}
	}
	return strings.Join(parts, "")
}
