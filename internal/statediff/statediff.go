// Package statediff compares snapshots of any type bit for bit, and says where
// they differ in the terms of the game: which entity, which field.
//
// A snapshot is made of structs, slices, arrays, numbers, booleans and strings.
package statediff

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"reflect"
	"strings"
	"unsafe"
)

// First describes the first difference between two snapshots of one type, such
// as "entity 17, field Pos.X: 1.5, want 2". It returns "" if they are equal.
func First(got, want any) string {
	for d := range differences(got, want) {
		return d()
	}
	return ""
}

// Count returns the number of values that differ between two snapshots.
func Count(a, b any) int {
	count := 0
	for range differences(a, b) {
		count++
	}
	return count
}

// differences yields for each difference a function that describes it, which is
// valid until the next.
func differences(got, want any) iter.Seq[func() string] {
	return func(yield func(func() string) bool) {
		w := walker{yield: yield}
		w.compare(reflect.ValueOf(got), reflect.ValueOf(want))
	}
}

// A step leads from a struct to a field, or from a list to an element.
type step struct {
	from  reflect.Value
	index int
}

type walker struct {
	path  []step
	yield func(func() string) bool
}

// compare reports whether to go on.
func (w *walker) compare(got, want reflect.Value) bool {
	switch got.Kind() {
	case reflect.Struct:
		return w.compareParts(got, want, got.NumField(), reflect.Value.Field)
	case reflect.Slice, reflect.Array:
		if sameMemory(got, want) {
			return true
		}
		if !w.compareParts(got, want, min(got.Len(), want.Len()), reflect.Value.Index) {
			return false
		}
		return got.Len() == want.Len() || w.report("%d elements, want %d", got.Len(), want.Len())
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(got.Float()) == math.Float64bits(want.Float()) || w.report("%v, want %v", got, want)
	case reflect.Pointer, reflect.Map, reflect.Interface, reflect.Func, reflect.Chan:
		panic("statediff: a snapshot holds plain values, not a " + got.Type().String())
	default:
		return got.Equal(want) || w.report("%v, want %v", got, want)
	}
}

func (w *walker) compareParts(got, want reflect.Value, parts int, part func(reflect.Value, int) reflect.Value) bool {
	for i := range parts {
		w.path = append(w.path, step{want, i})
		if !w.compare(part(got, i), part(want, i)) {
			return false
		}
		w.path = w.path[:len(w.path)-1]
	}
	return true
}

// sameMemory is a shortcut: two slices with the same bytes are equal, although
// equal ones may differ in padding.
func sameMemory(a, b reflect.Value) bool {
	memory := func(v reflect.Value) []byte {
		return unsafe.Slice((*byte)(v.UnsafePointer()), v.Len()*int(v.Type().Elem().Size()))
	}
	return a.Kind() == reflect.Slice && a.Len() == b.Len() && bytes.Equal(memory(a), memory(b))
}

func (w *walker) report(format string, got, want any) bool {
	return w.yield(func() string { return place(w.path) + ": " + fmt.Sprintf(format, got, want) })
}

// place puts a path into words. The first slice on it is taken to be a table of
// entities, which are named by their ID field or else by their row.
func place(path []step) string {
	var entity, field string
	for _, s := range path {
		switch kind := s.from.Kind(); {
		case kind == reflect.Struct:
			if f := s.from.Type().Field(s.index); !f.Anonymous {
				field += "." + f.Name
			}
		case kind == reflect.Slice && entity == "":
			entity = fmt.Sprint("entity ", entityID(s))
			if field != "" {
				entity += " of " + field[1:]
			}
			field = ""
		default:
			field += fmt.Sprintf("[%d]", s.index)
		}
	}
	switch {
	case field == "" && entity == "":
		return "the snapshot"
	case field == "":
		return entity
	case entity == "":
		return "field " + strings.TrimPrefix(field, ".")
	}
	return entity + ", field " + strings.TrimPrefix(field, ".")
}

func entityID(s step) any {
	if row := s.from.Index(s.index); row.Kind() == reflect.Struct {
		if id := row.FieldByName("ID"); id.IsValid() {
			return id
		}
	}
	return s.index
}
