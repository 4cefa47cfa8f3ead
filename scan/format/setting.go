package format

import (
	"cmp"
	"regexp"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/prose"
	"automode-setup/scan/shell"
	"automode-setup/scan/text"
)

// setting is the generic reader: it takes one value, with the keys above it,
// from any lexer.
func (r *reader) setting(line int, ks keys, value string) {
	if r.kind == "CustomResourceDefinition" && ks.up(0) != "group" { // a schema, full of names and examples
		return
	}
	if value == "" || r.special(line, ks, value) {
		return
	}
	if strings.Contains(value, "/") && !strings.Contains(value, "://") && r.image(line, ks, unquote(value)) {
		return
	}
	var outer *meaning
	for m := range name.Find(value) {
		if outer == nil {
			outer = new(ks.meaning())
		}
		means := *outer
		if inline := inlineKey(m.Before); inline != "" {
			means = ks.with(inline).meaning()
		}
		if means.own&groupKey != 0 {
			r.apiGroup(line, m.Text)
		} else if f, ok := r.destination(ks, means, m); ok {
			r.add(line, f)
		}
	}
}

func (r *reader) destination(ks keys, means meaning, m name.Match) (finding.Finding, bool) {
	f := finding.Finding{Name: m.Name, Form: m.Form, Stage: means.stage, Service: means.service}
	quoted := m.Before != "" && strings.ContainsAny(tail(m.Before, 1), "\"'`=")
	alone := m.Before == "" || quoted || strings.ContainsAny(tail(strings.TrimSpace(tail(m.Before, 8)), 1), ",[:(") ||
		inlineKey(m.Before) != ""
	switch {
	case means.all&ignoredKey != 0 && (means.own&ignoredKey != 0 || m.Form != name.Explicit):
		return f, false
	case !strings.Contains(m.Text, "://") && (means.own&secretKey != 0 || r.code && !quoted):
		return f, false
	case m.Form == name.Explicit:
	case means.own&hostKey != 0 && alone:
		f.Form = name.Explicit
	case strings.Contains(m.Text, "/") || !prose.Plausible(m): // a label, a path or an import
		return f, false
	}

	f.Role = r.roleOf(ks, means)
	if f.Role == finding.Setting && (!alone || r.code && !quoted || f.Form != name.Explicit && m.Value == m.Owner) {
		f.Role = finding.Mention
	}
	if strings.HasPrefix(m.Text, "arn:") { // a policy names other people's buckets too
		f.Role = min(f.Role, finding.Fetch)
	}
	if strings.HasSuffix(m.Text, ".git") || strings.Contains(m.Text, ".git/") || strings.HasPrefix(m.Text, "git@") || r.base == ".gitmodules" {
		f.Name, f.Role = name.Repository(m.Text), min(f.Role, finding.Setting)
	} else if r.isSource(ks, means) && f.Role >= finding.Setting && f.Form == name.Explicit {
		r.source(&f, ks, m)
	}
	// A dotless host in configuration is nearly always a container next door.
	return f, f.Name.Kind != name.Dotless || f.Role == finding.Packages
}

var (
	ingressKinds = text.Set("Ingress IngressRoute HTTPRoute GRPCRoute Route Gateway VirtualService Certificate ManagedCertificate")
	ingressHosts = text.Set("host hosts hostname hostnames domain domains fqdn ingress ingresses name")
	// Terraform resources that only a name's owner can create.
	ownedResource = regexp.MustCompile(`^resource "\w*(route53_zone|dns_zone|dns_managed_zone|acm_certificate|custom_domain|` +
		`domain_mapping|cloudflare_zone|cloudfront_distribution)"`)
)

func (r *reader) roleOf(ks keys, means meaning) finding.Role {
	own := strings.ToLower(ks.up(0))
	switch {
	case means.all&listKey != 0 || r.kind == "ServiceEntry" || strings.HasSuffix(r.kind, "NetworkPolicy"):
		return finding.Listed
	case means.own&proseKey != 0 || means.all&aboutKey != 0:
		return finding.Mention
	case r.base == ".gitreview" && own == "host":
		return finding.Remote
	case means.all&pushKey != 0,
		strings.HasPrefix(ks.up(1), "backend \""),
		strings.Contains(r.path, "config/deploy") && (own == "server" || own == "role" || strings.Contains(ks.String(), "servers ")),
		!r.infra && own == "" && strings.Contains(r.path, "inventor"):
		return finding.Push
	case means.own&servedKey != 0 || means.all&servedKey != 0 && means.own&hostKey != 0, r.base == "cname",
		own == "server_name",
		own == "url" && ks.up(1) == "environment",
		len(ks) == 2 && ownedResource.MatchString(ks.up(1)),
		ingressHosts[own] && means.own&hostKey != 0 && means.all&outboundKey == 0 && (means.all&ingressKey != 0 || ingressKinds[r.kind]):
		return finding.Ingress
	case means.own&imageKey != 0 && strings.HasSuffix(own, "registry") && r.ecosystem == "" && !strings.Contains(own, "schema"):
		return finding.Image
	}
	return finding.Setting
}

// isSource reports whether the value is where a package manager gets packages.
func (r *reader) isSource(ks keys, means meaning) bool {
	path := ks.String()
	if r.ecosystem == "" {
		return means.own&packagesKey != 0 || ecosystemOf(r.kind, path) == "Helm"
	}
	if strings.Contains(ks.up(0), "proxy") {
		return false
	}
	for key := range strings.FieldsSeq(r.sourceKeys) {
		if strings.Contains(path, key) {
			return true
		}
	}
	return r.sourceKeys == ""
}

// ecosystemOf names a package source that stands outside its manager's own files.
func ecosystemOf(kind, path string) string {
	switch {
	case kind == "HelmRepository" && strings.HasSuffix(path, " url "),
		strings.Contains(path, "helm_release") && strings.HasSuffix(path, " repository "):
		return "Helm"
	case strings.Contains(path, "index"):
		return "Python"
	}
	return "npm"
}

var (
	npmScope = regexp.MustCompile(`(?:@|scopes\]? )([a-z0-9][a-z0-9._-]{0,38})[: ]`)
	// Keys whose source takes the place of the public one.
	replacesDefault = regexp.MustCompile(`(^| )(registry|npmregistryserver|index-url|mirror url) $`)
)

func (r *reader) source(f *finding.Finding, ks keys, m name.Match) {
	path := ks.String()
	f.Ecosystem = cmp.Or(r.ecosystem, ecosystemOf(r.kind, path))
	if scope := npmScope.FindStringSubmatch(path); scope != nil && f.Ecosystem == "npm" {
		f.Scope = "@" + scope[1]
		// On a shared registry the scope is the namespace.
		if n := name.Parse(f.Name.Value + "/" + scope[1]); !f.Name.Ownable() && n.Ownable() && n.Provider.Use == name.Packages {
			f.Name = n
		}
	}
	_, _, urlPath := name.Split(m.Text)
	f.Primary = f.Scope == "" && replacesDefault.MatchString(path) || strings.Contains(m.Text, "@") && !strings.Contains(urlPath, "@")
	if f.Role != finding.Push {
		f.Role = finding.Packages
	}
}

var tagged = regexp.MustCompile(`/[\w.-]+(:[\w$][\w.$-]*|@sha256:\w+)$`)

// image reads a value that is a container image, and reports whether it was one.
func (r *reader) image(line int, ks keys, value string) bool {
	if value = name.BlankTemplates(value); value == "" || value[0] == '.' || value[0] == '/' || strings.ContainsAny(value, " \"'=(") {
		return false
	}
	first, _, _ := strings.Cut(value, "/")
	own := strings.ToLower(ks.up(0))
	// With no registry it is on Docker Hub, but only the key can tell that from a folder.
	if !strings.Contains(first, ".") && (!r.infra && r.base != "devcontainer.json" ||
		own != "image" && own != "tags" && own != "images" && (own != "repository" || !strings.HasSuffix(strings.ToLower(ks.up(1)), "image"))) {
		return false
	}
	if own == "repository" && !strings.Contains(first, ".") && r.splitsImages() {
		value, first, r.registry = r.registry+"/"+value, r.registry, ""
	}
	means := ks.meaning()
	built := ks.up(1) == "with" && (own == "tags" || own == "images")
	registry, image := name.Image(value)
	known := registry.Ownable() && registry.Provider.Use == name.Images && strings.Contains(first, ".")
	if !known && (means.own&imageKey == 0 && !built && !tagged.MatchString(value) || strings.Contains(first, "@")) {
		return false
	}
	if registry.Ownable() && registry.Provider.Use == name.Forge || registry.Kind == name.Dotless && means.own&imageKey == 0 || means.own&secretKey != 0 || r.code && !known && means.own&imageKey == 0 {
		return false
	}
	f := finding.Finding{Name: registry, Role: finding.Image, Image: image, Stage: means.stage}
	switch {
	case built || means.all&pushKey != 0:
		f.Role = finding.Push
	case means.own&proseKey != 0 || means.all&(listKey|aboutKey) != 0:
		f.Role = finding.Mention
	}
	r.add(line, f)
	return true
}

// splitsImages reports whether the file gives an image's registry apart from
// its repository, as charts do. Then Docker Hub cannot be assumed.
func (r *reader) splitsImages() bool {
	if r.splits == nil {
		r.splits = new(strings.Contains(r.content, "egistry:"))
	}
	return *r.splits
}

// apiGroup notes the host-like part of "group/version" or of a label's key.
func (r *reader) apiGroup(line int, s string) {
	group, _, _ := strings.Cut(s, "/")
	if n := name.Parse(group); n.Kind == name.InZone {
		r.add(line, finding.Of(finding.APIGroup, n.Value))
	}
}

// Docker and Composer keep credentials under the registry's name.
var loginKeys = text.Set("auths credHelpers http-basic bearer")

// enter reads a key itself, since a few keys are names.
func (r *reader) enter(line int, ks keys) {
	switch own := ks.up(0); {
	case loginKeys[ks.up(1)] && (r.base == "config.json" || r.ecosystem == "Composer"):
		f := finding.Finding{Name: name.Parse(own), Role: finding.Image, Primary: true}
		if r.ecosystem != "" {
			f.Role, f.Ecosystem = finding.Packages, r.ecosystem
		}
		r.add(line, f)
	case r.ecosystem == "Ruby" && strings.HasPrefix(own, "BUNDLE_") && strings.Contains(own, "__"):
		host := strings.NewReplacer("___", "-", "__", ".").Replace(strings.ToLower(own[len("BUNDLE_"):]))
		for m := range name.Find(host) {
			if m.Form == name.Bare {
				r.add(line, finding.Finding{Name: m.Name, Role: finding.Packages, Ecosystem: "Ruby", Primary: true})
			}
		}
	case r.infra && strings.Contains(own, "/") && strings.Contains(own, "."):
		r.apiGroup(line, own)
	case r.code:
		r.marker(line, own)
	}
}

// variable reads a key that programs know as an environment variable.
func (r *reader) variable(line int, key, value string) bool {
	read := shell.Variable(key)
	if read == nil {
		return false
	}
	found := false
	for _, f := range read(name.BlankTemplates(unquote(value))) {
		if f.Role == finding.Login { // set in a file, it is a setting like any other
			f.Role = finding.Setting
		}
		if f.Name.Ownable() && f.Name.Kind != name.Dotless && !strings.ContainsAny(value, "( ") {
			r.add(line, f)
			found = true
		}
	}
	return found
}
