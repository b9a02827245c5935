package callgrind

import (
	"maps"
	"runtime"
	"strings"
	"testing"
)

func TestRoundLeavesOutPaddingPageSearchAndCallees(t *testing.T) {
	const dump = `desc: Trigger: Client Request: timed
events: Ir
summary: 1950
ob=/tmp/x/bench.test.exe
fn=main.loop
0x1000 100
0x1008 100
cfn=main.callee
calls=100 0x1004
0x1004 1000
fn=main.callee
0x1004 1000
fn=runtime.(*pageAlloc).find
0x1004 700
ob=/lib/libc.so.6
fn=memcpy
0x1008 50

totals: 1950
`
	if noOps[runtime.GOARCH] == nil {
		t.Skip("callgrind does not run on", runtime.GOARCH)
	}
	r, err := readRound(strings.NewReader(dump), &text{0x1000, append(make([]byte, 8), noOps[runtime.GOARCH][0]...)})
	if want := (counts{"main.loop": 100, "main.callee": 1000, "memcpy": 50}); err != nil || r.timed["Ir"] != 1150 || !maps.Equal(r.functions, want) {
		t.Errorf("got %+v, %v; want 1150 instructions in %v", r, err, want)
	}
}
