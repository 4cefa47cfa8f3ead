package format

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// special reads the values that are not addresses, though their key makes them
// mean something. It reports whether that was all there is to read.
func (r *reader) special(line int, ks keys, value string) bool {
	own := ks.up(0)
	if own == "value" || own == "default" {
		own = ks.up(1)
	}
	if r.variable(line, own, value) {
		return true
	}
	word := unquote(value)
	if r.code && value[0] != '"' && value[0] != '\'' { // an expression
		return false
	}
	switch own {
	case "kind":
		if len(ks) == 1 {
			r.kind = word
			r.marker(line, "kind "+word)
		}
	case "uses", "task", "Type", "type":
		r.marker(line, word)
	case "registry":
		r.registry = word
	case "password":
		r.itemSecret = word != "" && r.ecosystem == "Helm"
	}
	if !name.Word(word) {
		return false
	}
	switch own = strings.TrimRight(own, `"`); {
	case hasSuffixFold(own, "namespace") && r.ecosystem == "" && (r.infra || own == strings.ToUpper(own)):
		if word == strings.ToLower(word) && !strings.ContainsAny(word, "._") {
			f := finding.Of(finding.KubeNamespace, word)
			f.Stage = ks.meaning().stage
			r.add(line, f)
		}
	case own == "environment" || own == "name" && ks.up(1) == "environment":
		inCI := strings.HasPrefix(r.path, ".github/workflows/") || strings.Contains(r.base, "pipeline") || r.base == ".gitlab-ci.yml"
		if inCI && finding.StageOf(word) != finding.NoStage {
			r.add(line, finding.Of(finding.Environment, word))
		}
	case own == "name" && ks.up(1) == "provider":
		r.marker(line, `provider "`+word+`"`)
	case own == "organization" && (ks.up(1) == "cloud" || ks.up(1) == `backend "remote"`):
		if !strings.Contains(r.content, "hostname") || strings.Contains(r.content, "app.terraform.io") {
			r.add(line, finding.Finding{Name: name.Parse("app.terraform.io/" + word), Role: finding.Push})
		}
	default:
		return r.bucket(line, ks, own, word)
	}
	return false
}

func hasSuffixFold(s, suffix string) bool { return strings.EqualFold(tail(s, len(suffix)), suffix) }

var (
	awsWords    = text.Set("aws amazon")
	googleWords = text.Set("gcs gs google gcp")
)

// bucket reads a bucket that is given by its bare name.
func (r *reader) bucket(line int, ks keys, own, word string) bool {
	resource := ""
	if parent := ks.up(1); strings.HasPrefix(parent, `resource "`) && (own == "name" || own == "bucket") {
		resource, _, _ = strings.Cut(parent[len(`resource "`):], `"`)
	}
	created := resource == "aws_s3_bucket" || resource == "google_storage_bucket" || resource == "azurerm_storage_account"
	account := resource == "azurerm_storage_account" || hasSuffixFold(own, "storage_account_name")
	named := own == "name" && ks.up(1) == "deploymentBucket" || hasSuffixFold(own, "bucket") && !hasSuffixFold(own, "bitbucket") ||
		hasSuffixFold(own, "bucket_name") || hasSuffixFold(own, "bucketname")
	if !created && !account && !named || word != strings.ToLower(word) || word == "true" || word == "false" || word == "null" {
		return false
	}
	if n := name.Parse(word); n.Kind == name.Bucket || n.Kind == name.Tenant {
		return false // a whole host, for the generic reader
	}
	path, means := ks.String(), ks.meaning()
	f := finding.Finding{Role: finding.Setting, Stage: means.stage}
	if created || strings.HasPrefix(ks.up(1), `backend "`) || means.all&pushKey != 0 {
		f.Role = finding.Push
	}
	switch onAWS := strings.Contains(path, "s3") || text.HasWord(path, awsWords); {
	case account:
		f.Name = name.Parse(word + ".blob.core.windows.net")
	case text.HasWord(path, googleWords) && !onAWS:
		f.Name = name.Parse("gs://" + word)
	case onAWS || strings.Contains(path, "deploymentbucket"):
		f.Name = name.Parse("s3://" + word)
	}
	r.add(line, f)
	return true
}

// markers are how a Terraform block, a CI step or a resource type begins when
// it gives away a cloud, a platform or a secret store.
var markers = []struct {
	finding  finding.Finding
	prefixes []string
}{
	{finding.Of(finding.Cloud, name.AWS), []string{`provider "aws"`, `resource "aws_`, "aws-actions/", "AWS::"}},
	{finding.Of(finding.Cloud, name.GCP), []string{`provider "google"`, `resource "google_`, "google-github-actions/"}},
	{finding.Of(finding.Cloud, name.Azure), []string{`provider "azure`, `resource "azurerm_`, "azure/login", "AzureCLI@"}},
	{finding.Of(finding.Platform, "Kubernetes"), []string{"kind Deployment", "kind StatefulSet", "kind Kustomization", `resource "helm_release`}},
	{finding.Of(finding.Platform, "Amazon ECS"), []string{`resource "aws_ecs_service`, "aws-actions/amazon-ecs-deploy", "AWS::ECS::Service"}},
	{finding.Of(finding.Platform, "AWS Lambda"), []string{`resource "aws_lambda_function`, "AWS::Serverless::Function"}},
	{finding.Of(finding.Platform, "Cloud Run"), []string{`resource "google_cloud_run`, "google-github-actions/deploy-cloudrun"}},
	{finding.Of(finding.Platform, "Azure App Service"), []string{"azure/webapps-deploy", "AzureWebApp@"}},
	{finding.Of(finding.SecretStore, "HashiCorp Vault"), []string{`provider "vault"`, `data "vault_`, "hashicorp/vault-action"}},
	{finding.Of(finding.SecretStore, "AWS Secrets Manager"), []string{`resource "aws_secretsmanager`, `data "aws_secretsmanager`, "AWS::SecretsManager"}},
	{finding.Of(finding.SecretStore, "Google Secret Manager"), []string{`resource "google_secret_manager`, `data "google_secret_manager`}},
	{finding.Of(finding.SecretStore, "Azure Key Vault"), []string{`resource "azurerm_key_vault`, `data "azurerm_key_vault`, "AzureKeyVault@"}},
	{finding.Of(finding.SecretStore, "External Secrets Operator"), []string{"kind ExternalSecret"}},
	{finding.Of(finding.SecretStore, "Sealed Secrets"), []string{"kind SealedSecret"}},
}

func (r *reader) marker(line int, s string) {
	if !strings.ContainsAny(s, " /:@") {
		return
	}
	for _, m := range markers {
		if slices.ContainsFunc(m.prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) }) {
			r.add(line, m.finding)
		}
	}
}
