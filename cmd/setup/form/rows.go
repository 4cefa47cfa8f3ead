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

// tickAll ticks the rows that are not OptIn. It never unticks: on a page that starts
// with all of them ticked, that would throw away the whole draft with one key.
func (p *Page) tickAll(rows []int) {
	for _, i := range rows {
		if row := &p.Rows[i]; !row.OptIn && !row.NoBox {
			row.Ticked = true
		}
	}
}

func (p *Page) hasRow(holds func(Row) bool) bool { return slices.ContainsFunc(p.Rows, holds) }

func opens(row Row) bool { return row.Opens }
