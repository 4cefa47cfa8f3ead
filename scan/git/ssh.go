package git

import (
	"strings"

	"automode-setup/scan/name"
	"automode-setup/scan/ssh"
)

// Resolve spells out an SSH host alias in a remote's URL. It gives "" for a folder.
func Resolve(url string, config *ssh.Config) string {
	before, after, hasColon := strings.Cut(url, ":")
	if !hasColon || len(before) < 2 || strings.Contains(before, "/") {
		return ""
	}
	scheme, alias, path := name.Split(url)
	if scheme != "" && scheme != "ssh" || alias == "" {
		return url
	}
	host := config.Lookup(alias)
	if user, _, ok := strings.Cut(url, "@"); ok {
		host.User = user[strings.LastIndexByte(user, '/')+1:]
	}
	// A real name that merely pins an address says more than the address.
	if strings.Contains(alias, ".") && name.Parse(host.Name).Kind == name.Address {
		host.Name = alias
	}
	if name.Word(host.User) {
		host.Name = host.User + "@" + host.Name
	}
	if scheme == "" && strings.HasPrefix(after, "/") {
		return host.Name + ":/" + path
	}
	return "ssh://" + host.Name + "/" + path
}
