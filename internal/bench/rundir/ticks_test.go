package rundir

import (
	"slices"
	"testing"
	"time"
)

func TestPassesAreReadWithAndWithoutTheirTicks(t *testing.T) {
	run := Run{Spikes: map[string][]Pass{}}
	err := run.parse(SpikesFile, `{"benchmark":"B","spikes":null,"tickNs":[121470,130623]}`+"\n"+`{"benchmark":"B","spikes":null}`)
	passes := run.Spikes["B"]
	if err != nil || len(passes) != 2 || !slices.Equal(passes[0].Ticks, []time.Duration{121470, 130623}) || passes[1].Ticks != nil {
		t.Errorf("got %+v, %v", passes, err)
	}
}
