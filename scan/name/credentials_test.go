package name

import (
	"strings"
	"testing"
)

// People put passwords into URLs without escaping them. Every password of up to
// four pieces is tried, and "zz" marks the pieces that could pass for a name.
func TestNoPartOfAPasswordBecomesAName(t *testing.T) {
	pieces := strings.Fields("zz zz.co 1 @ # / ? : , ( =")
	failures := 0
	var try func(password string, more int)
	try = func(password string, more int) {
		if strings.Contains(":"+password, "://") { // that is a second URL
			return
		}
		for _, url := range []string{"postgres://me:" + password + "@db.acme.com/shop", "redis://:" + password + "@db",
			"https://me:" + password + "@git.acme.com/team/app.git"} {
			names := append(ParseAll(url), Parse(url), Repository(url), Name{Value: RepositoryPath(url)})
			for m := range Find("url = " + url) {
				names = append(names, m.Name)
			}
			for _, n := range names {
				if strings.Contains(n.Value, "zz") && failures < 20 {
					failures++
					t.Errorf("%s gives %s", url, n.Value)
					break
				}
			}
		}
		for _, piece := range pieces[:min(more, 1)*len(pieces)] {
			try(password+piece, more-1)
		}
	}
	try("", 4)
}
