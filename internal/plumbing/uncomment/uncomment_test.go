package uncomment

import (
	"slices"
	"strings"
	"testing"
)

func TestOnlyCommentsGo(t *testing.T) {
	const source = "// Größe\nx := \"// text\" // x := 2\n\t/* a\nb */ y++\nz := `/*`\n"
	want := []string{"", `x := "// text"`, "", "y++", "z := `/*`"}
	for _, source := range []string{source, strings.ReplaceAll(source, "\n", "\r\n")} {
		if got := Lines([]byte(source)); !slices.Equal(got, want) {
			t.Errorf("the lines of %q are %q, want %q", source, got, want)
		}
		if code := string(Blank([]byte(source))); strings.Index(code, "y++") != strings.Index(source, "y++") {
			t.Errorf("the code of %q has moved: %q", source, code)
		}
	}
}
