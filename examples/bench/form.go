//go:build unix

package main

import (
	"context"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/creack/pty"
)

func (b bench) form() {
	fleet, names := b.fleet()
	owners := b.input("owners", func(dir string) {
		writeRepository(dir, 0, 20, 5)
		writeFile(dir, "services.yaml", numbered("u%[1]d: https://api%[1]d.acme.com\nv%[1]d: https://api.own%[1]d.com\n", 5000))
	})
	fmt.Println("\nThe form at 80x24: from a key to the end of the redraw, which comes 60 times a second at most")
	b.press("20 files", b.smallProject())
	b.press("200 repositories", fleet, names...)
	b.press("5,000 hosts and 5,000 owners", owners)
}

// press moves down and up on the first two steps, and never reaches Save.
func (b bench) press(label, dir string, folders ...string) {
	const down, up, enter, quiet = "\x1b[B", "\x1b[A", "\r", 150 * time.Millisecond
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	c := command(ctx, b.emptyHome(), dir, append([]string{b.setup, "--own", "acme.com", "--own", "github.com/acme"}, folders...)...)
	c.Env = append(c.Env, "TERM=xterm-256color")
	terminal := must(pty.StartWithSize(c, &pty.Winsize{Rows: 24, Cols: 80}))
	defer func() {
		cancel()
		_, _ = c.Wait(), terminal.Close()
	}()
	drawn := make(chan time.Time, 1024)
	go func() {
		defer close(drawn)
		for buffer := make([]byte, 64<<10); ; drawn <- time.Now() {
			if _, err := terminal.Read(buffer); err != nil {
				return
			}
		}
	}()
	// settle returns when the screen last changed, or nothing if it did not within patience.
	settle := func(patience time.Duration) (last time.Time) {
		for ; ; patience = quiet {
			select {
			case at, open := <-drawn:
				if last = at; !open {
					log.Panicf("the form on %s ended early", label)
				}
			case <-time.After(patience):
				return last
			}
		}
	}
	settle(timeout)
	for !settle(time.Second).IsZero() { // the progress line may pause before the first step
	}
	times := map[bool][]time.Duration{}
	for _, key := range []string{down, up, down, up, enter, down, up, down, up} {
		start := time.Now()
		must(terminal.WriteString(key))
		if last := settle(slow); !last.IsZero() {
			times[key == enter] = append(times[key == enter], last.Sub(start))
		}
	}
	if len(times) < 2 {
		log.Panicf("the form on %s did not answer", label)
	}
	fmt.Printf("  %-42s slowest arrow key %6.3f s, Enter %6.3f s\n", label, slices.Max(times[false]).Seconds(), times[true][0].Seconds())
}
