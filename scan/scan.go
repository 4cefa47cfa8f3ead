// Package scan reads projects, the user's tool configuration and Claude's
// recent commands, and reports the names in them. It judges nothing.
package scan

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"automode-setup/scan/finding"
	"automode-setup/scan/git"
	"automode-setup/scan/name"
	"automode-setup/scan/ssh"
	"automode-setup/scan/text"
	"automode-setup/scan/transcript"
)

// Options say what to read.
type Options struct {
	Dirs      []string
	Home      string
	ConfigDir string // Claude Code's
	// ManagedDir holds the organisation's managed settings and CLAUDE.md. It may be "".
	ManagedDir string
	Since      time.Time
	// Env is the "env" of Claude Code's settings. As in Claude's commands, it
	// outranks the process's environment.
	Env map[string]string

	// ProjectOnly leaves out all that is personal: the home folder, the git
	// e-mail, transcripts and files that git ignores.
	ProjectOnly   bool
	NoTranscripts bool
	ShellHistory  bool
	HomeRepos     bool
	// CloudConfig also takes the clusters, accounts and SSH hosts in the user's
	// configuration that the projects do not refer to.
	CloudConfig bool
	// NoSource leaves out ordinary source code, which is most of a project and holds no warnings.
	NoSource bool
	// Seek is a value to look for in the skipped files; see finding.Skip.
	Seek string

	Done *atomic.Int64 // counts the files read, for a progress line
}

func (o Options) getenv(variable string) string {
	if value, ok := o.Env[variable]; ok {
		return value
	}
	return os.Getenv(variable)
}

// Result is what was found.
type Result struct {
	Projects []finding.Project
	// Personal holds the findings that belong to the user rather than to a project.
	Personal []finding.Finding
	Read     Counts
	Warnings []string
}

// Counts say how much was read.
type Counts struct {
	Instructions, Docs, Configs, Code, HomeFiles, Remotes int
	Transcripts, Calls                                    int
	TranscriptsFailed                                     bool
}

// Run scans. It fails only if a directory is missing or ctx ends; a file that
// cannot be read becomes a warning.
func Run(ctx context.Context, o Options) (Result, error) {
	if o.Done == nil {
		o.Done = new(atomic.Int64)
	}
	o.Home, o.ConfigDir = realPath(o.Home), realPath(o.ConfigDir)
	places, err := locate(o.Dirs, o.Home)
	if err != nil {
		return Result{}, err
	}
	var result Result
	var calls transcript.Result
	var personal tree
	var logins []name.Name
	var group sync.WaitGroup
	if !o.ProjectOnly && !o.NoTranscripts {
		group.Go(func() { calls = readCalls(ctx, o, workTrees(places)) })
	}
	if !o.ProjectOnly {
		group.Go(func() {
			personal = readHome(ctx, o)
			logins = personal.logins(o)
		})
	}
	trees := walk(ctx, o, places)
	aliases := ssh.Load(o.Home)
	group.Wait()
	catalogues := personal.catalogues(o, aliases)

	for i, p := range places {
		project := finding.Project{Root: p.root, Name: filepath.Base(p.root), Prefix: p.prefix, Logins: logins}
		if p.repo != nil {
			result.Warnings = append(result.Warnings, p.repo.Warnings...)
			result.Read.Remotes += p.readRemotes(&project, aliases)
			if !o.ProjectOnly {
				p.readUser(&project)
			}
		}
		project.Findings = slices.Concat(append(slices.Insert(trees[i].byFile, 0, project.Findings), calls.Findings[i])...)
		project.Findings = dropLocalImages(fillInAccount(project.Findings, project.Remote))
		placeGuessedBuckets(project.Findings)
		if !o.ProjectOnly {
			project.Findings = catalogues.resolve(dropPublicAliases(project.Findings, aliases))
		}
		project.Blocks, project.Skips, project.UnreadProse = calls.Blocks[i], trees[i].skips, trees[i].unreadProse || personal.unreadProse
		result.Projects = append(result.Projects, project)
		result.add(trees[i])
	}
	if result.Personal = personal.findings; o.CloudConfig && !o.ProjectOnly {
		result.Personal = append(result.Personal, catalogues.unused()...)
	}
	result.add(personal)
	result.Read.Transcripts, result.Read.Calls, result.Read.TranscriptsFailed = calls.Files, calls.Calls, len(calls.Warnings) > 0
	result.Warnings = append(result.Warnings, calls.Warnings...)
	result.settleGuesses()
	slices.Sort(result.Warnings)
	result.Warnings = slices.Compact(result.Warnings)
	return result, ctx.Err()
}

func (r *Result) add(t tree) {
	r.Read.Instructions += t.counts.Instructions
	r.Read.Docs += t.counts.Docs
	r.Read.Configs += t.counts.Configs
	r.Read.Code += t.counts.Code
	r.Read.HomeFiles += t.counts.HomeFiles
	r.Warnings = append(r.Warnings, t.warnings...)
}

func readCalls(ctx context.Context, o Options, roots map[string]int) transcript.Result {
	return transcript.Read(ctx, transcript.Options{ConfigDir: o.ConfigDir, Roots: roots, Since: o.Since, Done: o.Done})
}

// place is a project's folder, and its repository if it has one.
type place struct {
	root   string
	repo   *git.Repo
	prefix string // put before each source when several projects are scanned
}

// Root returns the repository around dir, or else dir; "" if that is the home folder.
func Root(dir, home string) string {
	home = realPath(home)
	if p, err := placeOf(dir, home); err == nil && git.PathKey(p.root) != git.PathKey(home) {
		return p.root
	}
	return ""
}

func locate(dirs []string, home string) ([]place, error) {
	places, failures := make([]place, len(dirs)), make([]error, len(dirs))
	var group sync.WaitGroup
	for i, dir := range dirs {
		group.Go(func() {
			if places[i], failures[i] = placeOf(dir, home); len(dirs) > 1 {
				places[i].prefix = filepath.Base(places[i].root) + "/"
			}
		})
	}
	group.Wait()
	seen := map[string]bool{}
	return slices.DeleteFunc(places, func(p place) bool {
		again := seen[git.PathKey(p.root)]
		seen[git.PathKey(p.root)] = true
		return again
	}), cmp.Or(failures...)
}

func placeOf(dir, home string) (place, error) {
	if info, err := os.Stat(dir); err != nil {
		return place{}, fmt.Errorf("cannot scan %s", text.Warning(dir, err))
	} else if !info.IsDir() {
		return place{}, fmt.Errorf("cannot scan %s: not a folder", text.Escape(dir))
	}
	p := place{root: realPath(dir)}
	// A home folder kept in git is not the project of everything below it.
	if repo := git.Find(p.root, home); repo != nil && (!git.Inside(home, repo.Root) || repo.Root == p.root) {
		p.root, p.repo = repo.Root, repo
	}
	return p, nil
}

func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func workTrees(places []place) map[string]int {
	roots := map[string]int{}
	for i, p := range places {
		if p.repo != nil {
			for _, tree := range p.repo.WorkTrees() {
				roots[realPath(tree)] = i
			}
		}
	}
	for i, p := range places {
		roots[p.root] = i
	}
	return roots
}
