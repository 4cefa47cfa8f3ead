package judge

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// twin says how a value stands to others that differ from it only in their environment.
type twin uint8

const (
	noTwin     twin = iota
	stagedTwin      // api-staging.acme.com, beside api.acme.com
	plainTwin       // api.acme.com, beside api-staging.acme.com, with no api-prod.acme.com
)

func markTwins(values []*seen) {
	type siblings struct {
		all                int
		staged, production bool
	}
	counts := func(v *seen) bool { return v.Kind != name.Address && v.origins != 0 && v.plain != "" }
	families := make(map[string]siblings, len(values))
	for _, v := range values {
		if f := families[v.plain]; counts(v) {
			families[v.plain] = siblings{f.all + 1, f.staged || v.lostStage, f.production || v.namedStage == finding.Production}
		}
	}
	for _, v := range values {
		switch f := families[v.plain]; {
		case !counts(v) || f.all < 2 || !f.staged:
		case v.lostStage:
			v.twin = stagedTwin
		case !f.production:
			v.twin = plainTwin
		}
	}
}

// gluedStages end names where a cloud allows no hyphen: shopprod, shopstg.
var gluedStages = []string{"nonprod", "preprod", "prod", "prd", "staging", "stage", "stg", "dev", "int", "test", "uat", "qa", "sbox"}

// withoutStage spells a name with no "www" and no word for an environment, and reports whether it had one.
func withoutStage(value string) (plain string, staged bool) {
	var b strings.Builder
	b.Grow(len(value) + 1)
	for word := range strings.FieldsFuncSeq(value, isSeparator) {
		if word == "live" || finding.StageOf(word) != finding.NoStage {
			word, staged = "", true
		} else if i := slices.IndexFunc(gluedStages, func(stage string) bool { return strings.HasSuffix(word, stage) }); i >= 0 {
			word, staged = strings.TrimSuffix(word, gluedStages[i]), true
		}
		if word != "" && word != "www" {
			b.WriteString(word)
			b.WriteByte('.')
		}
	}
	return b.String(), staged
}

// verdict says whether, how surely and why something belongs to production.
type verdict struct {
	stage  finding.Stage
	sure   bool
	reason string
}

// stageOf finds a value's environment from its name, or else from where it stands.
func stageOf(v *seen) verdict {
	switch {
	case v.namedStage != finding.NoStage:
		return verdict{v.namedStage, true, "it is named after production"}
	case v.twin == stagedTwin:
		return verdict{finding.NonProduction, true, ""}
	case only(v.configured) == finding.Production:
		return verdict{finding.Production, true, "only production's configuration holds it"}
	case v.configured == 1<<finding.NonProduction && v.twin == noTwin && !v.described.has(finding.Production):
		return verdict{stage: finding.NonProduction}
	case v.twin == plainTwin:
		return verdict{finding.Production, true, "it is the plain twin of another environment's name"}
	case v.described.has(finding.Production):
		return verdict{finding.Production, only(v.described|v.configured) == finding.Production, "the project calls it production"}
	case v.configured.has(finding.Production):
		return verdict{finding.Production, false, "production's configuration holds it, and so does another's"}
	case v.roles.has(finding.Ingress), v.roles.has(finding.Push) && v.Ownable():
		return verdict{finding.Production, false, "the project is deployed to it, and it is named after no other environment"}
	}
	return verdict{}
}

// hasEnvironments reports whether anything in the project is deployed, or belongs to an environment.
func (s *Survey) hasEnvironments() bool {
	return len(s.bySubject[finding.InfraPath])+len(s.bySubject[finding.Environment])+len(s.bySubject[finding.Platform]) > 0 ||
		slices.ContainsFunc(s.bySubject[finding.Destination], func(v *seen) bool {
			return v.staged || only(v.configured|v.described) != finding.NoStage || v.roles.has(finding.Ingress)
		})
}

// only returns the one stage in a set, or NoStage.
func only(stages set[finding.Stage]) finding.Stage {
	switch production := stages.has(finding.Production); {
	case production == stages.has(finding.NonProduction):
		return finding.NoStage
	case production:
		return finding.Production
	}
	return finding.NonProduction
}

// builtInCatches reports whether Claude Code takes a name for production unaided.
func builtInCatches(value string) bool {
	return slices.ContainsFunc(wordsOf(value), func(segment string) bool { return segment == "prod" || segment == "production" })
}
