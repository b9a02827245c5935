package booklet

import (
	"math"
	"strings"
	"testing"

	"example.com/dodbench/internal/results/stats"
)

func TestVerdictsFollowFromThePrintedBounds(t *testing.T) {
	for want, r := range map[string]stats.Ratio{
		"0.333333,0.3,0.366667,faster": {Value: 1.0 / 3, Low: 0.3, High: 1.1 / 3},
		"1,0.95,1.05,equal":            {Value: 1, Low: 0.95, High: 1.05},
		"1.1,1,1.2,unresolved":         {Value: 1.1, Low: 1, High: 1.2},
		"1.1,1.00000002,1.2,slower":    {Value: 1.1, Low: 1.00000002, High: 1.2},
		"1,0.96,1.0500003,unresolved":  {Value: 1, Low: 0.96, High: 1.0500003},
		"2,,,unresolved":               {Value: 2, High: math.Inf(1)},
	} {
		var got strings.Builder
		err := WriteComparisons(&got, []Comparison{{"BenchmarkA/x=1,2", "BenchmarkB", r}})
		want = "benchmark,baseline,ratio,low,high,verdict\n\"BenchmarkA/x=1,2\",BenchmarkB," + want + "\n"
		if err != nil || got.String() != want {
			t.Errorf("got %q and %v, want %q", &got, err, want)
		}
	}
}
