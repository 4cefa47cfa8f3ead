package transcript

import (
	"cmp"
	"maps"
	"slices"

	"automode-setup/scan/finding"
	"automode-setup/scan/shell"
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
			if seen[c.id] = (struct{}{}); len(seen) == result.Calls { // it was there already
				continue
			}
			result.Calls++
			if !refused[c.id] {
				c.effect.count(1, 0)
			} else if block := blocks[c.id]; block != nil {
				result.Blocks[c.project] = append(result.Blocks[c.project], *block)
				c.effect.count(0, 1)
			}
		}
	}
	all := sums{}
	for _, w := range workers {
		for key, n := range w.sums {
			sum := all.of(key.project, key.Finding)
			sum.ran, sum.blocked = sum.ran+n.ran, sum.blocked+n.blocked
		}
	}
	for key, n := range all {
		if *n != (counts{}) {
			key.Origin, key.Source, key.Count, key.Blocked = finding.Command, Source, n.ran, n.blocked
			result.Findings[key.project] = append(result.Findings[key.project], key.Finding)
		}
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

func (s sums) of(project int, f finding.Finding) *counts {
	f.Line = 0
	sum := s[sumKey{project, f}]
	if sum == nil {
		sum = new(counts)
		s[sumKey{project, f}] = sum
	}
	return sum
}

// effect is the sums that a call adds to. The calls that do the same in one project share it.
type effect struct{ sums []*counts }

// effectOf counts each thing that a call names once, in its strongest role. It reorders the findings.
func (s sums) effectOf(project int, result shell.Result) *effect {
	found := slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return f.Subject == finding.Destination && !f.Name.Ownable() })
	slices.SortStableFunc(found, func(a, b finding.Finding) int {
		return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Name.Value, b.Name.Value), cmp.Compare(b.Role, a.Role))
	})
	e := &effect{make([]*counts, 0, len(found)+len(result.Programs))}
	for i, f := range found {
		if i == 0 || f.Subject != found[i-1].Subject || f.Name.Value != found[i-1].Name.Value {
			e.sums = append(e.sums, s.of(project, f))
		}
	}
	for _, program := range result.Programs {
		e.sums = append(e.sums, s.of(project, finding.Of(finding.Program, program)))
	}
	return e
}

// count adds calls. e may be nil.
func (e *effect) count(ran, blocked int) {
	if e == nil {
		return
	}
	for _, sum := range e.sums {
		sum.ran, sum.blocked = sum.ran+ran, sum.blocked+blocked
	}
}
