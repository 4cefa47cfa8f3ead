package draft

import (
	"automode-setup/draft/denial"
	"automode-setup/scan/finding"
)

// Addressed counts the blocks that the facts would clear.
func Addressed(blocks []finding.Block, facts []Fact) int {
	var texts []string
	for _, f := range facts {
		texts = append(texts, string(f.Slot)+": "+f.Text())
	}
	return denial.Addressed([]finding.Project{{Blocks: blocks}}, texts)
}
