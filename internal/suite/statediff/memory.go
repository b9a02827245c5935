package statediff

import (
	"bytes"
	"iter"
	"reflect"
	"sync"
	"unsafe"
)

// suspects yields the common indexes of two lists at which they may differ.
// Reflection is slow, so it rules out the elements of slices that have the same
// bytes apart from padding.
func suspects(a, b reflect.Value) iter.Seq[int] {
	return func(yield func(int) bool) {
		size := int(a.Type().Elem().Size())
		var x, y []byte
		var used []span
		if a.Kind() == reflect.Slice {
			memory := func(v reflect.Value) []byte { return unsafe.Slice((*byte)(v.UnsafePointer()), v.Len()*size) }
			if x, y = memory(a), memory(b); bytes.Equal(x, y) {
				return
			}
			used = usedBytes(a.Type().Elem())
		}
		for i := range min(a.Len(), b.Len()) {
			same := used != nil
			for _, s := range used {
				same = same && bytes.Equal(x[i*size:][s.from:s.to], y[i*size:][s.from:s.to])
			}
			if !same && !yield(i) {
				return
			}
		}
	}
}

// A span is a range of bytes within a value.
type span struct{ from, to uintptr }

var usedBytesByType sync.Map

// usedBytes returns the parts of a type that are not padding.
func usedBytes(t reflect.Type) []span {
	spans, ok := usedBytesByType.Load(t)
	if !ok {
		spans = appendSpans(nil, t, 0)
		usedBytesByType.Store(t, spans)
	}
	return spans.([]span)
}

func appendSpans(spans []span, t reflect.Type, at uintptr) []span {
	switch last := len(spans) - 1; {
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			spans = appendSpans(spans, field.Type, at+field.Offset)
		}
	case last >= 0 && spans[last].to == at:
		spans[last].to += t.Size()
	default:
		spans = append(spans, span{at, at + t.Size()})
	}
	return spans
}
