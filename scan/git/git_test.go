package git

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// scratch runs scripts with the real git in a home of their own.
func scratch(t *testing.T) (home string, run func(dir, script string) (string, error)) {
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs git and a Unix shell to compare with")
	}
	home, _ = filepath.EvalSymlinks(t.TempDir())
	for variable, value := range map[string]string{"GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": "", "XDG_CONFIG_HOME": "", "EMAIL": "", "GIT_AUTHOR_EMAIL": ""} {
		t.Setenv(variable, value)
	}
	return home, func(dir, script string) (string, error) {
		command := exec.Command("sh", "-ec", script)
		command.Dir, command.Env = dir, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
		output, err := command.CombinedOutput()
		return string(output), err
	}
}

func TestAgreesWithGit(t *testing.T) {
	const start = `git config --global user.name n; git config --global user.email d@acme.com; git config --global protocol.file.allow always
		new() { git init -q -b main "$@" a; cd a; git remote add origin https://github.com/acme/a.git; }
		commit() { mkdir -p d; touch d/f; git add .; git commit -qm x; }
		more() { printf '[remote "more"]\nurl = git@more.acme.com:x/y\n[user]\nemail = d@more.com\n' > ~/more; }
		`
	for layout, script := range map[string]string{
		"a subfolder":      "new; commit; cd d",
		"linked worktree":  "new; commit; git worktree add -q ../w; cd ../w",
		"worktree config":  "new; commit; git config extensions.worktreeConfig true; git worktree add -q ../w; cd ../w; git config --worktree remote.w.url https://w.acme.com/a",
		"submodule":        "new; commit; cd ..; git init -q b; cd b; git submodule -q add ../a s; cd s",
		"sparse, partial":  "new; commit; cd ..; git clone -q --sparse --filter=blob:none file://$PWD/a c 2>/dev/null; cd c",
		"separate dir":     "new --separate-git-dir ~/store",
		"SHA-256":          "new --object-format=sha256",
		"reftable":         "new --ref-format=reftable",
		"odd syntax":       `new; printf '[core] bare\n bare = false\n[Remote "B"] URL = "https://b.acme.com/x" ; c\n fetch = ^refs/heads/x\n[alias]\n x = "!f() { \\\n a; }"\n' >> .git/config`,
		"include":          "new; more; git config include.path '~/more'",
		"includeIf":        "new; more; git config --global 'includeIf.gitdir/i:~/A/.path' more",
		"includeIf, link":  "new; more; ln -s a ~/link; git config --global 'includeIf.gitdir:~/link/.path' more; cd ~/link",
		"includeIf, class": "new; more; git config --global 'includeIf.gitdir:~/[Aa]/.path' more",
		"includeIf, not":   "new; more; git config --global includeIf.gitdir:other/.path more",
		"on a branch":      "new; more; git config includeIf.onbranch:ma*.path ../../more",
		"by remote":        `new; printf '[user]\nemail = d@url.com\n' > ~/u; git config --global 'includeIf.hasconfig:remote.*.url:https://github.com/acme/**.path' u`,
		"Latin-1":          `new; printf '[user]\nname = J\366rg\nemail = j@latin.com\n' >> ~/.gitconfig`,
		"BOM and CRLF":     `new; printf '\357\273\277[user]\r\nemail = j@bom.com\r\n' > ~/.gitconfig`,
		"dotted section":   `new; printf '[remote.Old]\nurl = https://old.acme.com/x\n' >> .git/config`,
		"braces":           "mkdir p; cd p; new; more; git config --global 'includeIf.gitdir:~/{p,q}/.path' more",
		"local e-mail":     "new; git config user.email eve@evilcorp.com",
		"insteadOf":        "new; git config --global url.git@short:.insteadOf https://; git config url.git@long:.insteadOf https://github.com/",
		"pushInsteadOf":    "new; git config url.git@github.com:.pushInsteadOf https://github.com/; git remote set-url --add origin https://two.acme.com/a",
		"pushurl":          "new; git config url.git@x:.pushInsteadOf https://; git remote set-url --push origin https://p.acme.com/a; git remote set-url --add --push origin q:a",
	} {
		t.Run(layout, func(t *testing.T) {
			home, run := scratch(t)
			dir, err := run(home, start+script+"; pwd")
			if err != nil && layout == "reftable" {
				t.Skip("this git is too old to make a reftable")
			} else if err != nil {
				t.Fatal(dir)
			}
			dir = strings.TrimSpace(dir)
			want, _ := run(home, "cd '"+dir+"'; git remote -v | sed 's/ .blob:none.//'; git config --show-scope --get-all user.email | grep ^global | tail -1 | cut -f2; git rev-parse --show-toplevel")
			dir, _ = filepath.EvalSymlinks(dir)
			repo := Find(dir, home)
			got := []string{repo.Email(), repo.Root, ""}
			for _, r := range repo.Remotes() {
				got = append(got, fmt.Sprintf("%s\t%s (fetch)", r.Name, r.Fetch))
				for _, url := range r.Push {
					got = append(got, fmt.Sprintf("%s\t%s (push)", r.Name, url))
				}
			}
			if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(strings.SplitSeq(want, "\n"))) || repo.Warnings != nil {
				t.Errorf("got %q %q\nwant %q", got, repo.Warnings, want)
			}
		})
	}
}

func TestPushes(t *testing.T) {
	const start = `git config --global user.name n; git config --global user.email d@acme.com
		git init -q --bare one; git init -q --bare two; git init -q -b main a; cd a; git commit -q --allow-empty -m x
		git remote add origin ../one; git remote add mine ../two; `
	for script, want := range map[string]string{
		"true":                            "origin false",
		"git push -q origin main:topic/x": "origin true",
		"git push -q mine main":           "origin false",
		"git -C ../one fetch -q ../a main:main; git fetch -q":           "origin false",
		"git -c user.email=eve@evilcorp.com push -q origin main":        "origin false",
		"git worktree add -q ../w; cd ../w; git push -q origin w":       "origin true",
		"git config branch.main.pushRemote mine; git push -q mine main": "mine true",
		"git config remote.pushDefault mine":                            "mine false",
	} {
		home, run := scratch(t)
		dir, err := run(home, start+script+"; pwd")
		if err != nil {
			t.Fatal(dir)
		}
		repo := Find(strings.TrimSpace(dir), home)
		if got := fmt.Sprint(repo.PushRemote(), " ", repo.Pushed(repo.PushRemote(), func(email string) bool { return email == repo.Email() })); got != want {
			t.Errorf("%s: got %s, want %s", script, got, want)
		}
	}
}

func TestPathsFoldCaseWhereTheSystemDoes(t *testing.T) {
	defer func(was bool) { FoldsCase = was }(FoldsCase)
	for _, FoldsCase = range []bool{true, false} {
		if Inside("/Users/Me/Shop/a", "/users/me/shop") != FoldsCase || Inside("/a/shopping", "/a/shop") {
			t.Errorf("wrong where folding is %t", FoldsCase)
		}
	}
}

func TestIgnoresWhatGitIgnores(t *testing.T) {
	home, run := scratch(t)
	paths := "a.log keep.log d/a.log top d/top build/x d/build/x gen/x gen/keep d/e/f.tmp x1 xa d/local d/e/local info mine only/a.log only/b"
	if output, err := run(home, `git init -q .; mkdir -p d .config/git; echo local > d/.gitignore; echo info > .git/info/exclude; echo mine > .config/git/ignore
		printf '# c\n*.log\n!keep.log\n/top\nbuild/\ngen/**\n!gen/keep\n**/e/*.tmp\nx[!a]\n!/only/\n' > .gitignore
		for p in `+paths+`; do mkdir -p $(dirname $p); touch $p; done`); err != nil {
		t.Fatal(output)
	}
	ignored, _ := run(home, "git check-ignore "+paths)
	for path := range strings.FieldsSeq(paths) {
		if got, want := Open(home, home).Ignores(filepath.Join(home, path)), slices.Contains(strings.Fields(ignored), path); got != want {
			t.Errorf("%s: ignored is %t, git says %t", path, got, want)
		}
	}
}
