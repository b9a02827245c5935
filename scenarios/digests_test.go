package scenarios_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/internal/suite/statediff"
	"example.com/dodbench/scenarios"
)

var writeDigests = flag.Bool("dod.write-digests", false, "record the scenarios' digests, for go generate")

// The forms agree with each other on any one machine. The recorded digests show that
// machines agree too: on every processor and release of Go, with and without vector instructions.
func TestSnapshotsAreTheSameEverywhere(t *testing.T) {
	const file = "testdata/digests.txt"
	if *writeDigests {
		var text strings.Builder
		for _, s := range catalog.All() {
			fmt.Fprintln(&text, s.Name, digest(t, s))
		}
		if err := os.WriteFile(file, []byte(text.String()), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	text, err := os.ReadFile(file)
	recorded := strings.Fields(string(text))
	if len(recorded) == 0 {
		t.Fatalf("%s has no digests (%v)", file, err)
	}
	forEachScenario(t, func(t *testing.T, s *catalog.Scenario) {
		t.Parallel()
		// A new scenario has none until make generate, on which CI insists.
		if i := slices.Index(recorded, s.Name); i >= 0 && digest(t, s) != recorded[i+1] {
			t.Error("the snapshots differ from the recorded ones; if you changed the rules or the input, run make generate")
		}
	})
}

// digest sums up the first form's states under all swept settings.
func digest(t *testing.T, s *catalog.Scenario) string {
	t.Helper()
	sum := sha256.New()
	for i, set := range sweptSettings(s) {
		n := 77
		if set == nil {
			n = 1000
		}
		w := start(t, s.Forms[0], scenarios.Config{N: n, Seed: uint64(i), Set: set})
		for _, ticks := range []int{1, 30, 200} {
			w.Advance(ticks)
			sum.Write(statediff.AppendBits(nil, w.Snapshot()))
		}
		w.Close()
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}
