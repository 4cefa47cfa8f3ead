package recognise

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"automode-setup/scan/parse"

	syntax "github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func shortened(content string) string {
	f := openFile(Of("", "a.tf"), "a.tf", content)
	lines, _ := f.skimHCL(content)
	short, _ := f.shortenHCL(lines)
	return short
}

func TestOnlyTheItemsOfInterestAreParsed(t *testing.T) {
	got := shortened(`variable "zone" {
  nullable = false
  default  = "acme"
}
variable "unused" {
  default = "a"
}
# A comment
module "a" {
  vpc  = aws_vpc.main.id
  peer = "db.${var.zone}.com" # another
  size = {
    note = "smile :)"
  }
  tags = {
    pii = true
  }
  motd = <<-END
    Hello {
  END
}`)
	want := `variable "zone" {
  default  = "acme"
}
module "a" {
  peer = "db.${var.zone}.com"
  tags = {
    pii = true
  }
}
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

// hclItems have a § where other items stand, and a ¶ for a number that makes their key new.
var hclItems = []string{
	`a¶ = 1`, `a¶ = aws_vpc.main.id`, `a¶ = "a { word ("`, `a¶ = "say \"}\""`, `a¶ = { b = 1, c = "d" }`, "# a ( comment", "",
	`url¶ = "https://h¶.acme.com"`, `bucket¶ = "acme-¶"`, `a¶ = { b = 1, bucket = "acme-¶" }`, `a¶ = "${join("-", ["a", "b"])}"`,
	"a¶ = [\n\"h¶.acme.com\",\n\"b\",\n]", "a¶ = [\n1,\n]", "a¶ = (\nb == c ?\n\"h¶.acme.com\" :\nd\n)",
	"a¶ = <<END\nb = {\nEND", "a¶ = <<-END\n  b: 1\n  url: h¶.acme.com\n  END", "a¶ = [for k in b : {\n§}]",
	"a¶ = {\n§}", "a¶ = {\nfor k, v in b :\nk => {\n§}\n}", "a¶ = merge(b, {\n§}, {\n§})", "a¶ = b ? [\n{\n§},\n] : []",
	"prod¶ = {\n§}", "a¶ = {\nenvironment = \"production\"\ntags = {\npii = true\n}\n§}",
	`a¶ = merge(b, { bucket = "acme-¶" })`, "hosts¶ = [\n\"acme.sh\",\n]", "z¶ = \"z¶.acme.com\"\na¶ = {\nb = \"https://api.${local.z¶}\"\n}",
	`a¶ = "${REGISTRY}/app¶:1"`, "s¶ = \"eu\"\na¶ = \"https://h¶.${local.s¶}.acme.com\"",
	"a¶ = {\nname = \"S3_BUCKET\"\nvalue = \"acme-¶\"\n}", "buckets¶ = {\nprod = \"acme-¶\"\n}\nb¶ = \"aws_\"",
}

func randomHCL(random *rand.Rand, depth int) string {
	var out strings.Builder
	for range random.IntN(4) * min(depth, 1) {
		item := strings.ReplaceAll(hclItems[random.IntN(len(hclItems))], "¶", fmt.Sprint(random.Uint32()))
		for strings.Contains(item, "§") {
			item = strings.Replace(item, "§", randomHCL(random, depth-1), 1)
		}
		out.WriteString(item + "\n")
	}
	return out.String()
}

func TestLeavingItemsOutChangesNoFinding(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	kind := Of("", "a.tf")
	whole := *kind
	whole.read = func(f *file) {
		root, _ := parse.HCL(f.content)
		f.tree(root)
	}
	found := 0
	for range 1000 {
		content := "variable \"REGISTRY\" {\ndefault = \"ghcr.io/acme\"\n}\nlocals {\n" + randomHCL(random, 4) + "}\nmodule \"b\" {\n" + randomHCL(random, 3) + "}\n"
		for _, text := range []string{content, shortened(content)} {
			if _, problems := hclsyntax.ParseConfig([]byte(text), "", syntax.InitialPos); problems.HasErrors() {
				t.Fatalf("%v in\n%s\nfrom\n%s", problems, text, content)
			}
		}
		got, want := kind.Read("a.tf", content), whole.Read("a.tf", content)
		if found += len(got.Findings); !reflect.DeepEqual(got, want) {
			t.Fatalf("%s\n got %v\nwant %v", content, got, want)
		}
	}
	if found < 2000 {
		t.Errorf("only %d findings were compared", found)
	}
}
