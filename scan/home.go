package scan

import (
	"context"

	"automode-setup/scan/ssh"
)

// readHome reads the user's own instructions and package sources, and the opt-in sources.
func readHome(ctx context.Context, o Options) tree {
	var t tree
	t.instructions(o)
	t.registries(o)
	if o.ShellHistory {
		t.shellHistory(o.Home)
	}
	if o.HomeRepos {
		t.homeRepos(ctx, o.Home, ssh.Load(o.Home), o.Home, 0)
	}
	return t
}
