// Package toy stands in for the suite. Its forms are ways to behave.
package toy

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"
)

var name = flag.String("dod.case", "", "")

func BenchmarkToy(b *testing.B) {
	sub := strings.TrimPrefix(*name, "BenchmarkToy/")
	fmt.Println("loaded: 3 fixtures")
	b.Run(sub, func(b *testing.B) {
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
}
