package promise

import (
	"fmt"
	"go/build"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

func TestExportsAreAsPromised(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Dir: root, Mode: packages.NeedName | packages.NeedTypes}, importable(t)...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the packages do not load: %v", err)
	}
	var lines []string
	for _, p := range loaded {
		lines = append(lines, exports(p.Types)...)
	}
	Keep(t, "go", lines)
}

// importable returns the folders of Go files that another module can import. It
// looks for itself, so that go test knows to run again when one of them changes.
func importable(t *testing.T) (dirs []string) {
	checkout := os.DirFS(root)
	err := fs.WalkDir(checkout, ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		name := entry.Name()
		if dir != "." && (name[0] == '.' || name[0] == '_' || slices.Contains([]string{"internal", "testdata", "results"}, name)) {
			return fs.SkipDir
		}
		if _, err := fs.Stat(checkout, dir+"/go.mod"); dir != "." && err == nil {
			return fs.SkipDir // a module of its own, such as a lab
		}
		if p, _ := build.ImportDir(filepath.Join(root, dir), 0); len(p.GoFiles) > 0 && !p.IsCommand() {
			dirs = append(dirs, "./"+dir)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return dirs
}

// A lister writes a line for each thing about a package that a user's code can
// depend on. The names of parameters are not among them.
type lister struct {
	pkg   *types.Package
	lines []string
}

func exports(pkg *types.Package) []string {
	l := &lister{pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		if o := pkg.Scope().Lookup(name); o.Exported() {
			l.object(o)
		}
	}
	return l.lines
}

func (l *lister) add(format string, args ...any) {
	l.lines = append(l.lines, strings.TrimPrefix(l.pkg.Path(), "example.com/dodbench/")+": "+fmt.Sprintf(format, args...))
}

func (l *lister) object(o types.Object) {
	switch o := o.(type) {
	case *types.Const:
		value := ""
		if _, basic := o.Type().(*types.Basic); !basic { // one of a set of choices, which a user may have stored
			value = " = " + o.Val().ExactString()
		}
		l.add("const %s %s%s", o.Name(), l.spell(o.Type()), value)
	case *types.Var:
		l.add("var %s %s", o.Name(), l.spell(o.Type()))
	case *types.Func:
		l.add("func %s%s%s", o.Name(), l.typeParams(o.Signature().TypeParams()), l.signature(o.Signature()))
	case *types.TypeName:
		if alias, ok := o.Type().(*types.Alias); ok {
			l.add("type %s%s = %s", o.Name(), l.typeParams(alias.TypeParams()), l.spell(alias.Rhs()))
		} else {
			l.named(o.Name(), o.Type().(*types.Named))
		}
	}
}

func (l *lister) named(name string, t *types.Named) {
	head := name + l.typeParams(t.TypeParams())
	switch u := t.Underlying().(type) {
	case *types.Struct:
		l.add("type %s struct", head)
		l.fields(name, u)
	case *types.Interface:
		l.methodsWanted(head, u)
	default:
		l.add("type %s %s", head, l.spell(u))
	}
	onValue := types.NewMethodSet(t)
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		// A method of an exported, embedded type has its line there.
		if !m.Obj().Exported() || len(m.Index()) > 1 && t.Underlying().(*types.Struct).Field(m.Index()[0]).Exported() {
			continue
		}
		receiver := name
		if onValue.Lookup(l.pkg, m.Obj().Name()) == nil {
			receiver = "*" + name
		}
		l.add("type %s, method (%s) %s%s", name, receiver, m.Obj().Name(), l.signature(m.Type().(*types.Signature)))
	}
}

func (l *lister) fields(owner string, s *types.Struct) {
	for f := range s.Fields() {
		inner, isStruct := f.Type().Underlying().(*types.Struct)
		switch {
		case f.Exported() && f.Embedded():
			l.add("type %s, embedded %s", owner, l.spell(f.Type()))
		case f.Exported():
			l.add("type %s, field %s %s", owner, f.Name(), l.spell(f.Type()))
		case f.Embedded() && isStruct:
			l.fields(owner, inner)
		}
	}
}

// methodsWanted puts all the methods of an interface that users can implement on
// one line, so that one more is a change. A sealed one may grow.
func (l *lister) methodsWanted(head string, i *types.Interface) {
	var methods []string
	for m := range i.Methods() {
		if m.Exported() {
			methods = append(methods, m.Name()+l.signature(m.Signature()))
		}
	}
	switch {
	case !i.IsMethodSet():
		l.add("type %s %s", head, l.spell(i))
	case len(methods) == i.NumMethods():
		l.add("type %s interface { %s }", head, strings.Join(methods, "; "))
	default:
		l.add("type %s interface, sealed", head)
		for _, m := range methods {
			l.add("type %s, method %s", head, m)
		}
	}
}

func (l *lister) spell(t types.Type) string {
	if s, ok := t.(*types.Signature); ok {
		return "func" + l.signature(s)
	}
	return types.TypeString(t, func(p *types.Package) string {
		if p == l.pkg {
			return ""
		}
		return p.Name()
	})
}

func (l *lister) signature(s *types.Signature) string {
	params, results := l.types(s.Params()), l.types(s.Results())
	if last := len(params) - 1; s.Variadic() {
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	returns := strings.Join(results, ", ")
	if len(results) > 1 {
		returns = "(" + returns + ")"
	}
	return strings.TrimSpace("(" + strings.Join(params, ", ") + ") " + returns)
}

func (l *lister) types(vars *types.Tuple) (spelled []string) {
	for v := range vars.Variables() {
		spelled = append(spelled, l.spell(v.Type()))
	}
	return spelled
}

func (l *lister) typeParams(list *types.TypeParamList) string {
	var spelled []string
	for p := range list.TypeParams() {
		spelled = append(spelled, p.Obj().Name()+" "+l.spell(p.Constraint()))
	}
	if spelled == nil {
		return ""
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}
