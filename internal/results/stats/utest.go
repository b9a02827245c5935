package stats

import (
	"math"
	"slices"
)

// exactWork bounds the steps of one exact test, to about a millisecond.
const exactWork = 1 << 21

// UTest returns the two-sided p-value of the Mann-Whitney U test: twice the
// smaller tail of U over all ways to split the pooled values into samples of
// these sizes. The values must be finite, and are not changed.
//
// It is exact up to 50 values a side without ties and 25 with them, and beyond
// that if one sample is small or there are few distinct values. Otherwise it is
// the normal approximation, corrected for ties and continuity.
func UTest(a, b []float64) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) == 0 {
		return 1
	}
	r := rank(a, b)
	m, n := float64(r.m), float64(r.n)
	switch {
	case len(r.ties) == 1:
		return 1
	case len(r.ties) == r.m+r.n && r.m <= 50 && m*m*n <= exactWork:
		return settle(r.withoutTies())
	case r.splits() <= exactWork/32 && r.splits() < (m+n)*m*m*n/8:
		return settle(r.byGroups())
	case r.m <= 25 && 2*(m+n)*m*m*n <= exactWork:
		return settle(r.withTies())
	}
	return max(r.approximate(), SmallestP(r.m, r.n))
}

// SmallestP returns the least p-value of samples of these sizes: that of two that do not overlap.
func SmallestP(n1, n2 int) float64 {
	if n1 < 1 || n2 < 1 {
		return 1
	}
	p := 2.0
	for i := 1; i <= min(n1, n2) && p > 0; i++ {
		p = p * float64(i) / float64(max(n1, n2)+i)
	}
	return settle(p)
}

// settle rounds away the error of the arithmetic, so that 1/20 is not just under 0.05.
func settle(p float64) float64 {
	if p < 1e-4 {
		return p
	}
	return min(1, math.Round(p*1e13)/1e13)
}

// SamplesFor returns the fewest values a side that can give a p-value below alpha.
func SamplesFor(alpha float64) int {
	n := 1
	for p := 1.0; p >= alpha && p > 0; p = SmallestP(n, n) {
		n++
	}
	return n
}

// A ranking is what the test needs to know of samples of sizes m ≤ n. U is kept
// doubled, because a tie counts a half.
type ranking struct {
	m, n int
	ties []int // how many values are equal to each distinct one, ascending
	u    int   // 2U, whose mean is m·n
}

func rank(a, b []float64) ranking {
	r := ranking{m: len(a), n: len(b), ties: make([]int, 0, min(len(a)+len(b), 64))}
	pooled := slices.Concat(a, b)
	a, b = pooled[:r.m], pooled[r.m:]
	slices.Sort(a)
	slices.Sort(b)
	for i, j := 0, 0; i < r.m || j < r.n; {
		firstA, firstB := i, j
		var v float64
		if j == r.n || i < r.m && a[i] <= b[j] {
			v, i = a[i], i+1
		} else {
			v, j = b[j], j+1
		}
		for i < r.m && a[i] == v {
			i++
		}
		for j < r.n && b[j] == v {
			j++
		}
		r.u += (i - firstA) * (firstB + j)
		r.ties = append(r.ties, i-firstA+j-firstB)
	}
	return r
}

func (r ranking) distance() int { return max(r.u-r.m*r.n, r.m*r.n-r.u) }

// tails weighs the splits whose U is at most and at least the observed one. With
// ties and unequal sizes U is not symmetric, so neither follows from the other.
type tails struct{ lower, upper, all float64 }

func (t *tails) add(u, observed int, weight float64) {
	t.all += weight
	if u <= observed {
		t.lower += weight
	}
	if u >= observed {
		t.upper += weight
	}
}

func (t *tails) p() float64 { return min(1, 2*min(t.lower, t.upper)/t.all) }

// withoutTies sums a tail of the Gaussian binomial coefficient, which counts the splits by U.
func (r ranking) withoutTies() float64 {
	ways := make([]float64, (r.m*r.n-r.distance())/2+1)
	ways[0] = 1
	for i := 1; i <= r.m; i++ {
		for u := len(ways) - 1; u >= r.n+i; u-- {
			ways[u] -= ways[u-r.n-i]
		}
		for u := i; u < len(ways); u++ {
			ways[u] += ways[u-i]
		}
	}
	tail := 0.0
	for _, w := range ways {
		tail += w
	}
	return tail * SmallestP(r.m, r.n)
}

// withTies counts the splits by 2U, one group of equal values after another.
func (r ranking) withTies() float64 {
	width := 2*r.m*r.n + 1
	ways := make([]float64, (r.m+1)*width) // by the size of the first sample so far, then by 2U
	ways[0] = 1
	seen := 0
	for _, t := range r.ties {
		for k := min(seen, r.m-1); k >= max(0, seen-r.n); k-- {
			from, choices := ways[k*width:][:2*k*(seen-k)+1], 1.0
			for j := 1; j <= min(t, r.m-k); j++ {
				choices = choices * float64(t-j+1) / float64(j)
				if seen-k+t-j > r.n {
					continue
				}
				to := ways[(k+j)*width+j*(2*(seen-k)+t-j):][:len(from)]
				for u, w := range from {
					to[u] += w * choices
				}
			}
		}
		seen += t
	}
	var sum tails
	for u, w := range ways[r.m*width:] {
		sum.add(u, r.u, w)
	}
	return sum.p()
}

// splits bounds the ways to share the first sample among the groups of equal values.
func (r ranking) splits() float64 {
	product, largest := 1.0, 1.0
	for _, t := range r.ties {
		choices := float64(min(t, r.m) + 1)
		product, largest = product*choices, max(largest, choices)
	}
	return product / largest
}

// byGroups tries each of those ways. It suits counts, which have few distinct values.
func (r ranking) byGroups() float64 {
	var sum tails
	var share func(ties []int, k, seen, u int, logWays float64)
	share = func(ties []int, k, seen, u int, logWays float64) {
		if len(ties) == 0 {
			sum.add(u, r.u, math.Exp(logWays))
			return
		}
		t := ties[0]
		for j := max(0, seen-k+t-r.n); j <= min(t, r.m-k); j++ {
			share(ties[1:], k+j, seen+t, u+j*(2*(seen-k)+t-j), logWays+logChoose(t, j))
		}
	}
	share(r.ties, 0, 0, 0, -logChoose(r.m+r.n, r.m))
	return sum.p()
}

func logChoose(n, k int) float64 {
	whole, _ := math.Lgamma(float64(n + 1))
	part, _ := math.Lgamma(float64(k + 1))
	rest, _ := math.Lgamma(float64(n - k + 1))
	return whole - part - rest
}

func (r ranking) approximate() float64 {
	m, n, tied := float64(r.m), float64(r.n), 0.0
	for _, t := range r.ties {
		tied += float64(t)*float64(t)*float64(t) - float64(t)
	}
	variance := m * n / 12 * (m + n + 1 - tied/((m+n)*(m+n-1)))
	return math.Erfc(max(0, float64(r.distance())-1) / 2 / math.Sqrt(2*variance))
}
