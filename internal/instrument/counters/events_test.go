package counters

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestCacheEventsCountTheLevelThatTheyName(t *testing.T) {
	l1 := Event{UnitL1, cache, 0x10000}
	for _, test := range []struct {
		arch, cpuinfo string
		want          []Event
	}{
		{"amd64", "processor\t: 0\nvendor_id\t: GenuineIntel\n", []Event{l1, {UnitLL, hardware, cacheMisses}}},
		{"amd64", "processor\t: 0\nvendor_id\t: AuthenticAMD\n", []Event{l1, {UnitL2, hardware, cacheMisses}}},
		{"amd64", "processor\t: 0\nvendor_id\t: CentaurHauls\n", []Event{l1}},
		{"arm64", "processor\t: 0\nCPU implementer\t: 0x41\n", []Event{l1, {UnitLLReads, cache, 0x10002}}},
	} {
		events := hardwareOf(test.arch, vendor(fstest.MapFS{"proc/cpuinfo": {Data: []byte(test.cpuinfo)}}))
		if got := events[3:]; !slices.Equal(got, test.want) {
			t.Errorf("%q: got %v, want %v", test.cpuinfo, got, test.want)
		}
		for _, event := range events {
			if !IsUnit(event.Unit) {
				t.Errorf("%s is not known as a unit", event.Unit)
			}
		}
	}
}
