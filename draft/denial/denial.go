// Package denial groups the classifier's blocks, and chooses a remedy for each group.
//
// A block proves nothing about who owns its destination or whether the call was
// wanted. So a remedy is only ever an offer, and no rule is offered unless its
// scope is the user's own namespace or a target that is not production.
package denial

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// Project is one project with its blocks, and what is known there.
type Project struct {
	finding.Project
	Vouched func(name.Name) bool // the user stands behind it
	Barred  func(name.Name) bool // it is warned against or ruled out

	index int // in the draft
}

// Denial is the blocks of one command on one target.
type Denial struct {
	Command     string   `json:"command"`     // "gh pr merge", or a tool's name
	Destination string   `json:"destination"` // a host, a bucket or a forge's namespace
	Targets     []string `json:"targets"`     // the destination, "namespace pay-dev" and the like
	Category    string   `json:"category"`    // the most frequent one that was given
	Reasons     []Reason `json:"reasons"`

	Count    int       `json:"count"`
	First    time.Time `json:"first"`
	Last     time.Time `json:"last"`
	Commands []string  `json:"commands"` // every program in those calls

	Trusted      bool      `json:"trusted"`
	TrustedSince time.Time `json:"trustedSince,omitzero"` // known only if we saved it

	Remedy Remedy `json:"remedy"`
	Advice string `json:"advice,omitempty"` // why there is no better remedy, or what else would help
	Entry  *Entry `json:"entry,omitempty"`
	Rule   *Rule  `json:"rule,omitempty"`
}

// Reason counts the blocks under one category, which is "" if none was given.
type Reason struct {
	Category string `json:"category"`
	Title    string `json:"title"` // of the built-in rule, or "" if we know none
	Count    int    `json:"count"`
}

// group is a Denial while it is being counted.
type group struct {
	suspect
	count       int
	first, last time.Time
	categories  map[string]int
	programs    map[string]bool
	projects    []*Project
}

// CountBlocks sums the blocks of the projects.
func CountBlocks(projects []finding.Project) (count int) {
	for _, p := range projects {
		count += len(p.Blocks)
	}
	return count
}

// Group lists the denials, most frequent first. A call in which two commands or
// destinations could be to blame counts for both.
func Group(projects []Project, settings Settings) []Denial {
	groups := map[string]*group{}
	for i, p := range projects {
		for _, b := range p.Blocks {
			for key, s := range suspectsIn(b, p.Remote) {
				if groups[key] == nil {
					groups[key] = &group{suspect: s, first: b.Time, last: b.Time, categories: map[string]int{}, programs: map[string]bool{}}
				}
				groups[key].add(b, s, &projects[i])
			}
		}
	}
	advisor, denials := newAdvisor(settings), []Denial{}
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		d := groups[key].denial()
		advisor.advise(&d, groups[key])
		denials = append(denials, d)
	}
	slices.SortStableFunc(denials, func(a, b Denial) int { return b.Count - a.Count })
	return denials
}

func (g *group) add(b finding.Block, s suspect, p *Project) {
	g.merge(s)
	g.count++
	g.categories[b.Category]++
	if b.Time.Before(g.first) {
		g.first = b.Time
	}
	if b.Time.After(g.last) {
		g.last = b.Time
	}
	for _, a := range b.Actions {
		program, _, _ := strings.Cut(a.Command, " ")
		g.programs[program] = true
	}
	if len(g.projects) == 0 || g.projects[len(g.projects)-1] != p {
		g.projects = append(g.projects, p)
	}
}

func (g *group) denial() Denial {
	d := Denial{Command: g.command, Destination: g.destination.Value, Targets: g.targets(), Count: g.count,
		First: g.first, Last: g.last, Commands: slices.Sorted(maps.Keys(g.programs))}
	for category, count := range g.categories {
		d.Reasons = append(d.Reasons, Reason{category, ruleOf(category).title, count})
	}
	slices.SortFunc(d.Reasons, func(a, b Reason) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Category, b.Category)) })
	for _, r := range d.Reasons {
		d.Category = cmp.Or(d.Category, r.Category)
	}
	return d
}
