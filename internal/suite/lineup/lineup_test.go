package lineup

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// named reads "Sum/aos pkg:Sum/soa".
func named(list string) (benchmarks []Benchmark) {
	for word := range strings.FieldsSeq(list) {
		pkg, name, ok := strings.Cut(word, ":")
		if !ok {
			pkg, name = "", word
		}
		benchmarks = append(benchmarks, Benchmark{Package: pkg, Name: "Benchmark" + name})
	}
	return benchmarks
}

func TestWhoIsComparedWithWhom(t *testing.T) {
	for _, test := range []struct{ names, by, want string }{
		{"Sum/layout=aos/n=4096 Sum/layout=soa/n=4096", "", "Sum: aos soa, per element"},
		{"Sum/n=8/layout=soa Sum/n=8/layout=aos Sum/n=16/layout=soa", "", "Sum: soa aos, per element"},
		{"Sum/aos/4096 Sum/soa/4096", "", "Sum: aos soa, per element"},
		{"Sum/f32/aos Sum/f32/soa Sum/f64/aos Sum/f64/soa", "", "Sum/f32: aos soa, per op; Sum/f64: aos soa, per op"},
		{"Sum/a=x/b=p Sum/a=x/b=q Sum/a=y/b=p Sum/a=y/b=q", "", "Sum/b=p: x y, per op; Sum/b=q: x y, per op"},
		{"Sum/a=x/b=p Sum/a=x/b=q Sum/a=y/b=p", "b", "Sum/a=x: p q, per op; Sum/a=y/b=p: Sum, per op"},
		{"Sum/size=small/impl=a Sum/size=small/impl=b Sum/size=large/impl=a Sum/size=large/impl=b", "",
			"Sum/size=small: a b, per op; Sum/size=large: a b, per op"},
		{"Sum/impl=v1/workers=2 Sum/impl=v2/workers=2", "", "Sum: v1 v2, per op"},
		{"Wait/a/5ms Wait/b/5ms Wait/a/1s", "", "Wait: a b, per op"},
		{"Sum/block=8/n=64 Sum/block=16/n=64", "block", "Sum: 8 16, per element"},
		{"Sum/size-64 Sum/size-128", "", "Sum: Sum, per element"},
		{"AoS SoA", "", "AoS and SoA: AoS SoA, per op"},
		{"AoS/n=8 SoA/n=8 Parse", "", "AoS and SoA: AoS SoA, per element; Parse: Parse, per op"},
		{"SumAoS SumSoA GetAoS GetSoA Other", "",
			"SumAoS and SumSoA: SumAoS SumSoA, per op; GetAoS and GetSoA: GetAoS GetSoA, per op; Other: Other, per op"},
		{"X Y Z", "", "X and its siblings: X Y Z, per op"},
		{"Query_1000 Query_100_000", "", "Query: Query, per element"},
		{"A/small A/large B/small B/large", ".name", "A and B/small: A B, per op; A and B/large: A B, per op"},
		{"Sum/k=a Sum/k=b X Y", "k", "Sum: a b, per op; X: X, per op; Y: Y, per op"},
		{"p:Sum/a p:Sum/b q:Sum/b q:Sum/a p:X q:Y", "",
			"Sum in p: a b, per op; Sum in q: b a, per op; X in p: X, per op; Y in q: Y, per op"},
	} {
		plan, err := Plan(named(test.names), test.by)
		var got []string
		for _, s := range plan.Scenarios {
			var forms []string
			for i, f := range s.Forms {
				if forms = append(forms, f.Name); i > 0 && f.Parent != forms[0] {
					t.Errorf("%s: %s is compared with %q", test.names, f.Name, f.Parent)
				}
			}
			got = append(got, fmt.Sprintf("%s: %s, per %s", s.Title(), strings.Join(forms, " "), s.Entity))
		}
		if err != nil || strings.Join(got, "; ") != test.want {
			t.Errorf("%s by %q:\n got %s (%v)\nwant %s", test.names, test.by, strings.Join(got, "; "), err, test.want)
		}
	}
}

func TestNumbersMakeThePoint(t *testing.T) {
	plan, _ := Plan(named("Sum/a/size=1k/stride=2 Sum/b/size=1m/stride=0.5 Sum/a/size=0/stride=2"), "")
	var got []string
	for _, c := range plan.Cases {
		got = append(got, fmt.Sprint(c.Form, " ", c.Point, " ", c.Entities))
	}
	if want := []string{"a n=1000/stride=2 1000", "b n=1000000/stride=0.5 1000000", "a n=0/stride=2 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestScenarioNamesAreSafeAndDistinct(t *testing.T) {
	plan, _ := Plan(named("A/k=x/../../b A/k=y/../../b Ab/k=x Ab/k=y Ab2/k=x Ab2/k=y 世界/k=x 世界/k=y"), "")
	var got []string
	for _, s := range plan.Scenarios {
		got = append(got, s.Name)
	}
	if want := []string{"ab", "ab2", "ab22", "benchmark"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUnknownKeyNamesTheOthers(t *testing.T) {
	_, err := Plan(named("Sum/layout=aos/n=8"), "layuot")
	if err == nil || !strings.Contains(err.Error(), `"layout" "n"`) {
		t.Errorf("got %v", err)
	}
}
