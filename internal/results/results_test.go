package results

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/dodbench/internal/plumbing/must"
)

const sampleText = `simd: avx2
BenchmarkA/n=1-2 10 5 ns/op 0 stall-ns/op
BenchmarkA/n=1-2 10 7 ns/op 3 stall-ns/op
BenchmarkA/n=1-2 10 NaN ns/op
BenchmarkA/n=2 10 9 ns/op
BenchmarkA/n=2 10 9
`

func TestRead(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(sampleText, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{sampleText, "\xef\xbb\xbf" + sampleText, utf16} {
		set, err := Read(strings.NewReader(saved), "x.txt")
		if err != nil {
			t.Fatal(err)
		}
		want := Benchmark{3, []string{"ns/op", "stall-ns/op"}, map[string][]float64{"ns/op": {5, 7}, "stall-ns/op": {0, 3}}}
		if got := set.Benchmark("BenchmarkA/n=1"); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if got := set.Benchmark("BenchmarkA/n=2").Samples; got != 1 || set.Config("simd") != "avx2" {
			t.Errorf("got %d samples of n=2 and simd %q", got, set.Config("simd"))
		}
		warnings := []string{"x.txt:4: NaN ns/op is not a measurement", "x.txt:6: missing units"}
		if !reflect.DeepEqual(set.Warnings, warnings) {
			t.Errorf("got warnings %q, want %q", set.Warnings, warnings)
		}
	}
}

func TestUTF8AppendedToUTF16IsABadLine(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		first := must.Get(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("BenchmarkA" + result))
		for _, appended := range []string{"BenchmarkB" + result, "BenchmarkBB" + result + first, "FAIL\tx/p [build failed]\n"} {
			set := mustRead(t, first+appended)
			if len(set.BadLines) == 0 || !strings.Contains(strings.Join(set.Warnings, "\n"), "save each part as UTF-8") {
				t.Errorf("%q is lost, with the warnings %q", appended, set.Warnings)
			}
		}
	}
}
