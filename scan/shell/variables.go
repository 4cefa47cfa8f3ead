package shell

import (
	"maps"
	"slices"
	"strings"

	"automode-setup/scan/finding"
)

// packageVariables are the environment variables that tell a package manager where to look.
var packageVariables = byName(map[string]Reading{
	"GOPROXY":             packages("Go"),
	"GOPRIVATE GONOPROXY": privateModules,
	"NPM_CONFIG_REGISTRY npm_config_registry YARN_NPM_REGISTRY_SERVER YARN_REGISTRY BUN_CONFIG_REGISTRY": primary(packages("npm")),
	"PIP_INDEX_URL UV_INDEX_URL UV_DEFAULT_INDEX":                                                        primary(packages("Python")),
	"PIP_EXTRA_INDEX_URL UV_EXTRA_INDEX_URL UV_INDEX TWINE_REPOSITORY_URL":                               packages("Python"),
})

// variables are the others through which programs take a destination.
var variables = byName(map[string]Reading{
	"VAULT_ADDR BAO_ADDR":                service("Vault", login),
	"PGHOST MYSQL_HOST":                  database,
	"DATABASE_URL REDIS_URL MONGODB_URI": dsn,
	"GH_HOST GITLAB_HOST DOCKER_HOST":    login,
	// This one only turns a check off, and often names other people's modules.
	"GONOSUMDB":                                  amend(privateModules, func(f *finding.Finding) { f.Role, f.Ecosystem = finding.Mention, "" }),
	"AWS_PROFILE AWS_DEFAULT_PROFILE":            awsProfile,
	"CLOUDSDK_ACTIVE_CONFIG_NAME":                gcpProfile,
	"CLOUDSDK_CORE_PROJECT GOOGLE_CLOUD_PROJECT": gcpProject,
	"HELM_KUBECONTEXT KUBE_CONTEXT KUBE_CTX":     kubeContext,
})

// Variable returns how to read a well-known environment variable, or nil.
func Variable(variable string) Reading {
	if read := packageVariables[variable]; read != nil {
		return read
	}
	return variables[variable]
}

// PackageVariables lists the variables that name package sources.
func PackageVariables() []string { return slices.Sorted(maps.Keys(packageVariables)) }

func goEnv(operands []string) (found []finding.Finding) {
	for _, operand := range operands {
		if variable, value, _ := strings.Cut(operand, "="); operands[0] == "env" && Variable(variable) != nil {
			found = append(found, Variable(variable)(value)...)
		}
	}
	return found
}
