// Package statediff compares snapshots of any type bit for bit, and says where
// they differ in the terms of the game: which entity, which field.
//
// A snapshot is made of structs, slices, arrays, numbers, booleans and strings.
package statediff

import (
	"fmt"
	"iter"
	"math"
	"reflect"
	"strings"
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
		for i := range got.NumField() {
			if !w.compareAt(step{want, i}, got.Field(i), want.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice, reflect.Array:
		for i := range suspects(got, want) {
			if !w.compareAt(step{want, i}, got.Index(i), want.Index(i)) {
				return false
			}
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

func (w *walker) compareAt(s step, got, want reflect.Value) bool {
	w.path = append(w.path, s)
	more := w.compare(got, want)
	w.path = w.path[:len(w.path)-1]
	return more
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
