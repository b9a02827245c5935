package species

import (
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	"example.com/dodbench/scenarios"
)

func TestEachSpeciesAppliesItsOwnRules(t *testing.T) {
	urges := uint32(0)
	for number, s := range All {
		got := scenarios.BeastMind{Hunger: 1, Fear: 2, Anger: 3, Fatigue: 4}
		want := got
		for range 100 {
			s.Think(&got)
			drives := [4]uint32{want.Hunger, want.Fear, want.Anger, want.Fatigue}
			for first := 0; first < rules; first += len(drives) {
				old := drives
				for i := range drives {
					drives[i] = rule(&want, old[i], old[(i+1)%len(old)], uint32(number*rules+first+i))
				}
			}
			want.Hunger, want.Fear, want.Anger, want.Fatigue = drives[0], drives[1], drives[2], drives[3]
		}
		if got != want {
			t.Errorf("species %d: got %+v, want %+v", number, got, want)
		}
		urges += got.Urges
	}
	// A rule that fired often would be mispredicted in any order, and hide the cost of the code.
	if expected := uint32(len(All) * 100 * rules / 4096); urges < expected/2 || urges > 2*expected {
		t.Errorf("%d rules fired, want about %d", urges, expected)
	}
}

// The scenario measures nothing if a compiler shares one copy of the method, or calls the rules.
func TestEachSpeciesHasLongCodeOfItsOwn(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "build", "-trimpath", "-gcflags=-S", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, listing)
	}
	long := 0
	for _, match := range regexp.MustCompile(`(?m)^\S+\.Think STEXT.* size=(\d+)`).FindAllSubmatch(listing, -1) {
		if size, _ := strconv.Atoi(string(match[1])); size > 3<<10 {
			long++
		}
	}
	if long != len(All) {
		t.Errorf("%d methods have over 3 KiB of code, want %d", long, len(All))
	}
}
