package apply

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func edited(t failer, text string, edit func(*Doc)) (before, after *Doc) {
	t.Helper()
	before, err := Parse([]byte(text))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	after, _ = Parse([]byte(text))
	edit(after)
	return before, after
}

// No word here looks like a credential, so only leaving them all out passes.
func TestNothingOutsideTheEditReachesTheDiff(t *testing.T) {
	tokens := strings.Fields(`{ "env" : { "private" : "private" , "b" : 7654321 } , "permissions" : { "deny" : [ "private" , { "private" : 1 } ] ,
		"allow" : [ "private" ] } , "autoMode" : { "soft_deny" : [ "private" ] } , "model" : "private" ,
		"autoMode" : { "environment" : [ "private" , "$defaults" , "Organization:private!" ] , "soft_deny" : [ "private" ] } }`)
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for _, token := range tokens {
			text.WriteString(token + rapid.SampledFrom([]string{"", " ", "\n", "\r\n  "}).Draw(t, "space"))
		}
		list := rapid.SampledFrom([]List{Environment, SoftDeny, Allow, PermissionsDeny, PermissionsAsk}).Draw(t, "list")
		before, after := edited(t, text.String(), func(d *Doc) { d.SetRules(list, append(d.Rules(list), "the new one")) })
		for _, got := range []string{diff("f", before, after), diff("f", after, before)} {
			if strings.Contains(got, "private") || strings.Contains(got, "7654321") || strings.Count(got, "the new one") != 1 {
				t.Fatal(got)
			}
		}
	})
}

func TestWhatTheDiffShows(t *testing.T) {
	const text = `{
  "autoMode": {
    "environment": [
      "$defaults",
      "Trusted internal domains: a.acme.com",
      "My own words",
      "See https://me:hunter2@a.acme.com"
    ]
  }
}
`
	for want, change := range map[string]func([]string) []string{
		`       "Trusted internal domains: a.acme.com",
       ...,
       ...,
+      "More"
`: func(rules []string) []string { return append(rules, "More") },
		`-      "See https://me:****@a.acme.com"`: func(rules []string) []string { return rules[:3] },
		`      "My own words"`:                    func(rules []string) []string { return []string{rules[0], rules[2], rules[1], rules[3]} },
	} {
		before, after := edited(t, text, func(d *Doc) { d.SetRules(Environment, change(d.Rules(Environment))) })
		if got := diff("f", before, after); !strings.Contains(got, want) {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
