package transcript

import (
	"cmp"
	"maps"
	"slices"

	"automode-setup/scan/finding"
)

// Source is the evidence's name for transcripts.
const Source = "Claude's commands"

// tally counts each call once, since a fork repeats its parent's, and keeps
// those that ran apart from those that did not.
func tally(workers []*worker) Result {
	result := Result{Findings: map[int][]finding.Finding{}, Blocks: map[int][]finding.Block{}}
	refused, blocks, total := map[uint64]bool{}, map[uint64]*finding.Block{}, 0
	for _, w := range workers {
		maps.Copy(refused, w.refused)
		maps.Copy(blocks, w.blocks)
		result.Warnings = append(result.Warnings, w.warnings...)
		total += len(w.calls)
	}
	seen := make(map[uint64]struct{}, total)
	for _, w := range workers {
		for _, c := range w.calls {
			if _, again := seen[c.id]; again {
				continue
			}
			seen[c.id] = struct{}{}
			block := blocks[c.id]
			if block != nil {
				result.Blocks[c.project] = append(result.Blocks[c.project], *block)
			}
			if c.effect != nil && block != nil {
				c.effect.blocked++
			} else if c.effect != nil && !refused[c.id] {
				c.effect.ran++
			}
		}
	}
	result.Calls = len(seen)

	sums := sums{}
	for _, w := range workers {
		for _, e := range w.effects {
			sums.add(e)
		}
	}
	for key, n := range sums {
		key.Origin, key.Source, key.Count, key.Blocked = finding.Command, Source, n.ran, n.blocked
		result.Findings[key.project] = append(result.Findings[key.project], key.Finding)
	}
	for _, findings := range result.Findings {
		slices.SortFunc(findings, func(a, b finding.Finding) int {
			return cmp.Or(cmp.Compare(a.Name.Value, b.Name.Value), cmp.Compare(b.Role, a.Role), cmp.Compare(a.Tool, b.Tool),
				cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Image, b.Image), cmp.Compare(a.Ecosystem, b.Ecosystem), cmp.Compare(a.Service, b.Service))
		})
	}
	return result
}

type counts struct{ ran, blocked int }

type sumKey struct {
	project int
	finding.Finding
}

type sums map[sumKey]*counts

// add counts calls with one effect, once for each thing that they name, in its strongest role.
func (s sums) add(e *effect) {
	if e.counts == (counts{}) {
		return
	}
	e.Findings = slices.DeleteFunc(e.Findings, func(f finding.Finding) bool { return f.Subject == finding.Destination && !f.Name.Ownable() })
	slices.SortStableFunc(e.Findings, func(a, b finding.Finding) int {
		return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Name.Value, b.Name.Value), cmp.Compare(b.Role, a.Role))
	})
	for _, f := range slices.CompactFunc(e.Findings, func(a, b finding.Finding) bool { return a.Subject == b.Subject && a.Name.Value == b.Name.Value }) {
		s.count(e.project, f, e.counts)
	}
	for _, program := range e.Programs {
		s.count(e.project, finding.Of(finding.Program, program), e.counts)
	}
}

func (s sums) count(project int, f finding.Finding, n counts) {
	f.Line = 0
	if sum := s[sumKey{project, f}]; sum != nil {
		sum.ran, sum.blocked = sum.ran+n.ran, sum.blocked+n.blocked
	} else {
		s[sumKey{project, f}] = &counts{n.ran, n.blocked}
	}
}
