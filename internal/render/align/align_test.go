package align

import (
	"strings"
	"testing"
)

func TestText(t *testing.T) {
	columns := Columns{{}, Right, Left}
	got := columns.Text([][]string{{"form", "time", "note"}, {"soa-simd", "1.5 µs", ""}, {"oop"}})
	if want := "form        time  note\nsoa-simd  1.5 µs\noop\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := columns[1:].Span(); got != 12 {
		t.Errorf("the last two columns span %d, want 12", got)
	}
}

func TestALongCellDoesNotPadTheOtherRows(t *testing.T) {
	long := strings.Repeat("x", 10*Widest)
	got := Columns{{}, Left}.Text([][]string{{long, "1"}, {"", "2"}})
	if want := long + "  1\n" + strings.Repeat(" ", Widest) + "  2\n"; got != want {
		t.Errorf("got %q", got)
	}
}
