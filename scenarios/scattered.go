package scenarios

import "math"

// scatteredEvents gives percent of the entities one event in every tick. They
// are drawn anew for each tick of a cycle that no branch predictor learns.
func scatteredEvents[Event any](c Config, percent float64, event func(d *dice, id uint32) Event) timetable[Event] {
	perTick := float64(c.N) * percent / 100
	ticks := 1
	if perTick > 0 {
		// The cycle also has as many events as entities, or the few that it
		// reached would stay in the cache.
		ticks = int(min(max(2, math.Ceil(float64(max(1<<16, c.N))/perTick)), 1<<12))
	}
	return newTimetable(ticks, func(add func(int, Event)) {
		ids := Shuffled(c.Seed+1, c.N)
		for tick := range ticks {
			d := newDice(c.Seed, tick, 0)
			count := int(float64(tick+1)*perTick) - int(float64(tick)*perTick)
			for i := range min(count, c.N) {
				j := i + d.below(c.N-i)
				ids[i], ids[j] = ids[j], ids[i]
				add(tick, event(&d, ids[i]))
			}
		}
	})
}
