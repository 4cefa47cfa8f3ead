package draft

import (
	"fmt"
	"testing"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

func BenchmarkManyOwners(b *testing.B) {
	p := finding.Project{Name: "app"}
	for i := range 50_000 {
		p.Findings = append(p.Findings, finding.Finding{Name: name.Parse(fmt.Sprintf("api.own%d.com", i)), Role: finding.Setting, Origin: finding.Config})
	}
	b.ReportAllocs()
	for b.Loop() {
		NewSurvey([]finding.Project{p}, nil).Build(Input{})
	}
}
