package check

import (
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/scan/text"
)

var (
	// With a wildcard after them, these run any code.
	runsAnything = []string{"", "bash", "sh", "zsh", "fish", "pwsh", "powershell", "python", "python2", "python3", "node", "deno",
		"tsx", "ruby", "perl", "php", "lua", "eval", "exec", "env", "xargs", "sudo", "ssh", "npx", "bunx",
		"npm run", "yarn run", "pnpm run", "bun run"}
	// So do these, but auto mode leaves such a rule in force.
	runners     = []string{"uv run", "uvx", "poetry run", "pipenv run", "bundle exec", "docker run", "docker exec"}
	inlineCode  = text.Set("-c -e")
	destructive = []string{"rm", "dd", "git push --force", "git push -f", "git reset --hard", "git clean", "git branch -D",
		"kubectl delete", "kubectl apply", "kubectl drain", "helm uninstall", "helm delete", "terraform destroy", "terraform apply",
		"tofu destroy", "tofu apply", "pulumi destroy", "aws s3 rm", "aws s3 rb", "gsutil rm", "gcloud projects delete",
		"az group delete", "docker system prune", "docker volume rm", "gh repo delete", "dropdb"}
)

func (c *checker) permissions() {
	for _, rule := range c.Doc.Rules(apply.PermissionsAllow) {
		tool, pattern, hasPattern := strings.Cut(strings.TrimSuffix(strings.TrimSpace(rule), ")"), "(")
		isShell := tool == "Bash" || tool == "PowerShell"
		prefix, _, wild := strings.Cut(pattern, "*")
		words := strings.Fields(strings.TrimSuffix(prefix, ":"))
		if len(words) == 2 && inlineCode[words[1]] {
			words = words[:1]
		}
		p := Problem{Severity: Warning, Fix: "Remove it, or narrow it to the commands that you mean.", Removable: rule}
		switch {
		case tool == "Agent" || tool == "Monitor" || isShell && (!hasPattern || wild && slices.Contains(runsAnything, strings.Join(words, " "))):
			p.Check, p.Message = "suspended-rule", "auto mode suspends the permissions.allow rule "+quote(rule)
			p.Cost = "It does nothing in auto mode, and lets any code run in the other modes."
		case isShell && (wild && slices.Contains(runners, strings.Join(words, " ")) ||
			slices.ContainsFunc(destructive, func(command string) bool { return admits(words, wild, strings.Fields(command)) })):
			p.Check, p.Message = "skips-classifier", "the permissions.allow rule "+quote(rule)+" admits a destructive command"
			p.Cost = "What it matches runs without the classifier seeing it."
		default:
			continue
		}
		c.add(p)
	}
}

// admits reports whether a rule with these words lets the command through. An
// exact rm names what it deletes, so that is the user's considered choice.
func admits(rule []string, wild bool, command []string) bool {
	n := min(len(rule), len(command))
	if n == 0 || !slices.Equal(rule[:n], command[:n]) {
		return false
	}
	return wild || len(rule) >= len(command) && len(command) > 1
}
