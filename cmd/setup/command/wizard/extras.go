package wizard

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/form"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft"
	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
	"automode-setup/scan/text"
)

// extra is a row of the second step that is not a value. It starts unticked, unless a flag asked for it.
type extra struct {
	key  string
	row  form.Row
	open func(context.Context) error // the page behind it, or nil
	once bool                        // it is remembered as offered
	// choose adds what a tick stands for to the answers, or returns an edit of another part of the file.
	choose func(*draft.Answers) func(*apply.Doc)
}

// extraRows lists the extras. Those that are always possible come only with the first run's values.
func (in *interview) extraRows(d draft.Draft, hasValues bool) []extra {
	rows := slices.Concat(in.foldRows(d, hasValues), in.pruneRows(d), in.tidyRows())
	if d.FirstRun() && hasValues {
		rows = slices.Concat(rows, in.ruleRows(d), in.statementRows(d), []extra{in.typedRow(d)}, in.reminderRows())
	}
	for i := range rows {
		row := &rows[i].row
		if ticked, ok := in.extras[rows[i].key]; ok {
			row.Ticked = ticked
		}
		row.OptIn, row.Opens = true, rows[i].open != nil
	}
	return rows
}

// withExtras adds the extras that are ticked.
func (in *interview) withExtras(d draft.Draft, a draft.Answers) (_ draft.Answers, edits []func(*apply.Doc)) {
	for _, e := range in.extraRows(d, len(d.Choices()) > 0) {
		if e.once {
			a.Offered = append(a.Offered, e.key)
		}
		if e.row.Ticked {
			if edit := e.choose(&a); edit != nil {
				edits = append(edits, edit)
			}
		}
	}
	return a, edits
}

func (in *interview) foldRows(d draft.Draft, hasValues bool) (rows []extra) {
	if !in.options.Fold && (!hasValues || !d.FirstRun() && len(d.Choices()) < longList) {
		return nil
	}
	for _, fold := range append(d.FoldsOf(in.ticks), d.StatedFolds()...) {
		wildcards := valuesOf(fold.Wildcards)
		row := form.Row{Label: "Use " + wildcards[0], Note: "as CLAUDE.md has it",
			Detail: "Trusts every host under " + output.SomeOf(wildcards, 6) + ", now and later, even one that points at a vendor. Unticked, the hosts are listed one by one."}
		if len(wildcards) > 1 {
			row.Label = fmt.Sprintf("Use %d wildcards under %s", len(wildcards), fold.Owner)
		}
		if len(fold.Hosts) > 0 {
			row.Note, row.Ticked = "in place of "+text.Count(len(fold.Hosts), "host"), in.options.Fold
		}
		rows = append(rows, extra{key: "fold " + row.Label, row: row, choose: func(a *draft.Answers) func(*apply.Doc) {
			a.Accept = append(a.Accept, fold.Wildcards...)
			return nil
		}})
	}
	return rows
}

func (in *interview) pruneRows(d draft.Draft) []extra {
	gone, _ := d.Gone()
	if len(gone) == 0 {
		return nil
	}
	var values []string
	for _, g := range gone {
		values = append(values, g.Value)
	}
	values = memory.Sorted(values)
	row := form.Row{Label: "Remove " + text.Count(len(values), "value"), Note: "no longer in the project", Ticked: in.options.Prune,
		Detail: output.SomeOf(values, 8) + "\nAnyone may be able to register a name that you have given up."}
	if len(values) == 1 {
		row.Label = "Remove " + values[0]
	}
	return []extra{{key: "prune", row: row, choose: func(a *draft.Answers) func(*apply.Doc) {
		a.Prune = gone
		return nil
	}}}
}

func (in *interview) typedRow(d draft.Draft) extra {
	const key = "typed"
	row := form.Row{Label: "Describe something in my own words", Detail: "Network posture, sensitive data and the other slots."}
	if len(in.typed) > 0 {
		row.Note = text.Count(len(in.typed), "entry")
	}
	row.NoBox = len(in.typed) == 0
	return extra{key: key, row: row,
		open: func(ctx context.Context) error {
			defer func() { in.extras[key] = len(in.typed) > 0 }()
			return in.askSlots(ctx)
		},
		choose: func(a *draft.Answers) func(*apply.Doc) {
			for slot, words := range in.typed {
				if slot == entry.Organization { // in place of the name that the remote gave
					a.Accept = slices.DeleteFunc(a.Accept, func(f draft.Fact) bool { return f.Slot == slot })
				}
				a.Accept = append(a.Accept, d.Entry(0, slot, words))
			}
			return nil
		}}
}

// askSlots takes entries in the user's own words, until they are done.
func (in *interview) askSlots(ctx context.Context) error {
	slots := slices.DeleteFunc(slices.Clone(entry.Slots), func(s entry.Slot) bool { return s == entry.TrustedRepo })
	for {
		menu := form.Page{Title: "Step 2 of 3: What else should auto mode know?", PickOne: true, CanBack: true, Rows: []form.Row{{Label: "Done"}}}
		for _, slot := range slots {
			menu.Rows = append(menu.Rows, form.Row{Label: string(slot), Note: in.typed[slot]})
		}
		if err := in.form.Ask(ctx, &menu); err != nil || menu.Choice == 0 {
			return err
		}
		slot := slots[menu.Choice-1]
		words, err := in.askWords(ctx, form.Input{Title: string(slot), Value: in.typed[slot]}, in.typed[slot],
			func(words string) string { return entry.Line{Slot: slot, Items: []entry.Item{{Value: words}}}.String() })
		if err != nil {
			return err
		}
		if in.typed[slot] = words; words == "" {
			delete(in.typed, slot)
		}
	}
}

// askWords asks for the words of one entry. Going back leaves them as they were.
func (in *interview) askWords(ctx context.Context, input form.Input, before string, whole func(words string) string) (string, error) {
	input.Validate = func(words string) error {
		if strings.TrimSpace(words) == "" {
			return nil
		}
		return cli.ValidateEntry(apply.Environment, whole(words))
	}
	err := in.form.Ask(ctx, &form.Page{Title: "In plain words, as you would tell a new colleague", Input: &input, CanBack: true})
	if errors.Is(err, form.ErrBack) {
		return before, nil
	}
	return strings.TrimSpace(input.Value), err
}
