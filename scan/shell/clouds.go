package shell

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// dropEmulatedBuckets leaves out the buckets of a command that is aimed at this machine or a container.
func dropEmulatedBuckets(r *reader, args []string, found []finding.Finding) {
	for _, endpoint := range append(flagValues(args, "--endpoint-url"), r.variables["AWS_ENDPOINT_URL"]) {
		if name.Parse(endpoint).Local() {
			kept := slices.DeleteFunc(found, func(f finding.Finding) bool { return f.Name.Kind == name.Bucket })
			r.Findings = r.Findings[:len(r.Findings)-len(found)+len(kept)]
			return
		}
	}
}

func googleOperands() func([]string) []finding.Finding {
	settings := after(map[string]Reading{"config set project": gcpProject, "config configurations activate": gcpProfile})
	return func(operands []string) []finding.Finding { return append(buckets(operands), settings(operands)...) }
}

// azure's flags mean a different service in each group of commands.
func azure() *tool {
	in := func(zone string) Reading { return around("", "."+zone, finding.Login) }
	common := flags(in("vault.azure.net"), "--vault-name", flags(url(finding.Login), "--org --organization --url --uri"))
	return &tool{implies: finding.Of(finding.Cloud, name.Azure), flags: common, operands: buckets, subcommands: map[string]*tool{
		"storage":  {flags: flags(in("blob.core.windows.net"), "--account-name", common), operands: buckets},
		"cosmosdb": {flags: flags(in("documents.azure.com"), "-a --account-name")},
		"acr": {flags: flags(in("azurecr.io"), "-r --registry"), subcommands: map[string]*tool{
			"login": {flags: flags(in("azurecr.io"), "-n --name")}}},
	}}
}

func r2Object(role finding.Role) Reading {
	return func(path string) []finding.Finding { return one(name.Parse("r2://"+path), role) }
}

// backendConfig reads one setting of the place where Terraform keeps its state.
func backendConfig(pair string) []finding.Finding {
	switch key, value, _ := strings.Cut(pair, "="); key {
	case "address":
		return url(finding.Push)(value)
	case "bucket":
		return around("s3://", "", finding.Push)(value)
	case "storage_account_name":
		return around("", ".blob.core.windows.net", finding.Push)(value)
	case "profile":
		return awsProfile(value)
	}
	return nil
}

// placeBackendBucket tells the bucket's cloud from the backend's other settings.
// With none that tells, its Form says that S3 is only a guess.
func placeBackendBucket(_ *reader, args []string, found []finding.Finding) {
	keys := map[string]bool{}
	for _, pair := range flagValues(args, "-backend-config") {
		key, _, _ := strings.Cut(pair, "=")
		keys[key] = true
	}
	for i, f := range found {
		switch {
		case f.Name.Kind != name.Bucket, keys["key"], keys["region"]:
		case keys["prefix"]:
			found[i].Name = name.Parse("gs://" + f.Name.Label())
		default:
			found[i].Form = name.Unlikely
		}
	}
}
