package scan

import (
	"context"
	"slices"

	"automode-setup/scan/finding"
	"automode-setup/scan/git"
	"automode-setup/scan/transcript"
)

// Blocked finds the classifier's blocks in every project, and scans the
// repositories that they happened in. It ignores o.Dirs. The blocks outside any
// repository go to a last project that holds nothing else.
func Blocked(ctx context.Context, o Options) (Result, error) {
	calls := transcript.Read(ctx, transcript.Options{ConfigDir: o.ConfigDir, Since: o.Since, Done: o.Done, BlocksOnly: true})
	roots, blocks := map[string]string{}, map[string][]finding.Block{}
	o.Dirs, o.NoTranscripts = nil, true
	for _, b := range calls.Blocks[0] {
		root, known := roots[b.Dir]
		if !known {
			if root = Root(b.Dir, o.Home); root != "" && !isRepository(root, o.Home) {
				root = ""
			}
			roots[b.Dir] = root
		}
		if root != "" && blocks[root] == nil {
			o.Dirs = append(o.Dirs, root)
		}
		blocks[root] = append(blocks[root], b)
	}
	slices.Sort(o.Dirs)
	result, err := Run(ctx, o)
	if blocks[""] != nil {
		result.Projects = append(result.Projects, finding.Project{})
	}
	for i, p := range result.Projects {
		result.Projects[i].Blocks, result.Projects[i].Findings = blocks[p.Root], append(p.Findings, destinations(blocks[p.Root])...)
	}
	result.Read.Transcripts, result.Read.Calls = calls.Files, calls.Calls
	result.Warnings = append(result.Warnings, slices.Sorted(slices.Values(calls.Warnings))...)
	return result, err
}

// destinations are the findings that Run would have for the blocked calls, so that earlier answers about them apply.
func destinations(blocks []finding.Block) (found []finding.Finding) {
	for _, b := range blocks {
		for _, action := range b.Actions {
			for _, f := range action.Targets {
				if f.Origin, f.Source, f.Line, f.Blocked = finding.Command, transcript.Source, 0, 1; f.Name.Ownable() {
					found = append(found, f)
				}
			}
		}
	}
	return found
}

func isRepository(dir, home string) bool {
	repo := git.Find(dir, realPath(home))
	return repo != nil && repo.Root == dir
}
