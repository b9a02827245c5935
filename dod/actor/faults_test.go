package actor_test

import (
	"bytes"
	"errors"
	"runtime"
	"strings"
	"testing"

	"example.com/dodbench/dod/actor"
	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/dod/internal/steps"
)

// retry sends until there is room.
func retry(t *testing.T, send func() error) {
	for err := send(); err != nil; err = send() {
		if !errors.Is(err, actor.ErrFull) {
			t.Error(err)
			return
		}
		runtime.Gosched()
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

// pinger publishes an event for each entity.
var pinger = actor.System{Name: "pinger", Grain: 64, Access: genes, Setup: func(self *actor.Self) actor.Job {
	return actor.Job{Query: self.Query(), Run: func(part ecs.Query, out *actor.Outbox) {
		for e := range part.Entities() {
			actor.Publish(out, ping{e})
		}
	}}
}}

func listener(mailbox int, handle func(ping, *actor.Outbox)) actor.System {
	return actor.System{Name: "listener", Mailbox: mailbox, Setup: func(self *actor.Self) actor.Job {
		actor.Subscribe(self, handle)
		actor.Accept(self, handle)
		return actor.Job{}
	}}
}

func explode() { panic("boom") }

func TestAPanicNamesItsSystemAndStopsTheWorld(t *testing.T) {
	culprits := map[string]actor.System{
		"handler": listener(0, func(ping, *actor.Outbox) { explode() }),
		"last part": {Name: "listener", Grain: 64, Setup: func(self *actor.Self) actor.Job {
			return actor.Job{Query: self.Query(), Run: func(part ecs.Query, _ *actor.Outbox) {
				if part.Count() < 64 {
					explode()
				}
			}}
		}},
	}
	for name, culprit := range culprits {
		for _, workers := range []int{1, 3} {
			world := populated(ecs.Sparse, 300)
			w := start(t, world, actor.Config{Workers: workers}, pinger, culprit)
			err := w.Tick()
			p, ok := errors.AsType[*actor.PanicError](err)
			if !ok || p.System != "listener" || p.Value != "boom" || !bytes.Contains(p.Stack, []byte("explode")) {
				t.Fatalf("%s, %d workers: %#v", name, workers, err)
			}
			if !errors.Is(w.Tick(), err) || !errors.Is(w.Entity(1).Destroy(), err) {
				t.Errorf("%s, %d workers: the world went on", name, workers)
			}
			world.Create() // panics if the world was left frozen
		}
	}
}

func TestEventsFitExactlyOrFailTheTick(t *testing.T) {
	for _, workers := range []int{1, 4} {
		world, handled := populated(ecs.Bitset, 300), 0
		w := start(t, world, actor.Config{Workers: workers}, pinger, listener(300, func(ping, *actor.Outbox) { handled++ }))
		check(t, w.Tick())
		world.Create()
		err := w.Tick()
		wantError(t, err, `system "listener" has room for 300 messages, and was sent 301 events`)
		if !errors.Is(err, actor.ErrFull) || handled != 300 {
			t.Errorf("%d workers: %v after %d events", workers, err, handled)
		}
	}
}

func TestAStormOfEventsEndsInAnError(t *testing.T) {
	w := start(t, ecs.NewWorld(ecs.Sparse), actor.Config{}, listener(100, func(p ping, out *actor.Outbox) {
		actor.Publish(out, p)
		actor.Publish(out, p)
	}))
	check(t, actor.Send(w, "listener", ping{}))
	for range 3 { // two deliveries in each: 2, 4 and 8, 16 and 32
		check(t, w.Tick())
	}
	wantError(t, w.Tick(), "was sent 128 events")
}

func TestCloseCountsWhatWasNeverRead(t *testing.T) {
	w := start(t, populated(ecs.Sparse, 3), actor.Config{Mailbox: 1}, pinger, listener(0, func(ping, *actor.Outbox) {}))
	check(t, steps.OfActors[*ecs.Commands](w).Update())
	check(t, actor.Send(w, "listener", ping{}))
	check(t, w.Entity(1).Destroy())
	_, err := w.Create()
	wantError(t, err, "the world has room for 1 messages")
	wantError(t, w.Close(), "unread messages: 5")
	check(t, w.Close())
	for _, err := range []error{w.Tick(), actor.Send(w, "listener", ping{}), w.Entity(1).Destroy()} {
		if !errors.Is(err, actor.ErrClosed) {
			t.Errorf("got %v, want ErrClosed", err)
		}
	}
}

func TestMisuseOfARunningWorldIsAnErrorAndDoesNoHarm(t *testing.T) {
	var w *actor.World
	w = start(t, ecs.NewWorld(ecs.Sparse), actor.Config{}, listener(0, func(ping, *actor.Outbox) {
		wantError(t, w.Tick(), "in the middle of a tick")
		wantError(t, w.Close(), "in the middle of a tick")
	}))
	wantError(t, actor.Send(w, "nobody", ping{}), `no system named "nobody"`)
	wantError(t, actor.Send(w, "listener", &ping{}), "accepts no command of type *actor_test.ping")
	wantError(t, actor.Entity{}.Destroy(), "must come from World.Create")
	_, err := w.Create(actor.Component{})
	wantError(t, err, "must come from With")
	check(t, actor.Send(w, "listener", ping{}))
	check(t, w.Tick())
}

func TestNewRefusesBadSystems(t *testing.T) {
	setup := func(f func(*actor.Self)) actor.System {
		return actor.System{Name: "bad", Setup: func(self *actor.Self) actor.Job { f(self); return actor.Job{} }}
	}
	ignore := func(ping, *actor.Outbox) {}
	for text, system := range map[string]actor.System{
		`"bad" has no Setup`:            {Name: "bad"},
		`"bad" has a negative Mailbox`:  {Name: "bad", Mailbox: -1},
		`two systems are named`:         pinger,
		`"bad" did not declare`:         setup(func(self *actor.Self) { ecs.Read[gene](self) }),
		`"bad" panicked: boom`:          setup(func(*actor.Self) { explode() }),
		`two handlers of actor_test.pi`: setup(func(self *actor.Self) { actor.Accept(self, ignore); actor.Accept(self, ignore) }),
		`handler of int is nil`:         setup(func(self *actor.Self) { actor.Subscribe[int](self, nil) }),
		`"bad" has no Run`:              actor.FromECS(ecs.System{Name: "bad", Setup: func(*ecs.Subject) ecs.Job { return ecs.Job{} }})[0],
	} {
		_, err := actor.New(ecs.NewWorld(ecs.Sparse), actor.Config{}, pinger, system)
		wantError(t, err, text)
	}
}

func TestAHandlerIsHeldToItsSystemsDeclaration(t *testing.T) {
	w := start(t, populated(ecs.Sparse, 1), actor.Config{}, pinger, listener(0, func(p ping, out *actor.Outbox) { out.Destroy(p.from) }))
	if refusal, ok := errors.AsType[*ecs.AccessError](w.Tick()); !ok || refusal.Subject != "listener" {
		t.Errorf("got %v, want an AccessError of the listener", refusal)
	}
}
