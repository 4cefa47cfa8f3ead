package form

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"automode-setup/scan/text"
)

// askPlainly is accessible mode. huh's own takes the end of input as yes to
// every default and loses lines that are typed ahead, so it is not used.
func (t *Terminal) askPlainly(ctx context.Context, p *Page) error {
	t.say("")
	for _, part := range []string{p.Title, p.Intro, strings.TrimSuffix(p.Body, "\n")} {
		if part != "" {
			t.say(part)
		}
	}
	if len(p.Rows) > 0 {
		return t.askRows(ctx, p)
	}
	if p.Input != nil {
		return t.askInput(ctx, p)
	}
	_, err := t.readLine(ctx, "Enter to continue", p.CanBack)
	return err
}

func (t *Terminal) say(line string) { _, _ = fmt.Fprintln(t.out, text.EscapeLines(line)) }

func (t *Terminal) readLine(ctx context.Context, prompt string, canBack bool) (string, error) {
	if canBack {
		prompt += ", < to go back"
	}
	_, _ = fmt.Fprint(t.out, text.Escape(prompt)+": ")
	lines := make(chan string, 1)
	go func() {
		if line, err := t.plain.ReadString('\n'); err == nil {
			lines <- strings.TrimSpace(line)
		}
		close(lines)
	}()
	select {
	case line, ok := <-lines:
		if ok && canBack && line == "<" {
			return "", ErrBack
		} else if ok {
			return line, nil
		}
	case <-ctx.Done():
	}
	t.say("")
	return "", ErrCancelled
}

func (p *Page) describe(i int) string {
	row, box := p.Rows[i], ""
	if !p.PickOne && !row.NoBox {
		if box = "[ ] "; row.Ticked {
			box = "[x] "
		}
	}
	line := strings.TrimSuffix(fmt.Sprintf("%d. %s%s - %s", i+1, box, row.Label, row.Note), " - ")
	if row.Opens {
		line += fmt.Sprintf(" (>%d opens it)", i+1)
	}
	return text.Escape(line)
}

// listRows reads out the rows that the filter lets through. Each keeps its number.
func (t *Terminal) listRows(p *Page, rows []int) {
	for _, i := range rows {
		if t.say(p.describe(i)); p.Rows[i].Detail != "" {
			t.say("   " + strings.ReplaceAll(p.Rows[i].Detail, "\n", "\n   "))
		}
	}
	if p.Filter != "" {
		t.say(fmt.Sprintf("%d of %d rows match %q; / alone lists them all.", len(rows), len(p.Rows), p.Filter))
	}
}

func (t *Terminal) askRows(ctx context.Context, p *Page) error {
	prompt := "Numbers to tick or untick, a for all, /text to filter, Enter to continue"
	if p.PickOne {
		prompt = fmt.Sprintf("A number, Enter for %d", p.Choice+1)
	}
	t.listRows(p, p.matching(p.Filter))
	for {
		line, err := t.readLine(ctx, prompt, p.CanBack)
		switch {
		case err != nil || line == "":
			return err
		case line[0] == '/':
			p.Filter = strings.TrimSpace(line[1:])
			t.listRows(p, p.matching(p.Filter))
		case line == "a" && !p.PickOne:
			p.tickAll(p.matching(p.Filter))
			t.listRows(p, p.matching(p.Filter))
		case line[0] == '>':
			if n, _ := strconv.Atoi(strings.TrimSpace(line[1:])); n >= 1 && n <= len(p.Rows) && p.Rows[n-1].Opens {
				p.Choice = n - 1
				return ErrOpen
			}
			t.say("That row does not open.")
		case !t.takeNumbers(p, line):
		case p.PickOne:
			return nil
		default:
			return ErrOpen
		}
	}
}

// takeNumbers ticks rows, and reports whether it came to one that is picked or opened instead.
func (t *Terminal) takeNumbers(p *Page, line string) bool {
	for word := range strings.FieldsSeq(strings.ReplaceAll(line, ",", " ")) {
		switch n, _ := strconv.Atoi(word); {
		case n < 1 || n > len(p.Rows):
			t.say(fmt.Sprintf("Give a number from 1 to %d.", len(p.Rows)))
		case p.PickOne || p.Rows[n-1].NoBox:
			p.Choice = n - 1
			return true
		default:
			p.Rows[n-1].Ticked = !p.Rows[n-1].Ticked
			t.say(p.describe(n - 1))
		}
	}
	return false
}

func (t *Terminal) askInput(ctx context.Context, p *Page) error {
	in, current := p.Input, p.Input.Value
	prompt := in.Title + " (Enter to skip)"
	if current != "" {
		prompt = fmt.Sprintf("%s (Enter keeps %q, - clears it)", in.Title, current)
	}
	for {
		line, err := t.readLine(ctx, prompt, p.CanBack)
		if err != nil {
			return err
		}
		switch in.Value = line; line {
		case "":
			in.Value = current
		case "-":
			in.Value = ""
		}
		if err = in.validate(in.Value); err == nil {
			return nil
		}
		t.say(err.Error())
	}
}
