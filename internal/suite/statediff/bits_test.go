package statediff

import (
	"fmt"
	"math"
	"testing"
)

func TestBits(t *testing.T) {
	type state struct {
		Names [2]string
		Rows  []float32
		Turn  int8
		Over  bool
	}
	const want = "0200000000000000" + "0100000000000000" + "6100000000000000" + "0000000000000000" + // names
		"0100000000000000" + "000000000000f83f" + "feffffffffffffff" + "0100000000000000"
	if got := fmt.Sprintf("%x", AppendBits(nil, state{[2]string{"a", ""}, []float32{1.5}, -2, true})); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}

	seen := map[string]state{}
	for _, s := range []state{
		{},
		{Names: [2]string{"a", ""}},
		{Names: [2]string{"", "a"}},
		{Rows: []float32{0}},
		{Rows: []float32{float32(math.Copysign(0, -1))}},
		{Rows: []float32{1}},
		{Rows: []float32{math.Nextafter32(1, 2)}},
		{Turn: 1},
		{Over: true},
	} {
		bits := string(AppendBits(nil, s))
		if other, ok := seen[bits]; ok {
			t.Errorf("%v and %v have the same bits", s, other)
		}
		seen[bits] = s
	}
}
