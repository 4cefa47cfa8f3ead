package output

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"automode-setup/scan/text"
)

// WithProgress runs a scan. If that takes over a moment it counts the files on
// the terminal, and it returns as soon as ctx ends.
func WithProgress[T any](ctx context.Context, p *Printer, work func(done *atomic.Int64) (T, error)) (T, error) {
	var done atomic.Int64
	var result T
	finished := make(chan error, 1)
	go func() {
		var err error
		result, err = work(&done)
		finished <- err
	}()
	ticks, line := time.NewTicker(200*time.Millisecond), ""
	defer ticks.Stop()
	defer func() {
		if line != "" {
			fmt.Fprint(p.Stderr, "\r", strings.Repeat(" ", len(line)), "\r")
		}
	}()
	for {
		select {
		case err := <-finished:
			return result, err
		case <-ctx.Done():
			var nothing T
			return nothing, ctx.Err()
		case <-ticks.C:
			if IsTerminal(p.Stderr) {
				line = "Reading: " + text.Count(int(done.Load()), "file")
				fmt.Fprint(p.Stderr, "\r", line)
			}
		}
	}
}
