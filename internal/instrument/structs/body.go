package structs

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// A body is the text of a struct type, cut into the pieces that move with each field.
//
//	struct { // opening
//		// above
//		a, b int `tag` // beside
//		// closing
//	}
type body struct {
	opening, closing string
	fields           []field
	indent           string // of the closing brace
}

// A field is one name of a list such as "a, b int".
type field struct {
	name string // for an embedded field, that of its type
	note string // the comments between this name and the next, or the type
	*list
}

// A list is what the fields of one line share.
type list struct {
	above, beside string
	spaced        bool // an empty line comes before it
	embedded      bool
	typ, tag      string
	indent        string
	first         int // the index of its first field
}

// parseBody takes the text from the keyword struct to its closing brace. The pieces have no carriage returns.
func parseBody(text string) (*body, error) {
	source := "package p; type _ " + strings.ReplaceAll(text, "\r\n", "\n")
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	c := cutter{source, files.File(file.Pos()), file.Comments}
	fields := file.Decls[0].(*ast.GenDecl).Specs[0].(*ast.TypeSpec).Type.(*ast.StructType).Fields
	b := &body{indent: c.indent(fields.Closing, "")}
	beside, from := &b.opening, fields.Opening+1
	for _, f := range fields.List {
		l := &list{embedded: f.Names == nil, typ: c.text(f.Type.Pos(), f.Type.End()), first: len(b.fields)}
		l.indent = c.indent(f.Pos(), b.indent+"\t")
		*beside, l.above, l.spaced = c.gap(from, f.Pos())
		if f.Tag != nil {
			l.tag = c.text(f.Type.End(), f.Tag.End())
		}
		if l.embedded {
			b.fields = append(b.fields, field{name: embeddedName(f.Type), list: l})
		}
		for i, name := range f.Names {
			next := f.Type.Pos()
			if i+1 < len(f.Names) {
				next = f.Names[i+1].Pos()
			}
			b.fields = append(b.fields, field{name.Name, strings.Join(c.commentsIn(name.End(), next), " "), l})
		}
		beside, from = &l.beside, f.End()
	}
	*beside, b.closing, _ = c.gap(from, fields.Closing)
	return b, nil
}

func embeddedName(e ast.Expr) string {
	switch e := withoutTypeArguments(e).(type) {
	case *ast.StarExpr:
		return embeddedName(e.X)
	case *ast.SelectorExpr:
		return e.Sel.Name
	default:
		return fmt.Sprint(e)
	}
}

// A cutter takes pieces out of a parsed text.
type cutter struct {
	source   string
	tokens   *token.File
	comments []*ast.CommentGroup
}

func (c cutter) text(from, to token.Pos) string {
	return c.source[c.tokens.Offset(from):c.tokens.Offset(to)]
}

// indent returns the white space before a token that begins its line.
func (c cutter) indent(at token.Pos, otherwise string) string {
	before := c.source[:c.tokens.Offset(at)]
	if before = before[strings.LastIndexByte(before, '\n')+1:]; strings.TrimSpace(before) == "" {
		return before
	}
	return otherwise
}

func (c cutter) commentsIn(from, to token.Pos) (texts []string) {
	for _, group := range c.comments {
		for _, comment := range group.List {
			if from <= comment.Pos() && comment.Pos() < to {
				texts = append(texts, comment.Text)
			}
		}
	}
	return texts
}

// gap divides what lies between two fields into the rest of the line of the first, and the lines above the second.
func (c cutter) gap(from, to token.Pos) (beside, above string, spaced bool) {
	start := from
	for _, group := range c.comments {
		for _, comment := range group.List {
			if from <= comment.Pos() && comment.Pos() < to && !strings.Contains(c.text(from, comment.Pos()), "\n") {
				from = comment.End()
			}
		}
	}
	rest := strings.TrimLeft(c.text(from, to), "; \t")
	above = strings.TrimLeft(rest, "; \t\n")
	spaced = strings.Count(rest[:len(rest)-len(above)], "\n") > 1
	return strings.Join(c.commentsIn(start, from), " "), strings.TrimRight(above, " \t"), spaced
}

func (b *body) names() (names []string) {
	for _, f := range b.fields {
		names = append(names, f.name)
	}
	return names
}

// Indexes returns where some names are among those of a struct's fields. Blank fields are taken in their order.
func Indexes(fields, names []string) (indexes []int, err error) {
	left := slices.Clone(fields)
	for _, name := range names {
		i := slices.Index(left, name)
		if i < 0 || name == "" {
			return nil, fmt.Errorf("the declaration has no field %s to spare; was it edited?", name)
		}
		indexes, left[i] = append(indexes, i), ""
	}
	return indexes, nil
}

// lines returns the declarations of some fields. Names of one list that remain neighbors remain a list.
// Each part of a list gets its tag and the comment beside it.
func (b *body) lines(order []int) string {
	var text strings.Builder
	for last := -1; len(order) > 0; {
		l, together := b.fields[order[0]].list, 1
		for together < len(order) && b.fields[order[together]].list == l && b.fields[order[together-1]].note == "" {
			together++
		}
		if slices.Contains(order[:together], l.first) {
			// An empty line stays above a comment, and between fields that it parted before.
			if l.spaced && last >= 0 && (l.above != "" || last == l.first-1) {
				text.WriteString("\n")
			}
			text.WriteString(l.indent + l.above)
			if l.above != "" && strings.HasSuffix(l.above, "\n") {
				text.WriteString(l.indent)
			} else if l.above != "" {
				text.WriteString(" ")
			}
		} else {
			text.WriteString(l.indent)
		}
		if !l.embedded {
			var names []string
			for _, i := range order[:together] {
				names = append(names, b.fields[i].name)
			}
			text.WriteString(strings.Join(names, ", ") + " ")
		}
		text.WriteString(words(l.typ+l.tag, b.fields[order[together-1]].note, l.beside) + "\n")
		last, order = order[together-1], order[together:]
	}
	return text.String()
}

// around returns the struct type with other lines for its fields.
func (b *body) around(lines string) string {
	if b.closing != "" {
		lines += b.indent + "\t" + strings.TrimRight(b.closing, "\n") + "\n"
	}
	return words("struct {", b.opening) + "\n" + lines + b.indent + "}"
}

// words joins those that are not empty.
func words(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(word string) bool { return word == "" }), " ")
}

// Rearrange returns the text of a struct type with its fields in another order, which has each
// of their indexes once. Lines end as they did, and the columns are left for gofmt to align.
func Rearrange(text string, order []int) (string, error) {
	b, err := parseBody(text)
	if err != nil {
		return "", err
	}
	if len(order) != len(b.fields) {
		return "", fmt.Errorf("the declaration has %d fields and not %d; was it edited?", len(b.fields), len(order))
	}
	rearranged := b.around(b.lines(order))
	if strings.Contains(text, "\r\n") {
		rearranged = strings.ReplaceAll(rearranged, "\n", "\r\n")
	}
	return rearranged, nil
}
