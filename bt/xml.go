package bt

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/dodbench/internal/plumbing/plaintext"
)

// scripting has the attributes that attach a script to a node, in lower case.
// Other attributes that start with an underscore are the editor's.
var scripting = []string{"_skipif", "_while", "_successif", "_failureif", "_onsuccess", "_onfailure", "_onhalted", "_post"}

func isScript(key string) bool { return slices.Contains(scripting, strings.ToLower(key)) }

// openAttribute matches text that ends inside the value of an attribute.
var openAttribute = regexp.MustCompile(`\s(\w+)\s*=\s*(?:"[^"]*|'[^']*)$`)

// A document is what a file holds besides its trees.
type document struct {
	at       position // of <root>
	main     string
	includes []include
}

type include struct {
	path string
	at   position
}

type element struct {
	tag   string
	attrs map[string]string
	at    position
	// autoremap is the one attribute of the editor's that changes a tree.
	autoremap bool
}

// A parser reads one file into its loader.
type parser struct {
	*loader
	file    string
	text    []byte
	marked  bool // the file starts with a byte-order mark
	decoder *xml.Decoder
}

func (l *loader) parse(file string, data []byte) (*document, error) {
	p, err := newParser(l, file, data)
	if err != nil {
		return nil, err
	}
	root, err := p.next()
	switch {
	case err != nil:
		return nil, err
	case root == nil:
		return nil, position{file, 1}.errorf("there is no <root> element")
	case root.tag != "root":
		return nil, root.at.errorf("the outermost element is <%s>, and must be <root>", root.tag)
	}
	if format, ok := root.attrs["BTCPP_format"]; ok && strings.TrimSpace(format) != "4" {
		return nil, root.at.errorf("BTCPP_format is %q, and only format 4 is read", format)
	}
	doc := &document{at: root.at, main: root.attrs["main_tree_to_execute"]}
	if err := p.eachChild(func(e *element) error { return p.section(doc, e) }); err != nil {
		return nil, err
	}
	return doc, p.eachChild(func(e *element) error { return e.at.errorf("<%s> comes after </root>", e.tag) })
}

// next returns the next element at this level, or nil at the level's end.
func (p *parser) next() (*element, error) {
	for {
		line, _ := p.decoder.InputPos()
		token, err := p.decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil, nil
		} else if err != nil {
			return nil, p.malformed(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			return newElement(token, position{p.file, line})
		case xml.EndElement:
			return nil, nil
		case xml.CharData:
			if text := bytes.TrimLeftFunc(token, unicode.IsSpace); len(text) > 0 {
				line += bytes.Count(token[:len(token)-len(text)], []byte("\n"))
				return nil, position{p.file, line}.errorf("text %.40q is outside any tag", bytes.TrimSpace(text))
			}
		}
	}
}

func (p *parser) malformed(err error) error {
	line, _ := p.decoder.InputPos()
	// BehaviorTree.CPP lets a script have a bare < or &, which would hide the real cause.
	end := p.decoder.InputOffset()
	if open := openAttribute.FindSubmatch(p.text[max(0, end-4096):end]); open != nil && isScript(string(open[1])) {
		return position{p.file, line}.errorf("%s is a scripting attribute, and scripts are not supported", open[1])
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		if syntax.Msg == "invalid UTF-8" || !utf8.ValidString(syntax.Msg) {
			return position{p.file, line}.errorf("%w", plaintext.ErrNotText)
		}
		err = errors.New(syntax.Msg)
	}
	return position{p.file, line}.errorf("not well-formed XML: %w", err)
}

func newElement(start xml.StartElement, at position) (*element, error) {
	e := &element{tag: start.Name.Local, attrs: make(map[string]string, len(start.Attr)), at: at}
	for _, attr := range start.Attr {
		key := attr.Name.Local
		if attr.Name.Space != "" {
			key = attr.Name.Space + ":" + key
		}
		if _, ok := e.attrs[key]; ok {
			return nil, at.errorf("<%s> has the attribute %s twice", e.tag, key)
		}
		if isScript(key) {
			return nil, at.errorf("<%s> has the scripting attribute %s, and scripts are not supported", e.tag, key)
		}
		if !strings.HasPrefix(key, "_") {
			e.attrs[key] = attr.Value
		} else if key == "_autoremap" {
			e.autoremap = attr.Value == "1" || strings.EqualFold(attr.Value, "true")
		}
	}
	return e, nil
}

// eachChild visits the elements of this level. The visitor reads each to its end.
func (p *parser) eachChild(visit func(*element) error) error {
	for {
		e, err := p.next()
		if e == nil {
			return err
		}
		if err := visit(e); err != nil {
			return err
		}
	}
}

// section reads a child of <root>.
func (p *parser) section(doc *document, e *element) error {
	switch e.tag {
	case "BehaviorTree":
		return p.behaviorTree(e)
	case "include":
		if _, ok := e.attrs["ros_pkg"]; ok {
			return e.at.errorf("an include with ros_pkg leaves the tree's folder")
		}
		if e.attrs["path"] == "" {
			return e.at.errorf("<include> needs a path")
		}
		doc.includes = append(doc.includes, include{path: e.attrs["path"], at: e.at})
	case "TreeNodesModel":
	default:
		return e.at.errorf("<root> holds <BehaviorTree>, <include> and <TreeNodesModel>, not <%s>", e.tag)
	}
	if err := p.decoder.Skip(); err != nil {
		return p.malformed(err)
	}
	return nil
}

func (p *parser) behaviorTree(e *element) error {
	id := e.attrs["ID"]
	if other := p.trees[id]; other != nil {
		return e.at.errorf("the tree ID %q is already used at %s:%d", id, other.at.file, other.at.line)
	}
	roots, err := p.nodes(1)
	if err != nil {
		return err
	}
	if len(roots) != 1 {
		return e.at.errorf("BehaviorTree needs exactly one child, and has %d", len(roots))
	}
	p.trees[id] = &namedTree{root: roots[0], at: e.at}
	return nil
}

// nodes reads the nodes of this level, with all below them.
func (p *parser) nodes(depth int) (defs []Def, err error) {
	err = p.eachChild(func(e *element) error {
		if p.elements++; p.elements > MaxNodes {
			return e.at.errorf("there are more than %d nodes", MaxNodes)
		}
		if depth > MaxDepth {
			return e.at.errorf("%w", errTooDeep)
		}
		d, err := e.def()
		if err != nil {
			return e.at.errorf("%w", err)
		}
		if d.children, err = p.childrenOf(d, depth); err != nil {
			return err
		}
		defs = append(defs, d)
		return nil
	})
	return defs, err
}

func (p *parser) childrenOf(d Def, depth int) ([]Def, error) {
	if _, builtin := builtins[d.typ]; !builtin || d.typ == typeSubTree {
		// Refuse at the first child, so that the outermost fault is the one named.
		return nil, p.eachChild(func(*element) error {
			if builtin {
				return d.at.errorf("SubTree takes no children; its ID names the tree")
			}
			return d.at.errorf("%w", checkChildren(d.typ, 1))
		})
	}
	children, err := p.nodes(depth + 1)
	if err != nil {
		return nil, err
	}
	if err := checkChildren(d.typ, len(children)); err != nil {
		return nil, d.at.errorf("%w", err)
	}
	return children, nil
}

// def returns the element as a node, without its children.
func (e *element) def() (Def, error) {
	d := Def{typ: e.tag, name: e.attrs["name"], args: e.attrs, at: e.at}
	delete(d.args, "name")
	id := d.args["ID"]
	switch e.tag {
	case "Action", "Condition", "Control", "Decorator":
		_, builtin := builtins[id]
		if !builtin && id != "" && (e.tag == "Control" || e.tag == "Decorator") {
			return d, checkChildren(id, 1)
		}
		d.typ, d.condition = id, e.tag == "Condition"
		delete(d.args, "ID")
	case typeSubTree:
		d.name, d.autoremap = cmp.Or(d.name, id), e.autoremap
	case "BehaviorTree", "include", "TreeNodesModel":
		return d, fmt.Errorf("<%s> belongs directly under <root>", e.tag)
	default:
		return d, nil
	}
	if id == "" {
		return d, fmt.Errorf("<%s> needs an ID", e.tag)
	}
	if d.typ == typeSubTree && e.tag != typeSubTree {
		return d, errors.New(`write a subtree as <SubTree ID="..."/>`)
	}
	return d, nil
}
