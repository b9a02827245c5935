package rundir

import "example.com/dodbench/internal/instrument/counters"

// hasGenericCounters reports whether a run asked every processor for the same
// events, on one PMU. Such a run does not list their units.
func (m Manifest) hasGenericCounters() bool { return m.Counters == "hardware" && m.CounterUnits == nil }

// CountedOneKindOfCore reports whether a run's counters missed some of its machine's cores.
func (m Manifest) CountedOneKindOfCore() bool { return m.hasGenericCounters() && m.Machine.Slower > 0 }

// nameCacheLevel gives generic counters' cache misses the unit of the level that
// was counted. They are stored as the last level's, whatever the processor.
func (r *Run) nameCacheLevel() {
	if r.hasGenericCounters() {
		r.Timing.RenameUnit(counters.UnitLL, counters.CacheMissUnit(r.Machine.CPU))
	}
}
