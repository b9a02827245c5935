package rewrite

import (
	"encoding/binary"
	"errors"
)

var errMalformed = errors.New("the WebAssembly module is cut short or malformed")

// A reader decodes the WebAssembly binary format. After an error it is empty
// and returns zeros, so callers check err once.
type reader struct {
	data []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.data = nil
}

func (r *reader) more() bool { return len(r.data) > 0 }

func (r *reader) take(n uint32) []byte {
	if uint64(n) > uint64(len(r.data)) {
		r.fail(errMalformed)
		return nil
	}
	b := r.data[:n:n]
	r.data = r.data[n:]
	return b
}

func (r *reader) byte() byte {
	if b := r.take(1); b != nil {
		return b[0]
	}
	return 0
}

// uint reads an unsigned LEB128 number. It also skips a signed one.
func (r *reader) uint() uint32 {
	var v uint32
	for shift := 0; ; shift += 7 {
		b := r.byte()
		v |= uint32(b&0x7f) << shift
		if b < 0x80 {
			return v
		}
	}
}

// count reads the length of a vector, whose elements take a byte at least.
func (r *reader) count() uint32 {
	n := r.uint()
	if uint64(n) > uint64(len(r.data)) {
		r.fail(errMalformed)
		return 0
	}
	return n
}

// sized reads a length and that many bytes.
func (r *reader) sized() []byte { return r.take(r.uint()) }

// A writer encodes the WebAssembly binary format.
type writer []byte

func (w *writer) bytes(b ...byte) { *w = append(*w, b...) }

func (w *writer) uint(v uint32) { *w = binary.AppendUvarint(*w, uint64(v)) }

func (w *writer) sized(b []byte) {
	w.uint(uint32(len(b)))
	w.bytes(b...)
}

// op writes an instruction that takes an index.
func (w *writer) op(code byte, index uint32) {
	w.bytes(code)
	w.uint(index)
}

// constant writes i32.const or i64.const.
func (w *writer) constant(code byte, v int64) {
	w.bytes(code)
	for v < -64 || v > 63 {
		w.bytes(byte(v) | 0x80)
		v >>= 7
	}
	w.bytes(byte(v) & 0x7f)
}
