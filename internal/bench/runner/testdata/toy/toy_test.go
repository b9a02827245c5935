// Package toy stands in for the suite. Its forms are ways to behave.
package toy

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

var (
	name = flag.String("dod.case", "", "")
	_    = flag.Bool("dod.pause", false, "")
)

func pause() {
	fmt.Println("\x16dodbench asks: paused")
	os.Stdin.Read(make([]byte, 1))
}

// note adds an event to the file that all processes share, if there is one.
func note(event string) {
	if f, err := os.OpenFile(os.Getenv("TOY_LOG"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666); err == nil {
		fmt.Fprintln(f, event)
		f.Close()
	}
}

func BenchmarkToy(b *testing.B) {
	sub := strings.TrimPrefix(*name, "BenchmarkToy/")
	fmt.Println("loaded: 3 fixtures")
	b.Run(sub, func(b *testing.B) {
		if strings.HasPrefix(sub, "form=broken/") {
			b.Fatal("no input")
		}
		note("set-up")
		pause()
		note("start")
		defer note("stop")
		switch strings.Split(sub, "/")[0] {
		case "form=fatal":
			b.Fatal("totals differ")
		case "form=panic":
			panic("index out of range")
		case "form=skip":
			b.Skip("not today")
		case "form=hang":
			time.Sleep(time.Hour)
		}
		for b.Loop() {
		}
		b.ReportMetric(1, "ns/entity")
	})
	pause()
	note("exit")
}
