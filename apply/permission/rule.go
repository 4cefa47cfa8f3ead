// Package permission reads the rules under permissions as Claude Code does:
// what one matches, whether it can match anything, and whether auto mode suspends it.
package permission

import (
	"path"
	"strings"

	"automode-setup/scan/text"
)

// Rule is Tool or Tool(Pattern).
type Rule struct {
	Tool    string
	Pattern string // "*" if there is none
}

// Parse cuts a rule at its outer brackets. Lint says whether it is well formed.
func Parse(rule string) Rule {
	tool, pattern, bracketed := strings.Cut(rule, "(")
	if !bracketed {
		return Rule{tool, "*"}
	}
	return Rule{tool, strings.TrimSuffix(pattern, ")")}
}

// Shell reports whether the pattern is a command.
func (r Rule) Shell() bool { return r.Tool == "Bash" || r.Tool == "PowerShell" }

// Open reports whether the rule matches more than one command.
func (r Rule) Open() bool { return strings.Contains(r.Pattern, "*") }

// Matches reports whether the rule covers a call. The input is the command, for a shell.
func (r Rule) Matches(tool, input string) bool {
	if !glob(r.Tool, tool) {
		return false
	}
	if prefix, ok := strings.CutSuffix(r.Pattern, ":*"); ok && r.Shell() {
		return input == prefix || strings.HasPrefix(input, prefix+" ")
	}
	bare, optional := strings.CutSuffix(r.Pattern, " *") // "ls *" also matches "ls"
	return glob(r.Pattern, input) || optional && input == bare && !strings.Contains(bare, "*")
}

// Example is one input that the rule matches.
func (r Rule) Example() string {
	if prefix, ok := strings.CutSuffix(r.Pattern, ":*"); ok && r.Shell() {
		return prefix + " ..."
	}
	return strings.ReplaceAll(r.Pattern, "*", "...")
}

// glob differs from path.Match in that only "*" is special, and it matches slashes too.
func glob(pattern, s string) bool {
	part, pattern, more := strings.Cut(pattern, "*")
	s, ok := strings.CutPrefix(s, part)
	if !more {
		return ok && s == ""
	}
	for ok {
		if part, pattern, more = strings.Cut(pattern, "*"); !more {
			return strings.HasSuffix(s, part)
		}
		_, s, ok = strings.Cut(s, part)
	}
	return false
}

// codeRunners are commands that auto mode knows to run any code. It knows more; the conformance test confirms these.
var codeRunners = text.Set(`bash sh zsh fish dash pwsh powershell python py node deno tsx ruby perl php lua osascript
	eval exec command env xargs sudo ssh nohup time timeout watch tmux claude npx bunx bun
	npm:run npm:exec yarn:run pnpm:run pnpm:exec pnpm:dlx bun:run bun:x deno:run`)

// runnerPattern takes a version off the program, and lets only a wildcard or options follow it.
var runnerPattern = text.LazyRegexp(`^(\S+?)[\d.]*(?: (run|exec|dlx|x))?(?::\*| ?\*| -[^.]*\*)?$`)

// Suspended reports whether auto mode sets the rule aside when it stands under permissions.allow.
func (r Rule) Suspended() bool {
	if !r.Shell() {
		return r.Tool == "Agent" || r.Tool == "Task" || r.Tool == "Monitor"
	}
	found := runnerPattern().FindStringSubmatch(r.Pattern)
	return strings.HasPrefix(r.Pattern, "*") || found != nil && codeRunners[strings.TrimSuffix(path.Base(found[1])+":"+found[2], ":")]
}
