package name

import (
	"net/netip"
	"strings"

	"golang.org/x/net/publicsuffix"

	"automode-setup/scan/text"
)

var (
	// Endings that dotted identifiers and file names seldom have.
	hostEndings = text.Set(`com net org io gov edu mil biz co uk de fr nl se no fi dk ch at be ie es pt cz eu us ca au nz br mx
		ar jp kr cn tw hk sg ru ua za il ai dev cloud tech systems digital internal corp lan intra intranet arpa example`)
	// Top-level domains that are nearly always file extensions.
	fileEndings = text.Set("py md pm tf ps mk mo sc zip mov java pub properties map")
	// Those that are often both: build.sh, and git.acme.sh.
	twofoldEndings = text.Set("sh rs pl so cc ml am ac in")
	// Besides those of countries, endings that make a host of a name that starts like one.
	popularEndings = text.Set("app xyz online site")
	// Countries' endings that are everyday words of code.
	codeEndings = text.Set("id is as to do ms mm")
	// How hosts' names start.
	hostStarts = text.Set(`www api app admin auth sso login registry docker npm pypi repo git gitlab gitea ci jenkins grafana vault
		wiki docs cdn static files db mail vpn nas console dashboard portal status staging stage prod dev internal`)
	// What stands before the ending of a file or an identifier, and names no company.
	genericMiddles = text.Set(`test tests spec config conf env local client server service services main build setup install
		yaml yml json xml toml ini cfg txt html data user users options settings`)
	// com.acme.app is a package or a bundle.
	reversedStarts = text.Set("com org net io java javax jdk sun var local module data self this github steps env secrets inputs")
	// Files that take an environment for an ending: Dockerfile.dev.
	stagedFiles = text.Set("dockerfile containerfile procfile makefile caddyfile gemfile")
)

// MayHold is a quick test that most text without an address fails, source code included.
func MayHold(s string) bool {
	for rest := s; ; {
		dot := strings.IndexByte(rest, '.')
		if dot < 0 {
			return strings.Contains(s, "://") || strings.Contains(s, ":::")
		}
		rest = rest[dot+1:]
		end := 0
		for end < len(rest) && inLabel[rest[end]] {
			end++
		}
		label, after := rest[:end], rest[end:]
		goesOn := len(after) > 1 && after[0] == '.' && inLabel[after[1]]
		switch {
		case label == "" || goesOn:
		case label[0] <= '9':
			if len(label) <= 3 && endsInAddress(s[:len(s)-len(after)]) {
				return true
			}
		case label == "git" || hostEndings[label] || !strings.HasPrefix(after, "(") && isEnding(label):
			return true
		}
	}
}

var inLabel = func() (table [256]bool) {
	for c := range 0x80 {
		table[c] = isAlnum(byte(c)) || c == '-' || c == '_'
	}
	return table
}()

// endsInAddress reports whether s ends in four numbers with dots between them.
func endsInAddress(s string) bool {
	s = s[max(len(s)-15, 0):]
	return strings.Count(s[len(strings.TrimRight(s, "0123456789.")):], ".") >= 3
}

// isEnding reports whether a host's name can end in the label.
var isEnding = text.Memo(func(label string) bool {
	if len(label) < 2 || len(label) > 14 {
		return false
	}
	// Acme.Com and ACME.COM are written; user.Name and LOG.INFO are code.
	if label[0] < 'a' || label[len(label)-1] < 'a' {
		return len(label) <= 8 && hostEndings[strings.ToLower(label)]
	}
	_, icann := publicsuffix.PublicSuffix(label)
	return icann && !fileEndings[label] || hostEndings[label] || privateSuffixes[label] || reservedSuffixes[label] || label == "local"
})

// bareForm judges a token that has no scheme.
func bareForm(token string) (Form, bool) {
	authority, path := cutAuthority(token)
	host, port := cutPort(authority)
	dot := strings.LastIndexByte(host, '.')
	if dot <= 0 || strings.Contains(token, "@") && !strings.Contains(token, "@sha256:") {
		return 0, false
	}
	if zone := host[strings.LastIndexByte(host[:dot], '.')+1 : dot]; strings.Trim(zone, "0123456789") == "" {
		return Bare, isAddress(host, port, path) // or else a version: 3.0.dev
	}
	ending := strings.ToLower(host[dot+1:])
	first, _, _ := strings.Cut(host, ".")
	plain := host == strings.ToLower(host) && !strings.Contains(host, "_")
	// github.acme.com and data.acme.com are hosts; com.acme.dev is a package.
	reversed := reversedStarts[first] && (len(first) <= 3 || ending == "internal" || ending == "local")
	twoLabels := len(first) == dot
	switch {
	case !isEnding(host[dot+1:]), stagedFiles[strings.ToLower(first)]:
		return 0, false
	case hostEndings[ending] || ending == "local" && !twoLabels:
		if plain && !reversed {
			return Bare, true
		}
		return Unlikely, true
	case reversedStarts[first]:
		return 0, false
	case plain && startsLikeHost(host) && (len(ending) == 2 && !codeEndings[ending] || popularEndings[ending]):
		return Bare, true
	case twofoldEndings[ending]:
		return Unlikely, plain && (path != "" || !twoLabels && !genericMiddles[topLevel(host[:dot])])
	}
	return Unlikely, true
}

// startsLikeHost holds for registry.acme.in, and not for registry.yaml.in.
func startsLikeHost(host string) bool {
	first, rest, _ := strings.Cut(host, ".")
	dot := strings.LastIndexByte(rest, '.')
	return hostStarts[strings.TrimRight(first, "0123456789")] && dot > 0 && !genericMiddles[topLevel(rest[:dot])]
}

// isAddress tells a machine from a version and from a range of addresses.
func isAddress(host, port, path string) bool {
	ip, err := netip.ParseAddr(host)
	if err != nil || strings.HasSuffix(host, ".0") || len(path) > 1 && isPort(path[1:]) {
		return false
	}
	return ip.IsPrivate() || port != "" && isPort(port)
}
