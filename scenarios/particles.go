package scenarios

import "slices"

// The rules of particles. A tick applies the three kinds of transform to a list
// that stays in order of birth, which is the order of drawing:
//
//	operation  one to one          life -= 1; vel = vel*ParticleDrag; vel.Y -= ParticleFall;
//	                               pos += vel*TickSeconds
//	filter     one to at most one  a particle with no life left is dropped
//	emission   one to many         each of the tick's bursts adds its particles at the end
//
// Particle i of a burst starts at the burst's position, with its velocity plus
// Spray[i], and with the next id and the next of the tick's lives.
const (
	ParticleDrag float32 = 0.98
	ParticleFall float32 = 0.16 // speed gained per tick

	// particleBurstMax is the most particles in one burst.
	particleBurstMax = 64
)

// A Particle is 32 bytes. The filter moves all of them, so none is cold.
type Particle struct {
	Pos, Vel Vec3
	Life     int32  // ticks until it is dropped
	ID       uint32 // counts births, and wraps around
}

// A ParticleBurst is one input of the emission.
type ParticleBurst struct {
	Pos, Vel Vec3
	Count    uint32
}

var (
	particleShuffle = Param{Key: "shuffle", Doc: "lifetimes out of order", Unit: "%", Default: 100, Max: 100}
	particleLife    = Param{Key: "life", Doc: "longest lifetime in ticks", Default: 7, Min: 1, Max: 255, Whole: true}
)

// ParticleParams returns the parameters of particles.
func ParticleParams() []Param { return []Param{particleShuffle, particleLife} }

// Particles is the input of the particles scenario.
//
// Every tick hands out the same lifetimes, which add up to N. So there are
// always N particles, and as many die in a tick as are born. Only the order of
// the lifetimes varies: sorted, neighbors die together and the filter's branch
// goes one way for long runs; shuffled, it cannot be foreseen.
type Particles struct {
	N       int
	Seed    uint64
	Births  int // particles born in every tick
	MaxLife int
	Spray   [particleBurstMax]Vec3

	rounds int     // ticks after which the emissions repeat
	lives  []uint8 // Births for each round
	bursts timetable[ParticleBurst]
}

// NewParticles builds the input that c selects.
func NewParticles(c Config) (*Particles, error) {
	if err := c.Check(ParticleParams()); err != nil {
		return nil, err
	}
	in := &Particles{N: c.N, Seed: c.Seed, MaxLife: int(c.value(particleLife))}
	d := newDice(c.Seed, -2, 0)
	for i := range in.Spray {
		in.Spray[i] = d.point(5)
	}
	sorted := particleLives(c.N, in.MaxLife)
	in.Births = len(sorted)
	// Enough rounds that no branch predictor learns the cycle.
	in.rounds = min(max(2, (1<<16)/max(1, in.Births)), 1024)
	in.lives = slices.Repeat(sorted, in.rounds)
	for round := range in.rounds {
		d := newDice(c.Seed, round, 0)
		shuffleSomeLives(&d, in.lives[round*in.Births:][:in.Births], c.value(particleShuffle))
	}
	in.bursts = newTimetable(in.rounds, func(add func(int, ParticleBurst)) {
		for round := range in.rounds {
			d := newDice(c.Seed, round, 1)
			for left := in.Births; left > 0; {
				count := min(left, 8+d.below(particleBurstMax-7))
				add(round, ParticleBurst{d.point(100), d.point(10), uint32(count)})
				left -= count
			}
		}
	})
	return in, nil
}

// particleLives returns, sorted, lifetimes from 1 to longest that add up to n.
// Taking them in pairs from both ends keeps the mean in the middle for any n.
func particleLives(n, longest int) []uint8 {
	counts := make([]int, longest+1)
	for i := 0; n > 0; i++ {
		life := 1 + i/2%longest
		if i%2 == 1 {
			life = longest + 1 - life
		}
		life = min(life, n)
		counts[life]++
		n -= life
	}
	var lives []uint8
	for life, count := range counts {
		lives = append(lives, slices.Repeat([]uint8{uint8(life)}, count)...)
	}
	return lives
}

// shuffleSomeLives picks percent of the places at random, and shuffles the lives
// in them.
func shuffleSomeLives(d *dice, lives []uint8, percent float64) {
	picked := make([]uint32, 0, len(lives))
	for i := range lives {
		if float64(d.bits()) < percent/100*(1<<32) {
			picked = append(picked, uint32(i))
			j := picked[d.below(len(picked))]
			lives[i], lives[j] = lives[j], lives[i]
		}
	}
}

// Emission returns the bursts of a tick, a life for each of their particles, and
// the id of the first. The caller must not change the slices.
func (in *Particles) Emission(tick int) (bursts []ParticleBurst, lives []uint8, firstID uint32) {
	round := (tick%in.rounds + in.rounds) % in.rounds
	return in.bursts.at(round), in.lives[round*in.Births:][:in.Births], uint32((tick + in.MaxLife) * in.Births)
}

// Start returns the list before the first tick: the survivors of the MaxLife
// emissions that lead up to it, each still where it was born.
func (in *Particles) Start() []Particle {
	all := make([]Particle, 0, in.N)
	for tick := -in.MaxLife; tick < 0; tick++ {
		bursts, lives, id := in.Emission(tick)
		age := int32(-1 - tick)
		for _, b := range bursts {
			for i, life := range lives[:b.Count] {
				if left := int32(life) - age; left > 0 {
					all = append(all, Particle{b.Pos, b.Vel.Add(in.Spray[i]), left, id + uint32(i)})
				}
			}
			lives, id = lives[b.Count:], id+b.Count
		}
	}
	return all
}
