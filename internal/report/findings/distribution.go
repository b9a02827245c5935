package findings

import (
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
	b, alone := d.Results.Benchmark(d.Name(threads, nodes, work)), d.Results.Benchmark(d.Name(threads, 0, work))
	s := Spread{Nodes: nodes, Work: work, Time: stats.Summarize(b.Values["ns/op"])}
	s.Gain = stats.Times(s.Time, stats.Summarize(alone.Values["ns/op"]))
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

// payoff ends a sentence. Distribution starts to pay where it is significantly
// faster than one process, and stays so with any more work.
func (d *Distribution) payoff(threads string) string {
	var best []Spread // at each amount of work
	var paying []string
	start := 0
	for i, work := range d.Work {
		switch best = append(best, d.best(threads, work)); {
		case !best[i].Gain.HasInterval():
			return "there are too few samples to say whether distribution pays."
		case best[i].Gain.Verdict == stats.Faster:
			paying = append(paying, "work="+strconv.Itoa(work))
		default:
			start = i + 1
		}
	}
	last := best[len(best)-1]
	switch {
	case paying == nil:
		return fmt.Sprintf("distribution did not pay on this machine. Against one process: %s, and %s.", best[0].versus(), last.versus())
	case start == len(best):
		return fmt.Sprintf("distribution paid only at %s, and not with more work. Against one process: %s.", human.List(paying), last.versus())
	case start == 0:
		return fmt.Sprintf("distribution pays at every amount of work that was tried. Against one process: %s, and %s.", best[0].versus(), last.versus())
	}
	return fmt.Sprintf("distribution starts to pay between work=%d and work=%d. Against one process: %s, and %s.",
		d.Work[start-1], d.Work[start], best[0].versus(), last.versus())
}

// best returns the fastest number of nodes, but prefers one that is significantly
// faster than one process.
func (d *Distribution) best(threads string, work int) Spread {
	best := d.At(threads, d.Nodes[1], work)
	for _, nodes := range d.Nodes[2:] {
		s := d.At(threads, nodes, work)
		wins, won := s.Gain.Verdict == stats.Faster, best.Gain.Verdict == stats.Faster
		if wins && !won || wins == won && s.Time.Median < best.Time.Median {
			best = s
		}
	}
	return best
}

func (s Spread) versus() string {
	return fmt.Sprintf("%s at work=%d (%s)", Describe(s.Gain), s.Work, Processes(s.Nodes))
}
