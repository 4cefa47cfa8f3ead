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
		if err := t.askRows(ctx, p); err != nil {
			return err
		}
	}
	if p.Input != nil {
		return t.askInput(ctx, p)
	}
	return nil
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
	if !p.PickOne {
		if box = "[ ] "; row.Ticked {
			box = "[x] "
		}
	}
	return strings.TrimSuffix(fmt.Sprintf("%d. %s%s - %s", i+1, box, row.Label, row.Note), " - ")
}

func (t *Terminal) askRows(ctx context.Context, p *Page) error {
	for i, row := range p.Rows {
		if row.Heading != "" && (i == 0 || row.Heading != p.Rows[i-1].Heading) {
			t.say(row.Heading + ":")
		}
		if t.say(p.describe(i)); row.Detail != "" {
			t.say("   " + strings.ReplaceAll(row.Detail, "\n", "\n   "))
		}
	}
	prompt := "Numbers to tick or untick, Enter to continue"
	if p.PickOne {
		prompt = fmt.Sprintf("A number, Enter for %d", p.Choice+1)
	}
	for {
		line, err := t.readLine(ctx, prompt, p.CanBack)
		if err != nil || line == "" {
			return err
		}
		for word := range strings.FieldsSeq(strings.ReplaceAll(line, ",", " ")) {
			switch n, _ := strconv.Atoi(word); {
			case n < 1 || n > len(p.Rows):
				t.say(fmt.Sprintf("Give a number from 1 to %d.", len(p.Rows)))
			case p.PickOne:
				p.Choice = n - 1
				return nil
			default:
				p.Rows[n-1].Ticked = !p.Rows[n-1].Ticked
				t.say(p.describe(n - 1))
			}
		}
	}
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
		if err = in.validate(); err == nil {
			return nil
		}
		t.say(err.Error())
	}
}
