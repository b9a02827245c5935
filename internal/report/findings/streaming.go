package findings

import (
	"slices"

	"example.com/dodbench/internal/instrument/probe"
	"example.com/dodbench/internal/results/stats"
	"example.com/dodbench/internal/suite"
)

// ceilings returns the streams that bound a case, or nil if it is no streaming
// kernel. A parallel form may use one core or all.
func ceilings(c suite.Case, form suite.Form, cores int) []probe.Stream {
	if t := c.Traffic; t.Read < 0 || t.Updated < 0 || t.Moved() == 0 {
		return nil
	}
	streams := probe.Ceilings(c.Traffic.Read, c.Traffic.Updated, c.Entities, 1)
	if form.Parallel && cores > 1 {
		streams = append(streams, probe.Ceilings(c.Traffic.Read, c.Traffic.Updated, c.Entities, cores)...)
	}
	return streams
}

// CeilingsOf returns the streams to probe for a plan's streaming kernels.
func CeilingsOf(plan suite.Plan, cores int) []probe.Stream {
	var all []probe.Stream
	for _, s := range plan.Scenarios {
		for _, c := range plan.Cases {
			if form, ok := s.Form(c.Form); ok && c.Scenario == s.Name {
				all = append(all, slices.DeleteFunc(ceilings(c, form, cores), func(s probe.Stream) bool { return slices.Contains(all, s) })...)
			}
		}
	}
	return all
}

// A Share is a streaming kernel beside the fastest probe that moves the same bytes.
type Share struct {
	Kernel, Ceiling float64    // GB/s
	Cores           int        // that the probe used
	Gain            stats.Gain // of the kernel over the probe
}

// Share reports whether r is a streaming kernel whose ceiling was measured.
func (m Machine) Share(r *Result) (Share, bool) {
	moved := r.Case.Traffic.Moved()
	share := Share{Kernel: moved / r.Time.Median}
	for _, s := range ceilings(r.Case, r.Form, m.Cores) {
		if bandwidth := m.Bandwidth(s); bandwidth.Median > share.Ceiling {
			var times []float64
			for _, v := range bandwidth.Values {
				times = append(times, moved/max(v, 1e-9))
			}
			share.Ceiling, share.Cores = bandwidth.Median, s.Cores
			share.Gain = stats.UnpairedTimes(r.Time, stats.Summarize(times)) // the probes have rounds of their own
		}
	}
	return share, share.Ceiling > 0
}
