package measure

import "testing"

func TestBlame(t *testing.T) {
	const tick, other = "example.com/m/aos.(*fleet[go.shape.[4]example.com/m/x.T]).Tick", "example.com/m/aos.other"
	older := []cost{{tick, "a.go:10", "read(x)", 900, ""}, {tick, "a.go:11", "read(y)", 10, ""}, {other, "a.go:30", "read(z)", 100, ""}}
	for want, newer := range map[string][]cost{
		// The line with the most misses has only moved down.
		"mostly at a.go:41":                          {{tick, "a.go:40", "read(x)", 900, ""}, {tick, "a.go:41", "read(y)", 310, ""}, {other, "a.go:60", "read(z)", 100, ""}},
		"mostly at a.go:30":                          {{tick, "a.go:10", "fetch(x)", 900, ""}, {tick, "a.go:11", "read(y)", 10, ""}, {other, "a.go:30", "read(z)", 200, ""}},
		"mostly in aos.(*fleet).Tick, as at a.go:12": {{tick, "a.go:10", "read(x)", 1000, ""}, {tick, "a.go:11", "read(y)", 110, ""}, {tick, "a.go:12", "read(w)", 120, ""}},
		"partly in runtime.memmove":                  append(older, cost{function: "runtime.memmove", amount: 4}, cost{function: "f", amount: 3}, cost{function: "g", amount: 3}),
		"":                                           older,
	} {
		if got := blame(older, newer); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
