package scenarios_test

import (
	"math"
	"slices"
	"testing"

	"example.com/dodbench/scenarios"
)

type particleForm = scenarios.Form[[]scenarios.Particle]

func newParticles(t *testing.T, c scenarios.Config) *scenarios.Particles {
	t.Helper()
	in, err := scenarios.NewParticles(c)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

// particleTick is the rules as three separate transforms, in double precision.
func particleTick(in *scenarios.Particles, tick int, before []scenarios.Particle) []scenarios.Particle {
	all := slices.Clone(before)
	fly := func(pos, vel *float32, fall float64) {
		v := float64(*vel)*0.98 - fall
		*pos, *vel = float32(float64(*pos)+v/60), float32(v)
	}
	for i := range all {
		p := &all[i]
		p.Life--
		fly(&p.Pos.X, &p.Vel.X, 0)
		fly(&p.Pos.Y, &p.Vel.Y, 0.16)
		fly(&p.Pos.Z, &p.Vel.Z, 0)
	}
	all = slices.DeleteFunc(all, func(p scenarios.Particle) bool { return p.Life == 0 })
	bursts, lives, first := in.Emission(tick)
	born := 0
	for _, b := range bursts {
		for _, spray := range in.Spray[:b.Count] {
			all = append(all, scenarios.Particle{Pos: b.Pos, Vel: b.Vel.Add(spray), Life: int32(lives[born]), ID: first + uint32(born)})
			born++
		}
	}
	return all
}

func TestParticleRules(t *testing.T) {
	c := scenarios.Config{N: 500, Seed: 4}
	in := newParticles(t, c)
	near := func(a, b scenarios.Vec3) bool { return a.Sub(b).Dot(a.Sub(b)) < 1e-9 }
	forEachForm(t, "particles", c, func(t *testing.T, f particleForm) {
		for tick := range 20 {
			want := particleTick(in, tick, f.Snapshot())
			f.Tick()
			got := f.Snapshot()
			if len(got) != len(want) {
				t.Fatalf("tick %d leaves %d particles, want %d", tick, len(got), len(want))
			}
			for i, p := range got {
				if w := want[i]; p.ID != w.ID || p.Life != w.Life || !near(p.Pos, w.Pos) || !near(p.Vel, w.Vel) {
					t.Fatalf("tick %d, row %d:\n got %+v\nwant %+v", tick, i, p, w)
				}
				if i > 0 && p.ID <= got[i-1].ID {
					t.Fatalf("tick %d: row %d is out of the order of birth", tick, i)
				}
			}
		}
	})
}

// particleFates returns, for one tick, the number of deaths and how often a
// particle's fate differs from its neighbor's.
func particleFates(all []scenarios.Particle) (deaths, turns int) {
	for i, p := range all {
		if p.Life == 1 {
			deaths++
		}
		if i > 0 && (p.Life == 1) != (all[i-1].Life == 1) {
			turns++
		}
	}
	return deaths, turns
}

func TestShuffleChangesOnlyTheOrderOfDeaths(t *testing.T) {
	const n, births = 5600, 1400 // 200 of each lifetime from 1 to 7
	// Sorted, each of the 7 cohorts is a run of deaths and then one of survivors, but
	// the oldest has no survivors: 12 runs in all.
	// Shuffled, a cohort with k lifetimes left has 200k particles, and each pair
	// of neighbors differs with a chance of 2(k-1)/k².
	var random float64
	for k := 1.0; k <= 7; k++ {
		random += 400 * (k - 1) / k
	}
	for shuffle, want := range map[float64][2]float64{0: {11, 11}, 10: {0.1 * random, 0.3 * random}, 100: {0.93 * random, 1.07 * random}} {
		c := scenarios.Config{N: n, Seed: 2, Set: map[string]float64{"shuffle": shuffle}}
		in, sorted := newParticles(t, c), newParticles(t, scenarios.Config{N: n, Seed: 2, Set: map[string]float64{"shuffle": 0}})
		all := in.Start()
		for tick := range 60 {
			deaths, turns := particleFates(all)
			if len(all) != n || deaths != births || float64(turns) < want[0] || float64(turns) > want[1] {
				t.Fatalf("shuffle=%v, tick %d: %d of %d die and the branch turns %d times, want %d of %d and %.0f",
					shuffle, tick, deaths, len(all), turns, births, n, want)
			}
			bursts, _, _ := in.Emission(tick)
			if same, _, _ := sorted.Emission(tick); !slices.Equal(bursts, same) {
				t.Fatalf("shuffle=%v changes the bursts of tick %d", shuffle, tick)
			}
			all = particleTick(in, tick, all)
		}
	}
}

func TestLifeSetsTheShareOfDeaths(t *testing.T) {
	for _, life := range []float64{1, 2, 31, 255} {
		const n = 1001
		in := newParticles(t, scenarios.Config{N: n, Set: map[string]float64{"life": life}})
		all, want := in.Start(), 2*n/(life+1)
		for tick := range 300 {
			if deaths, _ := particleFates(all); len(all) != n || math.Abs(float64(deaths)-want) > 2 {
				t.Fatalf("life=%v, tick %d: %d of %d die, want %.1f of %d", life, tick, deaths, len(all), want, n)
			}
			all = particleTick(in, tick, all)
		}
	}
}
