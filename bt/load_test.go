package bt_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"example.com/dodbench/bt"
	"example.com/dodbench/internal/plumbing/must"
)

// loadText loads trees/t.xml, beside other files given as name, text, name, text.
func loadText(text string, others ...string) (*bt.Tree, error) {
	fsys := fstest.MapFS{"trees/t.xml": {Data: []byte(text)}}
	for i := 0; i < len(others); i += 2 {
		fsys[others[i]] = &fstest.MapFile{Data: []byte(others[i+1])}
	}
	return bt.LoadFS(fsys, "trees/t.xml")
}

// wrap makes a file whose main tree starts on line 2.
func wrap(nodes string, sections ...string) string {
	return `<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="M">` + "\n" + nodes +
		"</BehaviorTree>" + strings.Join(sections, "") + "</root>"
}

func named(id, nodes string) string {
	return fmt.Sprintf("\n<BehaviorTree ID=%q>%s</BehaviorTree>", id, nodes)
}

func includes(paths ...string) (text string) {
	for _, path := range paths {
		text += fmt.Sprintf("\n<include path=\"%s\"/>", path)
	}
	return text
}

func TestLoadKeepsWhatTheFileSays(t *testing.T) {
	tree := must.Get(loadText(wrap(`<Control ID="Sequence" _description="d"><Condition ID="Near" name="n" m=" 07 &lt; "/>
		<SubTree ID="S" times="2" to="{goal}" _autoremap="true"/></Control>`,
		named("S", `<Repeat num_cycles="{times}"><Go to="{=}" own="{x}"/></Repeat>`))))
	want := []bt.Node{
		{Index: 0, End: 5, Type: "Sequence", Args: map[string]string{}},
		{Index: 1, End: 2, Type: "Near", Name: "n", Args: map[string]string{"m": " 07 < "}, Condition: true},
		{Index: 2, End: 5, Type: "SubTree", Name: "S", Args: map[string]string{"times": "2", "to": "{goal}"}},
		{Index: 3, End: 5, Type: "Repeat", Args: map[string]string{"num_cycles": "2"}},
		{Index: 4, End: 5, Type: "Go", Args: map[string]string{"to": "{goal}", "own": "{x}"}},
	}
	for _, tree := range []*bt.Tree{tree, must.Get(bt.DecodeTree(must.Get(tree.MarshalBinary())))} {
		if got := tree.Nodes(); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v\nwant %+v", got, want)
		}
	}
}

func TestAutoremapPassesParametersOn(t *testing.T) {
	for autoremap, want := range map[string]map[string]string{
		"true":  {"a": "outer", "b": "inner"},
		"false": {"a": "{a}", "b": "inner"},
	} {
		tree := must.Get(loadText(wrap(`<SubTree ID="S" a="outer" b="outer"/>`,
			named("S", `<SubTree ID="T" b="inner" _autoremap="`+autoremap+`"/>`), named("T", `<Go a="{a}" b="{b}"/>`))))
		if got := tree.Nodes()[2].Args; !reflect.DeepEqual(got, want) {
			t.Errorf("_autoremap=%q: got %v, want %v", autoremap, got, want)
		}
	}
}

func TestEncodingsAndLineEnds(t *testing.T) {
	encodings := map[string]encoding.Encoding{
		"UTF-8":        unicode.UTF8BOM,
		"UTF-16":       unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"utf-8":        unicode.UTF16(unicode.BigEndian, unicode.UseBOM), // saved again, declaration unchanged
		"utf-16":       unicode.UTF8,                                     // likewise
		"latin1":       unicode.UTF8BOM,
		"utf8":         unicode.UTF8,
		"ISO-8859-1":   charmap.ISO8859_1,
		"windows-1250": charmap.Windows1250,
	}
	for declared, enc := range encodings {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			load := func(nodes string) (*bt.Tree, error) {
				text := `<?xml version="1.0" encoding="` + declared + "\"?>\n<!-- ---\n--- <a> -->\n" + wrap(nodes)
				return loadText(must.Get(enc.NewEncoder().String(strings.ReplaceAll(text, "\n", lineEnd))))
			}
			if tree, err := load(`<Say text="Grüße"/>`); err != nil || tree.Nodes()[0].Args["text"] != "Grüße" {
				t.Errorf("%s with %q: %v, %v", declared, lineEnd, tree, err)
			}
			if _, err := load(`<Inverter/>`); err == nil || !strings.HasPrefix(err.Error(), "trees/t.xml:5: ") {
				t.Errorf("%s with %q: got %v, want an error on line 5", declared, lineEnd, err)
			}
		}
	}
}

// doubling returns trees that expand to 2^levels copies of leaf.
func doubling(levels int, leaf string) string {
	text := named("0", leaf)
	for i := range levels {
		text += named(fmt.Sprint(i+1), fmt.Sprintf(`<Sequence><SubTree ID="%d"/><SubTree ID="%d"/></Sequence>`, i, i))
	}
	return wrap(fmt.Sprintf(`<SubTree ID="%d"/>`, levels), text)
}

func TestLoadErrors(t *testing.T) {
	nested := strings.Repeat("<Inverter>", 600) + "%s" + strings.Repeat("</Inverter>", 600)
	tests := []struct{ text, want string }{
		{"", "1: there is no <root>"},
		{"<tree/>", "1: the outermost element is <tree>"},
		{"<root/>", "1: there is no <BehaviorTree>"},
		{`<root BTCPP_format="3"/>`, `1: BTCPP_format is "3"`},
		{wrap("<A/>") + "\n<root/>", "3: <root> comes after </root>"},
		{wrap("<A/>")[:80], "2: not well-formed XML: unexpected EOF"},
		{wrap("<Sequence>\n<A/>"), "3: not well-formed XML: element <Sequence> closed by"},
		{wrap("<A b=\"\xff\"/>"), "2: this is not UTF-8 text; save the file as UTF-8"},
		{"<\x00r\x00", "1: this is not UTF-8 text"},
		{`<?xml version="1.0" encoding="latin1"?>` + wrap("<A b='"+strings.Repeat("\xe9", 999)+"' _while='a<3'/>"), "2: _while is a scripting"},
		{`<?xml version="1.0" encoding="EBCDIC"?>`, `1: not well-formed XML: xml: opening charset "EBCDIC": there is no such encoding`},
		{wrap("<A/>\n\nB/>"), `4: text "B/>" is outside any tag`},
		{wrap(`<A b="1" b="2"/>`), "2: <A> has the attribute b twice"},
		{wrap(`<A _skipIf="x"/>`), "2: <A> has the scripting attribute _skipIf"},
		{wrap(`<Sequence _while="x"><A/></Sequence>`), "2: <Sequence> has the scripting attribute _while"},
		{wrap(`<A _skipIf="a && b"/>`), "2: _skipIf is a scripting attribute"},
		{wrap("<A b='1'\n_while = 'a<3'/>"), "3: _while is a scripting attribute"},
		{wrap(`<A b="a<3"/>`), "2: not well-formed XML: unescaped <"},
		{wrap("<A b='&\xff'/>"), "2: this is not UTF-8 text"},
		{wrap("<Recover>\n<Pipe><A/></Pipe></Recover>"), `2: unknown control node "Recover"`},
		{wrap(`<Decorator ID="Delay"/>`), `2: unknown control node "Delay"`},
		{wrap("<Action/>"), "2: <Action> needs an ID"},
		{wrap("<Fallback/>"), "2: Fallback needs at least one child"},
		{wrap("<Inverter><A/><B/></Inverter>"), "2: Inverter needs exactly one child, and has 2"},
		{wrap("<AlwaysSuccess><A/></AlwaysSuccess>"), "2: AlwaysSuccess takes no children"},
		{wrap(`<SubTree ID="M"><A/></SubTree>`), "2: SubTree takes no children"},
		{wrap("<A/><B/>"), "1: BehaviorTree needs exactly one child, and has 2"},
		{wrap("<Repeat><A/></Repeat>"), "2: Repeat: num_cycles is missing"},
		{wrap(`<Repeat num_cycle="1"><A/></Repeat>`), `2: Repeat has no argument "num_cycle"; it takes num_cycles, name`},
		{wrap(`<Repeat num_cycles="{n}"><A/></Repeat>`), `2: Repeat: num_cycles="{n}" is not a whole number`},
		{wrap(`<Repeat num_cycles="-2"><A/></Repeat>`), "2: Repeat: num_cycles=\"-2\" is not a whole number from -1"},
		{wrap(`<Repeat num_cycles="2147483648"><A/></Repeat>`), "2: Repeat: num_cycles=\"2147483648\" is not"},
		{wrap(`<Parallel success_count="2"><A/></Parallel>`), "2: Parallel: success_count=2 is above the number of children, 1"},
		{wrap(`<Parallel failure_count="2"><A/></Parallel>`), "2: Parallel: failure_count=2 is above"},
		{wrap(`<SubTree ID="S"/>`), `2: there is no tree with ID "S"`},
		{wrap(`<SubTree ID="S"/>`, named("S", `<SubTree ID="M"/>`)), `3: subtree "M" is recursive`},
		{wrap("<A/>", named("M", "<B/>")), `3: the tree ID "M" is already used at trees/t.xml:1`},
		{"<root>" + named("A", "<A/>") + named("B", "<B/>") + "</root>", "1: there are 2 trees; name one"},
		{wrap("<A/>", "\n<Sequence/>"), "3: <root> holds <BehaviorTree>"},
		{wrap("<A/>", includes("t.xml")), `3: include "t.xml" makes a loop`},
		{wrap("<A/>", includes("none.xml")), `3: include "none.xml": file does not exist`},
		{wrap("<A/>", includes(".")), `3: include ".": not a regular file`},
		{wrap("<A/>", includes("a/../../x.xml")), "3: include \"a/../../x.xml\" leaves the tree's folder"},
		{wrap("<A/>", includes(`..\x.xml`)), `3: include "..\\x.xml" leaves`},
		{wrap("<A/>", includes("/x.xml")), `3: include "/x.xml" leaves`},
		{wrap("<A/>", includes("C:/x.xml")), `3: include "C:/x.xml" leaves`},
		{wrap("<A/>") + strings.Repeat(" ", bt.MaxBytes), "1: the file and its includes are larger than 8 MiB"},
		{wrap(strings.Repeat("<Inverter>", 100_000)), "2: the tree is more than 1024 levels deep"},
		{wrap(fmt.Sprintf(nested, `<SubTree ID="S"/>`), named("S", fmt.Sprintf(nested, "<A/>"))), "3: the tree is more than 1024 levels"},
		{wrap("<Sequence>" + strings.Repeat("<A/>", bt.MaxNodes)), "2: there are more than 65536 nodes"},
		{doubling(60, "<A/>"), "6: the tree has more than 65536 nodes once its subtrees are expanded"},
		{doubling(10, `<A b="`+strings.Repeat("x", 10_000)+`"/>`), "3: the tree has more than 8 MiB of names and arguments"},
	}
	for _, test := range tests {
		if _, err := loadText(test.text); err == nil || !strings.HasPrefix(err.Error(), "trees/t.xml:"+test.want) {
			t.Errorf("%.200s\ngot  %v\nwant trees/t.xml:%s", test.text, err, test.want)
		}
	}
}

func TestIncludes(t *testing.T) {
	main := wrap(`<SubTree ID="B"/>`, includes(`lib\a.xml`, "./b.xml"))
	a := "<root>" + includes("../b.xml") + named("A", "<Deep/>") + "</root>"
	tree, err := loadText(main, "trees/lib/a.xml", a, "trees/b.xml", "<root>"+named("B", `<SubTree ID="A"/>`)+"</root>")
	if err != nil || tree.Nodes()[2].Type != "Deep" {
		t.Errorf("a file included twice, once from a subfolder: %v, %v", tree, err)
	}
	_, err = loadText(main, "trees/lib/a.xml", a, "trees/b.xml", "<root>"+includes("lib/a.xml")+"</root>")
	if want := `trees/b.xml:2: include "lib/a.xml" makes a loop`; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestAnIncludeCannotLeaveByALink(t *testing.T) {
	dir, outside := t.TempDir(), filepath.Join(t.TempDir(), "s.xml")
	main, inside, sub := filepath.Join(dir, "t.xml"), filepath.Join(dir, "s.xml"), []byte("<root>"+named("S", "<A/>")+"</root>")
	must.Get(0, os.WriteFile(main, []byte(wrap(`<SubTree ID="S"/>`, includes("s.xml"))), 0o600))
	must.Get(0, os.WriteFile(inside, sub, 0o600))
	if _, err := bt.Load(main); err != nil {
		t.Fatal(err)
	}
	must.Get(0, os.Rename(inside, outside))
	if err := os.Symlink(outside, inside); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	if _, err := bt.Load(main); err == nil || !strings.Contains(err.Error(), `t.xml:3: include "s.xml": path escapes`) {
		t.Errorf("got %v, want a refusal", err)
	}
}

func FuzzLoad(f *testing.F) {
	for _, file := range []string{"guard.xml", "conformance/001.xml", "conformance/080.xml"} {
		f.Add(string(must.Get(os.ReadFile("testdata/" + file))))
	}
	f.Add(wrap(`<SubTree ID="S"/>`, includes("s.xml")))
	f.Add("\xff\xfe<\x00r\x00")
	placed := regexp.MustCompile(`^trees/[st]\.xml:[1-9]\d*: .`)
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := loadText(text, "trees/s.xml", "<root>"+named("S", "<A/>")+"</root>")
		if err != nil {
			if !placed.MatchString(err.Error()) {
				t.Fatalf("the error has no file, line and cause: %v", err)
			}
			return
		}
		games := []*game{{opts: bt.Options{Engine: bt.Object}}, {opts: bt.Options{Engine: bt.Shared}}, {opts: bt.Options{Engine: bt.Flat}}, {}}
		for _, g := range games {
			g.start(tree, 2)
		}
		if err := playAlike(games, []bt.Agent{0, 1}); err != nil {
			t.Fatal(err)
		}
	})
}
