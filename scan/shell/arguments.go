package shell

import (
	"maps"
	"slices"
	"strings"

	"automode-setup/scan/finding"
)

// tool describes one program's arguments. Whatever it does not name is
// ignored, so a URL in a message, a header or a pattern is never a contact.
type tool struct {
	flags  map[string]Reading // flags whose value names something
	valued map[string]bool    // other flags that take a value
	// switches, if set, lists the flags that take no value; all others take one.
	switches map[string]bool
	operands func(operands []string) []finding.Finding
	// subcommands describe the arguments after a first operand that has flags of its own.
	subcommands map[string]*tool
	// review corrects the findings where one argument changes the meaning of another.
	review func(r *reader, args []string, found []finding.Finding)
	// firstOnly is for programs whose later arguments are a command to run elsewhere.
	firstOnly bool
	launches  bool // what follows "--" is a command that it runs here
	// wordFlags is for -flag=value and -Flag:value, where a flag is a word in any case.
	wordFlags bool
	implies   finding.Finding // what using the program at all says
}

func (t *tool) run(r *reader, args []string) {
	r.keep(t.implies)
	first := len(r.Findings)
	var operands []string
	for i := 0; i < len(args) && (!t.firstOnly || len(operands) == 0); i++ {
		switch arg := args[i]; {
		case arg == "--":
			if t.launches {
				defer r.command(args[i+1:])
			} else if operands = append(operands, args[i+1:]...); t.firstOnly {
				operands = operands[:min(len(operands), 1)]
			}
			i = len(args)
		case isFlag(arg):
			i += t.readFlag(r, args[i:])
		case len(operands) == 0 && t.subcommands[arg] != nil:
			t.subcommands[arg].run(r, args[i+1:])
			i = len(args)
		case t.operands != nil || len(operands) == 0:
			operands = append(slices.Grow(operands, len(args)-i), arg)
		}
	}
	if t.operands != nil && len(operands) > 0 {
		r.keep(t.operands(operands)...)
	}
	if t.review != nil {
		t.review(r, args, r.Findings[first:])
	}
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

// readFlag reads args[0], and returns 1 if args[1] was its value.
func (t *tool) readFlag(r *reader, args []string) (taken int) {
	flag, value, attached := t.splitFlag(args[0])
	// Some flags take a value in one subcommand and none in another: kubectl logs -f -n pay.
	if !attached && t.takesValue(flag) && len(args) > 1 && !t.namesSomething(args[1]) {
		value, taken = args[1], 1
	}
	if read := t.flags[flag]; read != nil && value != "" {
		r.keep(read(value)...)
	}
	return taken
}

// namesSomething reports whether arg is one of the flags that are read. "-hunter2"
// is not: after another flag, it may be a password.
func (t *tool) namesSomething(arg string) bool {
	flag, _, _ := strings.Cut(arg, "=")
	return t.flags[flag] != nil
}

func (t *tool) takesValue(flag string) bool {
	return t.valued[flag] || t.flags[flag] != nil || t.switches != nil && !t.switches[flag]
}

// splitFlag reads "--flag=value", "-hvalue" and bundles such as "-sSo".
func (t *tool) splitFlag(arg string) (flag, value string, attached bool) {
	if t.wordFlags {
		if i := strings.IndexAny(arg, "=:"); i >= 0 {
			return strings.ToLower(arg[:i]), arg[i+1:], true
		}
		return strings.ToLower(arg), "", false
	}
	flag, value, attached = strings.Cut(arg, "=")
	if arg[1] == '-' || len(flag) == 2 {
		return flag, value, attached
	}
	for i := 1; i < len(flag); i++ {
		if short := "-" + arg[i:i+1]; t.takesValue(short) {
			return short, arg[i+1:], i+1 < len(arg)
		}
	}
	return flag[:2], value, attached
}

func flags(read Reading, names string, more ...map[string]Reading) map[string]Reading {
	all := map[string]Reading{}
	for flag := range strings.FieldsSeq(names) {
		all[flag] = read
	}
	for _, m := range more {
		maps.Copy(all, m)
	}
	return all
}

// flagValues returns each value of a flag that may be given several times.
func flagValues(args []string, flag string) (values []string) {
	for i, arg := range args {
		if value, ok := strings.CutPrefix(arg, flag+"="); ok {
			values = append(values, value)
		} else if arg == flag && i+1 < len(args) {
			values = append(values, args[i+1])
		}
	}
	return values
}
