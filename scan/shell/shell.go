// Package shell reads shell commands for the programs that they run and the
// destinations that those contact. It serves transcripts, code fences, CI
// steps and scripts alike, and runs nothing.
package shell

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// Result is what a script does. A finding's Line counts from the script's first line.
type Result struct {
	Programs []string
	Findings []finding.Finding
	TooLarge bool // some of it was too long or too deeply nested to parse
}

const (
	maxNesting = 4  // of bash -c
	maxErrors  = 50 // in one script

	maxOpeners = 20000
	maxScript  = 256 << 10
)

// Read parses a POSIX or Bash command. Like the shell, it stops at a syntax error.
func Read(command string) Result {
	r := newReader(command)
	r.script(command)
	return r.Result
}

// ReadLoosely parses a script from a file, where templates and sample output
// are common: after a syntax error it goes on with the next line.
func ReadLoosely(script string) Result {
	r := newReader(script)
	// A block that is never closed is an error only at the end of the script, so each try may read all of it.
	for tries, limit := 0, 2*len(script)+maxScript; tries < maxErrors && r.parsed < limit; tries++ {
		done, ok := r.script(script)
		if ok {
			break
		}
		for range done + 1 {
			_, script, _ = strings.Cut(script, "\n")
		}
		r.skipped += done + 1
	}
	return r.Result
}

// ReadPowerShell reads simple PowerShell commands, which look like shell
// commands once their line continuations and paths are respelt.
func ReadPowerShell(script string) Result {
	r := newReader(script)
	r.powerShell(script)
	return r.Result
}

func (r *reader) powerShell(script string) {
	for i, line := range strings.Split(powerShellSpelling.Replace(script), "\n") {
		if left, right, ok := strings.Cut(line, " = "); ok && strings.HasPrefix(strings.TrimSpace(left), "$") {
			if line = right; strings.HasPrefix(right, `"`) || strings.HasPrefix(right, "'") {
				line = strings.TrimPrefix(strings.TrimSpace(left)[1:], "env:") + "=" + right
			}
		}
		// Many lines only open or close a block, which a shell would only reject.
		if line = strings.TrimSpace(line); line != "" && !strings.ContainsAny(line[:1], "})") && !strings.HasPrefix(line, "if (") {
			r.line, r.depth = i+1, 1
			r.script(line)
		}
	}
}

var powerShellSpelling = strings.NewReplacer("`\r\n", " ", "`\n", " ", "`", "", `\`, "/", "@{", "{", "@(", "(",
	").", "); .", "$env:", "$")

type reader struct {
	Result
	variables map[string]string
	line      int
	skipped   int // lines before the part being parsed
	depth     int
	tool      string
	parsed    int      // bytes, in all tries
	budget    int      // how many more bytes variables and loops may add
	room      []string // for the arguments of a plain command
	// watch, if set, is told of each simple command once its findings are kept.
	watch func(program string, args []string)
}

// newReader has a budget that keeps the work in proportion to the script,
// however its variables feed each other.
func newReader(script string) reader { return reader{budget: 4096 + 8*len(script)} }

func (r *reader) afford(size int) bool {
	r.budget -= size
	return r.budget >= 0
}

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// script reports how many lines it read, and whether those were all.
func (r *reader) script(script string) (lines int, ok bool) {
	// The plain reader counts no lines, and what watch was told cannot be taken back.
	if r.watch == nil && (r.depth > 0 || !strings.Contains(strings.TrimSuffix(script, "\n"), "\n")) {
		before := *r
		if r.depth == 0 {
			r.line = r.skipped + 1
		}
		if r.room = nil; r.plain(script) {
			r.room = before.room
			return 1, true
		}
		*r = before
	}
	return r.parse(script)
}

func (r *reader) parse(script string) (lines int, ok bool) {
	if tooDeep(script) {
		r.TooLarge = true
		return 0, true
	}
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	source := strings.NewReader(script)
	ok = true
	for statement, err := range parser.StmtsSeq(source) {
		if ok = ok && err == nil; ok {
			syntax.Walk(statement, r.visit)
			lines = int(statement.End().Line())
		}
	}
	r.parsed += len(script) - source.Len()
	return lines, ok
}

// openers make the parser recurse. Keywords are counted inside other words too,
// since any spacing may follow them and too high a count is the safe error.
var openers = strings.Fields("( { | && ! if time while until coproc")

func tooDeep(script string) bool {
	if len(script) > maxScript {
		return true
	}
	if len(script) <= maxOpeners {
		return false
	}
	count := 0
	for _, opener := range openers {
		count += strings.Count(script, opener)
	}
	return count > maxOpeners
}

func (r *reader) nested(script string) {
	if r.depth < maxNesting {
		r.depth++
		r.script(script)
		r.depth--
	}
}

func (r *reader) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.CallExpr:
		r.assignAll(node, node.Assigns)
		args := make([]string, len(node.Args))
		for i, word := range node.Args {
			args[i] = r.expand(word.Parts)
		}
		r.command(args)
	case *syntax.DeclClause:
		r.assignAll(node, node.Args)
	case *syntax.ForClause:
		r.loop(node)
	}
	return true
}

// loop reads the body for each item but the last, which it leaves for the walk to go on with.
func (r *reader) loop(clause *syntax.ForClause) {
	words, ok := clause.Loop.(*syntax.WordIter)
	if !ok {
		return
	}
	for i, item := range words.Items {
		r.assign(words.Name.Value, r.expand(item.Parts))
		if i == len(words.Items)-1 || !r.afford(int(clause.End().Offset()-words.End().Offset())) {
			return
		}
		programs := r.Programs
		for _, statement := range clause.Do {
			syntax.Walk(statement, r.visit)
		}
		r.Programs = programs
	}
}

func (r *reader) assignAll(at syntax.Node, assigns []*syntax.Assign) {
	if r.depth == 0 {
		r.line = r.skipped + int(at.Pos().Line())
	}
	for _, a := range assigns {
		if a.Name != nil && a.Value != nil {
			r.assign(a.Name.Value, r.expand(a.Value.Parts))
		}
	}
}

func (r *reader) assign(variable, value string) {
	if r.variables == nil {
		r.variables = map[string]string{}
	}
	r.variables[variable] = value
	if read := Variable(variable); read != nil {
		r.tool = variable
		r.keep(read(value)...)
	}
}

// expand gives a word's text, with "$" for what only running it would tell.
func (r *reader) expand(parts []syntax.WordPart) string {
	if len(parts) != 1 {
		var joined strings.Builder
		for i := range parts {
			joined.WriteString(r.expand(parts[i : i+1]))
		}
		return joined.String()
	}
	switch part := parts[0].(type) {
	case *syntax.Lit:
		return part.Value
	case *syntax.SglQuoted:
		return part.Value
	case *syntax.DblQuoted:
		return r.expand(part.Parts)
	case *syntax.ParamExp:
		if part.Param == nil || part.Repl != nil || part.Slice != nil || part.Length {
			break
		}
		hasDefault := part.Exp != nil && part.Exp.Word != nil &&
			(part.Exp.Op == syntax.DefaultUnsetOrNull || part.Exp.Op == syntax.AssignUnsetOrNull)
		if value, ok := r.variables[part.Param.Value]; ok && (part.Exp == nil || hasDefault) && r.afford(len(value)) {
			return value
		}
		if hasDefault {
			return r.expand(part.Exp.Word.Parts)
		}
	}
	return "$"
}

func (r *reader) command(args []string) {
	args = r.unwrap(args)
	if len(args) == 0 {
		return
	}
	p := programOf(args[0])
	if p.name == "" {
		return
	}
	if p.installed {
		r.Programs = append(r.Programs, p.name)
	}
	if p.shell {
		for i, arg := range args[:len(args)-1] {
			if len(arg) > 1 && arg[0] == '-' && (strings.HasSuffix(arg, "c") || strings.EqualFold(arg, "-command")) {
				r.nested(args[i+1])
				return
			}
		}
	}
	if t := tools()[p.name]; t != nil {
		r.tool = p.name
		t.run(r, args[1:])
	}
	if r.watch != nil {
		r.watch(p.name, args[1:])
	}
}

// program is what a command's first word says.
type program struct {
	name      string // "" if it can be none
	installed bool   // ./script is the project's, not a CLI
	shell     bool
}

var programOf = text.Memo(func(arg string) program {
	base := strings.TrimSuffix(arg[strings.LastIndexAny(arg, `/\`)+1:], ".exe")
	if !name.Word(base) || looksRandom(base) {
		return program{}
	}
	base = strings.ToLower(base)
	return program{name: base, installed: !strings.Contains(arg, "/") || arg[0] == '/', shell: shells[base]}
})

// looksRandom holds for a token that was pasted as a command: no program's name has so long a run of letters and digits.
func looksRandom(word string) bool {
	const longestRun = 19
	return len(word) > longestRun && slices.ContainsFunc(strings.FieldsFunc(word, unicode.IsPunct), func(run string) bool {
		return len(run) > longestRun && strings.ContainsAny(run, "0123456789")
	})
}

var shells = text.Set("sh bash zsh dash ksh pwsh powershell")

// wrappers run the rest of their arguments. The value lists their flags that take one.
var wrappers = map[string]map[string]bool{
	"sudo": text.Set("-u -g -h -p -C -D --user"), "doas": text.Set("-u"), "env": text.Set("-u -C"),
	"time": nil, "nohup": nil, "exec": nil, "command": nil, "stdbuf": nil, "timeout": text.Set("-s -k"),
	"nice": text.Set("-n"), "watch": text.Set("-n"), "xargs": text.Set("-n -I -P -L -d"), "sshpass": text.Set("-p -f"),
}

func (r *reader) unwrap(args []string) []string {
	for len(args) > 0 {
		if len(args) > 2 && strings.HasPrefix(args[0], "python") && args[1] == "-m" && (args[2] == "pip" || args[2] == "twine") {
			return args[2:]
		}
		valued, ok := wrappers[args[0][strings.LastIndexByte(args[0], '/')+1:]]
		if !ok {
			break
		}
		if args[0] == "command" && len(args) > 1 && strings.EqualFold(args[1], "-v") {
			return nil
		}
		for args = args[1:]; len(args) > 0; args = args[1:] {
			if variable, value, ok := strings.Cut(args[0], "="); ok {
				r.assign(variable, value)
			} else if valued[args[0]] && len(args) > 1 {
				args = args[1:]
			} else if args[0] != "" && args[0][0] != '-' && (args[0][0] < '0' || args[0][0] > '9') {
				break
			}
		}
	}
	return args
}

// keep records findings for the command being read. Public names stay, since a
// blocked call's destination is worth showing.
func (r *reader) keep(findings ...finding.Finding) {
	for _, f := range findings {
		if f.Name.Value != "" {
			f.Tool, f.Line = r.tool, r.line
			r.Findings = append(r.Findings, f)
		}
	}
}
