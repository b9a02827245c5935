package rewrite

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"example.com/dodbench/internal/cachesim/model"
)

// assemble returns a module in the Go linker's layout, whose one function,
// exported as "f" and named "main.f", has the given instructions.
func assemble(code ...byte) []byte {
	w := writer(header)
	section := func(id byte, data ...byte) {
		w.bytes(id)
		w.sized(data)
	}
	section(sectionType, 1, typeFunc, 1, typeI32, 1, typeI32)
	section(sectionImport, 0)
	section(sectionFunction, 1, 0)
	section(sectionMemory, 1, 0, 1)
	section(sectionGlobal, 1, typeI32, 1, opI32Const, 0, opEnd)
	section(sectionExport, 1, 1, 'f', kindFunc, 0)
	bodies := writer{1}
	bodies.sized(slices.Concat([]byte{1, 1, typeI32}, copySP, code, []byte{opI32Const, 0, opEnd}))
	section(sectionCode, bodies...)
	section(sectionCustom, []byte("\x04name\x01\x09\x01\x00\x06main.f")...)
	return w
}

// trace rewrites and runs the instructions, and returns what they log.
func trace(t *testing.T, code ...byte) (all []model.Access) {
	t.Helper()
	wasm, err := Module(assemble(code...), []Hook{{Name: "main.f"}})
	if err != nil {
		t.Fatal(err)
	}
	r := wazero.NewRuntime(t.Context())
	defer func() { _ = r.Close(t.Context()) }()
	drain := func(_ context.Context, mod api.Module, cursor, limit uint32) {
		memory, _ := mod.Memory().Read(0, logEnd)
		if !bytes.Equal(memory[:logStart], make([]byte, logStart)) {
			t.Error("the log overflowed")
		}
		all = append(all, Log{cursor, limit}.Accesses(memory, nil)...)
	}
	_, err = r.NewHostModuleBuilder(HostModule).
		NewFunctionBuilder().WithFunc(drain).Export(DrainFunc).
		NewFunctionBuilder().WithFunc(func(_, _, _ uint32) uint32 { return 0 }).Export(HookFunc).
		Instantiate(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	mod, err := r.Instantiate(t.Context(), wasm)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := mod.ExportedFunction("f").Call(t.Context(), 0); err != nil {
		t.Fatal(err)
	}
	return all
}

func TestAccesses(t *testing.T) {
	const i32Load8U, i64Load, f32Store, i64Store16 = 0x2d, 0x29, 0x38, 0x3d
	got := trace(t,
		opI32Const, 10, i32Load8U, 0, 3, opDrop,
		opI32Const, 20, opF32Const, 0, 0, 0, 0, f32Store, 0, 0,
		opLocalGet, localSP, opI32Const, 30, i64Load, 0, 0, opI64Store, 0, 8, // the store is to the frame
		opI32Const, 40, opLocalGet, localSP, i64Load, 0, 8, i64Store16, 0, 1, // the load is from it
		opLocalGet, localSP, opLocalGet, localPC, opI32Add, i64Load, 0, 50, opDrop, // an array on the stack
		opI32Const, 1, opI32Const, 2, opI32Const, 60, opPrefix, opMemoryCopy, 0, 0,
		opI32Const, 3, opI32Const, 0, opI32Const, 61, opPrefix, opMemoryFill, 0,
	)
	var want []model.Access
	for _, a := range [][2]uint32{{13, 1}, {20, 4}, {30, 8}, {41, 2}, {50, 8}, {2, 60}, {1, 60}, {3, 61}} {
		want = append(want, model.Access{Addr: a[0], Size: a[1]})
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMoreAccessesThanTheLogHolds(t *testing.T) {
	var code writer
	var want []model.Access
	for addr := range uint32(3000) {
		code.bytes(opI32Const, 0, opFirstLoad, 0)
		code.uint(addr)
		code.bytes(opDrop)
		want = append(want, model.Access{Addr: addr, Size: 4})
	}
	if got := trace(t, code...); !slices.Equal(got, want) {
		t.Errorf("got %d accesses, or not in order; want %d", len(got), len(want))
	}
}

func TestRejections(t *testing.T) {
	for _, c := range []struct {
		wasm  []byte
		hooks []Hook
		want  string
	}{
		{[]byte("\x7fELF"), nil, "not a WebAssembly module"},
		{assemble(0xfd, 0), nil, "main.f: unknown opcode 0xfd"},
		{assemble(0x06), nil, "unknown opcode 0x6"},
		{assemble(opPrefix, 8), nil, "unknown opcode 0xfc 0x8"},
		{assemble(), []Hook{{Name: "main.g", Optional: true}, {Name: "main.h"}}, "no function named main.h"},
		{assemble()[:30], nil, "cut short"},
	} {
		if _, err := Module(c.wasm, c.hooks); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
