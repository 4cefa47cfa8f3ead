// Package secret finds credentials in text that is about to be shown or saved.
// Some it is sure of, by their form or their place. The others are guesses from
// the words before them, which prose uses too.
package secret

import (
	"regexp"
	"strings"
	"sync"

	"automode-setup/scan/text"
)

// Mask stands where a credential was.
const Mask = "****"

// In each pattern the first group is the credential, and a match holds one of the hints.
type pattern struct {
	sure       bool
	hints      string // in lower case; the expression runs only on text that holds one
	expression string
}

func (p pattern) hintedAt(lower string) bool {
	for hint := range strings.FieldsSeq(p.hints) {
		if strings.Contains(lower, hint) {
			return true
		}
	}
	return false
}

const quote = `\\?["']?`

var patterns = []pattern{
	{true, "@", `://[^\s/:@"]*:([^\s"]*[^\s"/]|\d*[^\s"/\d][^\s"]*)@`}, // but not host:8443/@scope
	{true, "-----begin", `-----BEGIN [A-Z ]*PRIVATE KEY-----([^"]+)`},
	{true, "_", `\b(gh[pousr]_\w{16,}|github_pat_\w{16,}|(?:npm|hf|glsa|glc|dop_v1|shp(?:at|ss|ca)|lin_api|sbp|gsk|r8|whsec)_[A-Za-z0-9]{20,}[\w=]*|[sr]k_(?:live|test)_\w{10,})`},
	{true, "glpat- gldt- glrt- glptt- xox xapp- sk- pypi-", `\b(gl(?:pat|dt|rt|ptt)-[\w-]{16,}|(?:xox[abeprs]|xapp)-\d[\w-]{9,}|sk-(?:ant|proj)-[\w-]{8,}|sk-[A-Za-z0-9]{32,}|pypi-Ag[\w-]{30,})`},
	{true, "akia asia aiza hvs. hvb. eyj sg. age-secret", `\b((?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|hv[sb]\.[\w-]{20,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|SG\.[\w-]{20,}\.[\w-]{20,}|AGE-SECRET-KEY-\w+)`},
	{true, "hook", `(?:hooks\.slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/webhooks|webhook\.office\.com/webhookb2)/([\w@-]+/[\w@/-]{8,})`},

	{false, "@", `://([\w.~%+-]{16,})@`},
	{false, "=", `(?i)(?:password|passwd|[_-]pass|[_-]pw|pwd|secret|token|api[_-]?key|access[_-]?key|signature|\bsig)(?:_\w+)?=` + quote + `([^\s"'&$\\*][^\s"'&\\]{3,})`},
	{false, "passw secret token key", `(?i)(?:password|passwd|secret|token|api[ _-]?key)(?::| is) +` + quote + `([\w!#%+~-]{3,}\d[\w!#%+~=-]*)(?:\s|$|[,;"')\\]|\.\s|\.$)`},
	{false, "authorization: bearer --", `(?:Authorization: \w+|Bearer|--password|--token) +([\w.~+/=-]*(?:\d|[a-z][A-Z]|[a-z]_)[\w.~+/=-]*)`}, // not a plain word
	{false, "-key: -token:", `(?i)\b(?:x-[\w-]+|private)-(?:key|token): +([\w.~+/=-]{6,})`},
	{false, "mysql mariadb", `\b(?:mysql|mariadb)\w* (?:[^"|;]* )?-p` + quote + `([^\s"'$*)\\]{3,})`},
	{false, "sshpass login mongo redis-cli sqlcmd",
		`\b(?:(?:sshpass|(?:docker|podman|registry) login|mongo\w*) (?:[^"|;]* )?-p|redis-cli (?:[^"|;]* )?-a|sqlcmd (?:[^"|;]* )?-P) +` + quote + `([^\s"'$*)\\]{3,})`},
	{false, "curl", `\bcurl (?:[^|;]* )?(?:-u|--user) +` + quote + `[\w.@-]+:([^\s"'$*)\\]{3,})`},
	{false, "_", `\b([a-z]{2,8}_[a-z]*(?:[A-Z][A-Za-z]*\d|\d[a-z\d]*[A-Z])[A-Za-z\d]{20,})`}, // the form that most services give their tokens
}

var compiled = sync.OnceValue(func() (all []func() *regexp.Regexp) {
	for _, p := range patterns {
		all = append(all, text.LazyRegexp(p.expression))
	}
	return all
})

// Redact masks whatever may be a credential.
func Redact(text string) string { return redact(text, false) }

// In reports whether text may hold a credential.
func In(text string) bool { return Redact(text) != text }

// Sure reports whether text holds something that can only be a credential.
func Sure(text string) bool { return redact(text, true) != text }

func redact(text string, onlySure bool) string {
	lower := strings.ToLower(text)
	for i, p := range patterns {
		if onlySure && !p.sure || !p.hintedAt(lower) {
			continue
		}
		var out strings.Builder
		done := 0
		for _, at := range compiled()[i]().FindAllStringSubmatchIndex(text, -1) {
			if !placeholder(text[at[2]:at[3]]) {
				out.WriteString(text[done:at[2]] + Mask)
				done = at[3]
			}
		}
		text = out.String() + text[done:]
	}
	return text
}

// placeholder holds for what stands in for a credential: $TOKEN, ${TOKEN}, <password>, {{token}}, * and "...".
func placeholder(value string) bool {
	return strings.Trim(value, ".*…") == "" || variable().MatchString(value)
}

var variable = text.LazyRegexp("^(\\$[A-Z_]+|\\$?\\{+[\\w .-]+\\}+|<[\\w -]+>|%\\w+%)[`.,;)]*$")
