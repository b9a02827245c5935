// Package neighbor is a noisy neighbor for the studies. On every core it sweeps 64 MiB
// in random bursts of up to 300 ms, 60% of the time. An even load would be easier to bear.
package neighbor

import (
	"context"
	"math/rand/v2"
	"os"
	"runtime"
	"time"

	"example.com/dodbench/internal/plumbing/child"
)

const roleVariable = "DODBENCH_BE_THE_NEIGHBOR"

// Start runs this program again as the neighbor. Its main must call [Play] first.
func Start(ctx context.Context) (stop func(), err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	cmd := child.Command(ctx, self)
	cmd.Env = append(cmd.Environ(), roleVariable+"=1")
	return func() { cancel(); _ = cmd.Wait() }, cmd.Start() // it ends only by being killed
}

// Play never returns in the process that Start made, and does nothing in any other.
func Play() {
	if os.Getenv(roleVariable) == "" {
		return
	}
	for range runtime.NumCPU() {
		go sweep()
	}
	select {}
}

func sweep() {
	const line, bytes = 64, 64 << 20
	const longestBurst, longestRest = 300 * time.Millisecond, 200 * time.Millisecond
	memory, at := make([]byte, bytes), 0
	for ; ; time.Sleep(rand.N(longestRest)) {
		for begun, burst := time.Now(), rand.N(longestBurst); time.Since(begun) < burst; {
			for range 1000 {
				memory[at]++
				at = (at + line) % bytes
			}
		}
	}
}
