package denial_test

import (
	"testing"

	"automode-setup/apply"
	"automode-setup/apply/check"
	"automode-setup/draft/denial"
)

func TestEveryRuleIsAGoodEntry(t *testing.T) {
	for _, rule := range denial.EveryRule() {
		if warnings, err := check.NewEntry(apply.Allow, rule.Text); err != nil || len(warnings) > 0 || rule.GivesUp == "" {
			t.Errorf("%+v: %v %v", rule, warnings, err)
		}
	}
}
