package offer

import (
	"slices"
	"strings"
	"testing"

	"automode-setup/apply"
	"automode-setup/apply/check"
	"automode-setup/draft/entry"
)

func TestRulesFollowTheProgramsInUse(t *testing.T) {
	var labels []string
	for _, rule := range Rules([]string{"git", "Terraform", "sls", "serverless", "helm", "alembic"}, []string{"Never run `helm upgrade` on Fridays."}) {
		labels = append(labels, rule.Label)
	}
	want := []string{"Block Terraform from changing infrastructure unless I ask", "Block deploys with Serverless unless I ask",
		"Block Alembic migrations of shared databases unless I ask"}
	if !slices.Equal(labels, want) {
		t.Errorf("got %q", labels)
	}
}

func TestEveryRuleIsValidAndOfferedOnce(t *testing.T) {
	for _, tool := range tools {
		programs := strings.Fields(tool.programs)
		rule := Rules(programs, nil)[0]
		if warnings, err := check.NewEntry(apply.SoftDeny, rule.Text); err != nil || len(warnings) > 0 {
			t.Errorf("%s: %v %q", tool.name, err, warnings)
		}
		if len(Rules(programs, []string{rule.Text})) > 0 {
			t.Errorf("%s is offered again", tool.name)
		}
	}
}

func TestEveryStatementIsValidTrustsNothingAndIsOfferedOnce(t *testing.T) {
	all := Statements([]string{"**Repository visibility**: None configured", "Protected branches: not configured"}, "github.com/acme")
	if len(all) != 3 || !strings.Contains(all[0].Default, "github.com/acme") || all[0].Entry(" ") != "" || Statements(nil, "")[0].Default != "" {
		t.Fatalf("got %+v", all)
	}
	for _, s := range all {
		for _, words := range slices.DeleteFunc([]string{s.Default, s.Example}, func(words string) bool { return words == "" }) {
			written := s.Entry(words)
			if warnings, err := check.NewEntry(apply.Environment, written); err != nil || len(warnings) > 0 {
				t.Errorf("%s: %v %q", written, err, warnings)
			}
			if e := entry.Parse(written); len(e.Trusted)+len(e.Denied) > 0 {
				t.Errorf("%s trusts %q and denies %q", written, e.Trusted, e.Denied)
			}
			if left := Statements([]string{written}, "github.com/acme"); len(left) != 2 || slices.Contains(left, s) {
				t.Errorf("after %q, these are offered: %+v", written, left)
			}
		}
	}
}
