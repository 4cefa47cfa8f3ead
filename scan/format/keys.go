package format

import (
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/text"
)

// trait is what a key says about its value.
type trait uint16

const (
	hostKey     trait = 1 << iota // the value is an address
	imageKey                      // or a container image
	secretKey                     // or must never be taken for a name
	proseKey                      // text for people
	aboutKey                      // a block of links about the project
	listKey                       // an allow-list or DNS record
	ignoredKey                    // identifiers that look like addresses
	groupKey                      // a Kubernetes API group
	ingressKey                    // a block about how the project is reached
	servedKey                     // the project's own host, wherever it stands
	pushKey                       // a block about where the project is published
	packagesKey                   // a package source, in any file
	scriptKey                     // a shell command
	outboundKey                   // the far end of a route
	blandKey                      // "value": the key above tells more
)

// credentialWords announce a credential, in a key as in a sentence.
const credentialWords = "password passwd pass pwd passphrase secret token key apikey bearer"

// wordTraits apply to each word of a key: DB_HOST, ingressHosts.
var wordTraits = traitTable(map[trait]string{
	hostKey: `host hosts hostname hostnames domain domains fqdn fqdns server servers endpoint endpoints url urls uri addr
		address addresses broker brokers dns registry ingress ingresses site dsn`,
	imageKey:  "image images img registry",
	secretKey: credentialWords + " auth authorization credential credentials",
	proseKey: `description help doc docs documentation message summary title homepage comment comments note notes text
		placeholder hint example examples icon logo usage reason`,
	aboutKey: "license licenses licence bugs funding author authors maintainers developers contributors contact sponsors",
	listKey: `csp allowlist whitelist allowed allow denylist blocklist blacklist egress outbound cors origins cname firewall
		exclude excluded excludes ignore ignored redirects noproxy fonts`,
	ignoredKey:  "xmlns principal principals identifiers provisioner finalizers",
	ingressKey:  "ingress ingresses",
	outboundKey: "destination backend upstream annotations proxy",
})

// keyTraits apply to a whole key, in lower case and without separators.
var keyTraits = traitTable(map[trait]string{
	hostKey:  "datasource connectionstring",
	imageKey: "repository repo base container newname from",
	proseKey: "home sources content body label",
	aboutKey: "scm organization issuemanagement externaldocs projecturls",
	listKey: `noproxy records rrdatas contentsecuritypolicy scriptsrc connectsrc imgsrc stylesrc fontsrc framesrc defaultsrc
		remotepatterns permissions`,
	ignoredKey:  "schema id ref schemalocation xsischemalocation nonamespaceschemalocation driver uses",
	groupKey:    "apiversion apigroup apigroups group",
	servedKey:   "customdomain customdomains dnsnames virtualhost externaldnsalphakubernetesiohostname",
	pushKey:     "distributionmanagement publishconfig publishing publishto deploymentbucket outputimage ansiblehost allowedpushhost",
	packagesKey: "registryurl indexurl extraindexurl npmregistry npmregistryserver",
	scriptKey:   "run script scripts beforescript afterscript command commands cmd cmds bash sh pwsh powershell inlinescript",
	blandKey:    "value values default defaultvalue name",
})

func traitTable(rows map[trait]string) map[string]trait {
	table := map[string]trait{}
	for t, words := range rows {
		for word := range strings.FieldsSeq(words) {
			table[word] |= t
		}
	}
	return table
}

// key is one level of the path to a value.
type key struct {
	text   string
	indent int
}

// maxDepth bounds the work for each value in a deeply nested file.
const maxDepth = 24

// keys is the path to a value, outermost first.
type keys []key

func (ks keys) with(text string) keys { return append(ks[:len(ks):len(ks)], key{text: text}) }

// up returns the key n levels above the value's own, or "".
func (ks keys) up(n int) string {
	if n >= len(ks) {
		return ""
	}
	return ks[len(ks)-1-n].text
}

// String joins the nearest keys, in lower case.
func (ks keys) String() string {
	var joined strings.Builder
	for _, k := range ks[max(len(ks)-maxDepth, 0):] {
		joined.WriteString(tail(k.text, 200))
		joined.WriteByte(' ')
	}
	return strings.ToLower(joined.String())
}

// meaning is what a path says as a whole.
type meaning struct {
	own     trait // of the value's own key
	all     trait // of every key
	stage   finding.Stage
	service string
}

func (ks keys) meaning() (m meaning) {
	own := true
	for n := range min(len(ks), maxDepth) {
		k := tail(ks.up(n), 200)
		t := traitsOf(k)
		if own {
			m.own |= t
			own = t&blandKey != 0
		}
		m.all |= t
		if m.stage == finding.NoStage {
			m.stage = finding.StageOf(k)
		}
		if m.service == "" && n < 2 {
			m.service = finding.ServiceIn(k)
		}
	}
	return m
}

func traitsOf(key string) trait {
	var t, last trait
	var buffer [64]byte
	whole := buffer[:0]
	for word := range text.Words(key) {
		if last = wordTraits[word]; t&hostKey != 0 {
			last &^= proseKey // DOCS_URL is a link to read, but URL_OF_NOTES is a service
		}
		t |= last
		whole = append(whole, word...)
	}
	// The last word decides between TOKEN_URL and URL_TOKEN.
	if last&secretKey == 0 && t&hostKey != 0 {
		t &^= secretKey
	}
	return t | keyTraits[string(whole)]
}

// isScript is the one trait needed for every line, so it has a quick test.
func isScript(key string) bool {
	return len(key) <= len("before_script") && key != "" && strings.IndexByte("rsbacpi", key[0]) >= 0 &&
		keyTraits[strings.ToLower(strings.ReplaceAll(key, "_", ""))]&scriptKey != 0
}

// splitKey cuts "key: value", "key = value" and `key "value"`. A line that
// opens a block, such as `resource "a" "b" {`, is all key.
func splitKey(line string) (key, value string) {
	for _, keyword := range [...]string{"export ", "const ", "var ", "let ", "val ", "def ", "param ", "set :", "readonly ", "local "} {
		if line[0] == keyword[0] && len(line) > len(keyword) {
			line = strings.TrimPrefix(line, keyword)
		}
	}
	end := 0
	if quote := line[0]; quote == '"' || quote == '\'' {
		end = strings.IndexByte(line[1:], quote) + 2
	} else {
		for end < len(line) && !endsKey[line[end]] && !colonEndsKey(line, end) {
			end++
		}
	}
	key, rest := strings.Trim(line[:end], `"'`), strings.TrimLeft(line[end:], " \t")
	for _, operator := range [...]string{"=>", ":=", "?=", "+=", "=", ":"} {
		if value, ok := strings.CutPrefix(rest, operator); ok && !strings.Contains(key, "://") {
			return key, strings.TrimSpace(value)
		}
	}
	switch last := line[len(line)-1]; {
	case rest != "" && strings.IndexByte(`"'(`, rest[0]) >= 0 && last != '{' && !strings.Contains(key, "/"):
		return key, rest
	case (last == '{' || last == '[' || last == '(' || strings.HasSuffix(line, " do")) && !strings.Contains(line, "://"):
		return strings.TrimSpace(line[:len(line)-1]), ""
	}
	return "", line
}

var endsKey = [256]bool{' ': true, '\t': true, '=': true, '(': true, '{': true, '?': true, ',': true}

// colonEndsKey is false inside "https://", "host:5432" and "@acme:registry".
func colonEndsKey(line string, i int) bool {
	return line[i] == ':' && (i+1 == len(line) || strings.IndexByte(" \t=\"'", line[i+1]) >= 0)
}

// inlineKey finds the key just before a value in the middle of a line, as in
// "{host: x}", "Server=x;" and "--url x".
func inlineKey(before string) string {
	before = strings.TrimRight(tail(before, 80), " \t\"'[(")
	trimmed := strings.TrimRight(before, ":=> \t")
	assigned := len(trimmed) < len(before)
	trimmed = strings.TrimRight(trimmed, `"']`)
	key := trimmed[strings.LastIndexAny(trimmed, " \t\"'{[(,;")+1:]
	if assigned || strings.HasPrefix(key, "--") {
		return key
	}
	return ""
}

func unquote(value string) string { return strings.Trim(value, " \t\"',;") }
