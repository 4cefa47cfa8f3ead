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
		plain := withoutStage(v.Value)
		if other := first[plain]; other == nil {
			first[plain] = v
		} else if withoutWWW(v.Value) != withoutWWW(other.Value) {
			twins[v], twins[other] = true, true
		}
	}
	return twins
}

func withoutWWW(host string) string { return strings.TrimPrefix(host, "www.") }

// gluedStages end names where a cloud allows no hyphen: shopprod, shopstg.
var gluedStages = []string{"nonprod", "preprod", "prod", "prd", "staging", "stage", "stg", "dev", "int", "test", "uat", "qa", "sbox"}

// withoutStage spells a name with no word for an environment.
func withoutStage(value string) string {
	var plain strings.Builder
	for word := range strings.FieldsFuncSeq(withoutWWW(value), isSeparator) {
		if finding.StageOf(word) != finding.NoStage {
			continue
		}
		if i := slices.IndexFunc(gluedStages, func(stage string) bool { return strings.HasSuffix(word, stage) }); i >= 0 {
			word = strings.TrimSuffix(word, gluedStages[i])
		}
		plain.WriteString(word + ".")
	}
	return plain.String()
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
