package catalog

import "time"

// GatePreset returns what the regression gate watches: every scenario, family
// and library, in about 20 benchmarks.
func GatePreset() Preset {
	return Preset{
		Name: "gate", Samples: 8, SampleTime: 10 * time.Millisecond,
		FrameTicks: 128, ProfileTime: 40 * time.Millisecond, cases: gateCases,
	}
}

// gateCases gives a scenario that it does not know its first form. In
// particles, one allocation more in a tick is over 1% of those that oop-alloc makes.
func gateCases(s *Scenario) Cases {
	at := func(n int, forms ...string) Cases {
		return Cases{Sizes: []int{n}, Simulated: []int{n}, FramesAt: n, Forms: forms}
	}
	cases, known := map[string]Cases{
		"rockets":   at(16*kilo, "oop", "aos", "soa", "soa-simd", "soa-par"),
		"health":    at(16*kilo, "aos", "dod"),
		"shapes":    at(4*kilo, "oop"),
		"states":    at(16*kilo, "dod"),
		"teams":     at(4*kilo, "soa"),
		"doors":     at(16*kilo, "oop-observer"),
		"particles": at(256, "oop-alloc", "soa-simd"),
		"scene":     at(4*kilo, "soa"),
		"lookup":    at(kilo, "aos-map"),
		"records":   at(16*kilo, "aos"),
		"guards":    at(kilo, "batch"),
		"alarm":     at(16*kilo, "aos"),
		"items":     at(kilo, "ecs-sparse"),
		"arena":     at(kilo, "ecs-archetype"),
	}[s.Name]
	if !known {
		return at(kilo, s.Forms[0].Name)
	}
	return cases
}
