package git

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"automode-setup/scan/text"
)

// Remote holds the URLs that "git remote -v" prints.
type Remote struct {
	Name  string
	Fetch string
	Push  []string
}

// Remotes lists the remotes in the order of the configuration.
func (r *Repo) Remotes() []Remote {
	names, urls := r.remoteNames(), map[[2]string][]string{}
	rewrites := map[string]rules{"insteadof": {}, "pushinsteadof": {}}
	for _, s := range r.settings {
		switch s.section {
		case "remote":
			urls[[2]string{s.subsection, s.key}] = append(urls[[2]string{s.subsection, s.key}], s.value)
		case "url":
			if known, ok := rewrites[s.key]; ok && known[s.value] == "" {
				known[s.value] = s.subsection
			}
		}
	}
	remotes := make([]Remote, len(names))
	for i, name := range names {
		remotes[i] = newRemote(name, urls[[2]string{name, "url"}], urls[[2]string{name, "pushurl"}], rewrites)
	}
	return remotes
}

func (r *Repo) remoteNames() (names []string) {
	seen := map[string]bool{}
	for _, s := range r.settings {
		if s.section == "remote" && (s.key == "url" || s.key == "pushurl") && !seen[s.subsection] {
			seen[s.subsection] = true
			names = append(names, s.subsection)
		}
	}
	return names
}

func newRemote(name string, urls, pushURLs []string, rewrites map[string]rules) Remote {
	remote := Remote{Name: name}
	if len(urls) > 0 {
		remote.Fetch, _ = rewrite(urls[0], rewrites["insteadof"])
	}
	// As in git: pushurl wins, then the URLs that pushInsteadOf rewrites, then all URLs.
	if len(pushURLs) == 0 {
		for _, url := range urls {
			if rewritten, ok := rewrite(url, rewrites["pushinsteadof"]); ok {
				remote.Push = append(remote.Push, rewritten)
			}
		}
		if len(remote.Push) == 0 {
			pushURLs = urls
		}
	}
	for _, url := range pushURLs {
		url, _ = rewrite(url, rewrites["insteadof"])
		remote.Push = append(remote.Push, url)
	}
	return remote
}

// rules maps the start of a URL to what stands in for it.
type rules map[string]string

// maxPrefix is far longer than the start of any real URL.
const maxPrefix = 512

// rewrite applies the longest matching insteadOf or pushInsteadOf.
func rewrite(url string, known rules) (string, bool) {
	for size := min(len(url), maxPrefix); size >= 0 && len(known) > 0; size-- {
		if base, ok := known[url[:size]]; ok {
			return base + url[size:], true
		}
	}
	return url, false
}

// PushRemote names the remote that is the user's own, or "". In a fork the
// others are somebody else's. The remote that a branch merely tracks does not
// count: that is the upstream's, or a contributor's whose pull request is checked out.
func (r *Repo) PushRemote() string {
	names := r.remoteNames()
	for _, preferred := range []string{r.last("branch", r.branch(), "pushremote"), r.last("remote", "", "pushdefault"), "origin"} {
		if slices.Contains(names, preferred) {
			return preferred
		}
	}
	if i := slices.IndexFunc(names, func(name string) bool { return name != "upstream" }); i >= 0 {
		return names[i]
	}
	return ""
}

// branch is the one that is checked out, or "".
func (r *Repo) branch() string {
	head, _ := text.ReadFile(filepath.Join(r.dir, "HEAD"))
	if branch, ok := strings.CutPrefix(strings.TrimSpace(head), "ref: refs/heads/"); ok {
		return branch
	}
	return ""
}

// Pushed reports whether the reflog of one of a remote's branches records a
// push by an address that isUser accepts. A repository that keeps its
// references in a reftable has no such files.
func (r *Repo) Pushed(remote string, isUser func(email string) bool) (pushed bool) {
	if !filepath.IsLocal(remote) {
		return false
	}
	logs := filepath.Join(r.common, "logs", "refs", "remotes", remote)
	_ = fs.WalkDir(os.DirFS(logs), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil
		}
		log, _ := text.ReadEnd(filepath.Join(logs, file), text.MaxFile)
		for line := range strings.Lines(log) {
			_, email, _ := strings.Cut(line, "<")
			email, _, _ = strings.Cut(email, ">")
			if pushed = strings.HasSuffix(strings.TrimSpace(line), "\tupdate by push") && isUser(email); pushed {
				return fs.SkipAll
			}
		}
		return nil
	})
	return pushed
}
