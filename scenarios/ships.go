package scenarios

// The rules of ships. A ship has a hull and four slots, each of which holds a part or
// nothing. A tick first refits some ships:
//
//	one slot loses what it holds, and may get a new part (see [Ships.Fits])
//
// Then every part that there is does its work:
//
//	engine   moves the hull, and draws power from it
//	shield   charges up to its limit, and draws power from the hull
//	turret   reloads, and fires when it is loaded
//	radar    turns
//
// A part that is all zero stays so and leaves the hull as it is, so a form may run
// one in place of a part that is missing.

// A ShipSlot is a kind of part, as one bit of a set.
type ShipSlot uint8

// The slots of a ship.
const (
	EngineSlot ShipSlot = 1 << iota
	ShieldSlot
	TurretSlot
	RadarSlot
)

// A Ship is 64 bytes. It has no cold data: this scenario is about the checks.
type Ship struct {
	ShipHull
	Has    ShipSlot // the slots that hold a part; the other parts are zero
	Engine ShipEngine
	Shield ShipShield
	Turret ShipTurret
	Radar  ShipRadar
}

// A ShipHull is what every ship has. Its place and its meter wrap around.
type ShipHull struct {
	ID, X, Y uint32
	Drawn    uint32 // all the power that its parts have used
}

// A ShipEngine is a part that needs its hull.
type ShipEngine struct{ DX, DY, Power uint32 }

// Drive is an engine's work in one tick.
func (e *ShipEngine) Drive(h *ShipHull) {
	h.X += e.DX
	h.Y += e.DY
	h.Drawn += e.Power
}

// A ShipShield is a part that needs its hull.
type ShipShield struct{ Charge, Power, Limit uint32 }

// Recharge is a shield's work in one tick.
func (s *ShipShield) Recharge(h *ShipHull) {
	s.Charge = min(s.Charge+s.Power, s.Limit)
	h.Drawn += s.Power
}

// A ShipTurret is a part that needs nothing else. It is loaded at 1<<16.
type ShipTurret struct{ Loaded, Rate, Shots uint32 }

// Reload is a turret's work in one tick.
func (t *ShipTurret) Reload() {
	loaded := t.Loaded + t.Rate
	t.Shots += loaded >> 16
	t.Loaded = loaded & 0xffff
}

// A ShipRadar is a part that needs nothing else. A full turn is 1<<32.
type ShipRadar struct{ Bearing, Spin uint32 }

// Turn is a radar's work in one tick.
func (r *ShipRadar) Turn() { r.Bearing += r.Spin }

// A ShipRefit empties one slot of one ship, and brings a part that may go there.
type ShipRefit struct {
	ID   uint32
	roll uint32
	Slot ShipSlot
}

// Engine returns the part that a refit of the engine's slot brings.
func (r ShipRefit) Engine() ShipEngine { return ShipEngine{r.roll&255 + 1, r.roll>>8&255 + 1, 20} }

// Shield returns the part that a refit of the shield's slot brings.
func (r ShipRefit) Shield() ShipShield { return ShipShield{Power: r.roll&7 + 8, Limit: 100} }

// Turret returns the part that a refit of the turret's slot brings.
func (r ShipRefit) Turret() ShipTurret { return ShipTurret{Rate: r.roll&0xfff + 0x1000} }

// Radar returns the part that a refit of the radar's slot brings.
func (r ShipRefit) Radar() ShipRadar { return ShipRadar{Spin: r.roll>>6 | 1<<20} }

var (
	shipsFitted = Param{Key: "fitted", Doc: "slots that hold a part", Unit: "%", Default: 50, Max: 100}
	shipRefits  = Param{Key: "refits", Doc: "ships that have a slot refitted per tick", Unit: "%", Default: 1, Max: 100}
)

// ShipParams returns the parameters of ships.
func ShipParams() []Param { return []Param{shipsFitted, shipRefits} }

// Ships is the input of the ships scenario.
type Ships struct {
	N           int
	Seed        uint64
	RoomPerSlot int  // a number of parts of one kind that is all but never exceeded
	PartsChurn  bool // some refits fill an empty slot, and some leave a full one empty

	fitted uint64 // the chance that a slot holds a part, out of 1<<32
	refits timetable[ShipRefit]
}

// NewShips builds the input that c selects.
func NewShips(c Config) (*Ships, error) {
	if err := c.Check(ShipParams()); err != nil {
		return nil, err
	}
	fitted, refits := c.value(shipsFitted)/100, c.value(shipRefits)
	return &Ships{
		N: c.N, Seed: c.Seed, RoomPerSlot: roomFor(c.N, fitted),
		PartsChurn: refits > 0 && fitted > 0 && fitted < 1,
		fitted:     uint64(fitted * (1 << 32)),
		refits: scatteredEvents(c, refits, func(d *dice, id uint32) ShipRefit {
			return ShipRefit{id, d.bits(), EngineSlot << d.below(4)}
		}),
	}, nil
}

// Hull returns the hull of ship id as it is before the first tick.
func (in *Ships) Hull(id uint32) ShipHull {
	d := newDice(in.Seed, -2, int(id))
	return ShipHull{ID: id, X: d.bits(), Y: d.bits()}
}

// Outfit returns the refits that give ship id its first parts. They belong to tick 0.
func (in *Ships) Outfit(id uint32) (refits [4]ShipRefit) {
	d := newDice(in.Seed, -3, int(id))
	for i := range refits {
		refits[i] = ShipRefit{id, d.bits(), EngineSlot << i}
	}
	return refits
}

// Refits returns the refits of a tick. No ship has two.
func (in *Ships) Refits(tick int) []ShipRefit { return in.refits.at(tick) }

// Fits reports whether a refit's part goes into the slot. That depends on the tick, or
// a refit would change nothing when the input repeats.
func (in *Ships) Fits(r ShipRefit, tick int) bool {
	return uint64((r.roll^uint32(tick))*(golden>>32)) < in.fitted
}
