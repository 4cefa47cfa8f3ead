package shell

import (
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

var (
	// A resource type follows each of these, and then objects' names and labels.
	objectVerbs = text.Set("get describe delete edit patch label annotate taint wait explain scale")
	crdTypes    = text.Set("crd crds customresourcedefinition customresourcedefinitions")
)

// kubectlOperands also notes the API groups and label prefixes, so that the same words in a script's text are not taken for hosts.
func kubectlOperands() func([]string) []finding.Finding {
	targets := after(map[string]Reading{"login": service(finding.Cluster, url(finding.Login)), "config use-context": kubeContext})
	return func(operands []string) []finding.Finding {
		if len(operands) < 2 || !objectVerbs[operands[0]] {
			return targets(operands)
		}
		kind, object, _ := strings.Cut(operands[1], "/")
		if crdTypes[kind] {
			return append(apiGroup(object), each(apiGroup)(operands[2:])...)
		}
		return append(list(apiGroup)(kind), each(labelPrefix)(operands[2:])...)
	}
}

// labelPrefix reads the PREFIX of PREFIX/NAME=VALUE.
func labelPrefix(label string) []finding.Finding {
	if prefix, _, ok := strings.Cut(strings.TrimPrefix(label, "!"), "/"); ok {
		return apiGroup(prefix)
	}
	return nil
}

func apiGroup(word string) []finding.Finding {
	if strings.Contains(word, ".") && name.Word(word) {
		if n := name.Parse(word); n.Kind == name.InZone {
			return []finding.Finding{finding.Of(finding.APIGroup, n.Value)}
		}
	}
	return nil
}
