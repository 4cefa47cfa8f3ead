package shell

import (
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// A Reading takes one argument, or a variable's value, for a certain sort of thing.
type Reading func(value string) []finding.Finding

func one(n name.Name, role finding.Role) []finding.Finding {
	return []finding.Finding{{Name: n, Role: role}}
}

// host reads a value that can only be an address.
func host(role finding.Role) Reading {
	return func(value string) (found []finding.Finding) {
		if _, host, _ := name.Split(value); name.Shouted(host) && !strings.Contains(host, ".") { // ssh USER@HOST
			return nil
		}
		user, _, hasUser := strings.Cut(value, "@")
		for _, n := range name.ParseAll(value) {
			if hasUser && n.Kind == name.Dotless && n.Placeholder() && name.Parse(user).Placeholder() { // ssh user@server-ip
				continue
			}
			found = append(found, finding.Finding{Name: n, Role: role})
		}
		return found
	}
}

// url reads a value only if it has a scheme.
func url(role finding.Role) Reading {
	return func(value string) []finding.Finding {
		if scheme, _, ok := strings.Cut(value, "://"); !ok || strings.ContainsAny(scheme, "/?@ ") {
			return nil
		}
		return host(role)(value)
	}
}

// list reads values with commas between them.
func list(read Reading) Reading {
	return func(value string) []finding.Finding {
		if strings.Contains(value, "://") { // its password may hold a comma
			return read(value)
		}
		return each(read)(strings.Split(value, ","))
	}
}

// webAddress reads a URL, or a host written without a scheme.
func webAddress(value string) []finding.Finding {
	if strings.Contains(value, "://") {
		return url(finding.Fetch)(value)
	}
	for m := range name.Find(value) {
		if m.Text == value && m.Form != name.Unlikely {
			return one(m.Name, finding.Fetch)
		}
	}
	return nil
}

func repository(role finding.Role) Reading {
	return func(value string) []finding.Finding {
		user, rest, _ := strings.Cut(value, "@")
		if !strings.Contains(value, "://") && (!name.Word(user) || !strings.Contains(rest, ":")) {
			return nil
		}
		return one(name.Repository(value), role)
	}
}

// forgeRepository reads the OWNER/REPO or HOST/OWNER/REPO of a forge's CLI.
func forgeRepository(forge string) Reading {
	return func(value string) []finding.Finding {
		first, _, ok := strings.Cut(value, "/")
		if !ok {
			return nil
		}
		if !strings.ContainsAny(first, ".:") {
			value = forge + "/" + value
		}
		return one(name.Repository(value), finding.Fetch)
	}
}

func image(role finding.Role) Reading {
	return func(value string) []finding.Finding {
		registry, image := name.Image(value)
		return []finding.Finding{{Name: registry, Role: role, Image: image}}
	}
}

func packages(ecosystem string) Reading {
	return func(value string) []finding.Finding {
		var found []finding.Finding
		for source := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ',' || r == '|' || r == ' ' }) {
			if label, address, ok := strings.Cut(source, "="); ok && name.Word(label) { // uv's NAME=URL
				source = address
			}
			for _, f := range url(finding.Packages)(source) {
				f.Ecosystem = ecosystem
				found = append(found, f)
			}
		}
		return found
	}
}

// primary marks a package source that takes the place of the public one.
func primary(read Reading) Reading {
	return amend(read, func(f *finding.Finding) { f.Primary = true })
}

// privateModules reads GOPRIVATE. A pattern for one repository says nothing of
// the rest of its namespace.
func privateModules(value string) []finding.Finding {
	var found []finding.Finding
	for pattern := range strings.SplitSeq(value, ",") {
		pattern, zone := strings.CutPrefix(strings.ToLower(strings.TrimRight(strings.TrimSpace(pattern), "/*")), "*.")
		f := finding.Finding{Name: name.OnForge(pattern), Role: finding.Mention, Zone: zone}
		if f.Name.Value == pattern && zone { // its modules are on hosts under it
			f.Role = finding.Setting
		} else if f.Name.Value == pattern {
			f.Role, f.Ecosystem = finding.Packages, "Go"
		}
		found = append(found, f)
	}
	return found
}

// around reads a name that is a host or bucket once prefix and suffix are added.
func around(prefix, suffix string, role finding.Role) Reading {
	return func(value string) []finding.Finding {
		if strings.Contains(value, "://") {
			return url(role)(value)
		}
		if !name.Word(value) {
			return nil
		}
		return one(name.Parse(prefix+value+suffix), role)
	}
}

func kubeNamespace(value string) []finding.Finding {
	if !name.Word(value) || name.Shouted(value) {
		return nil
	}
	return []finding.Finding{finding.Of(finding.KubeNamespace, value)}
}

// reference reads the name of something in the user's own configuration.
func reference(subject finding.Subject, cloud string) Reading {
	return func(value string) []finding.Finding {
		if !name.Reference(value) || subject == finding.CloudAccount && name.Shouted(value) {
			return nil
		}
		f := finding.Of(subject, value)
		f.Service, f.Role = cloud, finding.Login
		return []finding.Finding{f}
	}
}

func service(called string, read Reading) Reading {
	return amend(read, func(f *finding.Finding) { f.Service = called })
}

func amend(read Reading, change func(*finding.Finding)) Reading {
	return func(value string) []finding.Finding {
		found := read(value)
		for i := range found {
			change(&found[i])
		}
		return found
	}
}

// setting reads the value of KEY=VALUE, for one key.
func setting(key string, read Reading) Reading {
	return func(pair string) []finding.Finding {
		if given, value, _ := strings.Cut(pair, "="); strings.EqualFold(given, key) {
			return read(value)
		}
		return nil
	}
}
