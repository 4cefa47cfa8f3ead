package shell

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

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

// anyAfter reads every operand after a subcommand, for readings that know an
// address when they see one. A flag that we do not know then does no harm.
func anyAfter(subcommands map[string]Reading) func([]string) []finding.Finding {
	return func(operands []string) []finding.Finding {
		for words := min(len(operands), 2); words > 0; words-- {
			if read := subcommands[strings.Join(operands[:words], " ")]; read != nil {
				return each(read)(operands[words:])
			}
		}
		return nil
	}
}

// copies reads the operands of a copy, of which the last is written to.
func copies(remote Reading) func([]string) []finding.Finding {
	return func(operands []string) (found []finding.Finding) {
		last := len(operands) - 1
		found = each(remote)(operands[:last])
		for _, f := range remote(operands[last]) {
			if last > 0 && (f.Role == finding.Login || slices.ContainsFunc(operands[:last-1], isCopy)) {
				f.Role = finding.Push
			}
			found = append(found, f)
		}
		return found
	}
}

func isCopy(verb string) bool {
	return verb == "cp" || verb == "sync" || verb == "mv" || verb == "rsync" || verb == "copy" || verb == "put"
}

func sshPath(operand string) []finding.Finding {
	before, after, ok := strings.Cut(operand, ":")
	switch {
	case !ok || len(before) < 2 || strings.Contains(before, "/"): // C:\dir and ./a:b are local
		return nil
	case strings.HasPrefix(after, "//"):
		return login(operand)
	case strings.HasPrefix(after, ":"): // an rsync daemon
		return login(before)
	}
	return sshHost(before)
}

func storagePath(operand string) []finding.Finding {
	return slices.DeleteFunc(url(finding.Fetch)(operand), func(f finding.Finding) bool {
		return !f.Name.Ownable() || f.Name.Provider.Use != name.Storage
	})
}
