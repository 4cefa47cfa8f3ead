// Package secret finds credentials in text that is about to be shown.
package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Mask stands where a credential was.
const Mask = "****"

// In each pattern, the first group is what may stay.
var patterns = sync.OnceValue(func() (all []*regexp.Regexp) {
	for _, pattern := range []string{
		`(://[^\s/:@"]*:)(?:[^\s"]*[^\s"/]|\d*[^\s"/\d][^\s"]*)(@)`, // but not host:8443/@scope
		`(://)[\w.~%+-]{16,}(@)`,
		`(\b)(?:gh[pousr]_\w{16,}|github_pat_\w{16,}|glpat-[\w-]{16,}|npm_[A-Za-z0-9]{20,}|xox[abpr]-[\w-]{10,}|sk-(?:ant|proj)-[\w-]{8,}|` +
			`sk-[A-Za-z0-9]{32,}|[sr]k_(?:live|test)_\w{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|hv[sb]\.[\w-]{20,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`,
		`(?i)((?:password|passwd|[_-]pass|pwd|secret|token|api[_-]?key|access[_-]?key|signature|\bsig)(?:_\w+)?=\\?["']?)[^\s"'&$\\*][^\s"'&\\]{3,}`,
		`(?i)((?:password|passwd|secret|token|api[ _-]?key)(?::| is) +\\?["']?)[\w!#%+~-]{3,}\d[\w!#%+~=-]*(\s|$|[,;"')\\]|\.\s|\.$)`,
		`((?:Authorization: \w+|--password|--token) +)[\w.~+/=-]{4,}`,
		`(?i)(\b(?:x-[\w-]+|private)-(?:key|token): +)[\w.~+/=-]{6,}`,
		`(\b(?:mysql|mariadb)\w* (?:[^"|;]* )?-p\\?["']?)[^\s"'$*)\\]{3,}`,
		`(\b(?:(?:sshpass|(?:docker|podman|registry) login|mongo\w*) (?:[^"|;]* )?-p|redis-cli (?:[^"|;]* )?-a|sqlcmd (?:[^"|;]* )?-P) +\\?["']?)[^\s"'$*)\\]{3,}`,
		`(Bearer +)[\w.~+/=-]{3,}[\d_][\w.~+/=-]*`,
		`(\s(?:-u|--user) +[\w.@-]+:)[^\s"'$*)]{3,}`,
		`(-----BEGIN [A-Z ]*PRIVATE KEY-----)[^"]*`,
	} {
		all = append(all, regexp.MustCompile(pattern))
	}
	return all
})

// Redact masks what looks like a credential.
func Redact(text string) string {
	if !mayHold(text) {
		return text
	}
	for _, pattern := range patterns() {
		text = pattern.ReplaceAllString(text, "${1}"+Mask+"${2}")
	}
	return text
}

// In reports whether text holds a credential.
func In(text string) bool { return Redact(text) != text }

// One of these is in whatever a pattern matches. Looking for them first spares
// the patterns most text, and long lists of hosts.
var hints = []string{"@", "_", "=", "glpat-", "xox", "sk-", "AKIA", "ASIA", "AIza", "hvs.", "hvb.", "eyJ", "Bearer", "Authorization",
	"--", " -", "password:", "passwd:", "secret:", "token:", "key:", " is "}

func mayHold(text string) bool {
	lower := strings.ToLower(text)
	return slices.ContainsFunc(hints, func(hint string) bool { return strings.Contains(text, hint) || strings.Contains(lower, hint) })
}
