package suggest

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	known := strings.Fields("n oop oop-aged aos soa soa-simd soa-par rockets records count-threshold threshold")
	for typed, want := range map[string]string{
		"rokets": "rockets", "rokcet": "rockets", "ROCKETS": "rockets", "rock": "rockets", "record": "records",
		"sao": "soa", "aso": "aos", "oo": "oop", "soa_simd": "soa-simd", "soa-smid": "soa-simd", "simd": "soa-simd",
		"soa-parallel": "soa-par", "oop-age": "oop-aged", "countThreshold": "count-threshold", "treshold": "threshold", "N": "n",
		"": "", "x": "", "--": "", "zebra": "", "木": "", strings.Repeat("z", 1<<16): "",
	} {
		if got := Nearest(typed, known); got != want {
			t.Errorf("%.20q: got %q, want %q", typed, got, want)
		}
	}
}

func TestCheck(t *testing.T) {
	known := []string{"quick", "full"}
	for typed, want := range map[string]string{
		"quik":   `there is no preset "quik"; did you mean "quick"? Choose from quick, full`,
		"\x1b[m": `there is no preset "\x1b[m"; choose from quick, full`,
	} {
		if err := Check("preset", typed, known); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if err := Check("preset", "full", known); err != nil {
		t.Error(err)
	}
}
