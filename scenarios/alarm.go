package scenarios

// The rules of alarm. Every AlarmTicks an alarm sounds at a new place, and every
// lookout must choose its cover anew, which is costly (see [Alarm.ChooseCover]).
// Orders take up to a delay to go round: the lookouts choose in a fixed order,
// the same number in each of the first delay ticks.
//
// A delay of 1 is a burst, and a delay of AlarmTicks is even work. The work in
// all is the same.

// AlarmTicks is the time from one alarm to the next.
const AlarmTicks = 64

// A Lookout is 64 bytes.
type Lookout struct {
	Cover uint32 // the cover that it has chosen
	Wait  uint32 // in how many ticks it chooses again, or 0 if it has answered the last alarm
	Pos   Vec3
	LookoutDetails
}

// LookoutDetails is the cold data of a lookout.
type LookoutDetails struct {
	ID, Team, Model, Weapon, Ammo uint32
	Vel, Facing                   Vec3
}

var alarmDelay = Param{
	Key: "delay", Doc: "ticks over which an alarm's work is spread", Default: AlarmTicks, Min: 1, Max: AlarmTicks, Whole: true,
}

// AlarmParams returns the parameters of alarm.
func AlarmParams() []Param { return []Param{alarmDelay} }

// Alarm is the input of the alarm scenario. An alarm sounds in tick 0.
type Alarm struct {
	N    int
	Seed uint64

	delay   int
	covers  [64]Vec3
	threats [1024]Vec3
}

// NewAlarm builds the input that c selects.
func NewAlarm(c Config) (*Alarm, error) {
	if err := c.Check(AlarmParams()); err != nil {
		return nil, err
	}
	in := &Alarm{N: c.N, Seed: c.Seed, delay: int(c.value(alarmDelay))}
	d := newDice(c.Seed, -3, 0)
	for i := range in.covers {
		in.covers[i] = d.point(1000)
	}
	for i := range in.threats {
		in.threats[i] = d.point(1000)
	}
	return in, nil
}

// Lookout returns lookout id as it is before the first tick.
func (in *Alarm) Lookout(id int) Lookout {
	d := newDice(in.Seed, -2, id)
	return Lookout{Pos: d.point(1000), LookoutDetails: LookoutDetails{
		ID: uint32(id), Team: uint32(d.below(4)), Model: uint32(d.below(32)), Weapon: uint32(d.below(8)), Ammo: 30, Facing: Vec3{X: 1},
	}}
}

// Turn returns in which tick of an alarm a lookout chooses, from 1 to the delay.
// Lower ids go first.
func (in *Alarm) Turn(id int) uint32 { return uint32(id*in.delay/in.N) + 1 }

// ChooseCover returns the cover that is best at a tick for a lookout at pos: near
// to it, and far from the last alarm. Ties go to the first.
func (in *Alarm) ChooseCover(tick int, pos Vec3) uint32 {
	threat := in.threats[tick/AlarmTicks%len(in.threats)]
	best, bestCost := 0, float32(0)
	for i, cover := range &in.covers {
		way, gap := cover.Sub(pos), cover.Sub(threat)
		if cost := way.Dot(way) - float32(0.25*gap.Dot(gap)); i == 0 || cost < bestCost {
			best, bestCost = i, cost
		}
	}
	return uint32(best)
}
