package layout

import (
	"strings"
	"testing"
)

func TestDifferences(t *testing.T) {
	order := func(size, tax int, misses float64, held Holding) Benchmark {
		return Benchmark{Misses: Misses{L1: misses}, Types: []Type{{
			Name: "shop.Order", Declared: "Order", Size: size, Held: held, Misses: Misses{L1: misses},
			Fields: []Field{{Name: "Note", Offset: 0}, {Name: "Price", Offset: 48, Reads: 9}, {Name: "Tax", Offset: tax, Reads: 9}},
			Groups: [][]string{{"Price", "Tax"}},
		}}}
	}
	for want, versions := range map[string][2]Benchmark{
		"Order grew from 64 to 72 bytes, and Price and Tax are now on different lines": {order(64, 56, 1, OneSlice), order(72, 64, 2, OneSlice)},
		"Order grew from 64 to 72 bytes":                                               {order(64, 56, 1, OneSlice), order(72, 56, 2, OneSlice)},
		"Price and Tax of Order are now on different lines":                            {order(72, 56, 1, OneSlice), order(72, 64, 2, OneSlice)},
		"Order went from one slice to scattered objects":                               {order(64, 56, 1, OneSlice), order(64, 56, 2, Objects)},
	} {
		if got := strings.Join(Differences(versions[0], versions[1], 64), "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	same, blameless := order(64, 56, 2, OneSlice), order(72, 64, 1, OneSlice)
	blameless.L1 = 2 // another type has the new misses
	for _, after := range []Benchmark{same, blameless} {
		if got := Differences(order(64, 56, 1, OneSlice), after, 64); got != nil {
			t.Errorf("got %q", got)
		}
	}
}
