package git

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestRandomIgnoreRulesMatchAsInGit(t *testing.T) {
	home, run := scratch(t)
	paths := strings.Fields("a/b.yaml a/a/b.yaml x/a/b.yaml x/a/y/b.yaml x/B.yaml x/{p,q} x/p x/1.log q/a/1.log top")
	if output, err := run(home, "git init -q .; for p in '"+strings.Join(paths, "' '")+"'; do mkdir -p $(dirname $p); touch $p; done"); err != nil {
		t.Fatal(output)
	}
	parts := strings.Fields("a x y q b.yaml *.yaml *.YAML ** * ? {p,q} [0-9].log [!a] [[:digit:]].* t*p")
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for range 60 {
		rules := ""
		for range 4 {
			rules += pick("", "", "!") + pick("", "", "/", "**/") + pick(parts...) + pick("", "/"+pick(parts...)) + pick("", "", "/", " ") + "\n"
		}
		if err := os.WriteFile(filepath.Join(home, ".gitignore"), []byte(rules), 0o600); err != nil {
			t.Fatal(err)
		}
		foldCase := pick("true", "false")
		ignored, _ := run(home, "git config core.ignorecase "+foldCase+"; git check-ignore '"+strings.Join(paths, "' '")+"'")
		repo := Open(home, home)
		for _, path := range paths {
			if got, want := repo.Ignores(filepath.Join(home, path)), slices.Contains(strings.Fields(ignored), path); got != want {
				t.Errorf("%s: ignored is %t, git says %t, with ignorecase %s and\n%s", path, got, want, foldCase, rules)
			}
		}
	}
}

// The time for one path should be the same for each size.
func BenchmarkIgnore(b *testing.B) {
	for _, size := range []int{200, 20_000} {
		var rules strings.Builder
		for i := range size / 4 {
			fmt.Fprintf(&rules, "file%d.txt\n*.ext%[1]d\ndir%[1]d/*.yaml\n**/*part%[1]d*\n", i)
		}
		ignore := Ignore{}.With(rules.String(), "")
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				ignore.Matches("services/dir-a/values.yaml", false)
			}
		})
	}
}
