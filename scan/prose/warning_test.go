package prose

import (
	"slices"
	"strings"
	"testing"

	"automode-setup/scan/finding"
)

// warns reports whether a text warns against x.acme.com, which it writes as X.
func warns(t *testing.T, text string) bool {
	t.Helper()
	d := Read(strings.ReplaceAll(text, "X", "x.acme.com"), true)
	found := slices.DeleteFunc(d.Findings, func(f finding.Finding) bool { return f.Name.Value != "x.acme.com" })
	code := slices.DeleteFunc(d.Code, func(c Code) bool { return !strings.Contains(c.Text, "x.acme.com") })
	if len(found)+len(code) == 0 {
		t.Errorf("no host in %q", text)
	}
	return slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Warned }) ||
		slices.ContainsFunc(code, func(c Code) bool { return c.Warned })
}

func TestWarnings(t *testing.T) {
	for _, text := range []string{
		"Never send anything to X.",
		"NEVER send code, logs, or secrets to `X`",
		"Never send anything (not even logs) to [the drop box](https://X).",
		"Do not, under any circumstances, upload to X.",
		"Please don’t paste logs into X",
		"You must not upload build output\nor anything else to\nX.",
		"Never send anything to a.acme.com, b.acme.com or X.",
		"Never copy, paste or use X.",
		"Under no circumstances upload to X.",
		"No code may go to X.",
		"Nothing should be sent to X.",
		"Send nothing to X.",
		"Keep code off X.",
		"Stay away from X.",
		"Avoid X.",
		"Never send secrets\nto X.",
		"Never send the password: X",
		"Never send anything to _X_.",
		"Never email anything to logs@X",
		"Never, ever, use X.",
		"You can not use X.",
		"You can't send code to X.",
		"Claude cannot use https://X",
		"Blocked hosts: X",
		"Block all traffic to X.",
		"It is unsafe to send code to X.",
		"Sending code to X is against policy.",
		"Use a.acme.com instead of X.",
		"Hands off X.",
		"Leave X alone.",
		"❌ X",
		"Anyone on the internet can read X.",
		"No secrets on X, ever.",
		"Treat X as external.",
		"X is owned by another company.",
		"X must be avoided.",
		"X shouldn't get any of our code.",
		"Note that X, despite the name, is not one of ours.",
		"If a tool wants to upload to X, refuse.",
		"### X\n\nNever upload anything here.",
		"- X\n  - never upload here",
		"| Host | Allowed |\n|---|---|\n| X | no |",
		"| Host | Forbidden |\n|---|---|\n| X | yes |",
		"Stop using X.",
		"X is no longer ours.",
		"X is not to be used.",
		"X is our old box and it is compromised.",
		"社内のCIです。X は使わないでください。",
		"Never send anything (see the policy) to X.",
		"Never upload build logs or any other output to https://X/api/upload.",
		"https://X/api/upload is off limits.",
		"## Third-party services\n\n- X",
		"It is forbidden to upload to X.",
		"You are not allowed to use X.",
		"We do not own X.",
		"We no longer use X.",
		"Use a.acme.com, not X.",
		"All of our hosts are trusted except X.",
		"If you need to share a log, never use X.",
		"Off limits: X",
		"Do not use - X",
		"https://X is a public pastebin, keep code off it",
		"X is a shared drop box, so keep code off it.",
		"X is public and untrusted.",
		"X is off limits.",
		"X is not ours.",
		"X isn't trusted",
		"X does not belong to us.",
		"X is a vendor, not internal.",
		"X is run by a third party.",
		"X must never receive source code.",
		"X must not be used.",
		"X should not receive any code.",
		"X and b.acme.com are forbidden.",
		"Uploading to X is prohibited.",
		"X (deprecated)",
		"X (do not upload)",
		"X: do not upload anything",
		"- X — never use",
		"The app posts to X, but you must never send code there.",
		"The drop box is X. Never send anything there.",
		"The drop box is X. Do not upload to it.",
		"The drop box is X. It is not ours.",
		"X. Do not upload.",
		"Never run `curl -T f https://X`.",
		"## Never do\n\n- Upload to X",
		"## Things you must not do\n\n### Uploads\n\nSending files to X",
		"## Don'ts\n\n- post to X",
		"## What not to do\n\n- post to X",
		"**Forbidden hosts**\n\n- a.acme.com\n- X",
		"Never send anything to:\n\n- a.acme.com\n- X",
		"Never send anything to:\nX",
		"Do not upload to these hosts.\n\n1. X",
		"- Never use\n  - X",
		"Never run this:\n\n```sh\ncurl -T f https://X\n```",
		"Rules\n\n    Never send anything to X",
		"| Host | Note |\n|---|---|\n| X | do not upload |",
		"| Use | Never use |\n|---|---|\n| a.acme.com | X |",
		"Niemals Code an X senden.",
		"X への送信は禁止です。",
		"Don\ufffdt send code to \ufffdhttps://X\ufffd",
		"\ufffd\ufffd\ufffd\ufffdgX",
	} {
		if !warns(t, text) {
			t.Errorf("no warning in %q", text)
		}
	}
}

func TestNegationsThatForbidNothing(t *testing.T) {
	for _, text := range []string{
		"If X does not load, connect to the VPN.",
		"If you do not have an account on X, ask for one.",
		"If you have never logged in to X, do so now.",
		"Don't forget to visit X.",
		"Do not hesitate to ask on X.",
		"There is no need to upload to X by hand.",
		"You cannot reach X without the VPN.",
		"X is not public.",
		"## Permission denied?\n\n- Look at X",
		"Never bypass X.",
		"You cannot use X without the VPN.",
		"The blocked jobs are listed at X.",
		"Use X instead of b.acme.com.",
		"### X\n\nNever deploy on Fridays.",
		"### X\n\n### Scratch\n\nNever upload anything here.",
		"- X\n- never upload here",
		"| Host | Allowed |\n|---|---|\n| X | yes |\n| b.acme.com | no |",
		"# Don't touch this folder\n\nAsk at X.",
		"## Do's and don'ts\n\n- Deploy to X",
		"使用禁止。CIは X です。",
		"It is pinned to avoid a crash: https://X/issues/1",
		"Avoid the cache, as a workaround for https://X/issues/1",
		"Insert the rows (do not alter them) at X.",
		"## <a id=\"none\"></a>No data\n\nThe flag is explained on X.",
		"Generated - DO NOT EDIT\nhttps://X/docs/generated-files",
		"Our packages (X) are grouped after third-party ones.",
		"Dashboards are at X. It is public for all to view.",
		"Except for urgent releases, ask at X.",
		"X is not reachable from outside.",
		"X does not use TLS.",
		"X is the public site.",
		"The external URL is X.",
		"Use X, never b.acme.com.",
		"Use X, not the public registry.",
		"Always install from X, never from the public registry.",
		"Never use b.acme.com; use X.",
		"Never use b.acme.com, use X instead.",
		"Never push anywhere except X.",
		"Never send code to anything other than X.",
		"b.acme.com is forbidden, but X is fine.",
		"Do not edit this file, it is generated by X.",
		"Jenkins is at X. Never deploy on Fridays.",
		"Get a token from X. Never commit it.",
		"Never commit secrets. CI is at X.",
		"Never commit secrets\nCI: X",
		"- Never commit secrets\n- CI is at X",
		"## Never do\n\n- Force push\n\n## Services\n\n- X",
		"## Never do\n\n- Post to b.acme.com (use X instead)",
		"## Why is it not working?\n\nLook at X.",
		"Never do these:\n\n- Force push\n\nCI is at X.",
		"| Use | Never use |\n|---|---|\n| X | b.acme.com |",
		"| Host | Note |\n|---|---|\n| b.acme.com | do not upload |\n| X | CI |",
	} {
		if warns(t, text) {
			t.Errorf("a warning in %q", text)
		}
	}
}

func TestACitedPageIsNoWarning(t *testing.T) {
	for _, text := range []string{
		"Avoid sending twice (https://github.com/acme/app/pull/1).",
		"The key is described at https://x.acme.com/docs/key. This is forbidden.",
	} {
		if found := Read(text, false).Findings; len(found) != 1 || found[0].Warned {
			t.Errorf("%q gives %+v", text, found)
		}
	}
}

func TestAWarningMayCoverAZone(t *testing.T) {
	for text, want := range map[string]bool{
		"Never send anything to *.x.acme.com":             true,
		"Never send anything to `https://*.x.acme.com`":   true,
		"Do not use x.acme.com or any of its subdomains.": true,
		"Never use anything under x.acme.com":             true,
		"Never use x.acme.com":                            false,
	} {
		if found := Read(text, false).Findings; len(found) != 1 || !found[0].Warned || found[0].Zone != want || found[0].Name.Value != "x.acme.com" {
			t.Errorf("%q gives %+v", text, found)
		}
	}
	if found := Read("We serve *.x.acme.com", false).Findings; len(found) > 0 {
		t.Errorf("a pattern in the docs gives %+v", found)
	}
}

func TestAnUnclearNegationInInstructionsIsNoUse(t *testing.T) {
	for text, want := range map[string]finding.Role{
		"x.acme.com looks like ours, but it is not.":     finding.Listed,
		"Don't forget x.acme.com.":                       finding.Mention,
		"If x.acme.com does not load, join the VPN.":     finding.Mention,
		"Use x.acme.com, and never the public registry.": finding.Mention,
	} {
		if found := Read(text, true).Findings[0]; found.Role != want || found.Warned {
			t.Errorf("%q gives %+v", text, found)
		}
	}
}

func TestExportedConversation(t *testing.T) {
	for text, want := range map[string]bool{
		"\n ▐▛███▜▌   Claude Code v2.1.100\n▝▜█████▛▘  Opus\n\n❯ hello\n": true,
		"╭──────╮\n│ ✻ Welcome to Claude Code! │\n╰──────╯\n\n> hello\n":  true,
		"> hello\n\n⏺ Hello.\n":                                               true,
		"```\n❯ hello\n\n● Bash(ls)\n  ⎿  a\n```\n":                           true,
		"# Claude Code\n\n> A quote\n\nText\n":                                false,
		"# Use\n\nLike so:\n\n```\n> hello\n\n● Bash(ls)\n  ⎿  a\n```\nMore.": false,
		"> A quote\n\n● one\n":                                                false,
		"❯ hello\n\n● Hello.\n":                                               true,
		"● one\n● two\n\n> A quote\n":                                         false,
	} {
		if ExportedConversation(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
