package finding

import (
	"strings"

	"automode-setup/scan/text"
)

// Stage is the deployment environment that something is named after.
type Stage uint8

const (
	NoStage Stage = iota
	NonProduction
	Production
)

var (
	productionWords = text.Set("prod prd production produktion produccion producao")
	otherStageWords = text.Set(`dev development staging stage stg qa uat test int integration preprod nonprod preproduction
		sandbox sbox perf acc acceptance tst stag preprd nonprd pprod`)
)

// StageOf reads the stage from the words of a path, key or name.
func StageOf(s string) Stage { return stageOf(s) }

var stageOf = text.Memo(func(s string) Stage {
	stage, before := NoStage, ""
	for word := range text.Words(s) {
		switch {
		case productionWords[word] && before != "pre" && before != "non":
			stage = Production
		case productionWords[word] || otherStageWords[word]:
			return NonProduction // "prod-test" is not production
		}
		before = word
	}
	return stage
})

// StageOfName also knows the habits of names: "payments-live", and "acmeprod"
// where a cloud allows no hyphen.
func StageOfName(s string) Stage {
	if stage := StageOf(s); stage != NoStage {
		return stage
	}
	switch {
	case strings.HasSuffix(s, "preprod"), strings.HasSuffix(s, "nonprod"), strings.HasSuffix(s, "staging"):
		return NonProduction
	case strings.HasSuffix(s, "prod"), strings.HasSuffix(s, "-live"), strings.Contains(s, "-live."):
		return Production
	}
	return NoStage
}
