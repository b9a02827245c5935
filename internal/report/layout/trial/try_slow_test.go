//go:build slow

package trial

import (
	"io"
	"math"
	"testing"
)

// The benchmark reports the size of the struct as its time, which shows what each side was built from.
func TestTryTimesThePatchedCodeAgainstTheOriginal(t *testing.T) {
	_, c, _ := choose(t)
	outcome, err := c.Try(t.Context(), Options{Args: []string{"-size=1"}, Progress: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	if len(outcome.Tests) != 1 || !outcome.Tests[0].FailAnyway {
		t.Errorf("the tests fail on both sides, but: %+v", outcome.Tests)
	}
	if got := outcome.Timings[0]; math.Abs(got.Before-24) > 1e-6 || math.Abs(got.After-16) > 1e-6 {
		t.Errorf("got %+v", got)
	}
}
