package stats

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/perf/benchmath"
)

// enumerate is the definition of the test.
func enumerate(a, b []float64) float64 {
	pooled := slices.Concat(a, b)
	excess := func(first uint) float64 {
		u := 0.0
		for i, x := range pooled {
			for j, y := range pooled {
				if first>>i&1 == 1 && first>>j&1 == 0 && x != y {
					u += math.Copysign(1, x-y)
				}
			}
		}
		return u
	}
	observed, lower, upper, all := excess(1<<len(a)-1), 0.0, 0.0, 0.0
	for first := range uint(1) << len(pooled) {
		if bits.OnesCount(first) == len(a) {
			u := excess(first)
			if all++; u <= observed {
				lower++
			}
			if u >= observed {
				upper++
			}
		}
	}
	return min(1, 2*min(lower, upper)/all)
}

func draw(random *rand.Rand, n, levels int, shift float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = float64(random.IntN(levels)) + shift
	}
	return values
}

func TestUTestEqualsEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		levels := []int{1, 2, 3, 5, 12, 1 << 30}[random.IntN(6)]
		a, b := draw(random, 1+random.IntN(5), levels, 0), draw(random, 1+random.IntN(8), levels, float64(random.IntN(3)))
		want := enumerate(a, b)
		got := []float64{UTest(a, b), UTest(b, a)}
		if len(a) <= len(b) {
			got = append(got, rank(a, b).withTies(), rank(a, b).byGroups())
		}
		if slices.ContainsFunc(got, func(p float64) bool { return math.Abs(p-want) > 1e-9 }) {
			t.Fatalf("%v and %v: got %v, want %v", a, b, got, want)
		}
	}
}

// benchmath is right where the counts are equal or nothing is tied.
func TestUTestAgreesWithBenchmath(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, test := range []struct{ m, n, levels int }{{10, 10, 8}, {14, 14, 30}, {7, 30, 1 << 30}, {50, 50, 1 << 30}, {40, 40, 30}, {300, 200, 1 << 30}} {
		a, b := draw(random, test.m, test.levels, 0), draw(random, test.n, test.levels, float64(test.levels/6))
		sample := func(v []float64) *benchmath.Sample {
			return benchmath.NewSample(slices.Clone(v), &benchmath.DefaultThresholds)
		}
		if got, want := UTest(a, b), benchmath.AssumeNothing.Compare(sample(a), sample(b)).P; math.Abs(got-want) > 1e-7 {
			t.Errorf("%+v: got %v, want %v", test, got, want)
		}
	}
}

func TestUTestOfHugeSamples(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	a := draw(random, 100_000, 1000, 0)
	if same, shifted := UTest(a, a), UTest(a, draw(random, 50_000, 1000, 20)); same != 1 || shifted > 1e-9 {
		t.Errorf("got %v for the same values and %v for shifted ones", same, shifted)
	}
	// One odd value among 1,100 falls into the smaller sample 1 time in 11, which is one tail.
	if p := UTest(append(make([]float64, 99), 1), make([]float64, 1000)); math.Abs(p-2.0/11) > 1e-9 {
		t.Errorf("got %v for one odd value", p)
	}
}

func TestSmallestP(t *testing.T) {
	for _, test := range []struct {
		n1, n2 int
		want   float64
	}{{0, 5, 1}, {1, 1, 1}, {3, 3, 0.1}, {1, 39, 0.05}, {6, 6, 2.0 / 924}, {6, 4, 2.0 / 210}, {1e6, 1e6, 0}} {
		if got := SmallestP(test.n1, test.n2); math.Abs(got-test.want) > 1e-12 {
			t.Errorf("%+v: got %v", test, got)
		}
	}
	if a, b, c := SamplesFor(0.05), SamplesFor(0.05/23), SamplesFor(0.05/24); a != 4 || b != 6 || c != 7 {
		t.Errorf("got %d, %d and %d samples, want 4, 6 and 7", a, b, c)
	}
}
