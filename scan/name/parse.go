package name

import (
	"strings"

	"automode-setup/scan/text"
)

// Parse reads a URL, a DSN, an S3 ARN, an scp-style address or host[:port][/path].
func Parse(s string) Name {
	scheme, host, path := Split(s)
	if p := bucketSchemes[scheme]; p != nil {
		if strings.Contains(s, "@") { // s3://key:secret@bucket has too many dialects
			return Name{}
		}
		return bucket(p, host)
	}
	if notNetwork[scheme] {
		return Name{}
	}
	return locate(host, path)
}

// ParseAll also reads a DSN that lists several hosts: mongodb://a:1,b:2/db.
func ParseAll(s string) []Name {
	start := strings.Index(s, "://")
	if start < 0 || !strings.Contains(s, ",") {
		return []Name{Parse(s)}
	}
	start += max(credentialsEnd(s[start:]), len("://"))
	hosts, rest := cutAuthority(s[start:])
	var names []Name
	for host := range strings.SplitSeq(hosts, ",") {
		names = append(names, Parse(s[:start]+host+rest))
		if len(names) == maxHosts {
			break
		}
	}
	return names
}

const maxHosts = 16

// isBucketARN knows every partition: arn:aws:s3:::, arn:aws-cn:s3:::.
func isBucketARN(s string) bool {
	partition, _, ok := strings.Cut(s, ":s3:::")
	return ok && strings.HasPrefix(partition, "arn:aws") && strings.Count(partition, ":") == 1
}

// Schemes whose authority is not a host.
var notNetwork = text.Set(`file unix sqlite sqlite3 data mailto urn classpath vscode chrome chrome-extension app
	op vault secret env ssm az azure ms-appx pack jar fd npipe dbfs ext cfg local content android-app keybase`)

// Split takes an address apart, and drops its credentials, port and query.
// The host is "" where that cannot be done safely.
func Split(s string) (scheme, host, path string) {
	if !text.Clean(s) {
		return "", "", ""
	}
	if isBucketARN(s) {
		s = "s3://" + s[strings.Index(s, ":::")+3:]
	}
	if i := strings.Index(s, "://"); i >= 0 && !strings.ContainsAny(s[:i], "/?@") {
		scheme, s = strings.ToLower(s[strings.LastIndexAny(s[:i], ":+")+1:i]), s[i+3:]
	}
	authority, path := cutAuthority(s)
	userInfo := authority[:strings.LastIndexByte(authority, '@')+1]
	host, port := cutPort(authority[len(userInfo):])
	switch {
	case scheme == "" && strings.Contains(port, ":") && strings.Trim(host, "0123456789abcdef") == "": // IPv6
		return "", "", ""
	case scheme == "" && !isPort(port): // git@host:namespace/repo
		path = port + path
		if strings.Contains(path, "@") && !strings.Contains(authority, "@") {
			return "", "", "" // user:pass/word@host
		}
	case !strings.Contains(authority, "@") && strings.Contains(path, "@"):
		// What looked like the host may be a credential, cut short by a slash.
		at := strings.LastIndexByte(path, '@')
		after, rest := cutAuthority(path[at+1:])
		dotless, hostFollows := !strings.Contains(host, "."), strings.Contains(after, ".")
		if !isPort(port) || dotless && (scheme != "" && hostFollows || port != "" && path[at-1] != '/') {
			authority, path = after, rest
			host, _ = cutPort(authority)
		} else if port != "" && (hostFollows || !strings.HasPrefix(scheme, "http") && scheme != "") {
			return "", "", ""
		}
	case strings.Contains(userInfo, ":") && hostFollowsAt(scheme, path): // user:p@ss#word@host
		if path[0] != '#' || strings.HasPrefix(scheme, "http") {
			return "", "", ""
		}
		authority, path = cutAuthority(path[strings.LastIndexByte(path, '@')+1:])
		host, _ = cutPort(authority)
	case !isPort(port) && (!strings.Contains(authority, "@") || strings.Contains(path, "@")): // user@corp:pass/word@host
		return "", "", ""
	}
	if strings.Contains(authority, `\`) { // clients disagree on where such a host ends
		return "", "", ""
	}
	if i := strings.IndexAny(path, "?#"); i >= 0 {
		path = path[:i]
	}
	return scheme, host, strings.Trim(path, "/")
}

// hostFollowsAt reports whether a path holds an "@" that may be the true end of a
// password. Those of npm's /@scope and of repository.git@version are not.
func hostFollowsAt(scheme, path string) bool {
	at := strings.LastIndexByte(path, '@')
	if at < 0 || strings.HasSuffix(path[:at], ".git") || strings.HasPrefix(path[at:], "@sha256:") {
		return false
	}
	after, _ := cutAuthority(path[at+1:])
	return path[at-1] != '/' || strings.ContainsAny(after, ".:") || !strings.HasPrefix(scheme, "http")
}

func cutAuthority(s string) (authority, rest string) {
	for i := range len(s) {
		if s[i] == '/' || s[i] == '?' || s[i] == '#' {
			return s[:i], s[i:]
		}
	}
	return s, ""
}

func cutPort(s string) (host, port string) {
	host, port, _ = strings.Cut(s, ":")
	return host, port
}

// isPort also accepts nothing, and a variable.
func isPort(s string) bool { return s == "" || s[0] == '$' || strings.Trim(s, "0123456789") == "" }

// Image reads a container image reference. It returns the registry, or the
// namespace on a shared one, and the image's own name. A registry in a zone may be
// shared without our knowing, so there the name keeps its first folder: team/app.
func Image(ref string) (registry Name, image string) {
	if _, rest, ok := strings.Cut(ref, "://"); ok {
		ref = rest
	}
	ref, _, _ = strings.Cut(ref, "@sha256:")
	first, path, ok := strings.Cut(ref, "/")
	if !ok {
		return Name{}, ""
	}
	if !strings.ContainsAny(first, ".:") && first != "localhost" {
		if strings.Contains(path, "/") {
			return Name{}, ""
		}
		ref = "docker.io/" + ref
	}
	if _, port := cutPort(first); !isPort(port) {
		return Name{}, ""
	}
	image, _, _ = strings.Cut(path[strings.LastIndexByte(path, '/')+1:], ":")
	registry = Parse(ref)
	if folder, _, nested := strings.Cut(path, "/"); nested && registry.Kind == InZone && Word(folder) {
		image = strings.ToLower(folder) + "/" + image
	}
	return registry, image
}
