package bt

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
)

const flagCondition = 1

// MarshalBinary returns the tree as plain bytes for [DecodeTree], the same on
// every platform. It never fails.
//
// The body is the pre-order stream. A node is a byte of flags, its type, its name,
// its sorted arguments and its number of children, with varints for all lengths.
func (t *Tree) MarshalBinary() ([]byte, error) { return t.encode(), nil }

func (t *Tree) encode() []byte {
	data := beginEnvelope(treeMagic)
	for i := range t.nodes {
		n := &t.nodes[i]
		var flags byte
		if n.Condition {
			flags = flagCondition
		}
		data = appendText(appendText(append(data, flags), n.Type), n.Name)
		data = binary.AppendUvarint(data, uint64(len(n.Args)))
		for _, key := range slices.Sorted(maps.Keys(n.Args)) {
			data = appendText(appendText(data, key), n.Args[key])
		}
		data = binary.AppendUvarint(data, uint64(len(n.children)))
	}
	return endEnvelope(data)
}

// DecodeTree returns the tree that [Tree.MarshalBinary] saved. It checks the
// bytes as strictly as [Compile] checks a definition.
func DecodeTree(data []byte) (*Tree, error) {
	r, err := openEnvelope(treeMagic, data)
	if err != nil {
		return nil, fmt.Errorf("bt: cannot read a saved tree: %w", err)
	}
	nodes := 0
	root := r.def(&nodes, 1)
	if r.short || len(r.rest) > 0 {
		return nil, fmt.Errorf("bt: cannot read a saved tree: %w", errMalformed)
	}
	return compile(root, false)
}

// def reads a subtree. One beyond the limits leaves the reader short.
func (r *reader) def(nodes *int, depth int) Def {
	flags := r.byte()
	if *nodes++; *nodes > MaxNodes || depth > MaxDepth || flags > flagCondition {
		r.short = true
	}
	d := Def{typ: r.text(), name: r.text(), args: map[string]string{}, condition: flags == flagCondition}
	for args := r.count(); args > 0 && !r.short; args-- {
		key := r.text()
		d.args[key] = r.text()
	}
	for children := r.count(); children > 0 && !r.short; children-- {
		d.children = append(d.children, r.def(nodes, depth+1))
	}
	return d
}
