package recognise

import (
	"cmp"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/parse"
	"automode-setup/scan/prose"
	"automode-setup/scan/text"
)

var passwordWords = text.Set("password passwords passwd pwd passphrase")

// credential keeps every recogniser away from a credential. A URL under "auth" or "token" is still read.
func credential(_ *file, s setting) bool {
	return s.own&secretKey != 0 && (!strings.Contains(s.value, "://") || text.HasWord(s.key, passwordWords))
}

// maxEmbedded bounds files within files.
const maxEmbedded = 2

// embedded reads a value of many lines, such as a file in a ConfigMap, as settings of its own.
func embedded(f *file, s setting) bool {
	if !strings.Contains(strings.TrimSpace(s.value), "\n") {
		return false
	}
	if first, _, _ := strings.Cut(s.value, "\n"); s.own&hostKey != 0 && !s.Block && name.MayHold(first) {
		return true // an address with a line break in it
	}
	if s.own&proseKey != 0 || f.embedded >= maxEmbedded || f.Source {
		f.mentions(f.origin, s.Line, s.value)
		return true
	}
	root, _ := parse.Lines(s.value)
	root.Parent = s.Node
	root.Walk(func(n *parse.Node) bool {
		n.Line, n.Quoted = n.Line+s.Line-1, true
		return true
	})
	f.embedded++
	f.tree(root)
	f.embedded--
	return true
}

// generic goes by the words in the keys.
func generic(f *file, s setting) bool { return f.addresses(s, finding.Setting) }

// addresses records the addresses in a value with the role, unless its keys say better.
func (f *file) addresses(s setting, role finding.Role) bool {
	f.eachAddress(s, role, func(found finding.Finding, _ name.Match) {
		// A dotless host in configuration is nearly always a container next door.
		if found.Name.Kind != name.Dotless {
			f.record(s, found)
		}
	})
	return true
}

func (f *file) eachAddress(s setting, role finding.Role, yield func(finding.Finding, name.Match)) {
	// Under a key such as "server", user@host is no e-mail address.
	if user, host, ok := strings.Cut(s.value, "@"); ok && (s.own&hostKey != 0 || role == finding.Push) && user != "git" && isIdentifier(user) &&
		!strings.Contains(strings.ToLower(s.key), "mail") {
		s.value = host
	}
	for m := range name.Find(s.value) {
		here := s
		key := inlineKey(m.Before)
		if key != "" {
			here.own = traitsOf(key)
			here.all |= here.own
		}
		if found, ok := f.address(here, role, m); ok {
			found.Stage, found.Service = finding.StageOf(key), finding.ServiceIn(key)
			yield(found, m)
		}
	}
}

var labelWords = text.Set("annotation label finalizer taint")

func (f *file) address(s setting, role finding.Role, m name.Match) (finding.Finding, bool) {
	found := finding.Finding{Name: m.Name, Form: m.Form, Role: roleByKeys(s, role)}
	quoted := m.Before == "" && s.Quoted || strings.ContainsAny(tail(m.Before, 1), "\"'`") || s.Quoted && strings.HasSuffix(m.Before, "=")
	alone := m.Before == "" || quoted || strings.ContainsAny(tail(strings.TrimSpace(tail(m.Before, 8)), 1), ",[:(=") || inlineKey(m.Before) != ""
	inString := m.Form == name.Bare && m.Value != m.Owner && (s.Quoted || opensString(tail(m.Before, 200)))
	isURL := strings.Contains(m.Text, "://")
	switch {
	case !isURL && (s.own&groupKey != 0 && !strings.Contains(m.Before, "{%") || s.own&(hostKey|imageKey) == 0 && text.HasWord(s.key, labelWords)):
		f.apiGroup(s.Line, m.Text)
		return found, false
	case s.all&ignoredKey != 0 && (s.own&ignoredKey != 0 || m.Form != name.Explicit):
		return found, false
	case !isURL && (s.own&secretKey != 0 || s.all&secretKey != 0 && s.own&hostKey == 0 && m.Form != name.Explicit || f.code && !quoted && !inString):
		return found, false
	case m.Form == name.Explicit:
	case (s.own&hostKey != 0 || role > finding.Setting) && alone && (!f.Source || m.Form == name.Bare || m.Value != m.Owner):
		found.Form = name.Explicit
	case strings.Contains(m.Text, "/") || !prose.Plausible(m): // a label, a path or an import
		return found, false
	}
	if found.Role == finding.Setting && (!alone || f.code && !quoted || found.Form != name.Explicit && m.Value == m.Owner) {
		found.Role = finding.Mention
	}
	if strings.HasPrefix(m.Text, "oci://") && found.Role == finding.Setting {
		found.Role = finding.Image
	}
	if strings.HasPrefix(m.Text, "arn:") { // a policy names other people's buckets too
		found.Role = min(found.Role, finding.Fetch)
	}
	if isGitURL(m.Text) || f.base == ".gitmodules" {
		found.Name, found.Role = cmp.Or(name.Repository(m.Text), m.Name), min(found.Role, finding.Setting)
	}
	return found, true
}

func opensString(code string) bool {
	return strings.Count(code, `"`)%2 == 1 || strings.Count(code, "'")%2 == 1
}

func isGitURL(s string) bool {
	return strings.HasSuffix(s, ".git") || strings.Contains(s, ".git/") || strings.Contains(s, ".git?") || strings.HasPrefix(s, "git@")
}

// A name that was given up may be somebody else's by now.
var formerWords = text.Set("old former deprecated")

var ingressHosts = text.Set("host hosts hostname hostnames domain domains fqdn ingress ingresses name")

func roleByKeys(s setting, role finding.Role) finding.Role {
	switch {
	case strings.HasSuffix(s.key, "ALLOWED_HOSTS"): // Django's names for the site itself
		return finding.Ingress
	case s.all&listKey != 0 && s.all&pushKey == 0:
		return finding.Listed
	case s.own&hostKey != 0 && text.HasWord(s.key, formerWords):
		return finding.Listed
	case s.own&proseKey != 0 || s.all&aboutKey != 0, s.Up(1) == "urls" && s.Up(2) == "project":
		return finding.Mention
	case role != finding.Setting:
		return role
	case s.all&pushKey != 0:
		return finding.Push
	case s.own&servedKey != 0 || s.all&servedKey != 0 && s.own&hostKey != 0, s.all&ingressKey != 0 && isIngressHost(s):
		return finding.Ingress
	}
	return role
}

func isIngressHost(s setting) bool {
	return ingressHosts[strings.ToLower(s.Up(0))] && s.own&hostKey != 0 && s.all&outboundKey == 0
}
