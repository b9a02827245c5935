package counters

import "testing"

func TestEstimate(t *testing.T) {
	const uniform, hybrid, refused = leastUniformShare, leastHybridShare, -1
	type threads = [][]reading
	for name, test := range map[string]struct {
		least   float64
		threads threads
		want    float64
	}{
		"each thread by its own share":   {uniform, threads{{{100, 1000, 500}}, {{30, 900, 900}}, {{}}}, 230},
		"a quarter of the time":          {uniform, threads{{{100, 1000, 250}}}, 400},
		"a small share of the time":      {uniform, threads{{{100, 1000, 240}}}, refused},
		"a brief thread had no turn":     {uniform, threads{{{100, 1000, 1000}}, {{0, 5, 0}}}, 100},
		"a brief thread is not blown up": {uniform, threads{{{100, 1000, 1000}}, {{3, 20, 1}}}, 103},
		"a busy thread had no turn":      {uniform, threads{{{100, 1000, 1000}}, {{0, 800, 0}}}, refused},
		"never enabled":                  {uniform, threads{{{}}}, refused},

		"two kinds of core are added":     {hybrid, threads{{{900, 1000, 250}, {300, 1000, 750}}}, 1200},
		"threads stay on a kind each":     {hybrid, threads{{{9, 50, 50}, {0, 50, 0}}, {{0, 80, 0}, {3, 80, 80}}}, 12},
		"three kinds":                     {hybrid, threads{{{1, 8, 2}, {20, 8, 2}, {300, 8, 4}}}, 321},
		"switched at different moments":   {hybrid, threads{{{10, 1000, 510}, {20, 980, 500}}}, 30},
		"never on the kind that lacks it": {hybrid, threads{{{900, 1000, 1000}}}, 900},
		"often on the kind that lacks it": {hybrid, threads{{{900, 1000, 700}}}, refused},
		"turns on an unknown kind":        {hybrid, threads{{{900, 1000, 400}, {300, 1000, 400}}}, refused},
	} {
		got, ok := estimate(test.threads, test.least)
		if !ok {
			got = refused
		}
		if got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
