package kernels

import (
	"os"
	"testing"
)

func BenchmarkBad(b *testing.B) {
	b.Run("panic", func(b *testing.B) { panic("no fuel") })
	b.Run("fatal", func(b *testing.B) { b.Fatal("no wings") })
	b.Run("skip", func(b *testing.B) { b.Skip("no runway") })
	b.Run("exit", func(b *testing.B) { os.Exit(0) })
	b.Run("memory", func(b *testing.B) {
		var kept [][]byte
		for {
			kept = append(kept, make([]byte, 4<<30-1<<20))
		}
	})
	b.Run("late", func(b *testing.B) {
		for b.Loop() {
		}
		if b.N > 1 {
			b.Error("wrong sum")
		}
	})
	b.Run("break", func(b *testing.B) {
		for b.Loop() {
			break
		}
	})
	b.Run("stopped", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
		}
	})
	b.Run("once", func(b *testing.B) { sink++ })
	b.Run("fine", BenchmarkResident)
}

func BenchmarkSpin(b *testing.B) {
	for {
	}
}
