package scenarios

import "sort"

// The rules of states. A tick first gives some sentries new senses (see
// [States.Cues]). Then every sentry does the job of its state, and takes the
// transition whose condition holds, if any. No two hold at once.
//
//	state    job                       condition                  next
//	idle     rest                      alarmed                    alerted
//	alerted  look around, calm down    sees and not weak          chasing
//	                                   sees and weak              fleeing
//	                                   not sees and not alarmed   idle
//	chasing  close in on the player    weak                       fleeing
//	                                   not sees and not weak      alerted
//	fleeing  run, calm down            not alarmed                idle
//
// The job of the next state begins in the next tick.
const (
	SentryIdle SentryState = iota
	SentryAlerted
	SentryChasing
	SentryFleeing
	SentryStates = iota // how many there are
)

// A SentryState is the enum that tables do without.
type SentryState = uint32

// The constants of the rules.
const (
	SentrySight  = 300 // it sees a player who is nearer than this
	SentryWeakHP = 30
	SentryGlance = 1 << 26  // of 1<<32 to a full turn
	SentryChase  = 1.0 / 64 // of the way to the player
)

// A Sentry is 36 bytes. It has no cold data: this scenario is about control flow.
type Sentry struct {
	SentryBody
	ID    uint32
	State SentryState
}

// A SentryBody is what a sentry has whatever its state.
type SentryBody struct {
	SentrySenses
	Pos          Vec3
	Gaze, Rested uint32 // both wrap around
}

// SentrySenses is what a sentry decides by.
type SentrySenses struct {
	Alarm     int32 // ticks until it has forgotten the gunfire that it heard
	Range, HP uint16
}

// Alarmed reports whether gunfire is still on its mind.
func (s *SentrySenses) Alarmed() bool { return s.Alarm > 0 }

// Sees reports whether the player is within its sight.
func (s *SentrySenses) Sees() bool { return s.Range < SentrySight }

// Weak reports whether it is too badly hurt to fight.
func (s *SentrySenses) Weak() bool { return s.HP < SentryWeakHP }

// Rest is the job of the idle.
func (b *SentryBody) Rest() { b.Rested++ }

// LookAround is the job of the alerted.
func (b *SentryBody) LookAround() {
	b.Gaze += SentryGlance
	b.Alarm--
}

// Chase is the job of the chasing.
func (b *SentryBody) Chase(player Vec3) {
	b.Pos.X += float32((player.X - b.Pos.X) * SentryChase)
	b.Pos.Y += float32((player.Y - b.Pos.Y) * SentryChase)
	b.Pos.Z += float32((player.Z - b.Pos.Z) * SentryChase)
}

// Flee is the job of the fleeing.
func (b *SentryBody) Flee(escape Vec3) {
	b.Pos = b.Pos.Add(escape)
	b.Alarm--
}

// A SentryCue is news for one sentry from the rest of the game: gunfire, a
// sighting, a wound.
type SentryCue struct {
	ID     uint32
	Senses SentrySenses
}

// A SentryScene is what all sentries know in one tick.
type SentryScene struct {
	Player Vec3 // where the player was last reported
	Escape Vec3 // one step toward safety
}

var stateTransitions = Param{
	Key: "transitions", Doc: "sentries that change state per tick", Unit: "%", Default: 3, Min: 0.1, Max: 100,
}

// StateParams returns the parameters of states.
func StateParams() []Param { return []Param{stateTransitions} }

// States is the input of the states scenario.
type States struct {
	N    int
	Seed uint64

	start []sentryStart
	cues  timetable[SentryCue]
}

// NewStates builds the input that c selects.
func NewStates(c Config) (*States, error) {
	if err := c.Check(StateParams()); err != nil {
		return nil, err
	}
	in := &States{N: c.N, Seed: c.Seed}
	in.start, in.cues = scriptSentries(c, c.value(stateTransitions)/100)
	return in, nil
}

// Sentry returns sentry id as it is before the first tick.
func (in *States) Sentry(id int) Sentry {
	d := newDice(in.Seed, -2, id)
	start := in.start[id]
	return Sentry{SentryBody{SentrySenses: start.senses, Pos: d.point(1000), Gaze: d.bits()}, uint32(id), start.state}
}

// Cues returns the cues of a tick, in order of id. No sentry gets two.
func (in *States) Cues(tick int) []SentryCue { return in.cues.at(tick) }

// CuesBetween returns those of them that are for the ids lo to hi-1.
func (in *States) CuesBetween(tick, lo, hi int) []SentryCue {
	cues := in.Cues(tick)
	before := func(id int) int { return sort.Search(len(cues), func(i int) bool { return int(cues[i].ID) >= id }) }
	return cues[before(lo):before(hi)]
}

// Scene returns the scene of a tick.
func (in *States) Scene(tick int) SentryScene {
	d := newDice(in.Seed, tick, -1)
	return SentryScene{Player: d.point(100), Escape: d.point(1)}
}
