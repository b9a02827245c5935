package explain

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/google/pprof/profile"

	"example.com/dodbench/internal/instrument/cachesim"
)

func TestProfile(t *testing.T) {
	stack := []cachesim.Frame{
		{Function: "runtime.memmove", File: "runtime/memmove.s", StartLine: 7},
		{Function: "m.inner", File: "m/a.go", Path: "/src/a.go", Line: 3, Inlined: true},
		{Function: "m.outer", File: "m/a.go", Path: "/src/a.go", Line: 9},
	}
	cost := cachesim.Cost{L1: 0.25, L2: 0.5, LL: 1, Scattered: 2, TLB: 3, WastedBytes: 4, Mispredicts: 5}
	r := Result{"m", cachesim.Result{Name: "BenchmarkA", Ops: 4, Samples: []cachesim.Sample{{Stack: stack, Cost: cost}}}}
	var data bytes.Buffer
	if err := WriteProfile(&data, []Result{r, r}, cachesim.DefaultGeometry()); err != nil {
		t.Fatal(err)
	}
	p, err := profile.Parse(&data)
	if err != nil {
		t.Fatal(err)
	}
	s := p.Sample[1]
	if !slices.Equal(s.Value, []int64{1, 2, 4, 8, 12, 16, 20, 0, 0}) || !s.HasLabel("benchmark", "BenchmarkA") || len(p.Location) != 2 {
		t.Fatalf("got %v", p)
	}
	leaf, callers := s.Location[0].Line, s.Location[1].Line
	if leaf[0].Line != 7 || len(callers) != 2 || callers[0].Function.Name != "m.inner" || callers[1].Line != 9 || callers[1].Function.Filename != "/src/a.go" {
		t.Errorf("got %v", p)
	}
}

func TestLines(t *testing.T) {
	line := func(n int, c cachesim.Cost, via string) cachesim.Line {
		return cachesim.Line{Frame: cachesim.Frame{Function: "m.f\x1b", File: "x/m/a.go", Shown: "m/a.go", Line: n}, Cost: c, Via: via}
	}
	r := cachesim.Result{Name: "BenchmarkA", L1: 100, Mispredicts: 50, Instructions: 1000, Lines: []cachesim.Line{
		line(1, cachesim.Cost{L1: 70, WastedBytes: 2048}, "slices.Sort[go.shape.[]int]"),
		line(0, cachesim.Cost{L1: 20}, ""),
		line(3, cachesim.Cost{L1: 10}, ""),
		line(4, cachesim.Cost{Mispredicts: 50}, ""),
	}}
	var text strings.Builder
	if err := WriteLines(&text, r, 2); err != nil {
		t.Fatal(err)
	}
	const want = "70 70% 0 0 0 2 KiB 0 m/a.go:1 m.f (in slices.Sort[...]) 20 20% 0 0 0 0 B 0 m.f 0 0% 0 0 0 0 B 50 m/a.go:4 m.f"
	if got := strings.Join(strings.Fields(text.String()), " "); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s", &text)
	}
}
