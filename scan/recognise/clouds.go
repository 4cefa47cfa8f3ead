package recognise

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// markers are how a Terraform block, a CI step or a resource type begins when
// it gives away a cloud, a platform or a secret store.
var markers = []struct {
	finding  finding.Finding
	prefixes []string
}{
	{finding.Of(finding.Cloud, name.AWS), []string{`provider "aws"`, `resource "aws_`, `backend "s3"`, "aws-actions/", "AWS::"}},
	{finding.Of(finding.Cloud, name.GCP), []string{`provider "google"`, `resource "google_`, `backend "gcs"`, "google-github-actions/"}},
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
	{finding.Of(finding.SecretStore, "1Password"), []string{"kind OnePasswordItem", `provider "onepassword"`, "1password/load-secrets-action"}},
	{finding.Of(finding.SecretStore, "Sealed Secrets"), []string{"kind SealedSecret"}},
}

// marker needs only one line, so a file that holds nothing else is never parsed.
func (f *file) marker(line int, key, value string) {
	if strings.HasPrefix(key, "onepassword") || len(value) > 6 && (value[:5] == "op://" || isQuote[value[0]] && value[1:6] == "op://") {
		key = `provider "onepassword"`
	}
	switch key {
	case "kind":
		key = "kind " + strings.TrimLeft(value, `"'`)
	case "uses", "task", "Type", "type":
		key = strings.TrimLeft(value, `"'`)
	default:
		if strings.IndexByte(key, '"') < 0 { // not a Terraform block
			return
		}
	}
	for _, m := range markers {
		if slices.ContainsFunc(m.prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) {
			f.add(line, m.finding)
		}
	}
}

// accounts reads the cloud accounts, profiles and Kubernetes contexts that a file names.
func accounts(f *file, s setting) bool {
	if s.Key == "name" && s.Up(1) == "provider" { // the Serverless Framework
		f.marker(s.Line, `provider "`+s.value+`"`, "")
	}
	if s.own&accountKey == 0 {
		return false
	}
	key, word := strings.ToLower(s.key), f.word(s)
	if role, ok := strings.CutPrefix(s.value, "arn:aws:iam::"); ok {
		word, _, _ = strings.Cut(role, ":")
	}
	scheme := schemeIn(s.key + " " + s.Up(1))
	var found finding.Finding
	switch {
	case word == "":
		return false
	case len(word) == 12 && strings.Trim(word, "0123456789") == "" && (strings.Contains(key, "account") || word != s.value):
		found, found.Service = finding.Of(finding.CloudAccount, word), name.AWS
	case strings.Contains(key, "project") && isProjectID(word) && (scheme == "gs" || strings.HasSuffix(strings.TrimSuffix(key, `"`), "id") && f.scheme() == "gs"):
		found, found.Service = finding.Of(finding.CloudAccount, word), name.GCP
	case strings.HasSuffix(key, "profile") && scheme == "s3" && !strings.Contains(key, "instance"):
		found, found.Service = finding.Of(finding.CloudProfile, word), name.AWS
	case strings.HasSuffix(key, "context") && text.ContainsAny(key, "kube", "k8s", "current", "config_", "cluster"):
		found = finding.Of(finding.KubeContext, word)
	case strings.Contains(key, "storage") && strings.Contains(key, "account"):
		return f.storageAccount(s, finding.Setting)
	default:
		return false
	}
	f.record(s, found)
	return true
}

// isProjectID holds for what Google Cloud allows.
func isProjectID(word string) bool {
	return len(word) >= 6 && len(word) <= 30 && word[0] >= 'a' && word == strings.ToLower(word) && !strings.ContainsAny(word, "._")
}
