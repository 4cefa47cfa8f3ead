package form

import (
	"slices"
	"strings"
)

// matching returns the numbers of the rows that hold filter, as huh's filter finds them.
func (p *Page) matching(filter string) (rows []int) {
	filter = strings.ToLower(filter)
	for i, row := range p.Rows {
		if filter == "" || strings.Contains(strings.ToLower(row.Label+separator+row.Note+separator+row.Keywords), filter) {
			rows = append(rows, i)
		}
	}
	return rows
}

// tickAll ticks the rows that are not OptIn. If they are all ticked already, it unticks every row.
func (p *Page) tickAll(rows []int) {
	tick := slices.ContainsFunc(rows, func(i int) bool { return !p.Rows[i].Ticked && p.Rows[i].followsAll() })
	for _, i := range rows {
		if !tick || p.Rows[i].followsAll() {
			p.Rows[i].Ticked = tick
		}
	}
}

func (r Row) followsAll() bool { return !r.OptIn && !r.NoBox }

func (p *Page) hasRow(holds func(Row) bool) bool { return slices.ContainsFunc(p.Rows, holds) }

func opens(row Row) bool { return row.Opens }
