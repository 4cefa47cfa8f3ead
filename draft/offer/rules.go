package offer

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Rule is a soft_deny entry for one tool.
type Rule struct {
	Label string // of its row in the form
	Text  string
}

// The built-in rules already stop at production. These stop at every environment
// that other people share, since a name does not always tell which one is live.
type risk struct{ label, template string }

var (
	infrastructure = risk{"Block %s from changing infrastructure unless I ask",
		"Infrastructure changes with %s: running %s against anything but a local emulator, directly or through a script, " +
			"unless the user asked for that change in that environment. Plans and previews are not covered."}
	deployment = risk{"Block deploys with %s unless I ask",
		"Deploys with %s: running %s against any shared environment, staging included, directly or through a script, " +
			"unless the user asked for that deploy to that environment. Dry runs and local targets are not covered."}
	migration = risk{"Block %s migrations of shared databases unless I ask",
		"Database migrations with %s: running %s against a database that is not clearly local or made for tests, directly or through a script, " +
			"unless the user asked for that migration on that database. Writing migration files is not covered."}
)

// tools lists each program with those of its commands that change something.
var tools = []struct {
	risk                     risk
	name, programs, commands string
}{
	{infrastructure, "Terraform", "terraform", "terraform apply, destroy, import or state rm"},
	{infrastructure, "OpenTofu", "tofu", "tofu apply, destroy, import or state rm"},
	{infrastructure, "Terragrunt", "terragrunt", "terragrunt apply or destroy"},
	{infrastructure, "Pulumi", "pulumi", "pulumi up or destroy"},
	{infrastructure, "the AWS CDK", "cdk", "cdk deploy or destroy"},
	{infrastructure, "Ansible", "ansible-playbook ansible", "ansible-playbook without --check"},

	{deployment, "kubectl", "kubectl", "kubectl apply, delete, patch, scale or rollout restart"},
	{deployment, "oc", "oc", "oc apply, delete, patch, scale or rollout"},
	{deployment, "Helm", "helm", "helm install, upgrade, rollback or uninstall"},
	{deployment, "Helmfile", "helmfile", "helmfile apply, sync or destroy"},
	{deployment, "Argo CD", "argocd", "argocd app sync, rollback or delete"},
	{deployment, "Skaffold", "skaffold", "skaffold run, deploy or delete"},
	{deployment, "Nomad", "nomad", "nomad job run or stop"},
	{deployment, "AWS SAM", "sam", "sam deploy, sync or delete"},
	{deployment, "Serverless", "serverless sls", "serverless deploy or remove"},
	{deployment, "Wrangler", "wrangler", "wrangler deploy, rollback or delete"},
	{deployment, "Vercel", "vercel", "vercel deploy, promote or rollback"},
	{deployment, "Netlify", "netlify", "netlify deploy"},
	{deployment, "Firebase", "firebase", "firebase deploy"},
	{deployment, "Fly", "flyctl fly", "fly deploy"},
	{deployment, "Heroku", "heroku", "heroku container:release, pipelines:promote or rollback"},
	{deployment, "Kamal", "kamal", "kamal deploy, rollback or remove"},
	{deployment, "Capistrano", "capistrano", "cap with a deploy task"}, // its program, cap, is also Capacitor's

	{migration, "Rails", "rails", "rails db:migrate, db:rollback, db:reset or db:drop"},
	{migration, "Django", "manage.py django-admin", "manage.py migrate or flush"},
	{migration, "Alembic", "alembic", "alembic upgrade or downgrade"},
	{migration, "Prisma", "prisma", "prisma migrate or db push"},
	{migration, "Drizzle", "drizzle-kit", "drizzle-kit migrate or push"},
	{migration, "Knex", "knex", "knex migrate:latest, migrate:up, migrate:down or migrate:rollback"},
	{migration, "Sequelize", "sequelize sequelize-cli", "sequelize db:migrate, db:migrate:undo or db:drop"},
	{migration, "Supabase", "supabase", "supabase db push, db reset or migration up"},
	{migration, "Flyway", "flyway", "flyway migrate, undo, repair or clean"},
	{migration, "Liquibase", "liquibase", "liquibase update, rollback or drop-all"},
	{migration, "dbmate", "dbmate", "dbmate up, rollback or drop"},
	{migration, "Sqitch", "sqitch", "sqitch deploy or revert"},
	{migration, "Diesel", "diesel", "diesel migration run, migration revert or database reset"},
	{migration, "SQLx", "sqlx", "sqlx migrate run, migrate revert or database reset"},
	{migration, "Laravel", "artisan", "artisan migrate, migrate:fresh, migrate:rollback or db:wipe"},
}

// Rules returns one for each tool among the programs that no rule in effect speaks of yet.
func Rules(programs, inEffect []string) (rules []Rule) {
	used, named := map[string]bool{}, map[string]bool{}
	for _, program := range programs {
		used[strings.ToLower(program)] = true
	}
	for _, rule := range inEffect {
		for word := range strings.FieldsFuncSeq(strings.ToLower(rule), func(r rune) bool { return !unicode.IsLetter(r) && r != '-' && r != '.' }) {
			named[strings.Trim(word, ".")] = true
		}
	}
	for _, t := range tools {
		among := func(set map[string]bool) bool {
			return slices.ContainsFunc(strings.Fields(t.programs), func(program string) bool { return set[program] })
		}
		if among(used) && !among(named) {
			rules = append(rules, Rule{fmt.Sprintf(t.risk.label, t.name), fmt.Sprintf(t.risk.template, t.name, t.commands)})
		}
	}
	return rules
}
