package harness

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// A Difference is the first place where two frames part.
type Difference struct {
	Entity    int    // its id, or -1 if the snapshots differ in length
	Field     string // of the entity, or else what was counted
	Got, Want string
}

func (d *Difference) String() string {
	if d.Entity < 0 && d.Field == lengthField {
		return fmt.Sprintf("Snapshot has %s entities, want %s", d.Got, d.Want)
	}
	if d.Field == returnedField {
		return fmt.Sprintf("entity %d, %s: got %s, want %s", d.Entity, d.Field, d.Got, d.Want)
	}
	return fmt.Sprintf("entity %d, field %s: got %s, want %s", d.Entity, d.Field, d.Got, d.Want)
}

const (
	lengthField   = "length of Snapshot"
	returnedField = "times in the result of Tick"
)

// Compare returns nil if the frames are equal.
func Compare[E comparable](got, want Frame[E]) *Difference {
	if len(got.State) != len(want.State) {
		return &Difference{-1, lengthField, strconv.Itoa(len(got.State)), strconv.Itoa(len(want.State))}
	}
	for id := range want.State {
		if got.State[id] != want.State[id] {
			return compareFields(id, reflect.ValueOf(got.State[id]), reflect.ValueOf(want.State[id]))
		}
	}
	if slices.Equal(got.Returned, want.Returned) {
		return nil
	}
	times := map[int32][2]int{}
	for side, ids := range [][]int32{got.Returned, want.Returned} {
		for _, id := range ids {
			t := times[id]
			t[side]++
			times[id] = t
		}
	}
	var first *Difference
	for id, t := range times {
		if t[0] != t[1] && (first == nil || int(id) < first.Entity) {
			first = &Difference{int(id), returnedField, strconv.Itoa(t[0]), strconv.Itoa(t[1])}
		}
	}
	return first
}

// compareFields takes two structs that are not equal.
func compareFields(id int, got, want reflect.Value) *Difference {
	i := 0
	for got.Field(i).Equal(want.Field(i)) {
		i++
	}
	return &Difference{id, want.Type().Field(i).Name, show(got.Field(i)), show(want.Field(i))}
}

// show writes an array of bytes as the name that it holds.
func show(v reflect.Value) string {
	if v.Kind() != reflect.Array || v.Type().Elem().Kind() != reflect.Uint8 {
		return fmt.Sprint(v)
	}
	name := make([]byte, v.Len())
	reflect.Copy(reflect.ValueOf(name), v)
	return strconv.Quote(string(bytes.TrimRight(name, "\x00")))
}
