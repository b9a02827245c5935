package scenarios_test

import (
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"example.com/dodbench/aos"
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/scenarios"
)

func newArenaForm(t *testing.T, n int) scenarios.Form[scenarios.ArenaState] {
	t.Helper()
	in, err := scenarios.NewArena(scenarios.Config{N: n, Seed: 3})
	if err != nil {
		t.Fatal(err)
	}
	return aos.NewArena(in)
}

// intendedMode is the behavior tree as plain conditions. The gun is the one from
// before the shot.
func intendedMode(f *scenarios.Fighter, fired bool) scenarios.FighterMode {
	switch {
	case f.Body.HP <= 6 && f.Senses.SeesEnemy:
		return scenarios.FighterFlees
	case f.Body.HP <= 6 || f.Gun.Ammo == 0 && !fired:
		return scenarios.FighterResupplies
	case !f.Senses.SeesEnemy:
		return scenarios.FighterPatrols
	case f.Senses.InRange():
		return scenarios.FighterAttacks
	}
	return scenarios.FighterChases
}

func TestArenaRules(t *testing.T) {
	form := newArenaForm(t, 400)
	seen := map[any]bool{}
	for range 100 {
		before := form.Snapshot()
		form.Tick()
		after := form.Snapshot()
		fired := map[uint32]bool{}
		for _, b := range after.Bullets {
			fired[b.Shot.Owner.ID] = b.Pos == after.Fighters[b.Shot.Owner.ID].Pos
		}
		for id := range after.Fighters {
			was, now := &before.Fighters[id], &after.Fighters[id]
			if event, ok := checkFighter(was, now, fired[uint32(id)]); ok {
				seen[event] = true
			} else {
				t.Fatalf("%v went wrong:\nfrom %+v\n  to %+v", event, was, now)
			}
			seen["hit"] = seen["hit"] || now.Record.Hits > was.Record.Hits
			seen["pickup"] = seen["pickup"] || was.Wait == 0 && now.Gun.Ammo > was.Gun.Ammo
		}
	}
	for _, event := range []any{"waiting", "respawn", "death", "hit", "pickup", scenarios.FighterPatrols,
		scenarios.FighterChases, scenarios.FighterAttacks, scenarios.FighterFlees, scenarios.FighterResupplies} {
		if !seen[event] {
			t.Errorf("100 ticks had no %v", event)
		}
	}
}

// checkFighter returns what happened to a fighter in a tick, and whether it kept the rules.
func checkFighter(was, now *scenarios.Fighter, fired bool) (event any, ok bool) {
	switch {
	case was.Wait > 1:
		return "waiting", now.Wait == was.Wait-1 && now.Pos == was.Pos && now.Body == was.Body && !fired
	case was.Wait == 1:
		return "respawn", now.Wait == 0 && now.Body == scenarios.FighterBody{HP: 16} && now.Pos != was.Pos
	case now.Body.HP <= 0 || now.Body.Age >= 64:
		return "death", now.Wait == 8 && now.Record.Deaths == was.Record.Deaths+1
	}
	mode := intendedMode(now, fired)
	return mode, now.Wait == 0 && now.Intent.Mode == mode && now.Gun.Ammo >= 0 &&
		fired == (mode == scenarios.FighterAttacks && was.Gun.Cooldown <= 1)
}

// Teams can drift apart only on a large map, which the suite's test of every
// scenario's steady state does not use.
func TestFightingDoesNotDieDown(t *testing.T) {
	form := newArenaForm(t, 2048)
	bulletsAfter := func(ticks int) (sum float64) {
		for range ticks {
			form.Tick()
		}
		for range 16 {
			form.Tick()
			sum += float64(len(form.Snapshot().Bullets))
		}
		return sum
	}
	if early, late := bulletsAfter(16), bulletsAfter(500); math.Abs(late/early-1) > 0.15 {
		t.Errorf("%.0f bullets fly in 16 early ticks, and %.0f in 16 late ones", early, late)
	}
}

// The suite's test of equivalence splits the rows for too few ticks to spend a bullet.
func TestArenaSquadsPlayTheSameGame(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	forms := slices.DeleteFunc(slices.Clone(must.Get(catalog.Find("arena")).Forms), func(f catalog.Form) bool {
		return !slices.Contains([]string{"oop", "oop-simd-par", "soa-simd-par"}, f.Name)
	})
	threeSquads := trial{scenarios.Config{N: 3*arena.SmallestSquad + 77, Seed: 5}, 24}
	if mismatch := firstMismatch(t, forms, threeSquads); mismatch != "" || len(forms) != 3 {
		t.Errorf("among %d forms: %s", len(forms), mismatch)
	}
}

func TestFightersAndItemsFillTwoCacheLines(t *testing.T) {
	for _, record := range []reflect.Type{reflect.TypeFor[scenarios.Fighter](), reflect.TypeFor[scenarios.Item]()} {
		if record.Size() != 128 {
			t.Errorf("%v takes %d bytes, and the forms' diagrams say 128", record, record.Size())
		}
	}
}
