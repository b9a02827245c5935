package rewrite

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"example.com/dodbench/internal/instrument/cachesim/model"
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

// trace rewrites and runs the instructions, and returns what they log, with no sites.
func trace(t *testing.T, code ...byte) (all []model.Event, instructions uint32) {
	t.Helper()
	wasm, traced, err := Module(assemble(code...), []Hook{{Name: "main.f"}})
	if err != nil {
		t.Fatal(err)
	}
	r := wazero.NewRuntime(t.Context())
	defer func() { _ = r.Close(t.Context()) }()
	drain := func(_ context.Context, mod api.Module, state uint64, limit, place, sp uint32) {
		memory, _ := mod.Memory().Read(0, logEnd)
		if !bytes.Equal(memory[:logStart], make([]byte, logStart)) {
			t.Error("the log overflowed")
		}
		log := NewLog([]uint64{state, uint64(limit), uint64(place), uint64(sp)})
		instructions += log.Instructions
		for i := range log.Trace(memory).Len() {
			e := log.Trace(memory).At(i)
			if int(e.Site()) >= len(traced.Sites) {
				t.Errorf("there is no site %d", e.Site())
			}
			all = append(all, event(e.Kind(), e.Value()))
		}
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
	return all, instructions
}

func event(kind model.Kind, value uint32) model.Event { return model.NewEvent(kind, 0, value) }

func TestAccesses(t *testing.T) {
	const i32Load8U, i64Load, f32Store, i64Store16 = 0x2d, 0x29, 0x38, 0x3d
	got, _ := trace(t,
		opI32Const, 10, i32Load8U, 0, 3, opDrop,
		opI32Const, 20, opF32Const, 0, 0, 0, 0, f32Store, 0, 0,
		opLocalGet, localSP, opI32Const, 30, i64Load, 0, 0, opI64Store, 0, 8, // the store is to the frame
		opI32Const, 40, opLocalGet, localSP, i64Load, 0, 8, i64Store16, 0, 1, // the load is from it
		opLocalGet, localSP, opLocalGet, localPC, opI32Add, i64Load, 0, 50, opDrop, // an array on the stack
		opI32Const, 1, opI32Const, 2, opI32Const, 60, opPrefix, opMemoryCopy, 0, 0,
		opI32Const, 3, opI32Const, 0, opI32Const, 61, opPrefix, opMemoryFill, 0,
	)
	want := []model.Event{
		event(1, 13), event(4, 20), event(8, 30), event(2, 41), event(8, 50),
		event(model.Length, 60), event(model.Range, 2), event(model.Range, 1), event(model.Length, 61), event(model.Range, 3),
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Each path through an if must count its own instructions and events, and no others.
func TestBranchesAndInstructions(t *testing.T) {
	load := func(addr byte) []byte { return []byte{opI32Const, addr, opFirstLoad, 0, 0, opDrop} }
	for name, c := range map[string]struct {
		body         []byte
		loads        [2][]uint32 // after the if's own event, by its condition
		instructions [2]uint32
	}{
		"falls out": {load(2), [2][]uint32{{9}, {2, 9}}, [2]uint32{9, 12}},
		"has else":  {slices.Concat(load(2), []byte{opElse}, load(3), load(4)), [2][]uint32{{3, 4, 9}, {2, 9}}, [2]uint32{15, 12}},
		"returns":   {append(load(2), opI32Const, 0, opReturn), [2][]uint32{{9}, {2}}, [2]uint32{9, 10}},
		"breaks":    {append(load(2), opBr, 0), [2][]uint32{{9}, {2, 9}}, [2]uint32{9, 13}},
	} {
		for taken := range byte(2) {
			want := []model.Event{event(4, 1), event(model.Branch, uint32(taken))}
			for _, addr := range c.loads[taken] {
				want = append(want, event(4, addr))
			}
			got, instructions := trace(t, slices.Concat(load(1), []byte{opI32Const, taken, opIf, typeVoid}, c.body, []byte{opEnd}, load(9))...)
			if !slices.Equal(got, want) || instructions != c.instructions[taken] {
				t.Errorf("%s, condition %d: got %x in %d instructions, want %x in %d", name, taken, got, instructions, want, c.instructions[taken])
			}
		}
	}
}

func TestLoopInstructions(t *testing.T) {
	const rounds = 5000
	code := writer{opLoop, typeVoid, opLocalGet, 0, opI32Const, 1, opI32Add, opLocalTee, 0}
	code.constant(opI32Const, rounds)
	code.bytes(opI32LtU, opBrIf, 0, opEnd)
	if got, instructions := trace(t, code...); len(got) != rounds || instructions != 7*rounds+1 {
		t.Errorf("got %d branches in %d instructions", len(got), instructions)
	}
}

func TestMoreAccessesThanTheLogHolds(t *testing.T) {
	var code writer
	var want []model.Event
	for addr := range uint32(3000) {
		code.bytes(opI32Const, 0, opFirstLoad, 0)
		code.uint(addr)
		code.bytes(opDrop)
		want = append(want, event(4, addr))
	}
	if got, _ := trace(t, code...); !slices.Equal(got, want) {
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
		if _, _, err := Module(c.wasm, c.hooks); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
