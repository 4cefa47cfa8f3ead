package recognise

import "testing"

func TestATerraformBlockIsParsedForItsStringsAndComments(t *testing.T) {
	for body, want := range map[string]bool{
		"vpc = aws_vpc.main.id":                 false,
		`peer = "db.acme.com"`:                  true,
		"vpc = 1 # not db.acme.com":             true,
		"vpc = 1 // not db.acme.com":            true,
		"peers = <<END\n    db.acme.com\n  END": true,
	} {
		f := &file{Kind: Of("", "a.tf"), base: "a.tf", traits: map[string]trait{}}
		if got := f.worthParsing("module \"a\" {\n  "+body+"\n}\n") != ""; got != want {
			t.Errorf("%q: parsed is %t", body, got)
		}
	}
}
