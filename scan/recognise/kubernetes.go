package recognise

import (
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/parse"
	"automode-setup/scan/text"
)

var ingressKinds = text.Set(`Ingress IngressRoute HTTPRoute GRPCRoute Route Gateway VirtualService Certificate ManagedCertificate
	HTTPProxy DomainMapping`)

func kubernetes(f *file, s setting) bool {
	if s.own&namespaceKey != 0 && f.ecosystem == "" && (f.infra || s.key == strings.ToUpper(s.key)) {
		return f.namespace(s)
	}
	if !f.infra || !name.MayHold(s.value) && s.Key != "name" {
		return false
	}
	top := s.document()
	switch kind := top.Get("kind"); {
	case kind == "":
	case kind == "Namespace" && s.Key == "name" && s.Up(1) == "metadata":
		return f.namespace(s)
	case kind == "ServiceEntry" || strings.HasSuffix(kind, "NetworkPolicy"):
		return f.addresses(s, finding.Listed)
	case ingressKinds[kind] && (isIngressHost(s) || s.Key == "match" || s.Key == "commonName"):
		return f.addresses(s, finding.Ingress)
	case kind == "HelmRepository" && s.Key == "url":
		return f.packageSource(s, "Helm")
	case s.Key == "name" && s.Up(1) == "webhooks", s.Up(0) == "resources", s.Up(0) == "resourceNames", s.Key == "key", s.Key == "topologyKey":
		f.apiGroup(s.Line, s.value)
		return true
	case s.Key == "name" && s.own&hostKey == 0: // an object's name is no address, whatever it is named after
		return f.addresses(s, finding.Mention)
	}
	return false
}

func (f *file) namespace(s setting) bool {
	word := f.word(s)
	if word == "" || word != strings.ToLower(word) || strings.ContainsAny(word, "._") {
		return false
	}
	f.record(s, finding.Of(finding.KubeNamespace, word))
	return true
}

// kubernetesKey reads a label's key. It reports false for a resource
// definition, which is a schema, full of names and examples.
func (f *file) kubernetesKey(n *parse.Node) bool {
	switch {
	case f.ecosystem != "":
	case n.Key == "" && n.Get("kind") == "CustomResourceDefinition":
		f.apiGroup(n.Line, n.Child("spec").Get("group"))
		f.apiGroup(n.Line, n.Child("metadata").Get("name"))
		return false
	case strings.Contains(n.Key, "/") && strings.Contains(n.Key, ".") && !strings.Contains(n.Key, "://"):
		f.apiGroup(n.Line, n.Key)
	}
	return true
}

// apiGroup notes the host-like part of "group/version" or of a label's key.
func (f *file) apiGroup(line int, s string) {
	group, _, _ := strings.Cut(s, "/")
	if n := name.Parse(group); n.Kind == name.InZone {
		f.add(line, finding.Of(finding.APIGroup, n.Value))
	}
}
