package entry

import (
	"strings"

	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// names picks the values out of a clause.
func (e Entry) names(words []string, namesAccount bool) (values, broad []string) {
	everything := text.AnyIn(words, everythingWords)
	narrowed := map[string]bool{} // hosts on which a namespace was named: "github.com/acme on hostname github.com"
	for i, word := range words {
		before, after := ",", ","
		if i > 0 {
			before = words[i-1]
		}
		if i+1 < len(words) {
			after = words[i+1]
		}
		zone, wild := strings.CutPrefix(word, "*.")
		_, host, path := name.Split(zone)
		n := name.Parse(strings.TrimSuffix(strings.TrimSuffix(zone, "*"), "/"))
		if n.Kind == name.Namespace {
			narrowed[host] = true
		}
		switch {
		case before == "outside" || before == "of" && i > 1 && words[i-2] == "outside": // "nothing outside a.com" does not deny a.com
		case word == "*" && before == "," && after == ",", word == "s3://*", word == "gs://*":
			broad = append(broad, word)
		case (wild || strings.Contains(host, ".")) && (path == "" || path == "*") && n.Kind != name.Bucket && !isAddress(host) && name.Shared(host):
			explained := namesAccount || narrowed[host] && before != "," && before != "and" && before != "of"
			if wild || path == "*" || (everything || !prepositions[before] && after == ",") && !explained {
				broad = append(broad, word)
			}
		case forges[word] && i > 1 && words[i-2] == "all" && before == "of" && after == ",":
			broad = append(broad, word)
		case wild || strings.Contains(host, "*") && path == "" && name.MayHold(word):
			values = append(values, word)
		case !n.Ownable() || strings.Contains(word, "@") && !strings.ContainsAny(word, ":/"):
		case n.Kind == name.Dotless && path != "" && e.Slot != SourceControl: // "public/private"
		case n.Kind == name.Dotless && path == "":
			if (before == "," || before == "at" || before == "and") && (after == "," || after == "and") && e.Slot != "" && e.Slot != TrustedRepo && e.Slot != SourceControl {
				values = append(values, n.Value)
			}
		case n.Kind == name.InZone && path == "" && withSubdomains(words, i):
			values = append(values, n.Value, "*."+n.Value)
		default:
			values = append(values, e.valueOf(n, host, strings.TrimSuffix(path, "/*")))
		}
	}
	return values, broad
}

func isAddress(host string) bool { return strings.Trim(host, "0123456789.") == "" }

// withSubdomains reads "a.com and all its subdomains" and "subdomains of a.com".
func withSubdomains(words []string, i int) bool {
	rest := words[i+1:]
	for len(rest) > 0 && beforeSubdomains[rest[0]] {
		rest = rest[1:]
	}
	return len(rest) > 0 && rest[0] == "subdomains" && (len(rest) == 1 || rest[1] != "of") ||
		i > 1 && words[i-2] == "subdomains" && words[i-1] == "of"
}

// valueOf returns what an entry trusts by naming an address. A repository keeps its path, so that it does not
// stand for its whole namespace.
func (e Entry) valueOf(n name.Name, host, path string) string {
	narrower := n.Kind == name.Namespace && n.Provider.Use != name.Packages && !strings.HasSuffix(n.Value, "/"+path)
	onOwnForge := n.Kind != name.Namespace && n.Kind != name.Bucket && (e.Slot == SourceControl || e.Slot == TrustedRepo)
	if scheme, _, ok := strings.Cut(n.Value, "://"); ok && path != "" && path != "*" && n.Value == scheme+"://"+host {
		return n.Value + "/" + path
	}
	if path != "" && path != "*" && (narrower || onOwnForge) {
		return host + "/" + path
	}
	return n.Value
}
