package prose

import "strings"

// ExportedConversation reports whether a text is what Claude Code's /export
// writes, or a copy of its screen. Such a text holds the user's messages.
func ExportedConversation(content string) bool {
	if !strings.Contains(content, "⎿") && !strings.Contains(content, "⏺") && !strings.Contains(content, "●") &&
		!strings.Contains(content, "Claude Code") {
		return false
	}
	var banner, answer, result, fenced bool
	prompt := ""
	number := 0
	for line := range strings.Lines(content) {
		// Documentation shows a session inside a fence. An export starts with one.
		if strings.HasPrefix(line, "```") && number > 0 {
			fenced = !fenced
		}
		if strings.TrimSpace(line) != "" {
			number++
		}
		switch {
		case fenced:
		case number <= 3 && strings.Contains(line, "Claude Code") && strings.ContainsAny(line, "▐▛█▗╭│✻"):
			banner = true
		case strings.HasPrefix(line, "> "), strings.HasPrefix(line, "❯"):
			prompt = line[:1]
		case strings.HasPrefix(line, "⏺"), strings.HasPrefix(line, "● ") && prompt != ">": // a quote and a bullet are plain Markdown
			answer = answer || prompt != ""
		case strings.HasPrefix(line, "  ⎿"):
			result = true
		}
	}
	return banner || answer || prompt != "" && result
}
