package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"automode-setup/apply/claude"
	"automode-setup/apply/secret"
	"automode-setup/scan/text"
)

// Verdict says whether Claude Code loads a file.
type Verdict struct {
	Fault error // why it ignores the file, or nil
	// Unchecked is set when claude gave no answer and our own few rules do not
	// cover the file. It is a sentence for the user.
	Unchecked string
}

// marker is an entry that shows up in Claude Code's lists only if it loaded the file.
const marker = "automode-setup marker"

// Judge asks the installed Claude Code whether it loads the document as user
// settings. Without an answer, Validate decides.
func Judge(ctx context.Context, d *Doc) Verdict {
	if err := d.validateEdited(); err != nil {
		return Verdict{Fault: err}
	}
	probe := d.probe()
	loaded, err := showsMarker(ctx, probe)
	if err == nil && !loaded {
		if fault := d.explain(ctx, probe); fault != nil {
			return Verdict{Fault: fault}
		}
		if err = markerWorks(ctx); err == nil {
			return Verdict{Fault: errors.New("a setting is not valid, though 'claude doctor' names none")}
		}
	}
	if err == nil {
		return Verdict{}
	}
	if fault := d.Validate(); fault != nil {
		return Verdict{Fault: fault}
	}
	return Verdict{Unchecked: d.Unchecked(err.Error())}
}

// Unchecked words what Validate leaves open, given why claude did not decide, or returns "" if that is nothing.
func (d *Doc) Unchecked(why string) string {
	keys := d.uncheckedKeys()
	if len(keys) == 0 {
		return ""
	}
	return fmt.Sprintf("%s not checked, as %s. One of the wrong type makes Claude Code ignore the whole file; 'claude doctor' would name it.",
		text.Count(len(keys), "setting"), why)
}

// probe is the copy that claude sees. The marker stands in for the user's
// entries. The variables under env are left out: any values load, and they hold
// credentials, and would override those that keep claude offline.
func (d *Doc) probe() []byte {
	copied := &Doc{root: d.root.Clone()}
	if env := copied.find([]string{"env"}); kindOf(env) == '{' {
		env.Value = &hujson.Object{}
	}
	for _, list := range Lists {
		copied.Delete(list.Path())
	}
	copied.SetStrings(HardDeny.Path(), []string{marker})
	copied.root.Minimize()
	return copied.root.Pack()
}

func showsMarker(ctx context.Context, probe []byte) (bool, error) {
	lists, err := claude.Config(ctx, probe)
	return slices.Contains(lists[string(HardDeny)], marker), err
}

// markerWorks checks that this claude shows the marker for an empty file. If it does not, a missing marker says
// nothing about the settings.
func markerWorks(ctx context.Context) error {
	empty, _ := Parse(nil)
	shown, err := showsMarker(ctx, empty.probe())
	if err == nil && !shown {
		return errors.New("this claude shows no user settings under autoMode")
	}
	return err
}

// explain says why Claude Code dropped the file, or returns nil if nothing is known against it.
func (d *Doc) explain(ctx context.Context, probe []byte) error {
	if fault := d.Validate(); fault != nil {
		return fault
	}
	for _, c := range claude.Doctor(ctx, probe) {
		if strings.Contains(c.Message, "skipped") || strings.Contains(c.Message, "ignored") {
			continue // it loads the rest despite these
		}
		cause := text.Escape(secret.Redact(c.Key + ": " + c.Message))
		for path := split(c.Key); len(path) > 0; path = path[:len(path)-1] {
			if v := d.find(path); v != nil {
				return faultAt(d.root.Pack(), v.StartOffset, cause)
			}
		}
		return errors.New(cause)
	}
	return nil
}

// BuiltIns returns the built-in entries of the installed Claude Code. Without
// one, the error is claude.ErrMissing.
func BuiltIns(ctx context.Context) (map[List][]string, error) {
	defaults, err := claude.Defaults(ctx)
	lists := map[List][]string{}
	for name, entries := range defaults {
		lists[List(name)] = entries
	}
	return lists, err
}
