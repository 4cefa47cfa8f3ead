package shell

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// A Reading takes one argument, or a variable's value, for a certain sort of thing.
type Reading func(value string) []finding.Finding

// tool describes one program's arguments. Whatever it does not name is
// ignored, so a URL in a message, a header or a pattern is never a contact.
type tool struct {
	flags    map[string]Reading // flags whose value names something
	valued   map[string]bool    // other flags that take a value
	operands func(operands []string) []finding.Finding
	// firstOnly is for programs whose later arguments are a command to run elsewhere.
	firstOnly bool
	foldCase  bool
	implies   finding.Finding // what using the program at all says
}

func (t *tool) run(r *reader, args []string) {
	r.keep(t.implies)
	var operands []string
	for i := 0; i < len(args) && args[i] != "--" && (!t.firstOnly || len(operands) == 0); i++ {
		if len(args[i]) < 2 || args[i][0] != '-' {
			operands = append(operands, args[i])
			continue
		}
		flag, value, attached := t.splitFlag(args[i])
		// Some values are optional: "mysql -p -h db".
		if !attached && t.takesValue(flag) && i+1 < len(args) && t.flags[args[i+1]] == nil {
			i++
			value = args[i]
		}
		if read := t.flags[flag]; read != nil && value != "" {
			r.keep(read(value)...)
		}
	}
	if t.operands != nil && len(operands) > 0 {
		r.keep(t.operands(operands)...)
	}
}

func (t *tool) takesValue(flag string) bool { return t.valued[flag] || t.flags[flag] != nil }

// splitFlag reads "--flag=value", "-hvalue" and bundles such as "-sSo".
func (t *tool) splitFlag(arg string) (flag, value string, attached bool) {
	flag, value, attached = strings.Cut(arg, "=")
	if t.foldCase {
		return strings.ToLower(flag), value, attached
	}
	if arg[1] == '-' || t.takesValue(flag) {
		return flag, value, attached
	}
	for i := 1; i < len(arg); i++ {
		if short := "-" + arg[i:i+1]; t.takesValue(short) {
			return short, arg[i+1:], i+1 < len(arg)
		}
	}
	return flag, value, attached
}

func flags(read Reading, names string, more ...map[string]Reading) map[string]Reading {
	all := map[string]Reading{}
	for flag := range strings.FieldsSeq(names) {
		all[flag] = read
	}
	for _, m := range more {
		for flag, read := range m {
			all[flag] = read
		}
	}
	return all
}

func one(n name.Name, role finding.Role) []finding.Finding {
	return []finding.Finding{{Name: n, Role: role}}
}

// host reads a value that can only be an address.
func host(role finding.Role) Reading {
	return func(value string) []finding.Finding { return one(name.Parse(value), role) }
}

// url reads a value only if it has a scheme.
func url(role finding.Role) Reading {
	return func(value string) []finding.Finding {
		if scheme, _, _ := name.Split(value); scheme == "" {
			return nil
		}
		return one(name.Parse(value), role)
	}
}

// webAddress reads a URL, or a host written without a scheme.
func webAddress(value string) []finding.Finding {
	if strings.Contains(value, "://") {
		return url(finding.Fetch)(value)
	}
	for m := range name.Find(value) {
		if m.Text == value && m.Form != name.Unlikely {
			return one(m.Name, finding.Fetch)
		}
	}
	return nil
}

func repository(role finding.Role) Reading {
	return func(value string) []finding.Finding {
		user, rest, _ := strings.Cut(value, "@")
		if !strings.Contains(value, "://") && (!name.Word(user) || !strings.Contains(rest, ":")) {
			return nil
		}
		return one(name.Repository(value), role)
	}
}

// forgeRepository reads the OWNER/REPO or HOST/OWNER/REPO of a forge's CLI.
func forgeRepository(forge string) Reading {
	return func(value string) []finding.Finding {
		first, _, ok := strings.Cut(value, "/")
		if !ok {
			return nil
		}
		if !strings.ContainsAny(first, ".:") {
			value = forge + "/" + value
		}
		return one(name.Repository(value), finding.Fetch)
	}
}

func image(role finding.Role) Reading {
	return func(value string) []finding.Finding {
		registry, image := name.Image(value)
		return []finding.Finding{{Name: registry, Role: role, Image: image}}
	}
}

func packages(ecosystem string) Reading {
	return func(value string) []finding.Finding {
		var found []finding.Finding
		for source := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ',' || r == '|' || r == ' ' }) {
			for _, f := range url(finding.Packages)(source) {
				f.Ecosystem = ecosystem
				found = append(found, f)
			}
		}
		return found
	}
}

// privateModules reads GOPRIVATE. A pattern for one repository says nothing of
// the rest of its namespace.
func privateModules(value string) []finding.Finding {
	var found []finding.Finding
	for pattern := range strings.SplitSeq(value, ",") {
		pattern = strings.ToLower(strings.TrimRight(strings.TrimSpace(pattern), "/*"))
		f := finding.Finding{Name: name.Parse(pattern), Role: finding.Mention}
		if f.Name.Value == pattern {
			f.Role, f.Ecosystem = finding.Packages, "Go"
		}
		found = append(found, f)
	}
	return found
}

// around reads a name that is a host or bucket once prefix and suffix are added.
func around(prefix, suffix string, role finding.Role) Reading {
	return func(value string) []finding.Finding {
		if strings.Contains(value, "://") {
			return url(role)(value)
		}
		if !name.Word(value) {
			return nil
		}
		return one(name.Parse(prefix+value+suffix), role)
	}
}

func kubeNamespace(value string) []finding.Finding {
	if !name.Word(value) {
		return nil
	}
	return []finding.Finding{finding.Of(finding.KubeNamespace, value)}
}

func service(called string, read Reading) Reading {
	return func(value string) []finding.Finding {
		found := read(value)
		for i := range found {
			found[i].Service = called
		}
		return found
	}
}

// each reads every operand.
func each(read Reading) func([]string) []finding.Finding {
	return func(operands []string) (found []finding.Finding) {
		for _, operand := range operands {
			found = append(found, read(operand)...)
		}
		return found
	}
}

// after reads the operand that follows a subcommand, such as "push" or "repo add NAME".
// In a subcommand, "_" stands for any word.
func after(subcommands map[string]Reading) func([]string) []finding.Finding {
	type row struct {
		words []string
		read  Reading
	}
	var rows []row
	for subcommand, read := range subcommands {
		rows = append(rows, row{strings.Fields(subcommand), read})
	}
	slices.SortFunc(rows, func(a, b row) int { return slices.Compare(a.words, b.words) })
	return func(operands []string) (found []finding.Finding) {
		for _, r := range rows {
			n := len(r.words)
			if len(operands) > n && slices.EqualFunc(r.words, operands[:n], func(want, got string) bool { return want == "_" || want == got }) {
				found = append(found, r.read(operands[n])...)
			}
		}
		return found
	}
}

// copies reads the operands of a copy, of which the last is written to.
func copies(remote func(string) name.Name, source finding.Role) func([]string) []finding.Finding {
	return func(operands []string) (found []finding.Finding) {
		for i, operand := range operands {
			role := source
			if i > 0 && i == len(operands)-1 && (source == finding.Login || slices.ContainsFunc(operands[:i-1], isCopy)) {
				role = finding.Push
			}
			found = append(found, one(remote(operand), role)...)
		}
		return found
	}
}

func isCopy(verb string) bool {
	return verb == "cp" || verb == "sync" || verb == "mv" || verb == "rsync" || verb == "copy"
}

func sshPath(operand string) name.Name {
	before, _, ok := strings.Cut(operand, ":")
	switch {
	case strings.Contains(operand, "://"):
		return name.Parse(operand)
	case !ok || len(before) < 2 || strings.Contains(before, "/"): // C:\dir and ./a:b are local
		return name.Name{}
	}
	return name.Parse(before)
}

func storagePath(operand string) name.Name {
	if !strings.Contains(operand, "://") {
		return name.Name{}
	}
	if n := name.Parse(operand); n.Ownable() && n.Provider.Use == name.Storage {
		return n
	}
	return name.Name{}
}
