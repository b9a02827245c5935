package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"example.com/dodbench/dod/decas"
	"example.com/dodbench/internal/instrument/frames"
)

// warmTicks are played before the first sample. By then bullets are in flight, and buffers have grown.
const (
	warmTicks   = 6
	warmAtLeast = 2
)

// A configuration is one way to play the game. Zero threads is all.
type configuration struct{ nodes, threads int }

func (c configuration) name(p params) string {
	threads := "all"
	if c.threads > 0 {
		threads = fmt.Sprint(c.threads)
	}
	return fmt.Sprintf("Distribution/nodes=%d/n=%d/work=%d/threads=%s", c.nodes, p.Entities, p.Work, threads)
}

// A contender is a configuration that is running. It is idle between its samples.
type contender struct {
	*decas.World
	name    string
	samples []sample
}

func startContender(ctx context.Context, c configuration, p params) (*contender, error) {
	command, err := workerCommand(c.threads)
	if err != nil {
		return nil, err
	}
	// The other contenders may starve this one's nodes for a while.
	o := decas.Options{Nodes: c.nodes, Workers: c.threads, Command: command, Timeout: time.Minute}
	world, err := decas.Start(ctx, buildArena, p.encode(), o)
	return &contender{World: world, name: c.name(p)}, err
}

type sample struct {
	elapsed time.Duration
	bytes   int64
}

func (c *contender) sample(ctx context.Context, ticks int) (sample, error) {
	before, start := c.Stats().Bytes, frames.Now()
	for range ticks {
		if err := c.Tick(ctx); err != nil {
			return sample{}, fmt.Errorf("%s: %w", c.name, err)
		}
	}
	elapsed := frames.Now() - start
	return sample{elapsed, c.Stats().Bytes - before}, nil
}

// compare returns the benchmark lines for one amount of work, if all configurations agree.
func (s *sweep) compare(ctx context.Context, configurations []configuration, sampled func()) (string, error) {
	var all []*contender
	defer func() {
		for _, c := range all {
			c.Close()
		}
	}()
	for _, c := range configurations {
		started, err := startContender(ctx, c, s.params)
		if err != nil {
			return "", err
		}
		all = append(all, started)
	}
	ticks, err := s.warm(ctx, all)
	if err != nil {
		return "", err
	}
	for round := range s.samples {
		for i := range all {
			c := all[(round+i)%len(all)] // nobody always follows the same one
			taken, err := c.sample(ctx, ticks)
			if err != nil {
				return "", err
			}
			c.samples = append(c.samples, taken)
		}
		sampled()
	}
	if err := s.agree(ctx, all); err != nil {
		return "", err
	}
	return s.lines(all, ticks), nil
}

// warm plays the first ticks, fewer if they are long, and returns how many make a sample.
func (s *sweep) warm(ctx context.Context, all []*contender) (ticks int, _ error) {
	var mean time.Duration // of the latest tick
	for tick := 0; tick < warmTicks && (tick < warmAtLeast || time.Duration(tick)*mean < s.benchtime); tick++ {
		mean = 0
		for _, c := range all {
			taken, err := c.sample(ctx, 1)
			if err != nil {
				return 0, err
			}
			mean += taken.elapsed / time.Duration(len(all))
		}
	}
	if s.ticks > 0 {
		return s.ticks, nil
	}
	return max(1, int(s.benchtime/max(mean, time.Microsecond))), nil
}

func (s *sweep) agree(ctx context.Context, all []*contender) error {
	var first string
	for i, c := range all {
		state, err := c.State(ctx)
		if err != nil {
			return err
		}
		switch hash := s.hash(state); {
		case c.Stats().Replaced > 0:
			return fmt.Errorf("%s lost a node, which spoils its samples", c.name)
		case i == 0:
			first = hash
		case hash != first:
			return fmt.Errorf("%s reached the hash %s, and %s reached %s", all[0].name, first, c.name, hash)
		}
	}
	return nil
}

func (s *sweep) lines(all []*contender, ticks int) string {
	fullest := make([]int64, len(all))
	for i, c := range all {
		for _, node := range c.Stats().Nodes {
			fullest[i] = max(fullest[i], node.Values)
		}
	}
	var b strings.Builder
	for round := range s.samples {
		for i, c := range all {
			ns := float64(c.samples[round].elapsed) / float64(ticks)
			fmt.Fprintf(&b, "Benchmark%s %d %.0f ns/op %.1f ns/entity %d wire-B/tick %d component-B/node\n",
				c.name, ticks, ns, ns/float64(s.Entities), c.samples[round].bytes/int64(ticks), fullest[i])
		}
	}
	return b.String()
}
