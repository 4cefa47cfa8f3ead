package denials

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"automode-setup/draft/denial"
	"automode-setup/scan"
	"automode-setup/scan/text"
)

func (o Options) report(found scan.Result, denials []denial.Denial, warnings []string) error {
	blocks := 0
	for _, p := range found.Projects {
		blocks += len(p.Blocks)
	}
	if o.JSON {
		return o.Env.Out.JSON(map[string]any{"blocks": blocks, "calls": found.Read.Calls, "denials": denials, "warnings": warnings})
	}
	for _, d := range denials {
		lines := []string{headline(d) + ", " + strings.Join(slices.Compact([]string{day(d.First), day(d.Last)}), " to "), "reason:  " + reasons(d)}
		if d.Trusted {
			lines = append(lines, "trusted: "+trusted(d))
		}
		lines = append(lines, "remedy:  "+o.remedy(d))
		if d.Advice != "" {
			lines = append(lines, "note:    "+d.Advice)
		}
		o.Env.Out.Print("%s\n", strings.Join(lines, "\n  "))
	}
	o.Env.Out.Print("%s among %s in the last %s.", text.Count(blocks, "classifier block"), text.Count(found.Read.Calls, "call"), o.Since.String())
	if blocks == 0 && !o.Everywhere {
		o.Env.Out.Say("--all-projects and --since look further.")
	}
	return nil
}

func day(t time.Time) string { return t.Local().Format(time.DateOnly) }

func headline(d denial.Denial) string {
	return strings.Join(append([]string{d.Command}, d.Targets...), ", ") + ": blocked " + text.Count(d.Count, "time")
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
	switch d.Remedy {
	case denial.ByEntry:
		return "an environment entry, if it is yours: " + o.Env.Command("--own", d.Destination)
	case denial.ByRule:
		return "an allow rule, if this is routine: " + d.Rule.Text
	}
	return "state your intent once: tell Claude that you want this very action"
}
