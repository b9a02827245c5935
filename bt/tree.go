package bt

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Limits on a tree. Later releases may raise them.
const (
	// MaxNodes limits the nodes after subtrees are expanded.
	MaxNodes = 1 << 16
	// MaxDepth limits the levels of nodes after subtrees are expanded.
	MaxDepth = 1 << 10
	// MaxBytes limits a file together with its includes, and also the types,
	// names and arguments of all nodes after subtrees are expanded.
	MaxBytes = 8 << 20
)

var errTooDeep = fmt.Errorf("the tree is more than %d levels deep", MaxDepth)

// A Tree is a checked definition, flattened in pre-order. It is read-only, and
// any number of crowds and goroutines may share it.
type Tree struct {
	nodes []treeNode
	depth int
}

// A Node describes one entry of a tree's pre-order stream.
type Node struct {
	// The node's subtree is the entries from Index up to, but not including, End.
	// Its first child is at Index+1, and each further child at the End of the last.
	Index, End int
	// Type is a built-in type, such as "Sequence", or the game's name for a leaf.
	Type string
	// Name is the node's label, if it has one.
	Name string
	// Args holds the other attributes, as text.
	Args map[string]string
	// Condition is set if the file wrote the leaf as <Condition ID="..."/>. It is a
	// hint for the Binder.
	Condition bool
}

type treeNode struct {
	Node
	rule
	children []int
	at       position
}

// public returns a copy that the caller may keep and change.
func (n *treeNode) public() Node {
	node := n.Node
	node.Args = make(map[string]string, len(n.Args))
	maps.Copy(node.Args, n.Args)
	return node
}

// Nodes returns a copy of the pre-order stream. The root is first.
func (t *Tree) Nodes() []Node {
	nodes := make([]Node, len(t.nodes))
	for i := range nodes {
		nodes[i] = t.nodes[i].public()
	}
	return nodes
}

// A position is a place in a file. It is zero for a node that was built in Go.
type position struct {
	file string
	line int
}

func (p position) errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", p.file, p.line, fmt.Errorf(format, args...))
}

// errorf places an error at the node's line or, lacking one, its index.
func (n *treeNode) errorf(format string, args ...any) error {
	if n.at.line == 0 {
		return fmt.Errorf("bt: node %d: %w", n.Index, fmt.Errorf(format, args...))
	}
	return n.at.errorf(format, args...)
}

// Compile checks a definition and flattens it.
func Compile(root Def) (*Tree, error) { return compile(root, true) }

// compile leaves out the parameters of subtrees if they were applied before.
func compile(root Def, applyParams bool) (*Tree, error) {
	c := compiler{applyParams: applyParams}
	if err := c.add(root, nil, 1); err != nil {
		return nil, err
	}
	return &Tree{nodes: slices.Clip(c.nodes), depth: c.depth}, nil
}

type compiler struct {
	Tree
	applyParams bool
	textBytes   int
}

// add appends d's subtree. The params are those of the nearest SubTree above.
func (c *compiler) add(d Def, params *parameters, depth int) error {
	index := len(c.nodes)
	n := treeNode{at: d.at}
	n.Node = Node{Index: index, Type: d.typ, Name: d.name, Args: substitute(d.args, params), Condition: d.condition}
	c.depth = max(c.depth, depth)
	c.textBytes += len(n.Type) + len(n.Name)
	for key, value := range n.Args {
		c.textBytes += len(key) + len(value) + len(` =""`)
	}
	switch {
	case d.typ == "":
		return n.errorf("a node has no type")
	case index == MaxNodes:
		return n.errorf("the tree has more than %d nodes once its subtrees are expanded", MaxNodes)
	case depth > MaxDepth:
		return n.errorf("%w", errTooDeep)
	case c.textBytes > MaxBytes:
		return n.errorf("the tree has more than %d MiB of names and arguments once its subtrees are expanded", MaxBytes>>20)
	}
	var err error
	if n.rule, err = ruleFor(n.Type, n.Args, len(d.children)); err != nil {
		return n.errorf("%w", err)
	}
	if n.Type == typeSubTree && c.applyParams {
		params = &parameters{values: n.Args, outer: params, inherits: d.autoremap}
	}
	c.nodes = append(c.nodes, n)
	for _, child := range d.children {
		n.children = append(n.children, len(c.nodes))
		if err := c.add(child, params, depth+1); err != nil {
			return err
		}
	}
	n.End = len(c.nodes)
	c.nodes[index] = n
	return nil
}

// parameters are the arguments of a SubTree.
type parameters struct {
	values   map[string]string
	outer    *parameters
	inherits bool // the outer ones count too
}

func (p *parameters) lookup(key string) (string, bool) {
	for ; p != nil; p = p.outer {
		if value, ok := p.values[key]; ok || !p.inherits {
			return value, ok
		}
	}
	return "", false
}

// substitute replaces each argument "{key}" that names one of params.
// "{=}" is short for the argument's own key in braces.
func substitute(args map[string]string, params *parameters) map[string]string {
	if params == nil {
		return args
	}
	args = maps.Clone(args)
	for key, value := range args {
		if !strings.HasPrefix(value, "{") || !strings.HasSuffix(value, "}") {
			continue
		}
		param := value[1 : len(value)-1]
		if param == "=" {
			param = key
		}
		if given, ok := params.lookup(param); ok && given != "{=}" {
			args[key] = given
		}
	}
	return args
}
