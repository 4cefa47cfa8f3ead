package shell

import (
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

var (
	login      = host(finding.Login)
	database   = service("database", login)
	dsn        = service("database", url(finding.Login))
	pulled     = image(finding.Image)
	pushed     = image(finding.Push)
	registry   = service("container registry", login)
	cloned     = repository(finding.Fetch)
	buckets    = copies(storagePath, finding.Fetch)
	kubernetes = finding.Of(finding.Platform, "Kubernetes")
	kubeValued = text.Set("-f -l -o -c -p --context --kube-context --kubeconfig --token --set --values --version --selector")
)

// tools has one row for each family of programs, keyed by their names.
var tools = byName(map[string]*tool{
	"curl": {flags: flags(webAddress, "--url", flags(host(finding.Fetch), "-x --proxy")), operands: each(webAddress),
		valued: text.Set(`-d -H -o -u -X -A -e -F -T -b -c -w -m -K -E -r -D --data --data-raw --data-binary --data-urlencode --json
			--header --output --user --request --user-agent --referer --form --upload-file --cookie --write-out --resolve
			--cacert --cert --key --oauth2-bearer`)},
	"wget": {operands: each(webAddress),
		valued: text.Set("-O -o -P -U -i --header --post-data --body-data --referer --user --password --output-document")},
	"http https xh": {operands: each(url(finding.Fetch)), valued: text.Set("-a --auth -o")},
	"invoke-webrequest invoke-restmethod iwr irm": {foldCase: true, flags: flags(webAddress, "-uri"),
		operands: each(url(finding.Fetch)), valued: text.Set("-body -headers -outfile -method -useragent")},

	"ssh mosh sftp ssh-copy-id": {firstOnly: true, flags: flags(login, "-J", flags(tunnelEnd, "-L")), operands: each(login),
		valued: text.Set("-b -B -c -D -E -e -F -I -i -l -m -O -o -P -p -Q -R -S -W -w")},
	"scp":   {flags: flags(login, "-J"), operands: copies(sshPath, finding.Login), valued: text.Set("-c -F -i -l -o -P -S")},
	"rsync": {operands: copies(sshPath, finding.Login), valued: text.Set("-e -f --rsh --exclude --include --filter --chown")},

	"git": {valued: text.Set("-C -c -b -m -o --branch --depth --origin --git-dir --work-tree"), operands: after(map[string]Reading{
		"clone": cloned, "fetch": cloned, "pull": cloned, "ls-remote": cloned, "submodule add": cloned,
		"remote add _": cloned, "remote set-url _": cloned, "push": repository(finding.Push)})},
	"gh":   forgeCLI("github.com"),
	"glab": forgeCLI("gitlab.com"),

	"docker podman nerdctl buildah": {flags: flags(builtImage, "--tag"), operands: dockerOperands,
		valued: text.Set(`-e -v -p -u -w -f -l -H -h -m --env --env-file --volume --publish --user --workdir --name --network
			--platform --entrypoint --mount --file --build-arg --label --password --username --context --add-host --target
			--secret --cache-from --cache-to --output --restart --gpus --memory`)},
	"crane skopeo oras": {operands: after(map[string]Reading{"copy": pulled, "copy _": pushed, "push": pushed, "inspect": pulled})},
	"kubectl oc kustomize": {implies: kubernetes, valued: kubeValued, operands: after(map[string]Reading{"login": url(finding.Login)}),
		flags: flags(kubeNamespace, "-n --namespace", flags(url(finding.Login), "-s --server"), flags(pulled, "--image"))},
	"helm helmfile": {implies: kubernetes, valued: text.Set("-f -u -p --set --values --version --username --password --kube-context"),
		flags: flags(kubeNamespace, "-n --namespace", flags(packages("Helm"), "--repo")), operands: after(map[string]Reading{
			"repo add _": packages("Helm"), "pull": packages("Helm"), "install _": packages("Helm"), "upgrade _": packages("Helm"),
			"push _": url(finding.Push), "registry login": registry})},
	"argocd": {implies: kubernetes, flags: flags(service("Argo CD", login), "--server"), valued: text.Set("--username --password"),
		operands: after(map[string]Reading{"login": service("Argo CD", login)})},

	"aws": {implies: finding.Of(finding.Cloud, name.AWS), operands: buckets,
		valued: text.Set("--profile --region --exclude --include --acl --cache-control --content-type --query --output --value --message"),
		flags:  flags(around("s3://", "", finding.Fetch), "--bucket --s3-bucket", flags(url(finding.Fetch), "--endpoint-url --queue-url"))},
	"gcloud gsutil bq": {implies: finding.Of(finding.Cloud, name.GCP), operands: buckets, valued: text.Set("-h -x --project"),
		flags: flags(pulled, "--image", flags(pushed, "--tag"))},
	"az azcopy": {implies: finding.Of(finding.Cloud, name.Azure), operands: azureOperands,
		flags: flags(around("", ".vault.azure.net", finding.Login), "--vault-name",
			flags(around("", ".blob.core.windows.net", finding.Login), "--account-name"),
			flags(url(finding.Login), "--org --organization --url --uri"))},
	"terraform tofu terragrunt": {foldCase: true, flags: flags(backendConfig, "-backend-config"), valued: text.Set("-var -var-file"),
		operands: after(map[string]Reading{"login": login})},
	"vault bao": {foldCase: true, implies: finding.Of(finding.SecretStore, "HashiCorp Vault"),
		flags: flags(service("Vault", login), "-address --address")},

	"psql pg_dump pg_restore pg_isready pgcli": {flags: flags(database, "-h --host", flags(postgresTarget, "-d --dbname")),
		operands: each(postgresTarget), valued: text.Set("-c -f -U -p -v --command")},
	"mysql mysqldump mariadb mycli": {flags: flags(database, "-h --host"), valued: text.Set("-e -u -P -D -p --execute")},
	"redis-cli valkey-cli":          {flags: flags(database, "-h", flags(dsn, "-u")), valued: text.Set("-a -p -n"), firstOnly: true},
	"mongo mongosh mongodump mongorestore clickhouse-client": {flags: flags(database, "-h --host", flags(dsn, "--uri")),
		operands: each(dsn), valued: text.Set("-u -p -q --eval --query --password")},
	"sqlcmd": {flags: flags(sqlServer, "-S"), valued: text.Set("-Q -q -U -P -d")},

	"npm npx pnpm yarn bun": {flags: flags(packages("npm"), "--registry"),
		operands: after(map[string]Reading{"config set registry": packages("npm")})},
	"pip pip3 pipx uv uvx poetry pipenv pdm twine": {
		flags:    flags(packages("Python"), "-i --index-url --extra-index-url --index --default-index --repository-url --publish-url"),
		operands: after(map[string]Reading{"config set global.index-url": packages("Python"), "source add _": packages("Python")})},
	"conda mamba micromamba": {flags: flags(packages("conda"), "-c --channel")},
	"gem bundle":             {flags: flags(packages("Ruby"), "-s --source --host --add")},
	"dotnet nuget": {foldCase: true, flags: flags(packages("NuGet"), "-s --source -source"),
		operands: after(map[string]Reading{"nuget add source": packages("NuGet")})},
	"cargo":    {flags: flags(packages("Cargo"), "--index", flags(cloned, "--git"))},
	"composer": {operands: after(map[string]Reading{"config _ composer": packages("Composer")})},
	"mvn mvnw": {foldCase: true, flags: flags(packages("Maven"), "-durl -drepourl -dremoterepositories")},
	"go":       {operands: goEnv},

	"sops":     {implies: finding.Of(finding.SecretStore, "SOPS")},
	"op":       {implies: finding.Of(finding.SecretStore, "1Password")},
	"doppler":  {implies: finding.Of(finding.SecretStore, "Doppler")},
	"heroku":   {implies: finding.Of(finding.Platform, "Heroku")},
	"flyctl":   {implies: finding.Of(finding.Platform, "Fly.io")},
	"vercel":   {implies: finding.Of(finding.Platform, "Vercel")},
	"wrangler": {implies: finding.Of(finding.Platform, "Cloudflare Workers")},
})

// variables are the environment variables through which programs take a destination.
var variables = byName(map[string]Reading{
	"VAULT_ADDR BAO_ADDR":                          service("Vault", login),
	"PGHOST MYSQL_HOST":                            database,
	"DATABASE_URL REDIS_URL MONGODB_URI":           dsn,
	"GH_HOST GITLAB_HOST DOCKER_HOST":              login,
	"GOPROXY":                                      packages("Go"),
	"GOPRIVATE GONOSUMDB GONOPROXY":                privateModules,
	"NPM_CONFIG_REGISTRY YARN_NPM_REGISTRY_SERVER": packages("npm"),
	"PIP_INDEX_URL PIP_EXTRA_INDEX_URL UV_INDEX_URL UV_EXTRA_INDEX_URL UV_DEFAULT_INDEX TWINE_REPOSITORY_URL": packages("Python"),
})

// Variable returns how to read a well-known environment variable, or nil.
func Variable(variable string) Reading {
	if variable == "npm_config_registry" {
		variable = strings.ToUpper(variable)
	}
	return variables[variable]
}

func byName[T any](rows map[string]T) map[string]T {
	all := map[string]T{}
	for names, row := range rows {
		for n := range strings.FieldsSeq(names) {
			all[n] = row
		}
	}
	return all
}

func forgeCLI(forge string) *tool {
	repo := forgeRepository(forge)
	return &tool{flags: flags(repo, "-R --repo", flags(login, "--hostname")),
		valued: text.Set("-b -t -m -f -F -H -q -d --body --title --message --field --jq --description"),
		operands: after(map[string]Reading{"repo clone": repo, "repo view": repo, "api": func(path string) []finding.Finding {
			if rest, ok := strings.CutPrefix(strings.TrimPrefix(path, "/"), "repos/"); ok {
				return repo(rest)
			}
			return nil
		}})}
}

var dockerSubcommands = after(map[string]Reading{"push": pushed, "image push": pushed, "manifest push": pushed,
	"pull": pulled, "image pull": pulled, "run": pulled, "create": pulled, "login": registry})

// dockerOperands also reads the value of "build -t", which the flag table
// cannot: in "run -t" the same flag takes none.
func dockerOperands(operands []string) []finding.Finding {
	if operands[0] == "build" || operands[0] == "buildx" || operands[0] == "tag" {
		return each(builtImage)(operands[1:])
	}
	return dockerSubcommands(operands)
}

// builtImage reads a tag only if it names its registry; "dir/name" may be a folder.
func builtImage(value string) []finding.Finding {
	if first, _, _ := strings.Cut(value, "/"); !strings.Contains(strings.Trim(first, "."), ".") || strings.Contains(value, "://") {
		return nil
	}
	return pulled(value)
}

var azureRegistry = after(map[string]Reading{"acr login": around("", ".azurecr.io", finding.Login)})

func azureOperands(operands []string) []finding.Finding {
	return append(buckets(operands), azureRegistry(operands)...)
}

// tunnelEnd reads the far end of ssh's [BIND:]PORT:HOST:PORT.
func tunnelEnd(value string) []finding.Finding {
	parts := strings.Split(value, ":")
	if len(parts) < 3 {
		return nil
	}
	return login(parts[len(parts)-2])
}

func backendConfig(value string) []finding.Finding {
	if address, ok := strings.CutPrefix(value, "address="); ok {
		return url(finding.Push)(address)
	}
	return nil
}

func postgresTarget(value string) []finding.Finding {
	for pair := range strings.FieldsSeq(value) {
		if host, ok := strings.CutPrefix(pair, "host="); ok {
			return database(host)
		}
	}
	return dsn(value)
}

func sqlServer(value string) []finding.Finding {
	host, _, _ := strings.Cut(strings.TrimPrefix(value, "tcp:"), ",")
	return database(host)
}

func goEnv(operands []string) (found []finding.Finding) {
	for _, operand := range operands {
		if variable, value, _ := strings.Cut(operand, "="); operands[0] == "env" && variables[variable] != nil {
			found = append(found, variables[variable](value)...)
		}
	}
	return found
}
