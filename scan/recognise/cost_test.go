package recognise

import (
	"fmt"
	"path"
	"strings"
	"testing"
)

// BenchmarkRepetition reads files that repeat one piece. A reader whose time
// grows faster than its input shows as a speed that falls with the size.
func BenchmarkRepetition(b *testing.B) {
	for i, s := range []struct{ file, start, piece string }{
		{"a.md", "", "never a.acme.com, "}, {"a.md", "", "a.acme.com is not ours\n"}, {"a.md", "", "`a b` ["}, {"a.md", "a.acme.com\n", "> - "},
		{"a.md", "|a|\n|-|\n|", "a.acme.com|x|"}, {"a.md", "a.acme.com ", "not to ( keep it "}, {"a.md", "", "- a.acme.com\n"}, {"a.md", "", "<!-- a.acme.com "},
		{"a.yaml", "image: a\n", "value: a.acme.com\n"}, {"a.yaml", "url: ", "a.acme.com,"}, {"a.yaml", "url: a.acme.com\nb: ", "${a}{"}, {"a.yaml", "image: a\n", "- "},
		{"a.yaml", "image: a\n", "x: |\n  a: ${b}\n  c: d\n"},
		{"a.json", `{"url":[`, `"a.acme.com",`}, {"a.json", `{"url":"a.acme.com",`, `/* '`}, {"a.toml", "url='a.acme.com'\n", "a."}, {"a.xml", "<a>", "<url>a.acme.com</url>"},
		{"a.tf", "url = \"a.acme.com\"\nb = ", "!"}, {"a.tf", "url = \"a.acme.com\"\nb = ", "a?a:"}, {"a.tf", "", "locals {\n  bucket = \"a-b\"\n}\n"},
		{"a.go", "", "\tx := \"https://a.acme.com/{b}\"\n"}, {"a.go", "", "\"a.bc\""}, {"a.go", "", "https://a.acme.com\n"}, {"a.ini", "url = a.acme.com\n", "a = \"\"\"\n"},
		{"a.sh", "", "curl a.acme.com\n"}, {"a.sh", "", "bucket=a-b "}, {"a.sh", "", "A=$A.acme.com\n"}, {"Dockerfile", "RUN ", "--a \\\n"}, {"Makefile", "a:\n", "\t$(a $(b"},
	} {
		for _, size := range []int{32 << 10, 1 << 20} {
			content := s.start + strings.Repeat(s.piece, size/len(s.piece))
			b.Run(fmt.Sprintf("%d-%s/%d", i, s.file, size), func(b *testing.B) {
				b.SetBytes(int64(len(content)))
				for b.Loop() {
					Of(path.Split(s.file)).Read(s.file, content)
				}
			})
		}
	}
}
