package draft

import (
	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
	"automode-setup/scan/name"
)

// Doubtful lists the values that release 0.1 saved on a voucher that no longer counts, and
// that the list still holds. email is the domain of the user's own git e-mail.
func Doubtful(entries []string, m memory.Memory, email name.Name) (values []string) {
	doubtful := memory.Set(m.Doubtful)
	for _, item := range entry.Ours(entries) {
		n := entry.NameOf(item.Value)
		byEmail := email.Kind == name.InZone && !email.MailProvider() && name.Within(n.Host(), email.Value)
		if doubtful[item.Value] && item.Slot.Trusts() && (item.Slot == entry.SourceControl || !byEmail && !n.Private()) {
			values = append(values, item.Value)
		}
	}
	return values
}
