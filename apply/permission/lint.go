package permission

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"automode-setup/scan/name"
)

// Fault is why a rule does not do what it seems to.
type Fault struct {
	Why     string
	Working string // the form that works
	// Dead is set if Claude Code skips the rule or it can match nothing. Otherwise it matches less than it seems to.
	Dead bool
}

func (f *Fault) Error() string { return f.Why + "; write " + f.Working }

func dead(why, working string) *Fault { return &Fault{why, working, true} }

// commonTools are spelt here to correct a name's case. Claude Code has many more.
var commonTools = []string{"Bash", "PowerShell", "Read", "Edit", "Write", "NotebookEdit", "Glob", "Grep", "WebFetch", "WebSearch", "Agent", "Skill"}

// Familiar reports whether the tool surely exists, or is a pattern or an MCP server's, which nobody can confirm.
func (r Rule) Familiar() bool {
	return slices.Contains(commonTools, r.Tool) || strings.ContainsAny(r.Tool, "_*")
}

var patterns = sync.OnceValue(func() (p struct{ tool, parameter, operator, systemPath *regexp.Regexp }) {
	p.tool = regexp.MustCompile(`^([A-Z*][\w*]*|\w[\w.-]*_[\w*.-]*[A-Za-z0-9*])$`)
	p.parameter = regexp.MustCompile(`^(\w{2,}):(.+)$`)
	p.operator = regexp.MustCompile(`\|\||&&`)
	p.systemPath = regexp.MustCompile(`^/(Users|home|root|etc)/`)
	return p
})

// Lint returns what is wrong with a deny or ask rule, or nil.
func Lint(rule string) *Fault {
	r := Parse(rule)
	switch trimmed := strings.TrimSpace(rule); {
	case trimmed == "":
		return dead("it is empty", "a tool and a pattern, such as Bash(git push *)")
	case trimmed != rule:
		return dead("it has a space at one end", trimmed)
	case strings.Contains(rule, "(") && (!strings.HasSuffix(rule, ")") || strings.HasSuffix(rule, `\)`) && !strings.HasSuffix(rule, `\\)`)):
		return dead("it does not end at a closing bracket", r.Tool+"("+strings.TrimRight(strings.SplitN(r.Pattern, ")", 2)[0], `\`)+")")
	case strings.TrimSpace(r.Pattern) == "":
		return dead("its brackets are empty", r.Tool)
	}
	return cmp.Or(r.lintTool(rule), r.lintPattern(rule))
}

func (r Rule) lintTool(rule string) *Fault {
	const why = "there is no tool of that name"
	first, rest, _ := strings.Cut(strings.Replace(r.Tool, ":", " ", 1), " ")
	for _, tool := range commonTools {
		switch {
		case !strings.EqualFold(tool, first) || tool == r.Tool:
		case rest != "":
			return dead(why, tool+"("+strings.TrimSpace(rest)+")")
		default:
			return dead(why, tool+rule[len(r.Tool):])
		}
	}
	switch {
	case patterns().tool.MatchString(r.Tool):
		return nil
	case strings.HasPrefix(r.Tool, "mcp_"):
		return dead(why, "mcp__SERVER or mcp__SERVER__TOOL")
	}
	return dead(why, "Bash("+strings.Trim(rule, "() *")+" *), if it is a command")
}

func (r Rule) with(pattern string) string { return r.Tool + "(" + pattern + ")" }

func (r Rule) lintPattern(rule string) *Fault {
	var parameter, value string
	if found := patterns().parameter.FindStringSubmatch(r.Pattern); found != nil {
		parameter, value = found[1], found[2]
	}
	switch {
	case strings.HasPrefix(r.Tool, "mcp__") && rule != r.Tool && !strings.Contains(r.Pattern, ":"):
		return dead("brackets after an MCP tool need a parameter and a value", r.Tool+" or "+r.with("PARAMETER:VALUE"))
	case r.Pattern == "*":
	case r.Shell() && parameter == "command" && value != "*":
		return dead(`the pattern is the command itself, without "command:"`, r.with(value))
	case r.Shell():
		return r.lintCommand()
	case r.Tool == "WebFetch":
		return r.lintDomain()
	case r.Tool == "WebSearch" && strings.ContainsAny(r.Pattern, "*?"):
		return dead("WebSearch takes no wildcards", r.Tool)
	case pathRule[r.Tool] != "" && (parameter == "file_path" || parameter == "notebook_path"):
		return dead("the pattern is the path itself", pathRule[r.Tool]+"("+value+")")
	case pathRule[r.Tool] != "" && (parameter == "" || value == "*"):
		return r.lintPath()
	}
	return nil
}

func (r Rule) lintCommand() *Fault {
	prefix, isPrefix := strings.CutSuffix(r.Pattern, ":*")
	before, _, inside := strings.Cut(r.Pattern, ":* ")
	wildcards := strings.ReplaceAll(r.Pattern, ":*", "*")
	parts := patterns().operator.Split(wildcards, -1)
	switch last := strings.Trim(parts[len(parts)-1], " "); {
	case len(parts) > 1 && r.Open() && !strings.ContainsAny(r.Pattern, `"'\`):
		return dead("the commands around && and || are matched one by one", r.with(cmp.Or(strings.TrimLeft(last, "* "), "COMMAND")))
	case isPrefix && strings.TrimSpace(prefix) == "":
		return dead(`":*" needs a command before it`, r.Tool)
	case isPrefix && strings.Contains(prefix, "*"):
		// Only "rm -rf /*:*" and its like match anything: the star as it was typed.
		literal := !strings.HasPrefix(prefix, "*") && !strings.Contains(prefix, "* ") && !strings.Contains(prefix, ":*")
		return &Fault{`with ":*" at the end, any other "*" is no wildcard`, r.with(strings.ReplaceAll(wildcards, "**", "*")), !literal}
	case isPrefix && strings.HasSuffix(prefix, " "):
		return dead(`the space before ":*" is taken as part of the command`, r.with(wildcards))
	case inside:
		// "npm run test:* --watch" may well mean its colon. A program's name has none.
		return &Fault{`":*" works only at the end; elsewhere the command must have that colon`,
			r.with(strings.Replace(r.Pattern, ":* ", " *", 1)), !strings.Contains(before, " ")}
	}
	return nil
}

func (r Rule) lintDomain() *Fault {
	address, labelled := strings.CutPrefix(r.Pattern, "domain:")
	if labelled && address != "" && !strings.ContainsAny(address, "/: ") || strings.HasPrefix(address, "[") {
		return nil
	}
	_, host, _ := name.Split(strings.TrimSpace(strings.TrimPrefix(address, "url:")))
	return dead(`WebFetch takes "domain:" and a host alone`, r.with("domain:"+cmp.Or(host, "HOST")))
}

// pathRule maps each tool that takes a path to the tool whose rules cover it.
var pathRule = map[string]string{"Read": "Read", "Glob": "Read", "Edit": "Edit", "Write": "Edit", "MultiEdit": "Edit", "NotebookEdit": "Edit"}

func (r Rule) lintPath() *Fault {
	switch covering := pathRule[r.Tool]; {
	case covering != r.Tool:
		return dead("only Read and Edit rules are matched against paths", covering+"("+r.Pattern+")")
	case strings.Contains(r.Pattern, ":*"):
		return dead(`":*" is for commands, not paths`, r.with(strings.Replace(r.Pattern, ":*", "*", 1)))
	case strings.HasPrefix(r.Pattern, "$HOME/"):
		return dead("variables are not expanded", r.with("~"+strings.TrimPrefix(r.Pattern, "$HOME")))
	case patterns().systemPath.MatchString(r.Pattern):
		return &Fault{Why: "a path from the root of the disk starts with two slashes", Working: r.with("/" + r.Pattern)}
	}
	return nil
}
