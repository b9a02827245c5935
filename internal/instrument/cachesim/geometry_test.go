package cachesim

import (
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func checkGeometry(t *testing.T, input any, g Geometry, err error, want string) {
	t.Helper()
	got := g.String()
	if err != nil {
		got = "error: " + err.Error()
	}
	if !strings.Contains(got, want) {
		t.Errorf("%v: got %q, want %q", input, got, want)
	}
}

func TestGeometryFlags(t *testing.T) {
	for args, want := range map[string]string{
		"":                              "64-byte lines, L1 32 KiB 8-way, L2 512 KiB 8-way, LL 8 MiB 16-way",
		"--line-size 128 --l1 48KiB:12": "128-byte lines, L1 48 KiB 12-way,",
		"--l2 1.25mb:10 --ll 30M":       "L2 1280 KiB 10-way, LL 30 MiB 16-way",
		"--l1 16384":                    "L1 16 KiB 8-way",
		"--geometry mine":               `error: there is no geometry "mine"`,
		"--line-size 0":                 "error: the line size is 0",
		"--line-size 48":                "error: the line size is 48",
		"--l1 big":                      `error: --l1: "big" is not a size`,
		"--l1 32K:x":                    `error: --l1: "x" is not a number of ways`,
		"--l1 32K:0":                    "error: L1 has 0 ways",
		"--l1 32K:7":                    "multiple of ways x line size, 448 bytes",
		"--l2 16M":                      "error: LL (8 MiB 16-way) is smaller than L2",
		"--ll 2G":                       "at most 1 GiB",
	} {
		flags := pflag.NewFlagSet("test", pflag.ContinueOnError)
		geometry := GeometryFlags(flags)
		if err := flags.Parse(strings.Fields(args)); err != nil {
			t.Fatal(err)
		}
		g, err := geometry()
		checkGeometry(t, args, g, err, want)
	}
}

func TestCompleteGeometry(t *testing.T) {
	for known, want := range map[Geometry]string{
		{Line: 128, L1: Level{Size: 128 << 10}, L2: Level{Size: 12 << 20}, LL: Level{Size: -1}}:                                   "L1 128 KiB 8-way, L2 12 MiB 8-way, LL 12 MiB 16-way",
		{Line: 64, L1: Level{Size: 48 << 10, Ways: 12}, L2: Level{Size: 2 << 20, Ways: 16}, LL: Level{Size: 105 << 20, Ways: 15}}: "L1 48 KiB 12-way, L2 2 MiB 16-way, LL 105 MiB 15-way",
		{Line: 64, L1: Level{Size: -1}}: "error: this machine does not tell",
	} {
		g, err := completeGeometry(known)
		checkGeometry(t, known, g, err, want)
	}
}
