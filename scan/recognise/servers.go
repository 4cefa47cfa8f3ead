package recognise

import (
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/parse"
)

// servers reads the machines that Capistrano, Kamal and Ansible deploy to, and the names that web servers answer to.
func servers(f *file, s setting) bool {
	own := strings.ToLower(s.Up(0))
	switch {
	case f.base == ".gitreview" && own == "host":
		f.record(s, finding.Finding{Name: name.Repository("https://" + s.value + "/" + s.Parent.Get("project")), Role: finding.Push})
		return f.addresses(s, finding.Setting)
	case strings.Contains(f.path, "config/deploy") && (own == "server" || own == "role" || strings.Contains(s.keyPath(), "/servers/")):
		return f.addresses(s, finding.Push)
	case f.Kind == ini && s.Key == "" && f.isInventory():
		s.own |= hostKey
		return f.addresses(s, finding.Push)
	case f.base == "cname", own == "server_name":
		return f.addresses(s, finding.Ingress)
	}
	if strings.Contains(s.value, "Host(`") { // a rule of Traefik's
		for _, rule := range strings.Split(s.value, "Host(`")[1:] {
			s.own |= hostKey
			s.value, _, _ = strings.Cut(rule, "`")
			f.addresses(s, finding.Ingress)
		}
		return true
	}
	directive, arguments, _ := strings.Cut(s.value, " ")
	role, known := directives[directive]
	if s.Key != "" || !known || f.code {
		return false
	}
	s.own |= hostKey
	for s.value = range strings.FieldsSeq(arguments) {
		f.addresses(s, role)
	}
	return true
}

// directives are nginx's, Apache's and Caddy's.
var directives = map[string]finding.Role{"server_name": finding.Ingress, "ServerName": finding.Ingress, "ServerAlias": finding.Ingress,
	"proxy_pass": finding.Setting, "ProxyPass": finding.Setting, "reverse_proxy": finding.Setting, "server": finding.Setting}

func (f *file) isInventory() bool {
	return strings.Contains(f.path, "inventor") || strings.HasPrefix(f.base, "hosts") && strings.Contains(f.path, "ansible")
}

// site reads a key that is a host: one of an inventory's, a block of a Caddyfile, or any other.
func (f *file) site(n *parse.Node) {
	if !name.MayHold(n.Key) || strings.Contains(n.Key, "/") && !strings.Contains(n.Key, "://") || f.ecosystem != "" || loginKeys[n.Parent.Key] {
		return
	}
	role := finding.Mention
	if n.Parent.Key == "hosts" && f.isInventory() {
		role = finding.Push
	} else if f.base == "caddyfile" && n.Parent.Key == "" {
		role = finding.Ingress
	}
	for m := range name.Find(n.Key) {
		// Dotted keys are common, and few of them are hosts.
		if m.Kind != name.Dotless && (role != finding.Mention || m.Form != name.Unlikely && m.Value != m.Owner && (n.Value == "" || f.infra)) {
			f.record(setting{Node: &parse.Node{Line: n.Line, Parent: n.Parent}}, finding.Finding{Name: m.Name, Form: m.Form, Role: role})
		}
	}
}
