package denials

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"automode-setup/draft/denial"
	"automode-setup/scan/text"
)

func (o Options) report(r result) error {
	if o.JSON {
		return o.Env.Out.JSON(map[string]any{"blocks": r.blocks, "calls": r.calls, "denials": r.denials, "warnings": r.warnings})
	}
	for _, d := range r.denials {
		days := strings.Join(slices.Compact([]string{day(d.First), day(d.Last)}), " to ")
		lines := []string{subject(d) + ": blocked " + text.Count(d.Count, "time") + ", " + days, "reason:  " + reasons(d)}
		if d.Trusted {
			lines = append(lines, "trusted: "+trusted(d))
		}
		lines = append(lines, "remedy:  "+o.remedy(d))
		if d.Advice != "" {
			lines = append(lines, "note:    "+d.Advice)
		}
		o.Env.Out.Print("%s\n", strings.Join(lines, "\n  "))
	}
	o.Env.Out.Print("%s among %s in the last %s.", text.Count(r.blocks, "classifier block"), text.Count(r.calls, "call"), o.Since.String())
	if r.blocks == 0 && !o.Everywhere {
		o.Env.Out.Say("--all-projects and --since look further.")
	} else if len(denial.Fixes(r.denials)) > 0 && !o.Env.Managed {
		o.Env.Out.Say("Choose among the entries and rules with: %s", o.command("--fix"))
	}
	return nil
}

func day(t time.Time) string { return t.Local().Format(time.DateOnly) }

func subject(d denial.Denial) string {
	return strings.Join(append([]string{d.Command}, d.Targets...), ", ")
}

func reasons(d denial.Denial) string {
	var all []string
	for _, r := range d.Reasons {
		reason := cmp.Or(r.Title, r.Category, "none given")
		if len(d.Reasons) > 1 {
			reason += fmt.Sprintf(" (%d)", r.Count)
		}
		all = append(all, reason)
	}
	return strings.Join(all, ", ")
}

func trusted(d denial.Denial) string {
	switch {
	case d.TrustedSince.IsZero():
		return "your settings trust it now"
	case d.TrustedSince.After(d.Last):
		return "since " + day(d.TrustedSince) + ", after the last block"
	}
	return "since " + day(d.TrustedSince) + ", and blocked after that"
}

func (o Options) remedy(d denial.Denial) string {
	switch {
	case d.Entry != nil && d.Trusted:
		return "an environment entry under " + string(d.Entry.Slot)
	case d.Entry != nil:
		return "an environment entry, if it is yours: " + o.Env.Command("--own", d.Destination)
	case d.Rule != nil:
		return "an allow rule, if this is routine: " + d.Rule.Text
	}
	return "state your intent once: tell Claude that you want this very action"
}
