//go:build slow

package main

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/dodbench/internal/class/pictures/recording"
)

// Another Go version or an unrelated edit may move the heap and reorder a few
// loads, so this compares what the viewer teaches, and not the bytes of the files.
func TestRecordingsAgreeWithAFreshSimulation(t *testing.T) {
	fresh, err := recordAll(t.Context(), "../../..")
	if err != nil {
		t.Fatal(err)
	}
	slices.SortFunc(fresh, func(a, b recording.Scenario) int { return strings.Compare(a.Name, b.Name) })
	committed, err := recording.All(os.DirFS("../../.."))
	if err != nil || !slices.EqualFunc(committed, fresh, sameScript) {
		t.Fatalf("the recordings are not those of scripts.go; run make recordings (%v)", err)
	}
	for i, s := range committed {
		for j, old := range s.Forms {
			now, steps := fresh[i].Forms[j], len(old.Steps)
			near := func(what string, was, is, share, slack float64) {
				if math.Abs(is-was) > share*was+slack {
					t.Errorf("%s %s: %s was %v and is %v; run make recordings", s.Name, old.Name, what, was, is)
				}
			}
			near("the misses per entity", old.TickMisses, now.TickMisses, 0.03, 0.002)
			near("the scattered misses per entity", old.TickScattered, now.TickScattered, 0.1, 0.02)
			near("the misses of the stretch", float64(old.Misses(steps)), float64(now.Misses(steps)), 0.1, 2)
			near("the lines of the stretch", float64(old.Lines), float64(now.Lines), 0.05, 2)
		}
	}
}

func sameScript(a, b recording.Scenario) bool {
	return a.Name == b.Name && a.Point == b.Point && a.Cache == b.Cache && a.Step == b.Step && a.Shown == b.Shown &&
		slices.EqualFunc(a.Forms, b.Forms, func(a, b recording.Form) bool {
			return a.Name == b.Name && a.Layout == b.Layout && len(a.Steps) == len(b.Steps)
		})
}
