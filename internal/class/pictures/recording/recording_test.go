package recording

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

var checkout = os.DirFS("../../../..")

func all(t *testing.T) []Scenario {
	t.Helper()
	scenarios, err := All(checkout)
	if err != nil || len(scenarios) == 0 {
		t.Fatalf("got %d recordings: %v", len(scenarios), err)
	}
	return scenarios
}

func TestRecordedCodeIsStillThere(t *testing.T) {
	for _, s := range all(t) {
		for _, form := range s.Forms {
			for _, source := range form.Sources {
				text, err := fs.ReadFile(checkout, source.File)
				lines := strings.Split(string(text), "\n")
				if err != nil || source.Line == 0 || !strings.Contains(lines[source.Line-1], source.Text) {
					t.Errorf("%s no longer has %q; run make recordings", source.File, source.Text)
				}
			}
		}
	}
}

func TestLineNumbersFollowTheComments(t *testing.T) {
	const file = "aos/health.go"
	text, err := fs.ReadFile(checkout, file)
	if err != nil {
		t.Fatal(err)
	}
	// Each line gets a comment at its end, and below it a copy that is commented out.
	var remarked strings.Builder
	for line := range strings.Lines(string(text)) {
		remarked.WriteString(strings.TrimRight(line, "\r\n") + " // a remark\n// " + line)
	}
	moved, err := All(fstest.MapFS{file: {Data: []byte(remarked.String())}})
	if err != nil {
		t.Fatal(err)
	}
	before, after := all(t)[0].Forms[0].Sources, moved[0].Forms[0].Sources
	for i, was := range before {
		if want := 2*was.Line - 1; was.File != file || after[i].Line != want {
			t.Errorf("%+v is now at line %d, want line %d of %s", was, after[i].Line, want, file)
		}
	}
}

func TestEqualLinesAreToldApart(t *testing.T) {
	source := SourceAt("a.go", []string{"i++", "f()", "i++", "i++"}, 3)
	if got := source.lineIn([]string{"", "i++", "", "f()", "i++", "i++"}); got != 5 {
		t.Errorf("the second i++ is at line %d, want 5", got)
	}
}

// Each step is one whole rocket if it touches 48 bytes that no other step does,
// or 64 with its entry in a list. Then the stretch is as dear as the whole tick.
func TestEachStepOfRocketsIsOneRocket(t *testing.T) {
	scenarios := all(t)
	rockets := scenarios[len(scenarios)-1]
	if rockets.Name != "rockets" {
		t.Fatalf("the last recording is %s", rockets.Name)
	}
	for _, form := range rockets.Forms {
		want, seen := 48, map[int]bool{}
		if strings.HasPrefix(form.Name, "oop") {
			want = 64
		}
		for i, step := range form.Steps {
			before := len(seen)
			for _, a := range step {
				for b := range a.Size {
					seen[a.Line*LineSize+a.Offset+b] = true
				}
			}
			if got := len(seen) - before; got != want && i > 0 { // the first also finds the method table
				t.Errorf("%s touches %d new bytes in step %d, want %d", form.Name, got, i, want)
			}
		}
		if got := float64(form.Misses(len(form.Steps))) / float64(len(form.Steps)); got != form.TickMisses {
			t.Errorf("%s has %v misses a step, and %v a rocket in the whole tick", form.Name, got, form.TickMisses)
		}
	}
}
