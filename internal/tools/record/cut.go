package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/dodbench/internal/class/pictures/recording"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/plumbing/uncomment"
)

// An access has the line of the form's own code that made it.
type access struct {
	cachesim.Access
	source recording.Source
}

var formPackages = []string{"oop", "aos", "soa", "dod"}

// withSources leaves out what no form's code asked for, such as the benchmark's loop.
func withSources(accesses []cachesim.Access, root string) ([]access, error) {
	var tape []access
	texts := map[string][]string{}
	for _, a := range accesses {
		own := slices.IndexFunc(a.Stack, func(f cachesim.Frame) bool {
			return f.Line > 0 && slices.Contains(formPackages, filepath.Base(filepath.Dir(f.Path)))
		})
		if own < 0 {
			continue
		}
		frame := a.Stack[own]
		if texts[frame.Path] == nil {
			text, err := os.ReadFile(frame.Path)
			if err != nil {
				return nil, err
			}
			texts[frame.Path] = uncomment.Lines(text)
		}
		file, err := filepath.Rel(root, frame.Path)
		if err != nil {
			return nil, err
		}
		tape = append(tape, access{a, recording.SourceAt(filepath.ToSlash(file), texts[frame.Path], frame.Line)})
	}
	return tape, nil
}

// cut returns the first steps of the take's loop.
func (t take) cut(tape []access, count int) (steps [][]access, err error) {
	starts, from := t.rounds(tape, count), 0
	for i := 1; i < len(starts) && len(steps) < count; i++ {
		if slices.ContainsFunc(tape[starts[i-1]:starts[i]], func(a access) bool { return strings.Contains(a.source.Text, t.work) }) {
			steps, from = append(steps, tape[starts[from]:starts[i]]), i
		}
	}
	if len(steps) < count {
		return nil, fmt.Errorf("the loop at %q made %d of %d steps; if the form has changed, mend its take in scripts.go", t.loop, len(steps), count)
	}
	return steps, nil
}

// rounds returns where each round of the loop starts. The loop's line also has
// instructions that run once before it, so the mark is the first one that repeats.
func (t take) rounds(tape []access, atLeast int) []int {
	for i, first := range tape {
		if !strings.Contains(first.source.Text, t.loop) {
			continue
		}
		var starts []int
		for j := i; j < len(tape); j++ {
			if tape[j].Site == first.Site {
				starts = append(starts, j)
			}
		}
		if len(starts) > atLeast && starts[atLeast]-i < maxRound*atLeast {
			return starts
		}
	}
	return nil
}

// maxRound is more accesses than a round makes, and fewer than a tick does.
const maxRound = 256

// pack replaces addresses with the ranks of their lines, which stay the same when the heap moves.
func pack(steps [][]access) recording.Form {
	var lines []uint32
	for _, a := range slices.Concat(steps...) {
		lines = append(lines, a.Address/recording.LineSize)
	}
	slices.Sort(lines)
	lines = slices.Compact(lines)

	form := recording.Form{Lines: len(lines), Steps: make([][]recording.Access, len(steps))}
	for i, step := range steps {
		for _, a := range step {
			if !slices.Contains(form.Sources, a.source) {
				form.Sources = append(form.Sources, a.source)
			}
			packed := recording.Access{
				Line: slices.Index(lines, a.Address/recording.LineSize), Offset: int(a.Address % recording.LineSize), Size: int(a.Size),
				Source: slices.Index(form.Sources, a.source),
			}
			if a.Miss {
				packed.Misses = 1
			}
			form.Steps[i] = append(form.Steps[i], packed)
		}
	}
	return form
}
