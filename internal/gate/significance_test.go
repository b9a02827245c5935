package gate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestTimingsNeedSizeAndSamples(t *testing.T) {
	for _, c := range []struct {
		ns              float64
		samples, others int
		code            int
		says            string
	}{
		{104.9, 10, 0, 0, ""},
		{105.1, 10, 0, 1, "not interleaved"},
		{50, 10, 0, 0, ""},
		{150, 3, 0, 2, "at least 4 a side; by the medians, that one looks worse"},
		{150, 4, 0, 1, ""},
		{150, 6, 22, 1, ""},
		{150, 6, 23, 2, "24 compared together need at least 7 a side"},
		{100, 6, 23, 2, "-count=10"},
		{150, 7, 23, 1, ""},
		{150, 10, 999, 1, ""},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			others := steady(c.others, c.samples)
			expect(t, judgeText(t, others+timed("A", 100, c.samples), others+timed("A", c.ns, c.samples), Options{}), c.code, c.says)
		})
	}
}

func TestShortBenchmarksDoNotHoldBackOthers(t *testing.T) {
	r := judgeText(t, steady(40, 1)+timed("A", 100, 6), steady(40, 1)+timed("A", 150, 6), Options{})
	expect(t, r, 1, "and 39 more")
}

func TestHolm(t *testing.T) {
	rows := []*Row{{P: 0.01}, {P: 0.04}, {P: 0.03}, {P: 0.005}}
	holm(slices.Clone(rows))
	for i, want := range []float64{0.03, 0.06, 0.06, 0.02} {
		if math.Abs(rows[i].CorrectedP-want) > 1e-12 {
			t.Errorf("p=%v is corrected to %v, want %v", rows[i].P, rows[i].CorrectedP, want)
		}
	}
}

// noisy returns 30 benchmarks whose samples vary by 15%, with the first one scaled.
func noisy(random *rand.Rand, scale float64) string {
	var text strings.Builder
	for i := range 30 {
		for range 10 {
			text.WriteString(lines(fmt.Sprint("B", i), "%.1f ns/op", 1000*scale*math.Exp(0.15*random.NormFloat64())))
		}
		scale = 1
	}
	return text.String()
}

func TestFalseAlarmsAreRareAcrossBenchmarks(t *testing.T) {
	const trials = 200
	random := rand.New(rand.NewPCG(1, 2))
	var alarms, uncorrected, caught int
	for range trials {
		older, same := side(t, "old", noisy(random, 1)), side(t, "new", noisy(random, 1))
		alarms += min(1, Judge(older, same, Options{}).Count(Regressed))
		uncorrected += min(1, len(screen(older, same, Options{})))
		caught += min(1, Judge(older, side(t, "new", noisy(random, 1.5)), Options{}).Count(Regressed))
	}
	t.Logf("of %d: %d false alarms, %d without the correction, %d slowdowns caught", trials, alarms, uncorrected, caught)
	if alarms > trials*alpha || uncorrected < trials/4 || caught < trials*9/10 {
		t.Error("want at most 5% false alarms, many without the correction, and 90% caught")
	}
}

func TestCopiesAreOneMeasurement(t *testing.T) {
	write := func(name string, ns, entities float64) (text string) {
		for _, v := range around(ns, 6) {
			text += fmt.Sprintf("Benchmark%s 9 %.4g ns/op %.2f MB/s %.4g ns/entity\n", name, v, 40/v, v/entities)
		}
		return text
	}
	// As separate tests, these would be too many for 6 samples.
	others := "Unit ns/entity better=lower\n"
	for i := range 20 {
		others += write(fmt.Sprint("Other", i), 100, 16)
	}
	r := judgeText(t, others+write("A", 100, 16), others+write("A", 150, 16), Options{})
	if len(r.Problems) > 0 || r.Count(Regressed) != 1 || find(t, r, "A", "ns/op").Note != "also as MB/s and ns/entity" {
		t.Errorf("got %d regressions and %+v, want only ns/op", r.Count(Regressed), r.Problems)
	}

	r = judgeText(t, others+write("A", 100, 16), others+write("A", 100, 8), Options{})
	if got := find(t, r, "A", "ns/entity").Verdict; got != Regressed {
		t.Errorf("half the entities in the same time is %s", got)
	}

	settings := settingsOf(t, "version: 1\nrules:\n- {unit: ns/entity, threshold: 60%}")
	expect(t, judgeText(t, others+write("A", 100, 16), others+write("A", 150, 16), Options{Settings: settings}), 0)
}

func TestScreeningAndConfirmation(t *testing.T) {
	others := steady(40, 5)
	older := side(t, "old", others+timed("Real", 100, 5)+timed("Fluke", 100, 5))
	newer := side(t, "new", others+timed("Real", 130, 5)+timed("Fluke", 130, 5))
	if got := screen(older, newer, Options{}); len(got) != 2 || got[0].Name != "BenchmarkReal" || got[1].Name != "BenchmarkFluke" {
		t.Fatalf("the suspects are %v", got)
	}
	confirm := func(samples int) *Report {
		return Judge(older, newer, Options{Interleaved: true, Confirmation: &Confirmation{
			side(t, "old again", timed("Real", 100, samples)+timed("Fluke", 100, samples)).Set,
			side(t, "new again", timed("Real", 130, samples)+timed("Fluke", 100, samples)).Set,
		}})
	}
	r := confirm(6)
	if find(t, r, "Real", "ns/op").Verdict != Regressed || r.Count(Unchanged) != 41 || len(r.Problems)+len(r.Notes) > 0 {
		t.Errorf("want only Real to regress, got %d regressions, %v and %v", r.Count(Regressed), r.Problems, r.Notes)
	}
	expect(t, confirm(2), 2, "too few samples")
}

func TestASuspectPasses(t *testing.T) {
	others := steady(20, 6)
	r := judgeText(t, others+timed("A", 100, 6), others+lines("A", "%v ns/op", 101, 106, 107, 108, 108.5, 109), Options{})
	if expect(t, r, 0); !find(t, r, "A", "ns/op").Suspect {
		t.Error("a timing that is significant only on its own is not a suspect")
	}
}

func TestStraySamplesHideNoLargeChange(t *testing.T) {
	for _, samples := range []int{5, 6, 10} {
		for _, benchmarks := range []int{1, 5, 20, 50} {
			others := steady(benchmarks-1, samples)
			for name, sides := range map[string][2]string{
				"no stray":     {timed("A", 100, samples), timed("A", 150, samples)},
				"a cold start": {timed("A", 400, 1) + timed("A", 100, samples-1), timed("A", 150, samples)},
				"two colds":    {timed("A", 400, 1) + timed("A", 100, samples-1), timed("A", 600, 1) + timed("A", 150, samples-1)},
				"a lucky one":  {timed("A", 100, samples), timed("A", 90, 1) + timed("A", 150, samples-1)},
			} {
				if r := judgeText(t, others+sides[0], others+sides[1], Options{}); r.ExitCode() == ExitPassed {
					t.Errorf("+50%% with %s passes among %d benchmarks of %d samples", name, benchmarks, samples)
				}
			}
		}
	}
	cold := timed("A", 400, 1) + timed("A", 100, 5)
	expect(t, judgeText(t, cold, timed("A", 150, 6), Options{}), 2, "too-few-samples new.txt:1: ns/op of BenchmarkA-4 is too noisy to tell", "-count=12")
	expect(t, judgeText(t, timed("A", 150, 6), cold, Options{}), 0)
}

func TestOrdinaryNoiseIsJudged(t *testing.T) {
	const trials, benchmarks, samples = 200, 20, 6
	random := rand.New(rand.NewPCG(3, 4))
	draw := func() Side {
		var text strings.Builder
		for i := range benchmarks * samples {
			text.WriteString(lines(fmt.Sprint("B", i%benchmarks), "%.1f ns/op", 1000*math.Exp(0.04*random.NormFloat64())))
		}
		return side(t, "x", text.String())
	}
	withheld := 0
	for range trials {
		withheld += min(1, Judge(draw(), draw(), Options{}).Count(NotJudged))
	}
	if t.Logf("%d of %d were not judged", withheld, trials); withheld > trials/50 {
		t.Error("want at most 2%")
	}
}

// screen returns the timings that are worse than their thresholds and would be
// significant on their own. They are worth measuring again.
func screen(older, newer Side, o Options) []Measurement {
	o.Confirmation = &Confirmation{}
	var suspects []Measurement
	for _, row := range Judge(older, newer, o).Rows {
		if row.P < alpha && row.Worsening() > row.Threshold {
			suspects = append(suspects, row.Measurement)
		}
	}
	return suspects
}

func TestInterleavedTimingsArePaired(t *testing.T) {
	// The machine's speed varies far more than the 10% that the new side always loses.
	older := side(t, "old", lines("A", "%v ns/op", 100, 200, 150, 300, 120, 250))
	newer := side(t, "new", lines("A", "%v ns/op", 110, 221, 164, 330, 133, 274))
	for interleaved, want := range map[bool]Verdict{true: Regressed, false: NotJudged} {
		if row := Judge(older, newer, Options{Interleaved: interleaved}).Rows[0]; row.Verdict != want {
			t.Errorf("interleaved %v: %s at %+.3f", interleaved, row.Verdict, row.Change())
		}
	}
}

func TestNoiseThatCouldHideARegressionIsNotJudged(t *testing.T) {
	older := lines("A", "%v ns/op", 60, 80, 100, 101, 150, 170)
	for _, interleaved := range []bool{false, true} {
		for name, newer := range map[string][]float64{
			"much worse by the medians": {200, 70, 95, 149, 151, 180}, "the same by the medians": {170, 150, 101, 100, 80, 60},
		} {
			r := judgeText(t, older, lines("A", "%v ns/op", newer...), Options{Interleaved: interleaved})
			t.Run(fmt.Sprint(name, interleaved), func(t *testing.T) { expect(t, r, 2, "too noisy to tell") })
		}
		expect(t, judgeText(t, older, lines("A", "%v ns/op", 30, 45, 40, 52, 61, 90), Options{Interleaved: interleaved}), 0)
	}
}
