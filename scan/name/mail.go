package name

import (
	_ "embed"
	"strings"

	"automode-setup/scan/text"
)

// mailDomains has one domain on each line. It is searched as it is, once for
// each project, which is quicker than making a table of it.
//
//go:generate sh maildomains/update.sh
//go:embed maildomains/domains.txt
var mailDomains string

var (
	// Paid providers, which a list of free ones leaves out.
	paidMailZones = text.Set("hey.com mailbox.org pobox.com riseup.net disroot.org sdf.org")
	// Providers that have the same name under many endings.
	mailBrands = text.Set("yahoo hotmail outlook live gmx yandex tuta tutanota posteo fastmail protonmail")
)

// MailProvider reports whether anyone can get an e-mail address at the name.
func (n Name) MailProvider() bool {
	listed := func(domain string) bool { return strings.Contains(mailDomains, "\n"+domain+"\n") }
	return n.Kind == InZone && (paidMailZones[n.Owner] || mailBrands[n.Label()] || listed(n.Owner) || listed(n.Value))
}
