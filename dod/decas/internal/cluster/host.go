package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/dodbench/dod/actor"
	"example.com/dodbench/dod/decas/internal/link"
	"example.com/dodbench/dod/decas/internal/plan"
	"example.com/dodbench/dod/decas/internal/state"
	"example.com/dodbench/dod/decas/internal/wire"
	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/dod/internal/steps"
)

// A host is a node's systems and components during one epoch.
type host struct {
	plan.Node
	replica *state.Replica
	actors  *actor.World
	steps   steps.Actors[*ecs.Commands] // of those actors
	numbers map[string]int              // of its systems
	peers   []peer
	changes []wire.Batch // its own, of the last tick
	encoded []byte
}

type peer struct {
	id    wire.ID
	holds plan.Set
}

func (h *host) close() {
	if h != nil {
		_ = h.actors.Close() // nobody sends these actors mail, so none is unread
	}
}

// setUp refuses a Setup that changes the world: no other process would learn of
// the change, and it would be made again in every epoch.
func (h *host) setUp(systems []ecs.System, workers int) error {
	before, err := h.replica.Checksum()
	if err != nil {
		return err
	}
	if h.actors, err = actor.New(h.replica.World, actor.Config{Workers: workers}, actor.FromECS(systems...)...); err != nil {
		return err
	}
	h.steps = steps.OfActors[*ecs.Commands](h.actors)
	after, err := h.replica.Checksum()
	if err == nil && after != before {
		err = errors.New("a Setup has changed entities or components, which only this node would see; do that in the game's Populate")
	}
	if err != nil {
		h.close()
	}
	return err
}

func (n *node) restore(m *wire.Restore) (err error) {
	self := slices.Index(m.Nodes, n.ID)
	if self < 0 || len(m.Hosts) != len(n.systems) || slices.ContainsFunc(m.Hosts, func(h int) bool { return h >= len(m.Nodes) }) {
		return errors.New("refused a checkpoint: it does not fit this node and its systems")
	}
	n.link.SetDoing("loading a checkpoint")
	defer n.link.SetDoing("")
	if old := n.host; old != nil {
		old.close()
		for _, p := range old.peers {
			if !slices.Contains(m.Nodes, p.id) {
				n.link.Forget(p.id)
			}
		}
		n.host = nil
	}
	all := plan.New(n.schema.Systems, m.Hosts, len(m.Nodes))
	h := &host{Node: all[self], numbers: map[string]int{}}
	for i, id := range m.Nodes {
		if i != self {
			n.link.Open(id, false)
			h.peers = append(h.peers, peer{id, all[i].Holds})
		}
	}
	var mine []ecs.System
	var names []string
	for i, system := range n.systems {
		if m.Hosts[i] == self {
			mine, names, h.numbers[system.Name] = append(mine, system), append(names, system.Name), i
		}
	}
	if h.replica, err = n.schema.Restore(state.Checkpoint{Structure: m.Structure, Columns: m.Columns}, h.Holds); err != nil {
		return err
	}
	if err := h.setUp(mine, n.Workers); err != nil {
		return fmt.Errorf("cannot set up the systems %v: %w", names, err)
	}
	n.host = h
	n.Log(fmt.Sprintf("node %d of %d from tick %d, with the systems %v", self+1, len(m.Nodes), n.stamp.Tick+1, names))
	var done wire.Done
	done.Values, done.Allocated = h.replica.Memory()
	n.link.Sent() // setting up is no part of a tick
	n.link.Send(n.world, n.stamp, &done)
	return nil
}

func (n *node) advance(ctx context.Context, m *wire.Advance, stamp link.Stamp) (err error) {
	h := n.host
	if err := h.replica.Apply(append(m.Batches, h.changes...)); err != nil {
		return err
	}
	h.changes = nil
	var done wire.Done
	if m.Save {
		if done.Columns, err = h.replica.Columns(h.Saves); err != nil {
			return err
		}
		done.Values, done.Allocated = h.replica.Memory()
	}
	if m.Play {
		if err := n.play(ctx, stamp); err != nil {
			return err
		}
	}
	done.Batches, done.Sent = h.changes, n.link.Sent()
	n.link.Send(n.world, stamp, &done)
	if !m.Play {
		return nil
	}
	link.Yield()
	return n.update(ctx, stamp.Tick, h.Rest)
}

// play runs this node's steps, and collects their structural changes.
func (n *node) play(ctx context.Context, stamp link.Stamp) (err error) {
	h := n.host
	for _, step := range h.Steps {
		if err := n.update(ctx, stamp.Tick, step.Needs); err != nil {
			return err
		}
		if err := n.run(step); err != nil {
			return err
		}
		if err := n.share(step, stamp); err != nil {
			return err
		}
	}
	failure := h.steps.End(func(system string, commands *ecs.Commands) {
		batch, failure := n.schema.Batch(h.numbers[system], commands)
		h.changes, err = append(h.changes, batch), errors.Join(err, failure)
	})
	return errors.Join(failure, err)
}

// update waits for other nodes' changes, and applies them in order.
func (n *node) update(ctx context.Context, tick uint64, versions []plan.Version) error {
	for _, v := range versions {
		key := deltaKey{tick, v}
		for n.deltas[key] == nil {
			if err := n.receive(ctx); err != nil {
				return err
			}
		}
		if err := n.host.replica.ApplyDelta(v.Component, n.deltas[key]); err != nil {
			return err
		}
		delete(n.deltas, key)
	}
	return nil
}

func (n *node) run(step plan.Step) error {
	names := make([]string, len(step.Systems))
	for i, system := range step.Systems {
		names[i] = n.systems[system].Name
	}
	n.link.SetDoing("running " + strings.Join(names, ", "))
	defer n.link.SetDoing("")
	if err := n.host.replica.Mark(step.Makes); err != nil {
		return err
	}
	return n.host.steps.Update(names...)
}

// share sends what a step changed to the nodes that hold those components.
func (n *node) share(step plan.Step, stamp link.Stamp) (err error) {
	h := n.host
	h.encoded = h.encoded[:0]
	deltas := make([]wire.Delta, len(step.Makes))
	for i, v := range step.Makes {
		start := len(h.encoded)
		if h.encoded, err = h.replica.AppendDelta(h.encoded, v.Component); err != nil {
			return err
		}
		deltas[i] = wire.Delta{System: v.System, Component: v.Component, Data: h.encoded[start:]}
	}
	for _, p := range h.peers {
		if theirs := slices.DeleteFunc(slices.Clone(deltas), func(d wire.Delta) bool { return !p.holds.Has(d.Component) }); len(theirs) > 0 {
			n.link.Send(p.id, stamp, &wire.Changes{Deltas: theirs})
		}
	}
	link.Yield()
	return nil
}
