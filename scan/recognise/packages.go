package recognise

import (
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/parse"
	"automode-setup/scan/shell"
	"automode-setup/scan/text"
)

// packages reads where a package manager gets packages, and the variables that programs know.
func packages(f *file, s setting) bool {
	if f.variable(s) {
		return true
	}
	if f.ecosystem == "" {
		if s.own&packagesKey == 0 {
			return false
		}
		if strings.Contains(strings.ToLower(s.key), "index") {
			return f.packageSource(s, "Python")
		}
		return f.packageSource(s, "npm")
	}
	if !name.MayHold(s.value) {
		return false
	}
	path := s.keyPath()
	switch {
	case strings.Contains(strings.ToLower(s.key), "proxy"), f.sourceKeys != "" && !text.ContainsAny(path, strings.Fields(f.sourceKeys)...):
		return false
	case f.ecosystem == "NuGet" && isDisabled(s):
		return f.addresses(s, finding.Mention)
	case text.ContainsAny(path, "find-links", "find_links", "trusted-host"), f.ecosystem == "Composer" && s.Parent.Get("type") != "composer":
		return false // not a registry
	}
	return f.packageSource(s, f.ecosystem)
}

func isDisabled(s setting) bool {
	disabled := s.document().Child("configuration").Child("disabledPackageSources")
	for i := 0; disabled != nil && i < min(len(disabled.Children), 200); i++ {
		if add := disabled.Children[i]; strings.EqualFold(add.Get("key"), s.Parent.Get("key")) && !strings.EqualFold(add.Get("value"), "false") {
			return true
		}
	}
	return false
}

// replacesDefault ends the path of keys whose source takes the place of the public one.
var replacesDefault = []string{"/registry/\n", "/npmregistryserver/\n", "/index-url/\n", "/mirror/url/\n"}

func (f *file) packageSource(s setting, ecosystem string) bool {
	path := s.keyPath()
	f.eachAddress(s, finding.Setting, func(found finding.Finding, m name.Match) {
		if found.Role >= finding.Setting && found.Form == name.Explicit && !isGitURL(m.Text) {
			found.Ecosystem = ecosystem
			if found.Role != finding.Push {
				found.Role = finding.Packages
			}
			if scope := npmScope(path); ecosystem == "npm" && scope != "" {
				found.Scope = "@" + scope
				// On a shared registry the scope is the namespace.
				if n := name.Parse(found.Name.Value + "/" + scope); !found.Name.Ownable() && n.Ownable() && n.Provider.Use == name.Packages {
					found.Name = n
				}
			}
			_, _, urlPath := name.Split(m.Text)
			found.Primary = found.Scope == "" && text.ContainsAny(path+"\n", replacesDefault...) ||
				strings.Contains(m.Text, "@") && !strings.Contains(urlPath, "@") || ecosystem == "Helm" && s.Parent.Get("password") != ""
		}
		if found.Name.Kind != name.Dotless || found.Ecosystem != "" {
			f.record(s, found)
		}
	})
	return true
}

// npmScope finds the scope in "@acme:registry" or under "scopes".
func npmScope(path string) string {
	_, rest, ok := strings.Cut(path, "/@")
	if !ok {
		_, rest, _ = strings.Cut(path, "scopes/")
	}
	if end := strings.IndexAny(rest, ":/"); end > 0 && name.Word(rest[:end]) {
		return rest[:end]
	}
	return ""
}

// variable reads a key that programs know as an environment variable.
func (f *file) variable(s setting) bool {
	read := shell.Variable(s.key)
	if read == nil || strings.ContainsAny(s.value, "( ") {
		return false
	}
	any := false
	for _, found := range read(name.BlankTemplates(s.value)) {
		if found.Role == finding.Login { // set in a file, it is a setting like any other
			found.Role = finding.Setting
		}
		if found.Subject != finding.Destination || found.Name.Ownable() && found.Name.Kind != name.Dotless {
			f.record(s, found)
			any = true
		}
	}
	return any
}

// Docker and Composer keep credentials under the registry's name.
var loginKeys = text.Set("auths credHelpers http-basic bearer")

// login reads a key that is the name of a registry with credentials.
func (f *file) login(n *parse.Node) {
	switch {
	case f.ecosystem == "Composer" && loginKeys[n.Parent.Key]:
		f.add(n.Line, finding.Finding{Name: name.Parse(n.Key), Role: finding.Packages, Ecosystem: f.ecosystem, Primary: true})
	case f.base == "config.json" && loginKeys[n.Parent.Key]:
		f.add(n.Line, finding.Finding{Name: name.Parse(n.Key), Role: finding.Image, Primary: true})
	case f.ecosystem == "Ruby" && strings.HasPrefix(n.Key, "BUNDLE_") && strings.Contains(n.Key, "__"):
		host := strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(n.Key[len("BUNDLE_"):]), "___", "-"), "__", ".")
		for m := range name.Find(host) {
			if m.Form == name.Bare {
				f.add(n.Line, finding.Finding{Name: m.Name, Role: finding.Packages, Ecosystem: "Ruby", Primary: true})
			}
		}
		if !strings.Contains(n.Key, "MIRROR") {
			n.Value = "" // the credentials
		}
	}
}

// pipRequirements reads option lines as the pip command that they stand for.
func pipRequirements(f *file) {
	for i, line := range strings.Split(f.content, "\n") {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "-") || strings.HasPrefix(line, "--hash") {
			if strings.Contains(line, "://") {
				f.mentions(finding.Docs, i+1, line)
			}
			continue
		}
		for _, found := range shell.Read("pip install " + line).Findings {
			found.Tool, found.Primary = "", strings.HasPrefix(line, "-i") || strings.HasPrefix(line, "--index")
			f.add(i+1, found)
		}
	}
}

// goModule reads only the module's own path; the rest is other people's.
func goModule(f *file) {
	for i, line := range strings.Split(f.content, "\n") {
		if module, ok := strings.CutPrefix(line, "module "); ok && strings.Contains(module, ".") {
			f.add(i+1, finding.Finding{Name: name.Repository("https://" + strings.TrimSpace(module)), Role: finding.Mention})
		}
	}
}
