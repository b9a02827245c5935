package symbolizer

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"slices"
)

// A layout says where one release of Go keeps the parts of its function table.
// The names of the inner fields are the runtime's own, and their values are offsets.
type layout struct {
	header   struct{ funcnameOffset uint64 }
	module   struct{ pcHeader, funcnametab, cutab, filetab, pctab, pclntable, ftab, text, gofunc uint64 }
	entry    struct{ entryoff, funcoff, size uint64 }
	function struct{ nameOff, pcsp, pcfile, pcln, npcdata, cuOffset, startLine, nfuncdata uint64 }
	call     struct{ nameOff, parentPc, startLine, size uint64 }

	inlineIndexes uint64 // which of a function's pc tables says what call is inlined there
	inlineCalls   uint64 // which of its data describes those calls
}

// declaringFiles has, by package, the files that declare the table's types.
var declaringFiles = map[string][]string{
	"runtime":              {"symtab.go", "symtabinl.go", "runtime2.go", "mheap.go"},
	"internal/abi":         {"symtab.go", "type.go"},
	"internal/runtime/sys": {"nih.go"},
}

// Sizes of fields.
const slice, word, half = 24, 8, 4

// readLayout computes the layout from the src folder of a toolchain.
func readLayout(goSource fs.FS) (layout, error) {
	var l layout
	d := newDeclarations(goSource)

	header := d.runtimeStruct("pcHeader")
	l.header.funcnameOffset = header.offset("funcnameOffset", word)

	module := d.runtimeStruct("moduledata")
	l.module.pcHeader = module.offset("pcHeader", word)
	l.module.funcnametab = module.offset("funcnametab", slice)
	l.module.cutab = module.offset("cutab", slice)
	l.module.filetab = module.offset("filetab", slice)
	l.module.pctab = module.offset("pctab", slice)
	l.module.pclntable = module.offset("pclntable", slice)
	l.module.ftab = module.offset("ftab", slice)
	l.module.text = module.offset("text", word)
	l.module.gofunc = module.offset("gofunc", word)

	entry := d.runtimeStruct("functab")
	l.entry.entryoff = entry.offset("entryoff", half)
	l.entry.funcoff = entry.offset("funcoff", half)
	l.entry.size = entry.size()

	function := d.runtimeStruct("_func")
	l.function.nameOff = function.offset("nameOff", half)
	l.function.pcsp = function.offset("pcsp", half)
	l.function.pcfile = function.offset("pcfile", half)
	l.function.pcln = function.offset("pcln", half)
	l.function.npcdata = function.offset("npcdata", half)
	l.function.cuOffset = function.offset("cuOffset", half)
	l.function.startLine = function.offset("startLine", half)
	l.function.nfuncdata = function.offset("nfuncdata", 1)

	call := d.runtimeStruct("inlinedCall")
	l.call.nameOff = call.offset("nameOff", half)
	l.call.parentPc = call.offset("parentPc", half)
	l.call.startLine = call.offset("startLine", half)
	l.call.size = call.size()

	l.inlineIndexes = d.abiConstant("PCDATA_InlTreeIndex")
	l.inlineCalls = d.abiConstant("FUNCDATA_InlTree")
	return l, d.err
}

// declarations looks up types and constants in declaringFiles. It keeps the
// first error, and returns zeros for what it cannot find.
type declarations struct {
	goSource fs.FS
	files    *token.FileSet
	packages map[string]*types.Package
	err      error
}

func newDeclarations(goSource fs.FS) *declarations {
	return &declarations{goSource: goSource, files: token.NewFileSet(), packages: map[string]*types.Package{}}
}

var wasmSizes = types.SizesFor("gc", "wasm")

func (d *declarations) failf(format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf(format, args...)
	}
}

// Import makes d a [types.Importer]. The files are only a part of their package,
// and may be in a newer language than this program knows. So errors in them are
// expected, and matter only if they leave a wanted declaration without a type.
func (d *declarations) Import(importPath string) (*types.Package, error) {
	if declaringFiles[importPath] == nil {
		return nil, errors.ErrUnsupported
	}
	if pkg := d.packages[importPath]; pkg != nil {
		return pkg, nil
	}
	var parsed []*ast.File
	for _, name := range declaringFiles[importPath] {
		text, err := fs.ReadFile(d.goSource, path.Join(importPath, name))
		if err != nil {
			d.failf("%w", err)
			continue
		}
		file, _ := parser.ParseFile(d.files, name, text, parser.SkipObjectResolution|parser.AllErrors)
		parsed = append(parsed, file)
	}
	config := types.Config{Importer: d, Sizes: wasmSizes, IgnoreFuncBodies: true, Error: func(error) {}}
	d.packages[importPath], _ = config.Check(importPath, d.files, parsed, nil)
	return d.packages[importPath], nil
}

func (d *declarations) lookup(importPath, name string) types.Object {
	pkg, _ := d.Import(importPath)
	return pkg.Scope().Lookup(name)
}

func (d *declarations) abiConstant(name string) uint64 {
	const importPath = "internal/abi"
	if c, ok := d.lookup(importPath, name).(*types.Const); ok && c.Val().Kind() == constant.Int {
		value, _ := constant.Uint64Val(c.Val())
		return value
	}
	d.failf("%s.%s is not an integer constant", importPath, name)
	return 0
}

// A structType is one of the declarations. It has no fields if it was not found.
type structType struct {
	*declarations
	name   string
	fields []*types.Var
}

func (d *declarations) runtimeStruct(name string) structType { return d.structOf("runtime", name) }

func (d *declarations) structOf(importPath, name string) structType {
	s := structType{declarations: d, name: importPath + "." + name}
	if object := d.lookup(importPath, name); object != nil {
		if declared, ok := object.Type().Underlying().(*types.Struct); ok {
			s.fields = slices.Collect(declared.Fields())
		}
	}
	return s
}

func (s structType) size() uint64 { return uint64(wasmSizes.Sizeof(types.NewStruct(s.fields, nil))) }

// offset returns where a field lies, which must have the given size.
func (s structType) offset(name string, size int64) uint64 {
	at := slices.IndexFunc(s.fields, func(field *types.Var) bool { return field.Name() == name })
	if at < 0 || wasmSizes.Sizeof(s.fields[at].Type()) != size {
		s.failf("%s has no field %s of size %d", s.name, name, size)
		return 0
	}
	for _, field := range s.fields[:at+1] {
		if field.Type().Underlying() == types.Typ[types.Invalid] {
			s.failf("the type of %s.%s is unknown", s.name, field.Name())
		}
	}
	return uint64(wasmSizes.Offsetsof(s.fields[:at+1])[at])
}
