package statediff

import (
	"fmt"
	"math"
	"reflect"
)

// FirstOddFloat describes the first float in a snapshot that is infinite, not a
// number or denormal, or returns "". Such values change the speed of arithmetic.
func FirstOddFloat(snapshot any) string { return oddFloat(reflect.ValueOf(snapshot), nil) }

func oddFloat(v reflect.Value, path []step) string {
	parts, part := 0, reflect.Value.Index
	switch v.Kind() {
	case reflect.Struct:
		parts, part = v.NumField(), reflect.Value.Field
	case reflect.Slice, reflect.Array:
		parts = v.Len()
	case reflect.Float32, reflect.Float64:
		smallestNormal := 0x1p-1022
		if v.Kind() == reflect.Float32 {
			smallestNormal = 0x1p-126
		}
		if size := math.Abs(v.Float()); size != 0 && !(size >= smallestNormal && size <= math.MaxFloat64) {
			return fmt.Sprintf("%s: %v", place(path), v)
		}
	}
	for i := range parts {
		if odd := oddFloat(part(v, i), append(path, step{v, i})); odd != "" {
			return odd
		}
	}
	return ""
}
