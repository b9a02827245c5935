package cli

import (
	"os"
	"slices"
	"testing"
)

func TestExpandPatterns(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a1", "a2", "a[1]"} {
		if err := os.Mkdir(name, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := ExpandPatterns([]string{"a?", "a[1]", "b*", "-"}), []string{"a1", "a2", "a[1]", "b*", "-"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
