package recognise

import (
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// ownedResources can only be created by a name's owner.
var ownedResources = []string{"route53_zone", "dns_zone", "dns_managed_zone", "acm_certificate", "custom_domain", "domain_mapping",
	"cloudflare_zone", "cloudfront_distribution", "api_gateway_domain_name", "apigatewayv2_domain_name", "custom_hostname_binding"}

// bucketResources create a bucket, and give its scheme.
var bucketResources = map[string]string{"aws_s3_bucket": "s3", "google_storage_bucket": "gs", "cloudflare_r2_bucket": "r2"}

func terraform(f *file, s setting) bool {
	if !f.code || !f.infra {
		return false
	}
	block, own := s.Up(1), s.Up(0)
	resource := ""
	if rest, ok := strings.CutPrefix(block, `resource "`); ok {
		resource, _, _ = strings.Cut(rest, `"`)
	}
	// Terragrunt writes the backend as remote_state { backend = "s3", config = { ... } }.
	isBackend := strings.HasPrefix(block, `backend "`) || s.Up(2) == "remote_state" || strings.HasSuffix(f.base, ".tfbackend")
	switch {
	case bucketResources[resource] != "" && (own == "name" || own == "bucket"):
		return f.bucket(s, bucketResources[resource], finding.Push)
	case resource == "azurerm_storage_account" && own == "name", isBackend && own == "storage_account_name":
		return f.storageAccount(s, finding.Push)
	case own == "organization" && (block == "cloud" || block == `backend "remote"`):
		if host := s.Parent.Get("hostname"); (host == "" || host == "app.terraform.io") && f.word(s) != "" {
			f.record(s, finding.Finding{Name: name.Parse("app.terraform.io/" + f.word(s)), Role: finding.Push})
		}
		return true
	case isBackend && own == "bucket":
		return f.bucket(s, schemeIn(block+" "+s.Parent.Parent.Get("backend")), finding.Push)
	case isBackend:
		return f.addresses(s, finding.Push)
	case resource == "helm_release" && own == "repository":
		return f.packageSource(s, "Helm")
	case (own == "name" || own == "zone" || own == "aliases" || s.own&hostKey != 0) && text.ContainsAny(resource, ownedResources...):
		return f.addresses(s, finding.Ingress)
	}
	return false
}
