package recognise

import (
	"cmp"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// helm reads an image whose registry and repository are given apart, as charts do.
func helm(f *file, s setting) bool {
	if s.Key == "registry" && s.Parent.Get("repository") != "" && name.Shared(s.value) {
		return true // read with its repository
	}
	first, _, _ := strings.Cut(s.value, "/")
	if s.Key != "repository" || !f.infra || strings.ContainsAny(first, ".:") {
		return false
	}
	registry := cmp.Or(s.Parent.Get("registry"), s.document().Child("global").Get("imageRegistry"))
	if registry == "" {
		return false
	}
	if host, image := name.Image(name.BlankTemplates(f.expand(registry) + "/" + s.value)); host.Ownable() {
		f.record(s, finding.Finding{Name: host, Role: finding.Image, Image: image})
	}
	return true
}
