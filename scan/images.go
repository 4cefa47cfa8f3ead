package scan

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/recognise"
)

// dropLocalImages takes out the images that a project builds under a name such as
// widgets/server and never pushes. Running one fetches nothing from docker.io/widgets.
func dropLocalImages(findings []finding.Finding) []finding.Finding {
	local := map[[2]string]bool{}
	for i := range findings {
		if f := &findings[i]; f.Subject == finding.LocalImage {
			local[[2]string{f.Name.Value, f.Image}] = true
		}
	}
	if len(local) == 0 {
		return findings
	}
	for _, f := range findings {
		if f.Role == finding.Push {
			delete(local, [2]string{f.Name.Value, f.Image})
		}
	}
	return slices.DeleteFunc(findings, func(f finding.Finding) bool {
		return f.Subject == finding.LocalImage || local[[2]string{f.Name.Value, f.Image}]
	})
}

// fillInAccount completes ghcr.io/${{ github.repository_owner }}. In any other name, the account stays unknown.
func fillInAccount(findings []finding.Finding, remote name.Name) []finding.Finding {
	for i := range findings {
		if f := &findings[i]; f.Name.Owner == "github.com/"+recognise.RemoteAccount && remote.Host() == "github.com" {
			f.Name = name.Parse(f.Name.Host() + "/" + remote.Label())
		}
	}
	return slices.DeleteFunc(findings, func(f finding.Finding) bool {
		return strings.Contains(f.Name.Value, recognise.RemoteAccount) || strings.Contains(f.Image, recognise.RemoteAccount)
	})
}
