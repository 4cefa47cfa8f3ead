package recognise

import (
	"bytes"
	"strings"

	"automode-setup/scan/shell"
	"automode-setup/scan/text"
)

// trait is what a key says about its value.
type trait uint32

const (
	hostKey      trait = 1 << iota // the value is an address
	imageKey                       // or a container image
	secretKey                      // or must never be taken for a name
	proseKey                       // text for people
	aboutKey                       // a block of links about the project
	listKey                        // an allow-list or DNS record
	ignoredKey                     // identifiers that look like addresses
	groupKey                       // a Kubernetes API group
	ingressKey                     // a block about how the project is reached
	servedKey                      // the project's own host, wherever it stands
	pushKey                        // a block about where the project is published
	packagesKey                    // a package source, in any file
	scriptKey                      // a shell command
	outboundKey                    // the far end of a route
	blandKey                       // "value": the key above, or the "name" beside it, tells more
	bucketKey                      // a bucket's bare name
	namespaceKey                   // a Kubernetes namespace
	accountKey                     // may be a cloud's account, a profile or a context
	wordKey                        // a plain word under it matters, in a file that is parsed for another reason
	contextKey                     // the recognisers read it for what it says about the values beside it
)

// wordTraits apply to each word of a key: DB_HOST, ingressHosts.
var wordTraits = traitTable(map[trait]string{
	hostKey: `host hosts hostname hostnames domain domains fqdn fqdns server servers endpoint endpoints url urls uri addr
		address addresses broker brokers dns registry ingress ingresses site dsn`,
	imageKey: "image images img registry",
	proseKey: `description help doc docs documentation message summary title homepage comment comments note notes text
		placeholder hint example examples icon logo usage reason`,
	aboutKey: "license licenses licence bugs funding author authors maintainers developers contributors contact sponsors",
	listKey: `csp allowlist whitelist allowed allow denylist blocklist blacklist egress outbound cors origins cname firewall
		exclude excluded excludes ignore ignored redirects noproxy fonts`,
	ignoredKey:  "xmlns principal principals identifiers provisioner finalizers",
	ingressKey:  "ingress ingresses",
	outboundKey: "destination backend upstream annotations proxy",
})

// endingTraits apply to a key's last word, before any "name" or "id": S3_BUCKET, bucketName.
var endingTraits = traitTable(map[trait]string{
	bucketKey:    "bucket buckets bucketname",
	namespaceKey: "namespace",
	accountKey:   "account project profile context kubecontext assume",
	wordKey:      "environment organization",
})

var namingWords = text.Set("name names id ids prod production dev staging")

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
	scriptKey:   "run script scripts beforescript afterscript command commands cmd cmds bash sh shell pwsh powershell inlinescript",
	blandKey:    "value values default defaultvalue name parametervalue",
	contextKey: `key parameterkey environment env stage type kind provider service driver backend hostname tags labels description
		classification dataclassification pii containspii`,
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

var traitsOf = text.Memo(func(key string) trait {
	key = tail(key, 200)
	var t, last, ending trait
	var buffer [64]byte
	whole := buffer[:0]
	for word := range text.Words(key) {
		if last = wordTraits[word]; t&hostKey != 0 {
			last &^= proseKey // DOCS_URL is a link to read, but URL_OF_NOTES is a service
		}
		if text.CredentialWords[word] {
			last |= secretKey
		}
		if !namingWords[word] {
			ending = endingTraits[word]
		}
		t |= last
		whole = append(whole, word...)
	}
	if ending == 0 && last == 0 && namesBucket(key, whole) {
		ending = bucketKey
	}
	// The last word decides between TOKEN_URL and URL_TOKEN.
	if last&secretKey == 0 && (t&hostKey != 0 || ending != 0) {
		t &^= secretKey
	}
	if shell.Variable(key) != nil {
		t |= wordKey
	}
	return t | ending | keyTraits[string(whole)]
})

// inlineKey finds the key just before a value in the middle of a line, as in
// "f(host: x)", "Server=x;" and "--url x".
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

// What belongs to a bucket, and has a name of its own.
var bucketParts = text.Set("policy role user key object file folder prefix path region provider secret class notification rule function")

// namesBucket knows bucket_name_for_assets and bucket_assets_name.
func namesBucket(key string, letters []byte) bool {
	return bytes.Contains(letters, []byte("bucket")) && bytes.Contains(letters, []byte("name")) &&
		!bytes.Contains(letters, []byte("bitbucket")) && !bytes.Contains(letters, []byte("namespace")) && !text.HasWord(key, bucketParts)
}
