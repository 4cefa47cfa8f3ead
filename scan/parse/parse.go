// Package parse turns a configuration file into a tree of keys and values.
//
// YAML, JSON, TOML, HCL and XML go through their usual parsers. What those
// reject, most often a template, goes through Lines, which also serves every
// other format. All give the same shape, so no reader of the tree depends on
// the syntax or on the order of keys.
package parse

import (
	"errors"
	"fmt"
	"strings"
)

// Node is a key with a value, or with children. A list's items and a file's
// documents have no key. The root's children are the documents.
type Node struct {
	Key, Value string
	Line       int  // where the value starts
	Quoted     bool // the value was written as a string; in code, any other is an expression
	Block      bool // the value was written over several lines
	Parent     *Node
	Children   []*Node

	store *store
}

// Add appends a child, and returns it.
func (n *Node) Add(key, value string, line int) *Node {
	child := n.store.take()
	*child = Node{Key: key, Value: value, Line: line, Parent: n, Children: child.Children[:0], store: n.store}
	n.Children = append(n.Children, child)
	return child
}

// maxSearch bounds Child, so that a walk which asks about siblings stays linear.
const maxSearch = 200

// Child returns the child with the key, or nil. n may be nil.
func (n *Node) Child(key string) *Node {
	if n == nil {
		return nil
	}
	for _, child := range n.Children[:min(len(n.Children), maxSearch)] {
		if child.Key == key {
			return child
		}
	}
	return nil
}

// Get returns the value of the child with the key, or "". n may be nil.
func (n *Node) Get(key string) string {
	if child := n.Child(key); child != nil {
		return child.Value
	}
	return ""
}

// Up returns the key that is so many keys above n's own, or "". A list's item has its list's key.
func (n *Node) Up(keys int) string {
	for ; n != nil; n = n.Parent {
		if n.Key != "" {
			if keys--; keys < 0 {
				return n.Key
			}
		}
	}
	return ""
}

// Walk calls visit for each node under n, parents first. It leaves out the
// children of a node for which visit returns false.
func (n *Node) Walk(visit func(*Node) bool) {
	for _, child := range n.Children {
		if visit(child) {
			child.Walk(visit)
		}
	}
}

// Parser reads a file's text. With an error, it still returns what it could read.
type Parser func(content string) (*Node, error)

const (
	// maxDepth is how deep a tree may be.
	maxDepth = 64
	// maxParsed is the largest text that the YAML and HCL parsers get. Lines is
	// twenty times quicker, and files so large are regular, generated ones.
	maxParsed = 128 << 10
)

var (
	errTooDeep = fmt.Errorf("nested more than %d deep", maxDepth)
	errAliases = errors.New("its aliases repeat too much")
)

// tooDeep reports whether brackets nest so far that a recursive parser should not try.
func tooDeep(content string) bool {
	const limit = 16 * maxDepth
	if strings.Count(content, "{")+strings.Count(content, "[")+strings.Count(content, "(") <= limit {
		return false
	}
	depth := 0
	for i := range len(content) {
		switch content[i] {
		case '{', '[', '(':
			if depth++; depth > limit {
				return true
			}
		case '}', ']', ')':
			depth = max(depth-1, 0)
		}
	}
	return false
}

// lineCounter turns offsets into line numbers. It must be asked for them in order.
type lineCounter struct {
	content        string
	offset, breaks int
}

func (c *lineCounter) at(offset int) int {
	if offset > c.offset {
		c.offset, c.breaks = offset, c.breaks+strings.Count(c.content[c.offset:offset], "\n")
	}
	return c.breaks + 1
}
