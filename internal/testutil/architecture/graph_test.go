package architecture

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"
)

var checkout = os.DirFS("../../..")

// A graph gives the imports of each package of the module. Those packages go by
// their folders, such as "dod/ecs", and all others by their import paths.
type graph map[string][]string

// readGraph reads every Go file but the tests, whatever its build tags say.
func readGraph(t *testing.T) graph {
	t.Helper()
	goMod, err := fs.ReadFile(checkout, "go.mod")
	if err != nil {
		t.Fatal(err)
	}
	module, g := modfile.ModulePath(goMod), graph{}
	err = fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && isOutsideTheBuild(name):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		return g.addFile(module, name)
	})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// isOutsideTheBuild reports whether ./... leaves a folder out. A student's lab,
// for one, is a module of its own.
func isOutsideTheBuild(dir string) bool {
	name := path.Base(dir)
	_, err := fs.Stat(checkout, dir+"/go.mod")
	return name == "testdata" || name[0] == '.' || name[0] == '_' || err == nil
}

func (g graph) addFile(module, name string) error {
	source, err := fs.ReadFile(checkout, name)
	if err != nil {
		return err
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
	if err != nil {
		return err
	}
	imports := g[path.Dir(name)]
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		if imported = strings.TrimPrefix(imported, module+"/"); !slices.Contains(imports, imported) {
			imports = append(imports, imported)
		}
	}
	g[path.Dir(name)] = imports
	return nil
}

// chain returns a shortest chain of imports from a package to one that is wanted, or nil.
func (g graph) chain(from string, wanted func(string) bool) []string {
	seen := map[string]bool{from: true}
	for queue := [][]string{{from}}; len(queue) > 0; queue = queue[1:] {
		soFar := queue[0]
		for _, next := range g[soFar[len(soFar)-1]] {
			longer := append(slices.Clone(soFar), next)
			if wanted(next) {
				return longer
			}
			if !seen[next] {
				seen[next], queue = true, append(queue, longer)
			}
		}
	}
	return nil
}
