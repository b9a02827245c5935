package pictures

import (
	"fmt"
	"sync"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/instrument/frames"
	"example.com/dodbench/internal/report/findings"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa"
)

// arenaData is what arena.js draws.
type arenaData struct {
	Game     game        `json:"game"`
	BudgetNs float64     `json:"budgetNs"`
	Machine  string      `json:"machine"`
	Sizes    []timedSize `json:"sizes"` // none if the run did not time arena
	First    int         `json:"first"` // index of the size to show first
}

// A game is snapshots of the scenario, one for each tick.
type game struct {
	N     int         `json:"n"`
	Side  float32     `json:"side"`
	Ticks []gameState `json:"ticks"`
}

// A gameState has three bytes for each thing. From the top, they hold 10 bits of x,
// 10 bits of y, a bit for the team, and three for a state.
type gameState struct {
	Fighters []byte `json:"fighters"` // by id; the state is the mode, or deadState
	Bullets  []byte `json:"bullets"`
	Pickups  []byte `json:"pickups"` // those that are ready
}

const (
	shownFighters = 1024
	deadState     = 7
	coordinateMax = 1<<10 - 1
)

func arena(run *rundir.Run) (arenaData, error) {
	played, err := playGame()
	data := arenaData{Game: played, BudgetNs: findings.FrameNs, Sizes: []timedSize{}}
	if run != nil {
		data.Machine = fmt.Sprintf("%s (%d threads)", run.Machine.CPU, run.Machine.Threads)
		data.Sizes, data.First = frameTimes(run)
	}
	return data, err
}

// playGame runs one form, since all reach the same states, on the input of the benchmarks.
var playGame = sync.OnceValues(func() (game, error) {
	scenario, err := catalog.Find("arena")
	if err != nil {
		return game{}, err
	}
	in, err := scenarios.NewArena(catalog.Config(suite.Point{N: shownFighters}))
	if err != nil {
		return game{}, err
	}
	form, g := soa.NewArena(in), game{N: in.N, Side: in.Side}
	for tick := range scenario.SettleTicks + frames.KeptTicks {
		if form.Tick(); tick >= scenario.SettleTicks {
			g.Ticks = append(g.Ticks, packState(form.Snapshot(), in.Side))
		}
	}
	return g, nil
})

func packState(state scenarios.ArenaState, side float32) gameState {
	add := func(things []byte, pos scenarios.Vec2, team, state uint32) []byte {
		scaled := func(v float32) uint32 { return uint32(v/side*coordinateMax + 0.5) }
		bits := scaled(pos.X)<<14 | scaled(pos.Y)<<4 | team<<3 | state
		return append(things, byte(bits>>16), byte(bits>>8), byte(bits))
	}
	packed := gameState{[]byte{}, []byte{}, []byte{}} // nil would be null in JSON
	for _, f := range state.Fighters {
		mode := uint32(f.Intent.Mode)
		if f.Wait > 0 {
			mode = deadState
		}
		packed.Fighters = add(packed.Fighters, f.Pos, f.Badge.Team, mode)
	}
	for _, b := range state.Bullets {
		packed.Bullets = add(packed.Bullets, b.Pos, b.Shot.Owner.Team, 0)
	}
	for _, p := range state.Pickups {
		if p.Wait == 0 {
			packed.Pickups = add(packed.Pickups, p.Pos, 0, 0)
		}
	}
	return packed
}
