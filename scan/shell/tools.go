package shell

import (
	"strings"
	"sync"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

var (
	login    = host(finding.Login)
	sshHost  = service(finding.SSHHost, login)
	database = service("database", list(login))
	dsn      = service("database", url(finding.Login))
	pulled   = image(finding.Image)
	pushed   = image(finding.Push)
	registry = service("container registry", login)
	cloned   = repository(finding.Fetch)
	buckets  = copies(storagePath)
	charts   = packages("Helm")

	kubeContext = reference(finding.KubeContext, "")
	awsProfile  = reference(finding.CloudProfile, name.AWS)
	gcpProfile  = reference(finding.CloudProfile, name.GCP)
	gcpProject  = reference(finding.CloudAccount, name.GCP)
	kubernetes  = finding.Of(finding.Platform, "Kubernetes")
)

// tools has one row for each family of programs, keyed by their names.
// The table is made when the first command is read.
var tools = sync.OnceValue(func() map[string]*tool { return byName(toolFamilies()) })

func toolFamilies() map[string]*tool {
	kubeFlags := flags(kubeNamespace, "-n --namespace", flags(kubeContext, "--context --kube-context"))
	sshFlags := flags(list(sshHost), "-J", flags(setting("ProxyJump", list(sshHost)), "-o"))
	return map[string]*tool{
		"curl": {flags: flags(webAddress, "--url", flags(host(finding.Fetch), "-x --proxy")), operands: each(webAddress),
			valued: text.Set(`-d -H -o -u -X -A -e -F -T -b -c -w -m -K -E -r -D --data --data-raw --data-binary --data-urlencode --json
			--header --output --user --request --user-agent --referer --form --upload-file --cookie --write-out --resolve
			--cacert --cert --key --oauth2-bearer`)},
		"wget": {operands: each(webAddress),
			valued: text.Set("-O -o -P -U -i --header --post-data --body-data --referer --user --password --output-document")},
		"http https xh": {operands: each(url(finding.Fetch)), valued: text.Set("-a --auth -o")},
		"invoke-webrequest invoke-restmethod iwr irm": {wordFlags: true, flags: flags(webAddress, "-uri"),
			operands: each(url(finding.Fetch)), valued: text.Set("-body -headers -outfile -method -useragent")},

		"ssh mosh ssh-copy-id": {firstOnly: true, flags: flags(tunnelEnd, "-L", sshFlags), operands: each(sshHost),
			valued: text.Set("-b -B -c -D -E -e -F -I -i -l -m -O -P -p -Q -R -S -W -w --ssh --port")},
		"sftp":  {firstOnly: true, flags: sshFlags, operands: each(sshHost), valued: text.Set("-B -b -c -D -F -i -l -P -R -S -s -X")},
		"scp":   {flags: sshFlags, operands: copies(sshPath), valued: text.Set("-c -D -F -i -l -P -S -X")},
		"rsync": {operands: copies(sshPath), valued: text.Set("-e -f --rsh --exclude --include --filter --chown --usermap --groupmap --out-format")},

		"git": {valued: text.Set("-C -c -b -m -o --branch --depth --origin --git-dir --work-tree --push-option"), operands: anyAfter(map[string]Reading{
			"clone": cloned, "fetch": cloned, "pull": cloned, "ls-remote": cloned, "submodule add": cloned,
			"remote add": cloned, "remote set-url": cloned, "push": repository(finding.Push)})},
		"gh":   forgeCLI("github.com"),
		"glab": forgeCLI("gitlab.com"),

		"docker podman nerdctl buildah": docker(),
		"crane skopeo oras":             {operands: after(map[string]Reading{"copy": pulled, "copy _": pushed, "push": pushed, "inspect": pulled})},
		"kubectl oc kustomize": {implies: kubernetes, flags: flags(service(finding.Cluster, url(finding.Login)), "-s --server", kubeFlags,
			flags(pulled, "--image"), flags(list(labelPrefix), "-l --selector")),
			valued: text.Set("-f -o -c -p --kubeconfig --token"), operands: kubectlOperands()},
		"kubectx":                             {implies: kubernetes, firstOnly: true, operands: each(kubeContext)},
		"kubens":                              {implies: kubernetes, firstOnly: true, operands: each(kubeNamespace)},
		"flux stern istioctl velero skaffold": {implies: kubernetes, flags: kubeFlags},
		"helm helmfile": {implies: kubernetes, flags: flags(charts, "--repo", kubeFlags),
			valued: text.Set("-f -u -p --set --set-string --set-json --values --version --username --password --description --kube-token"),
			operands: anyAfter(map[string]Reading{"repo add": charts, "pull": charts, "install": charts, "upgrade": charts, "template": charts,
				"push": url(finding.Push)}),
			subcommands: map[string]*tool{"registry": {valued: text.Set("-u -p --username --password"), operands: after(map[string]Reading{"login": registry})}}},
		"argocd": {implies: kubernetes, flags: flags(service("Argo CD", login), "--server"), valued: text.Set("--username --password"),
			operands: after(map[string]Reading{"login": service("Argo CD", login)})},

		"aws": {implies: finding.Of(finding.Cloud, name.AWS), operands: buckets, review: dropEmulatedBuckets,
			valued: text.Set("--region --exclude --include --acl --cache-control --content-type --query --output --value --message"),
			flags: flags(around("s3://", "", finding.Fetch), "--bucket --s3-bucket", flags(awsProfile, "--profile"),
				flags(url(finding.Fetch), "--endpoint-url --queue-url"))},
		"s3cmd s5cmd": {operands: buckets, review: dropEmulatedBuckets, valued: text.Set("-c --config --endpoint-url --exclude --include")},
		"aws-vault":   {launches: true, valued: text.Set("-d --duration --region"), operands: after(map[string]Reading{"exec": awsProfile})},
		"eksctl sam cdk": {implies: finding.Of(finding.Cloud, name.AWS),
			flags: flags(awsProfile, "--profile", flags(around("s3://", "", finding.Push), "--s3-bucket"))},
		"gcloud gsutil bq": {implies: finding.Of(finding.Cloud, name.GCP), operands: googleOperands(), valued: text.Set("-h -x"),
			flags: flags(pulled, "--image", flags(pushed, "--tag"), flags(gcpProject, "--project --project_id"), flags(gcpProfile, "--configuration"))},
		"az azcopy": azure(),
		"terraform tofu terragrunt": {wordFlags: true, flags: flags(backendConfig, "-backend-config --backend-config"), review: placeBackendBucket,
			valued: text.Set("-var -var-file"), operands: after(map[string]Reading{"login": login})},
		"vault bao": {wordFlags: true, implies: finding.Of(finding.SecretStore, "HashiCorp Vault"),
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
			flags: flags(packages("Python"), "-i --index-url --extra-index-url --index --default-index --repository-url --publish-url",
				flags(amend(host(finding.Packages), func(f *finding.Finding) { f.Ecosystem = "Python" }), "--trusted-host")),
			operands: after(map[string]Reading{"config set global.index-url": packages("Python"), "source add _": packages("Python")})},
		"conda mamba micromamba": {flags: flags(packages("conda"), "-c --channel")},
		"gem bundle":             {flags: flags(packages("Ruby"), "-s --source --host --add")},
		"dotnet nuget": {wordFlags: true, flags: flags(packages("NuGet"), "-s --source -source"),
			operands: after(map[string]Reading{"nuget add source": packages("NuGet")})},
		"cargo":    {flags: flags(packages("Cargo"), "--index", flags(cloned, "--git"))},
		"composer": {operands: after(map[string]Reading{"config _ composer": packages("Composer")})},
		"mvn mvnw": {wordFlags: true, flags: flags(packages("Maven"), "-durl -drepourl -dremoterepositories")},
		"go":       {operands: goEnv},

		"sops":    {implies: finding.Of(finding.SecretStore, "SOPS")},
		"op":      {launches: true, implies: finding.Of(finding.SecretStore, "1Password")},
		"doppler": {launches: true, implies: finding.Of(finding.SecretStore, "Doppler")},
		"heroku":  {implies: finding.Of(finding.Platform, "Heroku")},
		"flyctl":  {implies: finding.Of(finding.Platform, "Fly.io")},
		"vercel":  {implies: finding.Of(finding.Platform, "Vercel")},
		"wrangler": {implies: finding.Of(finding.Platform, "Cloudflare Workers"), operands: after(map[string]Reading{
			"r2 bucket create": r2Object(finding.Push), "r2 object put": r2Object(finding.Push), "r2 object get": r2Object(finding.Fetch)})},
	}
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

// tunnelEnd reads the far end of ssh's [BIND:]PORT:HOST:PORT.
func tunnelEnd(value string) []finding.Finding {
	parts := strings.Split(value, ":")
	if len(parts) < 3 {
		return nil
	}
	return login(parts[len(parts)-2])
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
