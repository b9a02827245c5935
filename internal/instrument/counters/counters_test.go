package counters

import "testing"

func TestEstimateScalesForMultiplexing(t *testing.T) {
	for name, test := range map[string]struct {
		threads []reading
		total   float64
		ok      bool
	}{
		"each thread by its own share": {[]reading{{100, 1000, 500}, {30, 900, 900}, {}}, 230, true},
		"a brief thread had no turn":   {[]reading{{100, 1000, 1000}, {0, 5, 0}}, 100, true},
		"a busy thread had no turn":    {[]reading{{100, 1000, 1000}, {0, 800, 0}}, 100, false},
		"never enabled":                {[]reading{{}}, 0, false},
	} {
		if total, ok := estimate(test.threads); total != test.total || ok != test.ok {
			t.Errorf("%s: got %v, %v; want %v, %v", name, total, ok, test.total, test.ok)
		}
	}
}
