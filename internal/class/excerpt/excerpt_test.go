package excerpt

import (
	"strings"
	"testing"
	"testing/fstest"
)

const source = `package p

type fleet[T any] struct{ all []T }

// Tick has a doc comment.
func (f *fleet[T]) Tick() {
	prepare()
	prepareMore()
	for i := range f.all { // a remark
		// A remark on the range.
		if i < 3 && say("<b>") {
			return
		}
	}
}

func Tick() {}
`

func find(t *testing.T, text, name string) Excerpt {
	t.Helper()
	e, err := Find(fstest.MapFS{"p.go": {Data: []byte(text)}}, "p.go", name)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestFindTellsMethodsFunctionsAndTypesApart(t *testing.T) {
	for name, line := range map[string]int{"fleet": 3, "fleet.Tick": 6, "Tick": 17} {
		if e := find(t, source, name); e.Line != line {
			t.Errorf("%s is at line %d, want %d", name, e.Line, line)
		}
	}
}

func TestHTMLMarksOmitsAndEscapes(t *testing.T) {
	for _, text := range []string{source, strings.ReplaceAll(source, "\n", "\r\n")} {
		whole := find(t, text, "fleet.Tick")
		e, err1 := whole.Omit("prepare()", "\tfor")
		e, err2 := e.Mark("range")
		got, err3 := e.HTML()
		if err1 != nil || err2 != nil || err3 != nil {
			t.Fatal(err1, err2, err3)
		}
		for part, want := range map[string]int{
			`class="line"`: 8, `<mark class="line" style="--depth:1"><span class="keyword">for`: 1, "<mark": 1, "omitted": 1,
			"&lt;b&gt;": 1, "<b>": 0, "prepare": 0, "doc comment": 0, "remark": 0, "\r": 0,
		} {
			if n := strings.Count(string(got), part); n != want {
				t.Errorf("%q occurs %d times, want %d, in\n%s", part, n, want, got)
			}
		}
		if whole.Marked() || !e.Marked() {
			t.Error("marking must change the copy alone")
		}
	}
}

func TestWhatIsNotThereIsAnError(t *testing.T) {
	e := find(t, source, "fleet.Tick")
	_, name := Find(fstest.MapFS{"p.go": {Data: []byte(source)}}, "p.go", "fleet.Tock")
	_, mark := e.Mark("while")
	_, until := e.Omit("return", "\tprepare")
	for want, err := range map[string]error{"does not declare fleet.Tock": name, `does not contain "while"`: mark, "no line that starts": until} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
