package judge

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// twinsAmong finds the values that differ from another only in their environment.
func twinsAmong(values []*seen) map[*seen]bool {
	twins, first := map[*seen]bool{}, make(map[string]*seen, len(values))
	for _, v := range values {
		if v.Kind == name.Address || v.origins == 0 {
			continue
		}
		plain := withoutStage(v.Name)
		if other := first[plain]; other == nil {
			first[plain] = v
		} else if staged(v) || staged(other) {
			twins[v], twins[other] = true, true
		}
	}
	return twins
}

func withoutStage(n name.Name) string {
	words := slices.DeleteFunc(wordsOf(n.Value), func(word string) bool { return word == "www" || finding.StageOf(word) != finding.NoStage })
	return strings.Join(words, ".")
}

// stageOf says which environment a value belongs to, where the evidence agrees.
func (j *judging) stageOf(v *seen) finding.Stage {
	if stage := finding.StageOfName(v.Chosen()); stage != finding.NoStage {
		return stage
	}
	for _, stages := range []set[finding.Stage]{v.configured, v.described} {
		switch production, other := stages.has(finding.Production), stages.has(finding.NonProduction); {
		case production && other:
			return finding.NoStage
		case production:
			return finding.Production
		}
	}
	if j.twins[v] {
		return finding.Production
	}
	return finding.NoStage
}

// builtInCatches reports whether Claude Code takes a name for production unaided.
func builtInCatches(value string) bool {
	for segment := range strings.FieldsFuncSeq(strings.ToLower(value), isSeparator) {
		if segment == "prod" || segment == "production" {
			return true
		}
	}
	return false
}
