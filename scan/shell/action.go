package shell

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/text"
)

// Actions describes each command in a script as a person would name it:
// program, subcommand and targets. No other argument is kept.
func Actions(script string, powerShell bool) (actions []finding.Action) {
	r, taken := newReader(script), 0
	r.watch = func(program string, args []string) {
		if scaffolding[program] {
			return
		}
		words, rest := subcommand(program, args)
		a := finding.Action{Command: strings.Join(append([]string{program}, words...), " "), Effect: effect(program, words, rest, args)}
		for _, f := range r.Findings[taken:] {
			if isTarget[f.Subject] {
				a.Targets = append(a.Targets, f)
			}
		}
		taken = len(r.Findings)
		a.OnRemote = len(a.Targets) == 0 && onRemote(a.Command, rest, args)
		actions = append(actions, a)
	}
	if powerShell {
		r.powerShell(script)
	} else {
		r.script(script)
	}
	return actions
}

var (
	isTarget = map[finding.Subject]bool{finding.Destination: true, finding.KubeNamespace: true, finding.KubeContext: true,
		finding.CloudProfile: true, finding.CloudAccount: true}
	// scaffolding is never what a call was blocked for.
	scaffolding = text.Set("cd pushd popd set-location set true false sleep wait exit test")
)

// grammar says how many of a program's first operands are surely its
// subcommand, and how far to look beyond those for a verb.
type grammar struct{ sure, most int }

var grammars = byName(map[string]grammar{
	`git kubectl oc helm docker podman nerdctl terraform tofu terragrunt pulumi vault bao npm pip pip3 uv poetry cargo go gem
	 gsutil bq brew apt apt-get systemctl`: {1, 1},
	"gh glab aws argocd": {2, 2},
	"gcloud az":          {2, 4},
	// These run scripts, whose names are the project's own.
	"make just task yarn pnpm bun rake gradle mvn dotnet helmfile docker-compose flyctl heroku vercel wrangler": {0, 1},
})

// Beyond what a grammar is sure of, only these words are ever shown.
var (
	lookingVerbs = text.Set("get list ls describe show view status diff log logs checks watch history top search plan")
	riskyVerbs   = text.Set(`delete del destroy remove rm rmi rb drop truncate purge prune wipe erase teardown terminate uninstall
		unpublish kill reset clean flushall flushdb drain cordon taint revoke grant shutdown reboot down mkfs shred`)
	otherVerbs = text.Set(`add apply build cancel check close comment commit copy cp create deploy disable download edit enable exec
		format import init install invoke lint login merge migrate patch publish pull push put read release rerun restart restore
		resume rollback run scale set ssh start stop submit sync test trigger undo up update upgrade upload write`)
	// A verb follows each of these: "docker compose up", "npm run build".
	groups      = text.Set("compose container image network system volume rollout config state workspace remote stash submodule worktree kv repo")
	runsScripts = text.Set("npm pnpm yarn bun")
)

func isVerb(word string) bool { return lookingVerbs[word] || riskyVerbs[word] || otherVerbs[word] }

// subcommand splits a program's operands into its subcommand and the rest.
func subcommand(program string, args []string) (words, rest []string) {
	g, listed := grammars[program]
	if !listed && !WellKnown(program) {
		g.most = 1
	}
	operands, certain := operandsOf(program, args)
	end := 0
	for i, word := range operands {
		if i >= g.most {
			break
		}
		if i >= certain { // it may be a flag's value, which may be a password
			if j := slices.IndexFunc(operands[i:min(i+2, len(operands))], isVerb); j >= 0 {
				return append(operands[:end:end], operands[i+j]), operands[i+j+1:]
			}
			break
		}
		if strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" || len(word) > 40 {
			break
		}
		if i < g.sure || isVerb(word) {
			end = i + 1
		}
		if end == g.most && (groups[word] || word == "run" && runsScripts[program]) {
			g.most = min(end+1, 3)
		} else if word == "api" || end >= g.sure && isVerb(word) { // what follows "api" is a path
			break
		}
	}
	return operands[:end], operands[end:]
}

// operandsOf leaves out flags and their values. The operands from certain on
// follow a flag of which we do not know whether it takes a value.
func operandsOf(program string, args []string) (operands []string, certain int) {
	t := tools()[program]
	certain = len(args)
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case !strings.HasPrefix(arg, "-"):
			operands = append(operands, arg)
		case t != nil && t.takesValue(arg):
			i++
		case !strings.Contains(arg, "="):
			certain = min(certain, len(operands))
		}
	}
	return operands, certain
}

var (
	lookers = text.Set(`awk base64 basename cat cut date diff dirname echo file find grep head jq less ls printf pwd rg sed sort
		stat tail tr uniq wc which yq get-content get-childitem select-object select-string write-host`)
	riskyPrograms = text.Set("rm rmdir dd shred truncate kill killall pkill chmod chown crontab eval iex invoke-expression remove-item")
	riskyFlags    = text.Set(`--force --force-with-lease --hard --admin --delete -delete --prune --mirror --no-verify --insecure
		--auto-approve -auto-approve --all --all-namespaces`)
	guarded = text.Set(`secret secrets secretsmanager keyvault kms ssm iam sts auth token credentials password role rolebinding
		clusterrole clusterrolebinding serviceaccount policy route dns certificate vault bao`)
)

func effect(program string, words, rest, args []string) finding.Effect {
	named := program + " " + strings.Join(words, " ")
	// The arguments of git and the forges' programs are titles and messages.
	// Those of others may be commands or queries to run elsewhere.
	prose := program == "git" || program == "gh" || program == "glab" || lookers[program]
	switch {
	case riskyPrograms[program], shells[program] && len(rest) == 0,
		text.HasWord(named, riskyVerbs), text.HasWord(named, guarded),
		!prose && len(words) > 0 && len(rest) > 0 && guarded[strings.Split(rest[0], "/")[0]],
		slices.ContainsFunc(args, func(arg string) bool {
			flag, _, _ := strings.Cut(arg, "=")
			return riskyFlags[flag] || arg == "DELETE" || !prose && text.HasWord(arg, riskyVerbs) || named == "git push" && forcesPush(arg)
		}):
		return finding.Risky
	case len(words) < grammars[program].sure && !slices.Contains(words, "api"):
		return finding.Unclear
	case lookers[program], len(words) > 0 && lookingVerbs[strings.Split(words[len(words)-1], "-")[0]]:
		return finding.Looks
	}
	return finding.Changes
}

// forcesPush spots -f and -d, also among other short flags, +branch and :branch.
func forcesPush(arg string) bool {
	short := strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--")
	return short && strings.ContainsAny(arg, "fd") || strings.HasPrefix(arg, "+") || strings.HasPrefix(arg, ":")
}

// onRemote is for a command with no destination that we could read.
func onRemote(command string, rest, args []string) bool {
	if command == "git push" {
		return len(rest) == 0 || rest[0] == "origin"
	}
	words := strings.Fields(command)
	elsewhere := func(arg string) bool {
		return strings.HasPrefix(arg, "-R") || strings.HasPrefix(arg, "--repo") || strings.HasPrefix(arg, "http")
	}
	return len(words) == 3 && (words[0] == "gh" || words[0] == "glab") && aboutRepository[words[1]] && !slices.ContainsFunc(args, elsewhere)
}

var aboutRepository = text.Set("pr mr issue run workflow ci release")
