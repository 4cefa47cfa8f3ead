package recognise

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// images reads a value that is a container image, or the host of a registry.
func images(f *file, s setting) bool {
	own := strings.ToLower(s.Up(0))
	if !strings.Contains(s.value, "/") || strings.Contains(s.value, "://") {
		isRegistry := hasSuffixFold(s.key, "registry") && f.ecosystem == "" && !strings.Contains(strings.ToLower(s.key), "schema")
		return isRegistry && f.addresses(s, finding.Image)
	}
	value := strings.TrimSpace(name.BlankTemplates(s.value))
	if value == "" || value[0] == '.' || value[0] == '/' || strings.ContainsAny(value, " \"'=(") || f.code && !s.Quoted {
		return false
	}
	first, _, _ := strings.Cut(value, "/")
	built := s.Up(1) == "with" && (own == "tags" || own == "images")
	// With no registry it is on Docker Hub, but only the key can tell that from a folder.
	if !strings.Contains(first, ".") && (!f.infra && f.base != "devcontainer.json" ||
		own != "image" && own != "tags" && own != "images" && (own != "repository" || !hasSuffixFold(s.Up(1), "image"))) {
		return false
	}
	registry, image := name.Image(value)
	if hasSuffixFold(s.key, "registry") {
		image = ""
	}
	known := registry.Ownable() && registry.Provider.Use == name.Images && strings.Contains(first, ".")
	keyed := s.own&imageKey != 0
	if !known && (!keyed && !built && (f.code || !isTagged(value)) || strings.Contains(first, "@")) ||
		registry.Ownable() && registry.Provider.Use == name.Forge || registry.Kind == name.Dotless && !keyed {
		return false
	}
	found := finding.Finding{Name: registry, Role: finding.Image, Image: image}
	switch {
	case !strings.Contains(first, ".") && (s.Parent.Child("build") != nil || built && own == "tags" && slices.Contains([]string{"", "false"}, s.Parent.Get("push")) && s.Parent.Child("outputs") == nil && s.Parent.Child("registry") == nil):
		found.Subject = finding.LocalImage
	case built || s.all&pushKey != 0:
		found.Role = finding.Push
	case s.own&proseKey != 0 || s.all&(listKey|aboutKey) != 0:
		found.Role = finding.Mention
	}
	f.record(s, found)
	return true
}

// isTagged reports whether a path ends in ":tag" or "@sha256:digest".
func isTagged(reference string) bool {
	image, tag, _ := strings.Cut(reference[strings.LastIndexByte(reference, '/')+1:], ":")
	return image != "" && tag != "" && (name.Word(strings.ReplaceAll(tag, "$", "x")) || strings.HasSuffix(image, "@sha256"))
}
