package secret

import (
	"strings"
	"testing"
)

func TestCredentialsAreMasked(t *testing.T) {
	for _, text := range []string{
		"https://me:hunter2@a.acme.com", "https://me:hunter2/@a.acme.com", "curl -u me:hunter2 x", "DB_PASS=hunter2 make",
		"Bash(mysql -h db -phunter2:*)", "sshpass -p 'hunter2' ssh box", "docker login -u me -p hunter2 r.acme.com",
		"redis-cli -a hunter2", "sqlcmd -S db -P hunter2", "X-Api-Key: hunter2.x", "Authorization: Bearer hunter2",
	} {
		if shown := Redact(text); strings.Contains(shown, "hunter") {
			t.Errorf("%q is shown as %q", text, shown)
		}
	}
}

func TestOtherTextStays(t *testing.T) {
	for _, text := range []string{
		"https://npm.acme.com:8443/@acme/app", "ssh://git@git.acme.com", "mkdir -p build", "mysql -p -h db", "ssh -p 2222 box",
		"docker login -p $TOKEN r.acme.com", "Each token is rotated",
	} {
		if In(text) {
			t.Errorf("%q is shown as %q", text, Redact(text))
		}
	}
}
