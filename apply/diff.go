package apply

import (
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/tailscale/hujson"

	"automode-setup/apply/secret"
)

// diff is the unified diff of two versions of a file, with credentials masked.
// A version that is nil does not exist.
func diff(path string, before, after *Doc) string {
	old, now := masked(before), masked(after)
	unified, _ := udiff.ToUnified(path, path, old, udiff.Lines(old, now), udiff.DefaultContextLines) // the edits are udiff's own
	return unified
}

func masked(d *Doc) string {
	if d == nil || len(d.Bytes()) == 0 {
		return ""
	}
	root := d.root.Clone()
	mask(&root, false, false)
	return strings.ReplaceAll(string(root.Pack()), "\r\n", "\n")
}

var (
	// Everything under such a key is hidden, whatever it looks like.
	privateKey = regexp.MustCompile(`(?i)^(env|headers|args|command|url)$|helper|auth|token|secret|password|credential|key$`)
	longWord   = regexp.MustCompile(`[\w+=]{20,}`)
)

// mask hides values under v. In prose, which the user has to read to confirm,
// it hides only what is surely a credential.
func mask(v *hujson.Value, hidden, prose bool) {
	switch node := v.Value.(type) {
	case *hujson.Object:
		for i := range node.Members {
			key := stringOf(&node.Members[i].Name)
			mask(&node.Members[i].Value, hidden || privateKey.MatchString(key), prose || key == "autoMode")
		}
	case *hujson.Array:
		for i := range node.Elements {
			mask(&node.Elements[i], hidden, prose)
		}
	case hujson.Literal:
		if hidden && (node.Kind() == '"' || node.Kind() == '0') {
			v.Value = literal(secret.Mask)
		} else if node.Kind() == '"' {
			shown := secret.Redact(string(node))
			if !prose {
				shown = longWord.ReplaceAllStringFunc(shown, maskIfRandom)
			}
			v.Value = hujson.Literal(shown)
		}
	}
}

func maskIfRandom(word string) string {
	if strings.ContainsAny(word, "0123456789") && strings.Trim(word, "0123456789") != "" {
		return secret.Mask
	}
	return word
}
