package scenarios

import "math"

// The rules of errands. Every courier has one job outstanding: to plan its next route,
// by the tick in which its present one ends. A tick first sends some on a detour:
//
//	their routes are void, and their jobs are due at once (see [Errand.Detoured])
//
// Then the program decides what to do. A job is open if it is due within the look-ahead:
//
//	take the open jobs, earliest due first and then by id
//	stop at the first that costs more than is left of the tick's budget
//
// The route that a job finds decides when the next is due (see [Errands.Plan]), so
// nobody knows the schedule in advance. Half of the routes end with a ferry, whose
// passengers all land in one tick. That makes the jobs come in waves.

const (
	// FerryTicks is the time from one ferry to the next, and the longest look-ahead.
	FerryTicks = 32
	// MaxErrandCost is the cost of the largest job. The smallest costs 1.
	MaxErrandCost = 4

	// MaxErrandDelay bounds how many ticks late a job can be, because even the
	// smallest budget does a job for every courier in that time.
	MaxErrandDelay = 128
	// MaxErrandNotice bounds in how many ticks a job is due: the look-ahead, the
	// longest route, and the wait for a ferry.
	MaxErrandNotice = FerryTicks + 2*FerryTicks + FerryTicks - 1
)

// A Courier is 64 bytes.
type Courier struct {
	Errand
	Journey
}

// An Errand is all that a scheduler needs to know of a job.
type Errand struct {
	Due  uint32 // a tick; these wrap around, so compare them with [NoLater]
	Cost uint32 // in units of the budget
}

// NoLater reports whether tick a is no later than tick b.
func NoLater(a, b uint32) bool { return int32(a-b) <= 0 }

// Detoured returns the job after a detour in tick now.
func (e Errand) Detoured(now uint32) Errand {
	if NoLater(now, e.Due) {
		e.Due = now
	}
	return e
}

// A Journey is the rest of a courier.
type Journey struct {
	ID        uint32
	Via, Goal MapPoint // of the last route that it planned
	Routes    uint32   // how many it has planned
	Work      uint32   // what they cost in all
	Waited    uint32   // for how many ticks it has stood without one

	Team, Model uint32 // cold, like the parcels
	Parcels     [4]uint32
}

// A MapPoint has coordinates from 0 to 1023.
type MapPoint struct{ X, Y int32 }

func (p MapPoint) distance2(q MapPoint) uint32 {
	return uint32((p.X-q.X)*(p.X-q.X) + (p.Y-q.Y)*(p.Y-q.Y))
}

func (d *dice) mapPoint() MapPoint {
	bits := d.bits()
	return MapPoint{int32(bits & 1023), int32(bits >> 22)}
}

var (
	errandBudget = Param{
		Key: "budget", Doc: "units of work per tick for 1,024 couriers", Whole: true,
		Default: 60, Min: 1024 * MaxErrandCost / MaxErrandDelay, Max: 1024 * MaxErrandCost,
	}
	errandAhead = Param{
		Key: "ahead", Doc: "ticks of look-ahead", Default: FerryTicks, Max: FerryTicks, Whole: true,
	}
	errandDetours = Param{
		Key: "detours", Doc: "couriers sent on a detour per tick", Unit: "%", Default: 0.2, Max: 100,
	}
	errandWaypoints = Param{
		Key: "waypoints", Doc: "waypoints weighed per unit of work", Default: 16, Min: 1, Max: 256, Whole: true,
	}
)

// ErrandParams returns the parameters of errands.
func ErrandParams() []Param {
	return []Param{errandBudget, errandAhead, errandDetours, errandWaypoints}
}

// Errands is the input of the errands scenario.
type Errands struct {
	N      int
	Seed   uint64
	Budget uint32 // of one tick
	Ahead  uint32 // the look-ahead, in ticks

	perUnit   uint32 // waypoints that a unit of work weighs
	waypoints [1024]MapPoint
	detours   timetable[uint32]
}

// NewErrands builds the input that c selects.
func NewErrands(c Config) (*Errands, error) {
	if err := c.Check(ErrandParams()); err != nil {
		return nil, err
	}
	leastJobs := math.Ceil(float64(c.N) / MaxErrandDelay)
	budget := max(float64(c.N)*c.value(errandBudget)/1024, leastJobs*MaxErrandCost)
	in := &Errands{
		N: c.N, Seed: c.Seed, Budget: uint32(min(budget, math.MaxUint32)), Ahead: uint32(c.value(errandAhead)),
		perUnit: uint32(c.value(errandWaypoints)),
		detours: scatteredEvents(c, c.value(errandDetours), func(_ *dice, id uint32) uint32 { return id }),
	}
	d := newDice(c.Seed, -3, 0)
	for i := range in.waypoints {
		in.waypoints[i] = d.mapPoint()
	}
	return in, nil
}

// Courier returns courier id as it is before the first tick: part of the way along a route.
func (in *Errands) Courier(id int) Courier {
	d := newDice(in.Seed, -2, id)
	return Courier{d.errand(uint32(FerryTicks/2 + d.below(2*FerryTicks))), Journey{
		ID: uint32(id), Via: d.mapPoint(), Goal: d.mapPoint(),
		Team: uint32(d.below(4)), Model: uint32(d.below(32)), Parcels: [4]uint32{d.bits(), d.bits()},
	}}
}

// errand returns the job that follows a route, which ends at a tick or with the next ferry.
func (d *dice) errand(end uint32) Errand {
	bits := d.bits()
	byFerry, untilFerry := bits>>31, -end%FerryTicks
	return Errand{Due: end + byFerry*untilFerry, Cost: 1 + bits%MaxErrandCost}
}

// Detours returns the ids of the couriers that are sent on a detour in a tick.
func (in *Errands) Detours(now uint32) []uint32 { return in.detours.at(int(now)) }

// Plan does a courier's job in tick now, and returns its next. It picks a new goal, and
// the waypoint with the shortest way there, from as many as the job's cost pays for.
// A route takes longer than any look-ahead, so the next job is not open yet.
func (in *Errands) Plan(job Errand, j *Journey, now uint32) Errand {
	d := newDice(in.Seed, int(j.Routes), int(j.ID))
	from, goal, first := j.Goal, d.mapPoint(), d.bits()
	best := uint32(math.MaxUint32) // a length, and below it ten bits that name the waypoint
	for i := range job.Cost * in.perUnit {
		name := (first + i) % uint32(len(in.waypoints))
		via := in.waypoints[name]
		best = min(best, (from.distance2(via)+via.distance2(goal))<<10|name)
	}
	waited := uint32(max(0, int32(now-job.Due)))
	j.Via, j.Goal = in.waypoints[best%uint32(len(in.waypoints))], goal
	j.Routes, j.Work, j.Waited = j.Routes+1, j.Work+job.Cost, j.Waited+waited
	return d.errand(job.Due + waited + FerryTicks + 1 + (best>>10)%FerryTicks)
}
