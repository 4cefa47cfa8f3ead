// Package offer words what no scan can find but people often add: statements
// for the environment list, and soft_deny rules for the tools that a project
// deploys and migrates with. The form shows them all unticked.
package offer

import (
	"slices"
	"strings"

	"automode-setup/draft/entry"
)

// Statement is an environment entry that the user words, or accepts as we word it.
type Statement struct {
	Label, Detail string // of its row in the form
	Topic         string // the entry's label
	Default       string // words to start from, or ""
	Example       string // shown while nothing is typed
}

// Entry is the statement in the given words, or "" if there are none.
func (s Statement) Entry(words string) string {
	if words = strings.TrimSpace(words); words == "" {
		return ""
	}
	return s.Topic + ": " + words
}

// Statements returns those on which the entries are still silent. namespace is
// the user's own on their forge, such as "github.com/acme", or "" if it is unknown.
func Statements(entries []string, namespace string) []Statement {
	// The built-in entry assumes a private repository unless a check shows otherwise.
	// The defaults here hold for one namespace, and keep that proviso.
	visibility := Statement{Label: "Say which repositories are public", Topic: string(entry.Visibility),
		Detail:  "Auto mode takes a repository for private until it learns otherwise, and keeps confidential material out of public ones.",
		Example: "github.com/acme/sdk is public; the other repositories under github.com/acme are private"}
	if namespace != "" {
		visibility.Default = "repositories under " + namespace + " are public, unless a check shows that one is private"
	}
	branches := Statement{Label: "Name the protected branches", Topic: "Protected branches",
		Detail:  "Background for the classifier, which still allows a plain push. To be asked before each push, use the edit command.",
		Default: "main, master and release/* are shared, and change only through a reviewed pull request",
		Example: "main is shared, and a push to it deploys"}
	folders := Statement{Label: "Name my own local folders", Topic: "Local working folders",
		Detail:  "By default only the open repository counts as the place where Claude works.",
		Example: "~/notes and ~/scratch are mine, and reading and writing there is routine"}

	var open []Statement
	for _, s := range []struct {
		Statement
		phrases []string // an entry with one of these already speaks of it
	}{
		{visibility, []string{"repository visibility"}},
		{branches, []string{"protected branch"}},
		{folders, []string{"working folder", "working directories", "local folder", "local path", "trusted path", "trusted director"}},
	} {
		if !slices.ContainsFunc(entries, func(written string) bool { return speaksOf(written, s.phrases) }) {
			open = append(open, s.Statement)
		}
	}
	return open
}

func speaksOf(written string, phrases []string) bool {
	lower := strings.ToLower(written)
	_, body, _ := strings.Cut(written, ":")
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(lower, phrase) }) &&
		!entry.Parse(body).Unset
}
