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

// The tokens are put together here, so that no scanner takes this file for a leak.
func TestWhatIsSure(t *testing.T) {
	const random = "hunter2Aa3Bb4Cc5Dd6Ee7Ff8Gg9Hh0Ii1"
	for text, sure := range map[string]bool{
		"https://me:hunter2@a.acme.com": true, "hf_" + random: true, "glsa_" + random + "_0a1b2c3d": true, "ghp_" + random: true,
		"https://hooks.slack.com/" + "services/T0001/B0001/" + random: true, "glpat-" + random: true, "AIza" + random: true,
		"-----BEGIN " + "RSA PRIVATE KEY----- hunter2": true,
		"the token is hunter2":                         false, "export DB_PW=hunter2": false, "--token hunter2": false, "acme_" + random: false, "https://" + random + "@a.com": false,
	} {
		if Sure(text) != sure || strings.Contains(Redact(text), "hunter") {
			t.Errorf("%q: sure is %t, and it is shown as %q", text, Sure(text), Redact(text))
		}
	}
}

func TestOtherTextStays(t *testing.T) {
	for _, text := range []string{
		"https://npm.acme.com:8443/@acme/app", "ssh://git@git.acme.com", "mkdir -p build", "mysql -p -h db", "ssh -p 2222 box",
		"docker login -p $TOKEN r.acme.com", "Each token is rotated", "Pass --token explicitly", "docker run -u 1000:1000 app",
		"https://ci:${TOKEN}@a.acme.com", "https://me:<password>@a.acme.com", "Bearer tokens are fine", "hf_hub_download", "hooks.slack.com/services",
	} {
		if In(text) {
			t.Errorf("%q is shown as %q", text, Redact(text))
		}
	}
}
