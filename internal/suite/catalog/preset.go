package catalog

import (
	"time"

	"example.com/dodbench/internal/cli/suggest"
)

// A Preset trades the time a run takes against how much it covers and how much it
// resolves. It never does so by cutting the warm-up.
type Preset struct {
	Name       string
	Samples    int           // of every case
	SampleTime time.Duration // how long one sample times its benchmark
	// Comparisons in doubt get up to MostSamples, within SettleTime for them all.
	MostSamples int
	SettleTime  time.Duration
	FrameTicks  int           // how many ticks one sample times one by one
	ProfileTime time.Duration // how long a CPU profile samples its form
	cases       func(*Scenario) Cases
}

var (
	quickPreset = Preset{
		Name: "quick", Samples: 4, SampleTime: 4 * time.Millisecond, MostSamples: 16, SettleTime: 12 * time.Second,
		FrameTicks: 128, ProfileTime: 40 * time.Millisecond, cases: func(s *Scenario) Cases { return s.Quick },
	}
	defaultPreset = Preset{
		Name: "default", Samples: 4, SampleTime: 5 * time.Millisecond, MostSamples: 32, SettleTime: 100 * time.Second,
		FrameTicks: 256, ProfileTime: 50 * time.Millisecond, cases: func(s *Scenario) Cases { return s.Default },
	}
	fullPreset = Preset{
		Name: "full", Samples: 12, SampleTime: 50 * time.Millisecond, MostSamples: 64, SettleTime: 30 * time.Minute,
		FrameTicks: 2048, ProfileTime: time.Second, cases: func(s *Scenario) Cases { return s.Full },
	}
)

// Presets returns the presets from the shortest to the longest.
func Presets() []Preset { return []Preset{quickPreset, defaultPreset, fullPreset} }

// FindPreset returns the preset with the given name.
func FindPreset(name string) (Preset, error) {
	var names []string
	for _, p := range append(Presets(), GatePreset()) {
		if p.Name == name {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Preset{}, suggest.Unknown("preset", name, names)
}

// Cases returns what the preset measures of a scenario.
func (p Preset) Cases(s *Scenario) Cases { return p.cases(s) }

// Sizes are powers of two, like the caches they are compared with.
const (
	kilo = 1 << 10
	mega = 1 << 20
)

// doubling returns from, 2*from, 4*from and so on up to limit.
func doubling(from, limit int) []int { return geometric(from, limit, 2) }

// quadrupling returns from, 4*from, 16*from and so on up to limit.
func quadrupling(from, limit int) []int { return geometric(from, limit, 4) }

func geometric(from, limit, factor int) []int {
	var sizes []int
	for n := from; n <= limit; n *= factor {
		sizes = append(sizes, n)
	}
	return sizes
}
