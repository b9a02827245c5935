package findings

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/stats"
	"example.com/dodbench/internal/suite"
)

// A Distribution is the results of playing one game in one process and in several.
type Distribution struct {
	suite.Distribution
	Results results.Set
}

// DistributionOf returns nil unless the run has a time for every planned benchmark.
func DistributionOf(run *rundir.Run) *Distribution {
	if run.Distribution == nil {
		return nil
	}
	for _, name := range run.Distribution.Names() {
		if times := run.Distributed.Benchmark(name).Values["ns/op"]; len(times) == 0 || slices.Min(times) <= 0 {
			return nil
		}
	}
	return &Distribution{*run.Distribution, run.Distributed}
}

// A Spread is the game on some number of nodes.
type Spread struct {
	Nodes, Work  int
	Time         stats.Sample // ns per tick
	Gain         stats.Gain   // over one process
	Wire, Memory float64      // bytes sent in a tick, and held by the fullest node
}

// At returns one benchmark of the plan.
func (d *Distribution) At(threads string, nodes, work int) Spread {
	var series [][]float64
	for _, n := range d.Nodes {
		series = append(series, d.Results.Benchmark(d.Name(threads, n, work)).Values["ns/op"])
	}
	times := stats.Leveled(series)
	s := Spread{Nodes: nodes, Work: work, Time: times[slices.Index(d.Nodes, nodes)]}
	s.Gain = stats.Times(s.Time, times[0])
	b := d.Results.Benchmark(d.Name(threads, nodes, work))
	s.Wire, _ = Median(b, suite.WireUnit)
	s.Memory, _ = Median(b, suite.NodeMemoryUnit)
	return s
}

// Processes writes a number of nodes: "one process" or "3 nodes".
func Processes(nodes int) string {
	switch nodes {
	case 0:
		return "one process"
	case 1:
		return "1 node"
	}
	return strconv.Itoa(nodes) + " nodes"
}

// Threading says what a value of [suite.Distribution.Threads] means.
func Threading(threads string) string {
	if threads == suite.OneThread {
		return "one thread for each process's systems, as a stand-in for separate machines"
	}
	return "every process free to use all cores"
}

// Sentences says where distribution pays, and what it costs and saves.
func (d *Distribution) Sentences() []string {
	var sentences []string
	for _, threads := range d.Threads {
		sentences = append(sentences, "With "+Threading(threads)+", "+d.payoff(threads))
	}
	alone, spread := d.At(d.Threads[0], 0, d.Work[0]), d.At(d.Threads[0], slices.Max(d.Nodes), d.Work[0])
	if spread.Wire > 0 && spread.Memory > 0 && alone.Memory > 0 {
		sentences = append(sentences, fmt.Sprintf("At work=%d on %s, a tick sends %s, and the fullest node holds %s of components, against %s in one process.",
			spread.Work, Processes(spread.Nodes), human.Bytes(spread.Wire), human.Bytes(spread.Memory), human.Bytes(alone.Memory)))
	}
	return sentences
}

// payoff ends a sentence. Distribution starts to pay where it is faster than one
// process, and stays so with any more work.
func (d *Distribution) payoff(threads string) string {
	var paying, unresolved, examples []string
	start := 0
	for i, work := range d.Work {
		best, at := d.best(threads, work), "work="+strconv.Itoa(work)
		switch {
		case !best.Gain.HasInterval():
			return "there are too few samples to say whether distribution pays."
		case best.Gain.Verdict == stats.Faster:
			paying = append(paying, at)
		case best.Gain.Verdict == stats.Unresolved:
			unresolved = append(unresolved, at)
		default:
			start = i + 1
		}
		if i == 0 || i == len(d.Work)-1 || best.Gain.Verdict == stats.Unresolved {
			examples = append(examples, best.versus())
		}
	}
	var outcome string
	switch {
	case unresolved != nil && paying == nil:
		outcome = "was not shown to pay on this machine, and is unresolved at " + human.List(unresolved)
	case unresolved != nil:
		outcome = "pays at " + human.List(paying) + ", and is unresolved at " + human.List(unresolved)
	case paying == nil:
		outcome = "did not pay on this machine"
	case start == len(d.Work):
		outcome = "paid only at " + human.List(paying) + ", and not with more work"
	case start == 0:
		outcome = "pays at every amount of work that was tried"
	default:
		outcome = fmt.Sprintf("starts to pay between work=%d and work=%d", d.Work[start-1], d.Work[start])
	}
	return fmt.Sprintf("distribution %s. Against one process: %s.", outcome, human.List(examples))
}

// best returns the fastest number of nodes. It prefers one that is faster than one
// process, and then one that may be.
func (d *Distribution) best(threads string, work int) Spread {
	var spreads []Spread
	for _, nodes := range d.Nodes[1:] {
		spreads = append(spreads, d.At(threads, nodes, work))
	}
	promise := map[stats.Verdict]int{stats.Faster: 2, stats.Unresolved: 1}
	return slices.MaxFunc(spreads, func(a, b Spread) int {
		return cmp.Or(promise[a.Gain.Verdict]-promise[b.Gain.Verdict], cmp.Compare(a.Gain.Speedup, b.Gain.Speedup))
	})
}

func (s Spread) versus() string {
	return fmt.Sprintf("%s at work=%d (%s)", Describe(s.Gain), s.Work, Processes(s.Nodes))
}
