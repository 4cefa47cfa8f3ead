package parse

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// YAML reads every document of a file, and expands aliases and merges.
func YAML(content string) (*Node, error) {
	if len(content) > maxParsed || isPlainYAML(content) {
		return Lines(content)
	}
	return decodeYAML(content)
}

func decodeYAML(content string) (*Node, error) {
	root := newRoot()
	// Aliases may multiply a file, so they get a budget.
	c := yamlCopier{budget: 1<<16 + 16*len(content)}
	decoder := yaml.NewDecoder(strings.NewReader(content))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return root, c.err
		} else if err != nil {
			return Lines(content)
		}
		for _, top := range document.Content {
			c.copy(root.Add("", "", top.Line), top, 0)
		}
		if c.template {
			return Lines(content)
		}
	}
}

type yamlCopier struct {
	budget   int
	template bool // "{{ x }}" was taken for a map inside a map
	err      error
}

func (c *yamlCopier) copy(to *Node, from *yaml.Node, depth int) {
	if c.budget -= 8 + len(from.Value); depth > maxDepth {
		c.err = errTooDeep
		return
	}
	switch from.Kind {
	case yaml.AliasNode:
		if c.budget < 0 {
			c.err = errAliases
			return
		}
		c.copy(to, from.Alias, depth+1)
	case yaml.ScalarNode:
		to.Value, to.Line, to.Quoted = from.Value, from.Line, from.Style != 0
		if from.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
			to.Line, to.Block = to.Line+1, true
		}
	case yaml.SequenceNode:
		for _, item := range from.Content {
			c.copy(to.Add("", "", item.Line), item, depth+1)
		}
	case yaml.MappingNode:
		var merged []*yaml.Node
		for i := 0; i+1 < len(from.Content); i += 2 {
			switch key, value := from.Content[i], from.Content[i+1]; {
			case key.Kind == yaml.MappingNode:
				c.template = true
			case key.Value == "<<" && value.Kind == yaml.SequenceNode:
				merged = append(merged, value.Content...)
			case key.Value == "<<":
				merged = append(merged, value)
			default:
				c.budget -= len(key.Value)
				c.copy(to.Add(key.Value, "", key.Line), value, depth+1)
			}
		}
		for _, defaults := range merged {
			c.merge(to, defaults, depth)
		}
	}
}

// merge adds the keys that a map does not set itself.
func (c *yamlCopier) merge(to *Node, from *yaml.Node, depth int) {
	var defaults Node
	c.copy(&defaults, from, depth+1)
	for _, child := range defaults.Children {
		if to.Child(child.Key) == nil {
			child.Parent, to.Children = to, append(to.Children, child)
		}
	}
}
