package git

import (
	"slices"
	"strings"
)

// Remote holds the URLs that "git remote -v" prints.
type Remote struct {
	Name  string
	Fetch string
	Push  []string
}

// Remotes lists the remotes in the order of the configuration.
func (r *Repo) Remotes() []Remote {
	var remotes []Remote
	for _, s := range r.settings {
		known := slices.ContainsFunc(remotes, func(other Remote) bool { return other.Name == s.subsection })
		if s.section == "remote" && (s.key == "url" || s.key == "pushurl") && !known {
			remotes = append(remotes, r.remote(s.subsection))
		}
	}
	return remotes
}

func (r *Repo) remote(name string) Remote {
	remote := Remote{Name: name}
	urls := r.values("remote", name, "url")
	if len(urls) > 0 {
		remote.Fetch, _ = r.rewrite(urls[0], "insteadof")
	}
	// As in git: pushurl wins, then the URLs that pushInsteadOf rewrites, then all URLs.
	pushURLs := r.values("remote", name, "pushurl")
	if len(pushURLs) == 0 {
		for _, url := range urls {
			if rewritten, ok := r.rewrite(url, "pushinsteadof"); ok {
				remote.Push = append(remote.Push, rewritten)
			}
		}
		if len(remote.Push) == 0 {
			pushURLs = urls
		}
	}
	for _, url := range pushURLs {
		url, _ = r.rewrite(url, "insteadof")
		remote.Push = append(remote.Push, url)
	}
	return remote
}

// rewrite applies the longest matching insteadOf or pushInsteadOf.
func (r *Repo) rewrite(url, key string) (string, bool) {
	rewritten, longest := url, -1
	for _, s := range r.settings {
		if s.section == "url" && s.key == key && len(s.value) > longest && strings.HasPrefix(url, s.value) {
			rewritten, longest = s.subsection+url[len(s.value):], len(s.value)
		}
	}
	return rewritten, longest >= 0
}

// PushRemote names the remote that is the user's own, or "". In a fork the
// others are somebody else's.
func (r *Repo) PushRemote() string {
	var names []string
	for _, remote := range r.Remotes() {
		names = append(names, remote.Name)
	}
	for _, preferred := range []string{r.last("remote", "", "pushdefault"), "origin"} {
		if slices.Contains(names, preferred) {
			return preferred
		}
	}
	if i := slices.IndexFunc(names, func(name string) bool { return name != "upstream" }); i >= 0 {
		return names[i]
	}
	return ""
}
