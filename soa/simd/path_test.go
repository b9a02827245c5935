package simd

import (
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"
)

// On the wrong path, the other tests would compare the plain Go with itself.
func TestPathFollowsTheProcessorAndTheSwitches(t *testing.T) {
	build, _ := debug.ReadBuildInfo()
	purego := slices.ContainsFunc(build.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-tags" && strings.Contains(s.Value, "purego")
	})
	want := "go"
	switch {
	case purego || os.Getenv("DODBENCH_SIMD") == "off":
	case runtime.GOARCH == "arm64":
		want = "neon"
	case cpu.X86.HasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512VBMI2 && runtime.GOOS != "darwin":
		want = "avx2+avx512"
	case cpu.X86.HasAVX2: // which follows GODEBUG
		want = "avx2"
	}
	if got := Path(); got != want {
		t.Errorf("the path is %s, want %s", got, want)
	}
}
