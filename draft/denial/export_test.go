package denial

import "automode-setup/scan/name"

// EveryRule words one rule from each template.
func EveryRule() []*Rule {
	rules := []*Rule{suspect{command: "npm test"}.rule(ownCheckouts, "github.com/acme"),
		suspect{command: "curl", destination: name.Parse("dev.acme.com")}.rule(nonProduction, "")}
	for command := range templates {
		rules = append(rules, suspect{command: command}.rule(ownNamespace, "github.com/acme"))
	}
	return rules
}
