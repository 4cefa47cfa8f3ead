package wizard

import (
	"context"
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/cmd/setup/form"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft"
	"automode-setup/draft/memory"
	"automode-setup/draft/offer"
	"automode-setup/draft/tidy"
)

// These extras are offered once, and again with --all.
const (
	tidyOffer     = "tidy"
	reminderOffer = "reminder"
)

func (in *interview) mayOffer(key string) bool {
	return in.options.All || !slices.Contains(in.file.Memory.Offered, key)
}

func appendTo(list apply.List, texts ...string) func(*apply.Doc) {
	return func(doc *apply.Doc) { doc.AddRules(list, texts...) }
}

func (in *interview) mayTidy() bool { return in.mayOffer(tidyOffer) && !in.options.Replace }

// tidyRows offers to clean up after Claude Code's own wizard.
func (in *interview) tidyRows() []extra {
	result := tidy.List(in.file.Doc.Rules(apply.Environment), in.builtIn)
	if !result.Changed() || !in.mayTidy() {
		return nil
	}
	edit := func(doc *apply.Doc) {
		doc.SetRules(apply.Environment, tidy.List(doc.Rules(apply.Environment), in.builtIn).Entries)
	}
	row := form.Row{Label: "Tidy what /auto-mode-setup wrote", Detail: "It " + result.String() + ". Your own words stay."}
	return []extra{{key: tidyOffer, once: true, row: row, choose: func(*draft.Answers) func(*apply.Doc) { return edit },
		open: func(ctx context.Context) error {
			change, err := in.file.Preview(apply.Action{Edit: func(doc *apply.Doc, _ *memory.Memory) error { edit(doc); return nil }})
			if err != nil {
				return err
			}
			page := form.Page{Title: row.Label, Intro: row.Detail, Body: change.Diff, PickOne: true, CanBack: true,
				Rows: []form.Row{{Label: "Leave it as it is"}, {Label: "Tidy it"}}, Choice: oneIf(in.extras[tidyOffer])}
			if err = in.form.Ask(ctx, &page); err == nil {
				in.extras[tidyOffer] = page.Choice == 1
			}
			return err
		}}}
}

// ruleRows offers soft_deny rules for the deploy and migration tools that the projects use.
func (in *interview) ruleRows(d draft.Draft) []extra {
	rules := offer.Rules(d.Tools, in.run.Input.Rules)
	if len(rules) == 0 {
		return nil
	}
	const key = "rules"
	var labels, texts []string
	for _, rule := range rules {
		if labels = append(labels, rule.Label); !in.leftOut[rule.Text] {
			texts = append(texts, rule.Text)
		}
	}
	row := form.Row{Label: "Block deploys and migrations unless I ask", Note: "soft_deny",
		Detail: output.SomeOf(labels, 4) + "\nPress → to read the rules, and choose among them."}
	return []extra{{key: key, row: row, choose: func(*draft.Answers) func(*apply.Doc) { return appendTo(apply.SoftDeny, texts...) },
		open: func(ctx context.Context) error {
			page := form.Page{Title: "Step 2 of 3: " + row.Label, CanBack: true}
			for _, rule := range rules {
				page.Rows = append(page.Rows, form.Row{Label: rule.Label, Detail: rule.Text, Ticked: in.extras[key] && !in.leftOut[rule.Text]})
			}
			err := in.form.Ask(ctx, &page)
			in.extras[key] = slices.ContainsFunc(page.Rows, func(r form.Row) bool { return r.Ticked })
			for i, rule := range rules {
				in.leftOut[rule.Text] = in.extras[key] && !page.Rows[i].Ticked
			}
			return err
		}}}
}

// statementRows offers what no scan can find, with words to start from.
func (in *interview) statementRows(d draft.Draft) (rows []extra) {
	for _, s := range offer.Statements(slices.Concat(in.run.Input.Entries, in.run.Input.Others), d.Namespace()) {
		words := in.stated[s.Topic]
		rows = append(rows, extra{key: s.Topic, row: form.Row{Label: s.Label, Note: words, Detail: s.Detail, NoBox: words == ""},
			open: func(ctx context.Context) (err error) {
				input := form.Input{Title: s.Topic, Value: words, Placeholder: s.Example}
				if words == "" {
					input.Value = s.Default
				}
				in.stated[s.Topic], err = in.askWords(ctx, input, words, s.Entry)
				in.extras[s.Topic] = in.stated[s.Topic] != ""
				return err
			},
			choose: func(*draft.Answers) func(*apply.Doc) { return appendTo(apply.Environment, s.Entry(words)) }})
	}
	return rows
}

func (in *interview) reminderRows() []extra {
	reminder, err := in.options.Env.Reminder()
	if err != nil || !in.mayOffer(reminderOffer) || in.file.Doc.Reminder().Command != "" {
		return nil
	}
	row := form.Row{Label: "Remind me when a project has something new", Note: "a SessionStart hook",
		Detail: "One line to you when Claude Code starts. The model gets nothing, and no setting changes."}
	return []extra{{key: reminderOffer, once: true, row: row, choose: func(*draft.Answers) func(*apply.Doc) {
		return func(doc *apply.Doc) { doc.SetReminder(reminder) }
	}}}
}

// builtInEntries asks Claude Code, but only if the list looks as if its wizard wrote it.
func builtInEntries(ctx context.Context, entries []string) []string {
	if !slices.ContainsFunc(entries, func(text string) bool { return strings.HasPrefix(strings.TrimLeft(text, "- "), "**") }) {
		return nil
	}
	lists, _ := apply.BuiltIns(ctx) // without them, copies of the defaults stay
	return lists[apply.Environment]
}
