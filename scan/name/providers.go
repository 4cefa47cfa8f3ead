package name

import "automode-setup/scan/text"

// The clouds that a name can reveal.
const (
	AWS   = "AWS"
	GCP   = "GCP"
	Azure = "Azure"
)

// partitions gives a zone, and then what other partitions of its cloud call it.
var partitions = [][]string{
	{"amazonaws.com", "amazonaws.com.cn"},
	{"windows.net", "usgovcloudapi.net", "chinacloudapi.cn"},
	{"vault.azure.net", "vaultcore.azure.net", "vault.usgovcloudapi.net", "vault.azure.cn"},
	{"database.azure.com", "database.usgovcloudapi.net", "database.chinacloudapi.cn"},
	{"azurecr.io", "azurecr.us", "azurecr.cn"},
	{"azurewebsites.net", "azurewebsites.us", "chinacloudsites.cn"},
	{"azure.com", "azure.us", "azure.cn"},
}

// providers lists shared hosts and zones. The first pattern that matches wins.
var providers = []*Provider{
	{Use: Forge, Account: "github.com", Alias: true,
		Patterns: "github.com/orgs/@ github.com/@ www.github.com/@ ssh.github.com/@"},
	{Use: Forge, Account: "gitlab.com", Alias: true, Patterns: "gitlab.com/groups/@ gitlab.com/@ altssh.gitlab.com/@"},
	{Use: Forge, Account: "bitbucket.org", Alias: true, Patterns: "bitbucket.org/@ altssh.bitbucket.org/@"},
	{Use: Forge, Account: "dev.azure.com", Alias: true,
		Patterns: "dev.azure.com/@ ssh.dev.azure.com/v3/@ vs-ssh.visualstudio.com/v3/@"},
	{Use: Forge, Patterns: `codeberg.org/@ git.sr.ht/@ gitee.com/@ gitea.com/@ huggingface.co/datasets/@
		huggingface.co/spaces/@ huggingface.co/@ salsa.debian.org/@ gitlab.gnome.org/@ gitlab.freedesktop.org/@
		invent.kde.org/@ framagit.org/@ @.ghe.com`},

	{Use: Packages, Account: "github.com", Patterns: `npm.pkg.github.com/@ maven.pkg.github.com/@
		nuget.pkg.github.com/@ rubygems.pkg.github.com/@`},
	{Use: Packages, Account: "dev.azure.com", Patterns: "pkgs.dev.azure.com/@"},
	{Use: Packages, Service: "Azure Artifacts", Patterns: "@.pkgs.visualstudio.com"},
	{Use: Forge, Patterns: "@.visualstudio.com"},
	{Use: Packages, Service: "Artifactory", Patterns: "*.@.jfrog.io @.jfrog.io"},
	{Use: Packages, Service: "CodeArtifact", Cloud: AWS, Patterns: "@.d.codeartifact.*.amazonaws.com"},
	{Use: Packages, Cloud: GCP, Service: "Artifact Registry", Patterns: "*-npm.pkg.dev/@ *-python.pkg.dev/@ *-maven.pkg.dev/@ *-go.pkg.dev/@"},
	{Use: Packages, TokenFirst: true, Patterns: "*.fury.io/@"},
	{Use: Packages, Patterns: `packagecloud.io/install/repositories/@ packagecloud.io/@ repo.packagist.com/@
		dl.cloudsmith.io/basic/@ dl.cloudsmith.io/public/@ www.myget.org/f/@`},
	{Use: Packages, TokenFirst: true, Patterns: "dl.cloudsmith.io/@"},

	{Use: Images, Account: "github.com", Patterns: "ghcr.io/@ docker.pkg.github.com/@"},
	{Use: Images, Account: "gitlab.com", Patterns: "registry.gitlab.com/@"},
	{Use: Images, Account: "docker.io", Alias: true,
		Patterns: "docker.io/@ *.docker.io/@ hub.docker.com/r/@ registry.hub.docker.com/@"},
	{Use: Images, Account: "quay.io", Alias: true, Patterns: "quay.io/repository/@ quay.io/organization/@ quay.io/@"},
	{Use: Images, Patterns: `public.ecr.aws/@ registry.digitalocean.com/@ docker.cloudsmith.io/@ rg.*.scw.cloud/@ icr.io/@ *.icr.io/@
		*.ocir.io/@ ocir.*.oci.oraclecloud.com/@ registry.*.aliyuncs.com/@ @.*.cr.aliyuncs.com ccr.ccs.tencentyun.com/@ @.tencentcloudcr.com
		swr.*.myhuaweicloud.com/@ cr.yandex/@ *.vultrcr.com/@ r8.im/@`},
	{Use: Packages, Patterns: "*.cloudsmith.io/@"},
	{Use: Images, Cloud: GCP, Patterns: "gcr.io/@ us.gcr.io/@ eu.gcr.io/@ asia.gcr.io/@ *.pkg.dev/@"},
	{Use: Images, Cloud: AWS, Patterns: "@.dkr.ecr.*.amazonaws.com"},
	{Use: Images, Cloud: Azure, Patterns: "@.azurecr.io"},

	gcs,
	{Use: Storage, Cloud: Azure, Patterns: "@.blob.core.windows.net @.dfs.core.windows.net @.file.core.windows.net"},
	{Use: Storage, Patterns: "@.r2.cloudflarestorage.com @.*.cdn.digitaloceanspaces.com @.*.digitaloceanspaces.com"},
	{Use: Storage, Patterns: "@.s3.*.scw.cloud @.obs.*.myhuaweicloud.com @.*.aliyuncs.com"},

	{Use: Backend, Cloud: AWS, Service: "database", Patterns: `@.*.*.rds.amazonaws.com @.*.rds.*.amazonaws.com @.*.*.docdb.amazonaws.com
		@.*.*.redshift.amazonaws.com @.*.*.cache.amazonaws.com @.*.es.amazonaws.com`},
	{Use: Backend, Cloud: AWS, Patterns: `@.*.*.eks.amazonaws.com *.@.*.*.kafka.*.amazonaws.com @.*.kafka.*.amazonaws.com
		sqs.*.amazonaws.com/@`},
	{Use: Backend, Cloud: Azure, Service: "database", Patterns: `@.database.windows.net @.*.database.azure.com
		@.documents.azure.com @.redis.cache.windows.net @.*.redis.azure.net @.*.kusto.windows.net @.table.core.windows.net`},
	{Use: Backend, Cloud: Azure, Service: "Azure Key Vault", Patterns: "@.vault.azure.net"},
	{Use: Backend, Cloud: Azure, Patterns: `@.queue.core.windows.net @.servicebus.windows.net @.search.windows.net
		@.azconfig.io @.openai.azure.com @.cognitiveservices.azure.com @.hcp.*.azmk8s.io`},
	{Use: Backend, Service: "database", Patterns: `*.@.mongodb.net @.mongodb.net @.*.*.snowflakecomputing.com @.*.snowflakecomputing.com
		@.snowflakecomputing.com db.@.supabase.co @.supabase.co @.*.aws.neon.tech @.*.*.clickhouse.cloud @.aivencloud.com @.upstash.io`},
	{Use: Backend, Patterns: "@.cloud.databricks.com @.*.azuredatabricks.net @.*.*.confluent.cloud @.*.*.cloud.es.io *.@.ts.net @.ts.net"},

	{Use: Workspace, Service: "Jira or Confluence", Patterns: "@.atlassian.net"},
	{Use: Workspace, Service: "Slack", Patterns: "@.enterprise.slack.com @.slack.com"},
	{Use: Workspace, Service: "Sentry", Patterns: "@.ingest.*.sentry.io @.ingest.sentry.io @.sentry.io sentry.io/organizations/@"},
	{Use: Workspace, Service: "Grafana", Patterns: "@.grafana.net"},
	{Use: Workspace, Service: "CircleCI", Account: "circleci.com/gh", Alias: true,
		Patterns: "circleci.com/gh/@ app.circleci.com/pipelines/github/@"},
	{Use: Workspace, Service: "Buildkite", Patterns: "buildkite.com/@"},
	{Use: Workspace, Service: "HCP Terraform", Account: "app.terraform.io/app", Alias: true,
		Patterns: "app.terraform.io/app/@ app.terraform.io/@"},
	{Use: Workspace, Service: "sign-in", Patterns: `@.okta.com @.oktapreview.com @.eu.auth0.com @.us.auth0.com @.au.auth0.com
		@.auth0.com @.onelogin.com @.b2clogin.com @.awsapps.com @.auth.*.amazoncognito.com`},
	{Use: Workspace, Patterns: `@.zendesk.com @.pagerduty.com @.sharepoint.com @.service-now.com @.splunkcloud.com
		@.*.my.salesforce.com @.my.salesforce.com @.myshopify.com @.1password.com linear.app/@`},

	{Cloud: AWS, Patterns: `@.cloudfront.net @.execute-api.*.amazonaws.com @.*.elb.amazonaws.com @.elb.*.amazonaws.com
		@.lambda-url.*.on.aws @.*.elasticbeanstalk.com @.elasticbeanstalk.com @.amplifyapp.com`},
	{Cloud: Azure, Patterns: `@.scm.azurewebsites.net @.azurewebsites.net @.azure-api.net @.*.cloudapp.azure.com @.azureedge.net
		@.*.azurefd.net @.azurefd.net @.trafficmanager.net @.*.azurecontainerapps.io @.*.web.core.windows.net`},
	{Cloud: GCP, Patterns: "@.*.run.app @.*.r.appspot.com @.appspot.com @.cloudfunctions.net @.firebaseio.com @.firebaseapp.com"},
	{Patterns: `@.herokuapp.com @.fly.dev @.vercel.app @.netlify.app *.@.pages.dev @.pages.dev
		*.@.workers.dev @.workers.dev @.onrender.com @.*.*.openshiftapps.com @.hf.space`},
	{Use: Pages, Patterns: "@.github.io @.gitlab.io"},
}

// providersOwn are labels that a provider keeps for itself in its customers' zone.
var providersOwn = text.Set(`www api app apps docs doc help support status blog cdn static assets download downloads releases
	hooks join files events developer developers community forum login auth my portal console dashboard privatelink
	marketplace code update go git registry dc us eu de cloud open`)

// providersPages are path segments that are a provider's pages, not accounts.
var providersPages = text.Set(`about advisories api apps assets blog codespaces collections contact dashboard docs en enterprise
	explore features help install issues join library login marketplace new notifications organizations orgs pricing pulls
	search security settings site sponsors priv topics trending user-attachments users v1 v2`)
