// Package noquery keeps Bubble Tea from asking the terminal for its colours
// while it initialises, which stalls for five seconds on one that never
// answers. Go initialises this package first because its import path sorts first.
package noquery

import "github.com/charmbracelet/lipgloss"

// The answer is never used: the form keeps to the terminal's own palette.
func init() { lipgloss.SetHasDarkBackground(true) }
