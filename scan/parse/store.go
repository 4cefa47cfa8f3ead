package parse

import "sync"

// store holds the nodes of one tree, and those of the next once it is released.
// Allocating each node anew takes as long as all the rest of reading a line.
type store struct {
	nodes []*Node
	used  int
}

var stores = sync.Pool{New: func() any { return new(store) }}

func newRoot() *Node { return &Node{store: stores.Get().(*store)} }

// take returns a node that may hold old values. A nil store allocates each one.
func (s *store) take() *Node {
	if s == nil {
		return new(Node)
	}
	if s.used == len(s.nodes) {
		s.nodes = append(s.nodes, new(Node))
	}
	s.used++
	return s.nodes[s.used-1]
}

// maxStored keeps the nodes of one huge file from staying in memory.
const maxStored = 1 << 14

// Release lets a later tree use the memory of this one, whose nodes must not be used again.
// Call it on the root, or not at all.
func (n *Node) Release() {
	if s := n.store; s != nil && s.used <= maxStored {
		s.used, n.store = 0, nil
		stores.Put(s)
	}
}
