package statediff

import (
	"encoding/binary"
	"math"
	"reflect"
)

// AppendBits appends a snapshot in a form that is fit for hashing: two snapshots of
// one type give the same bytes exactly if [First] finds them alike. The bytes are
// the same on every machine and with every release of Go, which printed floats are not.
func AppendBits(data []byte, snapshot any) []byte { return appendBits(data, reflect.ValueOf(snapshot)) }

func appendBits(data []byte, v reflect.Value) []byte {
	word := binary.LittleEndian.AppendUint64
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			data = appendBits(data, v.Field(i))
		}
		return data
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.String:
		data = word(data, uint64(v.Len()))
		for i := range v.Len() {
			data = appendBits(data, v.Index(i))
		}
		return data
	case kind == reflect.Bool && v.Bool():
		return word(data, 1)
	case kind == reflect.Bool:
		return word(data, 0)
	case v.CanFloat():
		return word(data, math.Float64bits(v.Float())) // widening a float32 loses nothing
	case v.CanInt():
		return word(data, uint64(v.Int()))
	case v.CanUint():
		return word(data, v.Uint())
	}
	panic("statediff: a snapshot holds plain values, not a " + v.Type().String())
}
