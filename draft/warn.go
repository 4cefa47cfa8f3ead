package draft

import (
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// warnings are the reasons not to trust a value, from every project and every scope of the settings. A warning
// counts for more than any use of the value.
type warnings struct {
	by     map[string]string // the reason, by value or "*.zone"
	forges map[string]bool   // hosts with many people's repositories on them
}

func newWarnings(in Input, s *Survey, index *entry.Index) *warnings {
	w := &warnings{by: map[string]string{}, forges: map[string]bool{}}
	for key, values := range in.Memory.Warned {
		if !slices.ContainsFunc(s.projects, func(p surveyed) bool { return p.key == key }) {
			for _, value := range values {
				w.by[value] = "another project of yours warns against it"
			}
		}
	}
	for _, p := range s.projects {
		for _, value := range p.warned() {
			w.by[value] = "the instructions or docs warn against it"
		}
		if p.Remote.Ownable() {
			w.forges[p.Remote.Host()] = true
		}
	}
	for _, rule := range in.Rules {
		for _, value := range namedIn(rule) {
			w.by[value] = "a deny or ask rule names it"
		}
	}
	for _, value := range index.Denied() {
		w.by[value] = "your settings say not to trust it"
	}
	return w
}

// warned leaves out the remote: "do not report flaws at github.com/acme/app" does not disown it.
func (p surveyed) warned() []string {
	return memory.Update(p.summed.Warned(), nil, []string{p.Remote.Value})
}

// rememberWarnings keeps what the user's own projects warn against. The settings
// hold in every project, so a warning must too.
func (d Draft) rememberWarnings(m *memory.Memory) {
	for _, p := range d.projects {
		// Only what a voucher could prove needs keeping, so a project's own words stay out of the memory.
		values := slices.DeleteFunc(p.warned(), func(value string) bool {
			n := entry.NameOf(value)
			return !p.usersOwn || !n.Ownable() || p.voucherFor(n).by == NoVoucher
		})
		m.SetWarned(p.key, values)
	}
}

// publicContentLabels are the labels of hosts that serve whatever anybody puts there.
var publicContentLabels = text.Set("paste pastes pastebin privatebin hastebin gist gists pages people homepages usercontent")

// against says what warns against a name, or "".
func (w *warnings) against(n name.Name) string {
	for _, scope := range scopesOf(n.Value, n) {
		if reason := w.by["*."+scope]; reason != "" && scope != n.Value {
			return reason
		}
		// A warning against a host covers the hosts under it. One against a bare domain does not, since too many
		// sentences name the company's domain.
		if reason := w.by[scope]; reason != "" && (scope == n.Value || scope != n.Owner && n.Kind == name.InZone) {
			return reason
		}
	}
	if slices.ContainsFunc(strings.Split(n.Below(), "."), func(label string) bool { return publicContentLabels[label] }) {
		return "its name marks it as a place for anybody's content"
	}
	return ""
}

// bars reports whether a value or wildcard is ruled out or warned against, or covers something that is.
func (d *Draft) bars(value string) bool {
	c := claimOf(value)
	if c.Wildcard {
		return d.barredUnder(c.scope) != "" || d.vouchers.rulesOut(scopesOf(c.scope, c.name))
	}
	return d.vouchers.rulesOut(scopesOf(value, c.name)) || c.name.Ownable() && d.warnings.against(c.name) != "" && !d.vouchers.named[value]
}

// barredUnder names a host in the zone that no wildcard of ours may cover, or "".
func (d *Draft) barredUnder(zone string) string {
	var barred []string
	if reason := d.warnings.against(name.Parse("any." + zone)); reason != "" {
		return "hosts that are warned against"
	}
	consider := func(value string) {
		if host := entry.Prefixes(value)[0]; strings.HasSuffix(host, "."+zone) && !d.vouchers.named[value] {
			barred = append(barred, value)
		}
	}
	for value := range d.warnings.by {
		consider(value)
	}
	for value := range d.vouchers.ruledOut {
		consider(value)
	}
	if len(barred) == 0 {
		return ""
	}
	return slices.Min(barred)
}
