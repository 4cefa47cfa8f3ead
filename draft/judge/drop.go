package judge

import (
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// zone is what the values under one name.Owner show together.
type zone struct {
	sure   bool // one of them is surely an address
	inPlay bool // one of them is more than a bare word in source code
	real   bool // the user really uses it, even if its name is an example's
}

// keepDestinations returns the destinations that may be drafted, and records why the others are not.
func (j *judging) keepDestinations() (kept []*seen) {
	all := j.bySubject[finding.Destination]
	remoteDomain := j.project.Remote.Server().Owner
	zones := make(map[string]zone, len(all))
	for _, v := range all {
		ours := v.Owner == j.project.Remote.Owner || v.Owner == remoteDomain || v.Owner == j.project.Email.Owner || j.known.Vouched(v.Name)
		named := j.org.is(chosenByOwner(v.Name))
		z := zones[v.Owner]
		z.sure = z.sure || ours || v.form != name.Unlikely
		z.inPlay = z.inPlay || ours || !bareInCode(v) || j.org.in(v.Label())
		z.real = z.real || ours || named || v.roles.has(finding.Packages) || v.usedBy.has(finding.Instructions)
		zones[v.Owner] = z
	}
	groups := map[string]bool{}
	for _, g := range j.bySubject[finding.APIGroup] {
		groups[g.Value] = true
	}
	for _, v := range all {
		if reason := whyDropped(v, zones[v.Owner], groups); reason != "" {
			j.Dropped[v.Value] = reason
		} else {
			kept = append(kept, v)
		}
	}
	return kept
}

func bareInCode(v *seen) bool { return v.form != name.Explicit && v.origins == 1<<finding.Code }

func whyDropped(v *seen, z zone, groups map[string]bool) string {
	switch {
	case !v.Ownable():
		return "anyone can use it"
	case v.isRemote():
		return ""
	case entry.Reserved(v.Value):
		return "the word would change the meaning of an entry"
	case v.form != name.Explicit && inAPIGroup(v, groups):
		return "it is a Kubernetes API group or label prefix"
	case !z.sure:
		return "it looks like an identifier or a file name"
	case !z.inPlay:
		return "it is only a dotted word in source code"
	case v.Placeholder() && !z.real:
		return "it looks like a placeholder"
	case v.onlyMentioned() && slices.ContainsFunc(wordsOf(v.Below()), generated):
		return "it has a generated id, and is only given as an example"
	case v.Kind == name.Bucket && v.listed && v.onlyMentioned():
		return "it is only made on an emulator, or named in an allow-list"
	case v.Kind == name.Bucket && !z.real && commonplace(v.Label()):
		return "a bucket with so common a name is an emulator's or a stranger's"
	}
	return ""
}

// generated reports whether a word is a hash or a part of one: 7c01be.
func generated(word string) bool {
	return len(word) >= 6 && strings.Trim(word, "0123456789abcdef") == "" && strings.ContainsAny(word, "0123456789") && strings.ContainsAny(word, "abcdef")
}

var storageWords = text.Set(`archive artifacts assets attachments backup backups bucket cache downloads exports files images
	local logs media minio output private s3 static storage temp tfstate tmp upload uploads`)

// commonplace reports whether every word of a bucket's name is one that anybody
// would choose. Bucket names are global, so those were taken long ago.
func commonplace(bucket string) bool {
	return !slices.ContainsFunc(wordsOf(bucket), func(word string) bool {
		return !storageWords[word] && !storageWords[word+"s"] && !genericWords[word] && finding.StageOf(word) == finding.NoStage
	})
}

// inAPIGroup reports whether a name is an API group, or a resource in one, as
// widgets.shop.acme.io is. A group that is a whole domain has real hosts under it too.
func inAPIGroup(v *seen, groups map[string]bool) bool {
	_, parent, _ := strings.Cut(v.Value, ".")
	contacted := v.roles.has(finding.Image, finding.Packages, finding.Login, finding.Ingress, finding.Push)
	return !contacted && (groups[v.Value] || groups[parent] && (parent != v.Owner || v.configured == 0))
}
