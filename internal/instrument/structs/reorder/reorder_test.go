package reorder

import (
	"bytes"
	"errors"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/dodbench/internal/instrument/structs"
	"example.com/dodbench/internal/testbin/gotool"
	"example.com/dodbench/internal/testutil/filetest"
)

// plan writes a module and reorders its struct T.
func plan(t *testing.T, files filetest.Files, order string) (dir string, p *Patch, err error) {
	t.Helper()
	dir = t.TempDir()
	filetest.Files{"go.mod": "module m.test/m\n\ngo 1.26\n"}.Write(t, dir)
	files.Write(t, dir)
	pkgs, err := gotool.Packages(t.Context(), dir, "")
	if err != nil {
		t.Fatal(err)
	}
	index, err := structs.Load(t.Context(), pkgs[0])
	if err != nil {
		t.Fatal(err)
	}
	subject, err := index.Find(structs.Query{Package: "m.test/m", Name: "T"})
	if err != nil {
		t.Fatal(err)
	}
	p, err = Plan(t.Context(), pkgs[0], subject, strings.Fields(order))
	return dir, p, err
}

// versions takes texts in which «old|new» marks what changes.
func versions(marked filetest.Files) (before, after filetest.Files) {
	before, after = filetest.Files{}, filetest.Files{}
	for name, text := range marked {
		for i, part := range strings.Split(strings.ReplaceAll(text, "»", "«"), "«") {
			older, newer := part, part
			if i%2 == 1 {
				older, newer, _ = strings.Cut(part, "|")
			}
			before[name], after[name] = before[name]+older, after[name]+newer
		}
	}
	return before, after
}

func TestPatch(t *testing.T) {
	before, after := versions(filetest.Files{
		"m.go": `package m

type Base struct{}

// T is kept.
type T struct {«
	// About A and B.
	A, B int "tag" // beside
	_    int
	Base
	Next *T|
	Next *T
	B    int "tag" // beside
	Base
	// About A and B.
	A int "tag" // beside
	_ int»
}

func next() int { return 0 }

var (
	nested = T{«|A: »next(), «|B: »next(), «0, |Base: »Base{}, «|Next: »&T{«|A: »1, «|B: »2, «0, |Base: »Base{}, «|Next: »nil}}
	elided = map[T][]*T{{«|A: »1, «|B: »2, «0, |Base: »Base{}, «|Next: »nil}: {{«|A: »3, «|B: »4, «0, |Base: »Base{}, «|Next: »nil}, {}}}
	keyed  = T{B: 1}
)
`,
		"twin.go": `package m

type twin struct {«
	A, B, _ int
	Base
	Next *T|
	Next *T
	B    int
	Base
	A, _ int»
}

var converted = T(twin{«|A: »1, «|B: »2, «0, |Base: »Base{}, «|Next: »nil})
`,
		"crlf with space.go":  "package m\r\n\r\ntype defined T\r\n\r\nvar d = defined{«|A: »1, «|B: »2, «0, |Base: »Base{}, «|Next: »nil}\r\n",
		"untidy.go":           "package m\nvar  u=T{«|A: »1,«|B: »2,«0,|Base: »Base{},«|Next: »nil}",
		"m_plan9.go":          "package m\n\nvar p = T{«|A: »1, «|B: »2, «0, |Base: »Base{}, «|Next: »nil}\n",
		"old.go":              "//go:build !go1.18\n\npackage m\n\ntype T struct{ old int }\n",
		"outside_test.go":     "package m_test\n\nimport \"m.test/m\"\n\nvar o = m.T{A: 1}\n",
		"inside_slow_test.go": "//go:build slow\n\npackage m\n\nvar s = T{«|A: »1, «|B: »2, «0, |Base: »Base{}, «|Next: »nil}\n",
	})
	dir, patch, err := plan(t, before, "Next B Base A _")
	if err != nil {
		t.Fatal(err)
	}
	if patch.Literals != 9 || !strings.Contains(strings.Join(patch.Caveats, " "), "twin.go:3 gets the same order") {
		t.Errorf("%d literals, and the caveats %q", patch.Literals, patch.Caveats)
	}
	untouched := filetest.Under(t, dir)
	if delete(untouched, "go.mod"); !maps.Equal(untouched, before) {
		t.Error("files were changed")
	}
	for _, command := range [][]string{{"git", "-c", "core.autocrlf=false", "apply"}, {"patch", "-p1"}} {
		t.Run(command[0], func(t *testing.T) {
			if _, err := exec.LookPath(command[0]); err != nil {
				t.Skip(err)
			}
			apply := exec.Command(command[0], command[1:]...)
			apply.Dir, apply.Stdin = t.TempDir(), bytes.NewReader(patch.Diff())
			before.Write(t, apply.Dir)
			if out, err := apply.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s\n%s", err, out, patch.Diff())
			}
			for name, want := range after {
				if got := filetest.Read(t, filepath.Join(apply.Dir, name)); got != want {
					t.Errorf("%s:\n%s\nwant:\n%s", name, got, want)
				}
			}
		})
	}
}

func TestPatchOfOtherDeclarations(t *testing.T) {
	for name, marked := range map[string]filetest.Files{
		"CRLF": {"m.go": "package m\r\n\r\ntype T struct {\r\n«\t/* one\r\n\t   two */\r\n\tA   int // a\r\n\tBee int\r\n" +
			"|\tBee int\r\n\t/* one\r\n\t   two */\r\n\tA int // a\r\n»}\r\n"},
		"generic": {"m.go": "package m\n\ntype T[V any] struct {\n«\tA   V\n\tBee int\n|\tBee int\n\tA   V\n»}\n\n" +
			"func of[V any](v V) T[V] { return T[V]{«|A: »v, «|Bee: »1} }\n"},
		"local": {"m.go": "package m\n\nfunc f() any {\n\ttype T struct {\n\t\t«A, Bee|Bee, A» int\n\t}\n" +
			"\treturn T{«|A: »1, «|Bee: »2}\n}\n"},
		"asserted": {"m.go": "package m\n\ntype T struct {\n\t«A, Bee|Bee, A» int\n}\n\n" +
			"var t T = any(nil).(struct {\n\t«A, Bee|Bee, A» int\n})\n"},
		"elsewhere": {
			"demo/a.go":    "package main\n\nimport \"m.test/m\"\n\nfunc main() { _ = m.T{«|A: »1, «|Bee: »2} }\n",
			"demo/b.go":    "package main\n\nimport \"m.test/m\"\n\nfunc main() { _ = m.T{«|A: »3, «|Bee: »4} }\n",
			"m.go":         "package m\n\ntype T struct {\n\t«A, Bee|Bee, A» int\n}\n\ntype List []T\n",
			"rare/rare.go": "//go:build rare\n\npackage rare\n\nimport \"m.test/m\"\n\nvar r = m.List{{«|A: »1, «|Bee: »2}}\n",
			"gen.go":       "//go:build ignore\n\npackage main\n\nimport \"m.test/m\"\n\nfunc main() { _ = m.T{«|A: »1, «|Bee: »2} }\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			before, after := versions(marked)
			dir, patch, err := plan(t, before, "Bee A")
			if err != nil {
				t.Fatal(err)
			}
			for name, want := range after {
				if got := string(patch.Overlay()[filepath.Join(dir, name)]); got != want {
					t.Errorf("%s:\n%q\nwant:\n%q", name, got, want)
				}
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	const declaration = "package m\n\ntype T struct {\n\tA bool\n\tB int64\n\tC bool\n}\n"
	for want, files := range map[string]filetest.Files{
		"a generated file":  {"m.go": "// Code generated by hand. DO NOT EDIT.\n\n" + declaration},
		"uses cgo":          {"c.go": "package m\n\nimport \"C\"\n\nvar t T\n"},
		"Offsetof":          {"m_plan9.go": "package m\n\nimport \"unsafe\"\n\nconst c = unsafe.Offsetof(T{}.C)\n"},
		"no longer compile": {"size.go": "package m\n\nimport \"unsafe\"\n\nvar _ [24]byte = [unsafe.Sizeof(T{})]byte{}\n"},
		"does not compile":  {"sub/sub.go": "package sub\n\nimport (\"m.test/m\"; \"encoding/json\")\n\nvar t = m.T{absent}\n"},
		"another release":   {"next.go": "//go:build go1.34\n\npackage m\n\nvar t = T{true, 1, true}\n"},
		"package unsafe": {"step.go": "package m\n\nimport \"unsafe\"\n\n" +
			"func b(t *T) int64 { return *(*int64)(unsafe.Pointer(uintptr(unsafe.Pointer(t)) + 8)) }\n"},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			all := filetest.Files{"m.go": declaration}
			maps.Copy(all, files)
			_, _, err := plan(t, all, "B A C")
			if _, refused := errors.AsType[*Refusal](err); !refused || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
		})
	}
	_, err := Plan(t.Context(), gotool.Package{}, &structs.Declaration{Package: "go/ast"}, nil)
	if err == nil || !strings.Contains(err.Error(), "not yours to change") {
		t.Errorf("got %v", err)
	}
}
