package promise

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/spf13/cobra"
)

func exportsOf(t *testing.T, declarations string) []string {
	t.Helper()
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "p.go", "package p\n"+declarations, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("p", positions, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return exports(pkg)
}

func TestALineIsLostJustIfUsersCouldBreak(t *testing.T) {
	for _, c := range []struct {
		before, after string
		breaks        bool
	}{
		{"func F(a int, f func(b int)) {}", "func F(x int, g func(y int)) {}", false},
		{"func F([]int) {}", "func F(...int) {}", true},
		{"func F[T any](T) {}", "func F[T comparable](T) {}", true},
		{"var V int", "var V int32", true},
		{"const Max = 1", "const Max = 2", false},
		{"type E int; const A E = 1", "type E int; const A E = 2", true},
		{"type T = int", "type T int", true},
		{"type T struct{ A int }", "type T struct{ A, B, c int }", false},
		{"type T struct{ A int }", "type T struct{ A uint }", true},
		{"type T struct{ u }; type u struct{ A int }", "type T struct{ u }; type u struct{ a int }", true},
		{"type T struct{ u }; type u int; func (u) M() {}", "type T struct{ u }; type u int", true},
		{"type T int; func (T) M() {}", "type T int; func (*T) M() {}", true},
		{"type I interface{ M() }", "type I interface{ M(); N() }", true},
		{"type I interface{ M(); m() }", "type I interface{ M(); N(); m() }", false},
		{"type I interface{ M(); m() }", "type I interface{ m() }", true},
		{"type I interface{ int | uint }", "type I interface{ int }", true},
	} {
		if lost := without(exportsOf(t, c.before), exportsOf(t, c.after)); len(lost) > 0 != c.breaks {
			t.Errorf("from %q to %q loses %q", c.before, c.after, lost)
		}
	}
}

func TestAddingNeverRemovesALine(t *testing.T) {
	listing := filepath.Join(t.TempDir(), "listing.txt")
	if err := os.WriteFile(listing, []byte("gone\r\nkept\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		add      bool
		unlisted []string
	}{{false, []string{"fresh"}}, {true, nil}, {false, nil}} {
		lost, unlisted, err := compare(listing, []string{"kept", "fresh"}, c.add)
		if err != nil || !slices.Equal(lost, []string{"gone"}) || !slices.Equal(unlisted, c.unlisted) {
			t.Errorf("add=%v: lost %q, unlisted %q, error %v", c.add, lost, unlisted, err)
		}
	}
}

func TestCommandsListsWhatIsNotHidden(t *testing.T) {
	tool, run := &cobra.Command{Use: "tool"}, &cobra.Command{Use: "run FILE"}
	tool.AddCommand(run, &cobra.Command{Use: "child", Hidden: true})
	run.Flags().IntP("count", "c", 1, "")
	run.Flags().Bool("secret", false, "")
	run.Flags().Lookup("secret").Hidden = true
	want := []string{"tool", "tool run", "tool run --count VALUE", "tool run -c = --count"}
	if got := Commands(tool); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSONMayOnlyGainFields(t *testing.T) {
	const stored = `{"a": [{"b": 1}]}`
	for written, want := range map[string]bool{
		stored: true, `{"a": [{"b": 1, "c": 2}], "d": 3}`: true,
		`{"a": [{"c": 1}]}`: false, `{"a": [{"b": "1"}]}`: false, `{"a": [{"b": [1]}]}`: false, `{"a": []}`: false, `{`: false,
	} {
		if KeepsJSON([]byte(written), []byte(stored)) != want {
			t.Errorf("%s: want %v", written, want)
		}
	}
}
