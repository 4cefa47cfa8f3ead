// Package status is the command that says where the settings and the projects have drifted apart.
package status

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/drafting"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft"
	"automode-setup/scan/text"
)

// Options are the command's flags.
type Options struct {
	Env  *cli.Env
	Scan drafting.Options
	JSON bool
}

// New returns the command.
func New(env *cli.Env) *cobra.Command {
	o := Options{Env: env}
	command := &cobra.Command{
		Use:   "status [DIR...]",
		Short: "List what is new, gone or lost",
		Long:  "List what is new in the projects, gone from them, or lost from the settings.\nWrites nothing, and exits 1 if there is anything.",
		Args:  cli.Folders,
		RunE: func(command *cobra.Command, dirs []string) error {
			o.Scan.Dirs = dirs
			return o.run(command.Context())
		},
	}
	o.Scan.Flags(command)
	cli.JSONFlag(command, &o.JSON)
	return command
}

type report struct {
	New      []draft.Drift `json:"new"`
	Gone     []draft.Drift `json:"gone"`
	Lost     []draft.Drift `json:"lost"`
	RuledOut []draft.Drift `json:"ruledOut"`
	Warnings []string      `json:"warnings"`
}

func drifts(facts []draft.Fact) []draft.Drift {
	all := make([]draft.Drift, len(facts))
	for i, f := range facts {
		all[i] = draft.Drift{Slot: f.Slot, Value: f.Value}
	}
	return all
}

func (o Options) run(ctx context.Context) error {
	file, run, err := drafting.OpenAndRead(ctx, o.Env, o.Scan)
	if err != nil {
		return err
	}
	d := run.Draft()
	run.WarnOfTrustDespiteWarning(d)
	gone, unsure := d.Gone()
	if unsure > 0 {
		run.Warnings = append(run.Warnings, "cannot tell whether "+text.Count(unsure, "value")+" may be gone, since this could not be read: "+
			output.SomeOf(unread(run), 3))
	}
	o.Env.Out.Warn(run.Warnings...)
	r := report{drifts(d.New()), append([]draft.Drift{}, gone...), drifts(d.Lost()), append([]draft.Drift{}, d.RuledOut()...), run.Warnings}
	drifted := len(r.New)+len(r.Gone)+len(r.Lost)+len(r.RuledOut) > 0
	switch {
	case o.JSON:
		err = o.Env.Out.JSON(r)
	case drifted:
		o.printNew(file, d)
		o.printRest(r)
	default:
		o.Env.Out.Print("Nothing is new, gone or lost.")
	}
	if err == nil && drifted {
		return cli.ErrReported
	}
	return err
}

func unread(run *drafting.Run) (paths []string) {
	for _, p := range run.Found.Projects {
		for _, skip := range p.Skips {
			if skip.Failed {
				paths = append(paths, p.Name+"/"+skip.Path)
			}
		}
	}
	return paths
}

func (o Options) command(flags ...string) string { return o.Env.Command(o.Scan.Args(flags...)...) }

func (o Options) printNew(file *apply.File, d draft.Draft) {
	out := o.Env.Out
	list := func(heading string, status draft.Status) (listed bool) {
		for _, f := range d.New() {
			if f.Status == status {
				if !listed {
					out.Print("%s", heading)
				}
				listed = true
				out.Print("  + %s, %s (%s)", f.Value, f.Slot, drafting.Where(f.Evidence, 2))
			}
		}
		return listed
	}
	if list("New, and yours:", draft.Proven) {
		out.Print("  Save:      %s\n", o.command("--yes"))
	}
	if list("New, and may be yours:", draft.Likely) {
		out.Print("  Choose:    %s", o.command())
		// An earlier suggestion that was passed over would be saved too, so then the diff must be seen first.
		if len(d.New()) == len(d.With(draft.Proven, draft.Likely)) {
			before, m := file.Doc.Rules(apply.Environment), file.Memory.Clone()
			out.Print("  Save all:  %s", o.command("--accept", draft.ID(before, d.ProvenAndLikely().Apply(before, &m))))
		} else {
			out.Print("  Review:    %s", o.command("--dry-run"))
		}
		out.Print("  Rule out:  %s\n", o.command("--yes", "--not", "VALUE"))
	}
}

func (o Options) printRest(r report) {
	for _, section := range []struct {
		heading, sign string
		drifts        []draft.Drift
		settle        string
	}{
		{"Gone from the projects, and still in the settings:", "-", r.Gone, "Remove:    " + o.command("--yes", "--prune")},
		{"Lost: another program has removed the list, or put back an older one:", "!", r.Lost, "Restore:   " + o.command("--yes", "--restore")},
		{"Ruled out, and still in the settings:", "-", r.RuledOut, "Remove:    " + o.command("--yes")},
	} {
		if len(section.drifts) == 0 {
			continue
		}
		o.Env.Out.Print("%s", section.heading)
		for _, drift := range section.drifts {
			line := drift.Value + ", " + string(drift.Slot)
			if len(drift.Files) > 0 {
				line += " (was in " + strings.Join(drift.Files[:min(len(drift.Files), 2)], ", ") + ")"
			}
			o.Env.Out.Print("  %s %s", section.sign, line)
		}
		o.Env.Out.Print("  %s\n", section.settle)
	}
}
