//go:build !purego

package simd

import (
	"os"
	"testing"

	"golang.org/x/sys/cpu"
)

func TestAVX2IsFoundAsPackageCPUFindsIt(t *testing.T) {
	if got := hasAVX2() && allowedBy(os.Getenv("GODEBUG"), "avx2"); got != cpu.X86.HasAVX2 {
		t.Errorf("got %v", got)
	}
	for godebug, want := range map[string]bool{
		"": true, "cpu.avx2=off": false, "gctrace=1,cpu.all=off": false, "cpu.all=off,cpu.avx2=on": true, "cpu.avx512f=off": true,
	} {
		if got := allowedBy(godebug, "avx2"); got != want {
			t.Errorf("GODEBUG=%s: got %v", godebug, got)
		}
	}
}

// The other tests run the widest assembly that the processor has.
func TestKernelsWithoutAVX512EqualPlainGo(t *testing.T) {
	defer func(was bool) { useAVX512 = was }(useAVX512)
	useAVX512 = false
	t.Run("flight", TestFlightEqualsPlainGo)
	t.Run("step", TestSparksStepEqualsPlainGo)
	t.Run("emit", TestSparksEmitEqualsPlainGo)
	t.Run("compose", TestComposeEqualsPlainGo)
	t.Run("bad parent", TestComposeRefusesMissingRows)
	t.Run("cull", TestCullEqualsPlainGo)
}
