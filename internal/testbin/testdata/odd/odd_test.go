package odd

import (
	"fmt"
	"os"
	"testing"
	"time"
)

func BenchmarkOdd(b *testing.B) {
	b.Run("size-64", func(b *testing.B) { b.Log("a remark") })
	b.Run("fails", func(b *testing.B) { b.Fatal("no fuel") })
	b.Run("panics", func(b *testing.B) { panic("no road") })
	b.Run("skips", func(b *testing.B) { b.Skip("not today") })
	b.Run("a (b|c)", func(b *testing.B) {
		fmt.Print("BenchmarkNone\n--- FAIL: BenchmarkNone\nloading...")
		for b.Loop() {
		}
	})
	b.Run("exits", func(b *testing.B) { time.Sleep(200 * time.Millisecond); os.Exit(3) })
}

func BenchmarkHangs(b *testing.B) { time.Sleep(time.Hour) }

func BenchmarkLitters(b *testing.B) {
	dir, _ := os.MkdirTemp("", "")
	fmt.Println("litter", dir)
}

func BenchmarkLast(b *testing.B) {}
