package reorder

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
)

var tagKey = regexp.MustCompile(`(\w+):"`)

// checkImporters minds the modules that import the user's, whose code is not known. Tags for an
// encoder show that they encode the struct.
func (b *build) checkImporters() *Refusal {
	for _, node := range b.movedNodes() {
		for i := range node.fields.NumFields() {
			for _, match := range tagKey.FindAllStringSubmatch(node.fields.Tag(i), -1) {
				encoder := viewer{exported: true, functions: true, tag: match[1]}
				if encodingName.MatchString(encoder.tag) && b.isExportedTo(encoder) {
					return b.refuse(node.Pos(), "it is exported with %s tags, so the output of other modules would change",
						encoder.tag)
				}
			}
		}
		fields := slices.Collect(node.fields.Fields())
		if b.isExportedTo(viewer{exported: true, functions: true}) {
			uses := "encodes it"
			if !slices.ContainsFunc(fields, func(f *types.Var) bool { return !f.Exported() }) {
				uses += ", or writes a literal of it without keys,"
			}
			b.warn("%s is exported. Another module that %s will see the new order.", b.subject.Name, uses)
		}
	}
	return nil
}

// isExportedTo reports whether a viewer in another module can come upon the change.
func (b *build) isExportedTo(v viewer) bool {
	for _, p := range b.own {
		if p.Name == "main" || slices.Contains(strings.Split(p.PkgPath, "/"), "internal") {
			continue
		}
		for _, object := range p.TypesInfo.Defs {
			if object == nil || !object.Exported() || b.isInTest(object.Pos()) {
				continue
			}
			_, isFunction := object.(*types.Func)
			if (isFunction || object.Parent() == p.Types.Scope()) && b.sees(v, object.Type()) != unseen {
				return true
			}
		}
	}
	return false
}
