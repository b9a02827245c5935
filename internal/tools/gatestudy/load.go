package main

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"time"

	"example.com/dodbench/internal/plumbing/child"
)

// startLoad starts this program again, as a noisy neighbor. That ends when its
// input does, and so also if the study is killed.
func startLoad(ctx context.Context) (stop func() error, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := child.Command(ctx, self, "--"+loadFlag)
	input, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	return func() error { return errors.Join(input.Close(), cmd.Wait()) }, err
}

// load keeps each core busy two thirds of the time, in bursts from a millisecond
// to two seconds, and sweeps the caches. An even load would be easier to bear.
func load(until io.Reader) error {
	const line, bytes = 64, 64 << 20
	for range runtime.NumCPU() {
		go func() {
			memory, at := make([]byte, bytes), 0
			for {
				burst := time.Millisecond << rand.IntN(12)
				for begun := time.Now(); time.Since(begun) < burst; {
					for range 1000 {
						memory[at]++
						at = (at + line) % bytes
					}
				}
				time.Sleep(rand.N(burst))
			}
		}()
	}
	_, err := io.Copy(io.Discard, until)
	return err
}
