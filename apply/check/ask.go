package check

import (
	"context"
	"slices"
	"sync"

	"automode-setup/apply"
	"automode-setup/apply/claude"
	"automode-setup/apply/permission"
)

// Ask has the installed Claude Code say whether the user's file loads, what its
// built-in entries are and which tools it has. It returns what stays unchecked.
func (in *Input) Ask(ctx context.Context) (unchecked []string) {
	var rules []string
	compare := false
	for _, s := range in.Scopes {
		rules = slices.Concat(rules, s.Doc.Rules(apply.PermissionsDeny), s.Doc.Rules(apply.PermissionsAsk))
		for _, list := range ruleLists {
			compare = compare || slices.ContainsFunc(s.Doc.Rules(list), func(rule string) bool { return titleOf(rule) != "" })
		}
	}
	var group sync.WaitGroup
	group.Go(func() { in.unknownTools = UnknownTools(ctx, rules) })
	if compare {
		group.Go(func() { in.builtIns, _ = apply.BuiltIns(ctx) }) // without them, titles have to do
	}
	if in.Scopes[0].Name == apply.User {
		var verdict apply.Verdict
		in.Scopes[0], verdict = apply.LoadJudged(ctx, in.Scopes[0].Path)
		unchecked = append(unchecked, verdict.Unchecked)
	}
	group.Wait()
	return in.withProjects(unchecked)
}

// SkipAsking is Ask for a dry run, which starts no program.
func (in *Input) SkipAsking() (unchecked []string) {
	if in.Scopes[0].Name == apply.User {
		unchecked = append(unchecked, in.Scopes[0].Doc.Unchecked("a dry run does not ask claude"))
	}
	return in.withProjects(unchecked)
}

// withProjects adds what stays unchecked in the project's files. They are somebody else's text, so they are never
// given to claude as user settings.
func (in *Input) withProjects(unchecked []string) []string {
	for _, s := range in.Scopes {
		if s.Name == apply.Project {
			unchecked = append(unchecked, s.Doc.Unchecked(s.Path+" is a project's file, which is not given to claude"))
		}
	}
	return append([]string{}, apply.Minus(unchecked, []string{""})...)
}

// UnknownTools returns the tools in these rules that the installed Claude Code says it does not have.
func UnknownTools(ctx context.Context, rules []string) []string {
	var doubtful []string
	for _, rule := range rules {
		if r := permission.Parse(rule); !r.Familiar() && permission.Lint(rule) == nil {
			doubtful = append(doubtful, r.Tool)
		}
	}
	if slices.Sort(doubtful); len(doubtful) == 0 {
		return nil
	}
	return claude.UnknownTools(ctx, slices.Compact(doubtful))
}
