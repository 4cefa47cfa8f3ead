package recognise

import (
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

func dockerfile(f *file) {
	f.lineComments(1, f.content)
	var instruction strings.Builder
	first, number := 0, 0
	for line := range strings.SplitSeq(f.content+"\n", "\n") {
		number++
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
			continue
		}
		if instruction.Len() == 0 {
			first = number
		}
		instruction.WriteString(line + "\n")
		if !strings.HasSuffix(line, `\`) {
			f.dockerInstruction(first, f.expand(instruction.String()))
			instruction.Reset()
		}
	}
}

func (f *file) dockerInstruction(line int, instruction string) {
	words := strings.Fields(instruction)
	if len(words) < 2 {
		return
	}
	pull := func(reference string) {
		registry, image := name.Image(name.BlankTemplates(reference))
		f.add(line, finding.Finding{Name: registry, Role: finding.Image, Image: image})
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
			words = []string{"", words[1] + "=" + words[2]}
		}
		for _, pair := range words[1:] {
			if key, value, ok := strings.Cut(pair, "="); ok {
				f.assignment(line, key, value)
			}
		}
	case "RUN":
		command := strings.TrimSpace(instruction[len("RUN"):])
		for strings.HasPrefix(command, "--") { // --mount=...
			_, command, _ = strings.Cut(command, " ")
		}
		f.script(line, command, false)
	case "ADD", "CMD", "ENTRYPOINT":
		f.mentions(f.origin, line, instruction)
	}
}
