package apply

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"automode-setup/draft/entry"
	"automode-setup/scan/text"
)

// The scopes that a settings file can have.
const (
	User    = "user"
	Managed = "managed"
	Project = "project"
)

// Scope is a settings file as Claude Code would load it.
type Scope struct {
	Name, Path string
	Doc        *Doc  // what is in effect
	Err        error // why the file, or a part of it, is ignored
}

// Load reads a file that is only looked at.
func Load(name, path string) Scope { return load(name, path, (*Doc).Validate) }

// LoadJudged is Load for the user's file, with the installed Claude Code as the judge.
func LoadJudged(ctx context.Context, path string) (s Scope, verdict Verdict) {
	s = load(User, path, func(d *Doc) error {
		verdict = Judge(ctx, d)
		return verdict.Fault
	})
	return s, verdict
}

func load(name, path string, validate func(*Doc) error) Scope {
	doc, err := Read(path)
	if err == nil {
		err = validate(doc)
	}
	// Of a managed file that parses, Claude Code drops only the faulty values.
	if doc == nil || err != nil && name != Managed {
		doc, _ = Parse(nil)
	}
	for _, list := range Lists {
		if !doc.OnlyStrings(list.Path()) {
			doc.Delete(list.Path())
		}
	}
	return Scope{name, path, doc, err}
}

// ManagedScopes loads the managed files that exist, except the file being edited.
func (p Paths) ManagedScopes(edited string) []Scope {
	return loadAll(Managed, edited, p.managedFiles()...)
}

// ProjectScopes loads a project's own settings files, except the user's.
func ProjectScopes(root, edited string) []Scope {
	return loadAll(Project, edited, filepath.Join(root, ".claude", "settings.json"), filepath.Join(root, ".claude", "settings.local.json"))
}

func loadAll(name, except string, paths ...string) []Scope {
	var scopes []Scope
	for _, path := range paths {
		if _, err := os.Stat(path); !text.Missing(err) && !sameFile(path, except) {
			scopes = append(scopes, Load(name, path))
		}
	}
	return scopes
}

// Rule is a string in effect, and where it comes from.
type Rule struct {
	Text  string `json:"text"`
	Scope string `json:"scope"`
	File  string `json:"file"`
}

// Merged concatenates one list of all the scopes. As in Claude Code, several managed
// files lose their duplicates, and only the first "$defaults" counts.
func Merged(scopes []Scope, list List) []Rule {
	rules, path := []Rule{}, list.Path()
	managedLists := 0
	for _, s := range scopes {
		if s.Name == Managed && s.Doc.Has(path) {
			managedLists++
		}
	}
	seen := map[string]bool{}
	for _, s := range scopes {
		for _, text := range s.Doc.Strings(path) {
			if text == entry.Defaults || s.Name == Managed && managedLists > 1 {
				if seen[text] {
					continue
				}
				seen[text] = true
			}
			rules = append(rules, Rule{text, s.Name, s.Path})
		}
	}
	return rules
}

// MergedTexts is Merged without the scopes.
func MergedTexts(scopes []Scope, list List) []string { return Texts(Merged(scopes, list)) }

// Texts strips rules of their scopes.
func Texts(rules []Rule) []string {
	texts := make([]string, len(rules))
	for i, r := range rules {
		texts[i] = r.Text
	}
	return texts
}

// BuiltInsOn reports whether a merged list keeps Claude Code's own entries.
func BuiltInsOn(rules []string) bool {
	return len(rules) == 0 || slices.Contains(rules, entry.Defaults)
}

// ClassifiesAll reports whether any of the scopes sends every shell command to the classifier.
func ClassifiesAll(scopes []Scope) bool {
	return slices.ContainsFunc(scopes, func(s Scope) bool { return s.Doc.IsTrue(ClassifyAllPath) })
}
