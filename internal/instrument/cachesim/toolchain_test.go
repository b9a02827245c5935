package cachesim

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"

	"example.com/dodbench/internal/instrument/cachesim/rewrite"
)

// An editedSource is a toolchain's source in which one file has other text.
type editedSource struct {
	fs.FS
	file, before, after string
}

func (s editedSource) ReadFile(name string) ([]byte, error) {
	text, err := fs.ReadFile(s.FS, name)
	if name == s.file {
		text = []byte(strings.Replace(string(text), s.before, s.after, 1))
	}
	return text, err
}

// edited returns a made-up release that differs from the one that built the kernels.
func edited(t *testing.T, file, before, after string) toolchain {
	t.Helper()
	return toolchain{"go1.99.0", editedSource{kernels(t).toolchain.source, file, before, after}}
}

func checkRefusal(t *testing.T, err error, cause string) {
	t.Helper()
	for _, want := range []string{"built by go1.99.0", cause, "GOTOOLCHAIN"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestUnknownFunctionTablesAreRefused(t *testing.T) {
	t.Parallel()
	const misplacedCalls = "are not where moduledata.gofunc and inlinedCall say"
	for name, c := range map[string]struct{ file, before, after, cause string }{
		// The source has what no known release has.
		"renamed field":    {"runtime/symtab.go", "\tgofunc ", "\tfuncdata ", "moduledata has no field gofunc"},
		"wider field":      {"runtime/runtime2.go", "nfuncdata uint8", "nfuncdata uint16", "nfuncdata of size 1"},
		"unknown type":     {"runtime/symtab.go", "\tgofunc ", "\textra novelty\n\tgofunc ", "runtime.moduledata.extra"},
		"renamed constant": {"internal/abi/symtab.go", "FUNCDATA_InlTree ", "FUNCDATA_Calls ", "abi.FUNCDATA_InlTree"},

		// The source is understood, but the binary is not as it says.
		"moved names":     {"runtime/symtab.go", "\tfuncnametab ", "\textra int\n\tfuncnametab ", "no runtime.module"},
		"moved functions": {"runtime/symtab.go", "\tftab ", "\textra []byte\n\tftab ", "the function table lacks"},
		"moved name":      {"runtime/runtime2.go", "\tnameOff ", "\textra int32\n\tnameOff ", "has the name"},
		"later calls":     {"runtime/symtab.go", "\tgofunc ", "\textra [3]int\n\tgofunc ", misplacedCalls},
		"earlier calls":   {"runtime/symtab.go", "covctrs, ecovctrs ", "covctrs ", misplacedCalls},
		"larger calls":    {"runtime/symtabinl.go", "\tstartLine ", "\textra int32\n\tstartLine ", misplacedCalls},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			known := kernels(t)
			prog := &Program{Package: known.Package, traced: known.traced, toolchain: edited(t, c.file, c.before, c.after)}
			_, err := prog.Run(t.Context(), Request{Bench: "BenchmarkLines", Profile: true})
			checkRefusal(t, err, c.cause)
		})
	}
}

func TestUnknownHooksAreRefused(t *testing.T) {
	t.Parallel()
	_, _, err := edited(t, "runtime/mheap.go", "alloc(npages uintptr,", "alloc(zero bool, npages uintptr,").trace(nil)
	checkRefusal(t, err, `runtime/mheap.go does not have "func (h *mheap) alloc(npages uintptr,"`)
}

func TestUnknownConventionsAreRefused(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(*rewrite.Func){
		"runtime.sigpanic": func(f *rewrite.Func) { f.Name = "runtime.fault" },
		"runtime.main":     func(f *rewrite.Func) { f.Dispatches = false },
	} {
		funcs := slices.Clone(kernels(t).traced.Funcs)
		change(&funcs[slices.IndexFunc(funcs, func(f rewrite.Func) bool { return f.Name == name })])
		traced := rewrite.Traced{Funcs: funcs}
		if err := traced.CheckConventions(); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("with another %s: got %v", name, err)
		}
	}
}

func TestInlinedFrames(t *testing.T) {
	t.Parallel()
	checkInlinedFrames(t, simulate(t, Request{Bench: "BenchmarkLines", Profile: true}))
}

// checkInlinedFrames checks the stacks of BenchmarkLines that end in the function first.
func checkInlinedFrames(t *testing.T, got Result) {
	t.Helper()
	stacks := map[string]bool{}
	for _, s := range got.Samples {
		if comment(t, s.Stack[0]) != "inlined twice" {
			continue
		}
		var frames []string
		for _, f := range s.Stack[:3] {
			name := path.Base(f.Function)
			frames = append(frames, fmt.Sprintf("%s from line %d, inlined %t", name, f.StartLine, f.Inlined))
		}
		stacks[strings.Join(frames, " < ")] = true
	}
	const want = "kernels.first from line 9, inlined true < kernels.both from line 11, inlined true < " +
		"kernels.BenchmarkLines from line 17, inlined false"
	if len(stacks) != 1 || !stacks[want] {
		t.Errorf("got %v, want %s", stacks, want)
	}
}
