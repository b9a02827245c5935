package results

import (
	"slices"
	"strconv"
	"strings"
)

// cutProcs splits off a suffix that go test could have added. It adds none for one CPU.
func cutProcs(name string) (stem string, procs int) {
	const mostDigits = 4
	dash := strings.LastIndexByte(name, '-')
	digits := name[dash+1:]
	if dash < 0 || len(digits) > mostDigits || !isCount(digits) || digits[0] == '0' || digits == "1" {
		return name, 1
	}
	procs, _ = strconv.Atoi(digits)
	return name[:dash], procs
}

func isCount(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// splitProcs sets Name and Procs of the entries of one section. In "BenchmarkHash/size-64"
// the number is part of the name if the run had one CPU, and the line does not say.
// But go test runs every benchmark with each GOMAXPROCS, so the other names do.
// Announced are the names that -v printed, and incomplete says that the run failed.
func splitProcs(entries []*Entry, announced map[string]bool, incomplete bool) {
	uniform := true
	for _, e := range entries {
		e.Name, e.Procs = cutProcs(e.FullName)
		// -v announces a name without GOMAXPROCS.
		if announcedWhole := announced[e.FullName] && !announced[e.Name]; announcedWhole {
			e.keepWholeName()
		}
		uniform = uniform && e.Procs == entries[0].Procs
	}
	if uniform {
		return
	}
	keepStemsWhole(entries)
	numbers := gatherEvidence(entries, announced)
	cpuList := couldBeCPUList(numbers, len(entries))
	for _, e := range entries {
		n := numbers[e.Procs]
		onEveryBenchmark := cpuList && n.covered == len(entries)
		// A run that failed did not get to every benchmark with every number, so most must do.
		onMostThatRan := incomplete && n.alsoBare && 2*n.covered > len(entries)
		if !n.certain && !onEveryBenchmark && !onMostThatRan {
			e.keepWholeName()
		}
	}
}

func (e *Entry) keepWholeName() { e.Name, e.Procs = e.FullName, 1 }

// keepStemsWhole knows that with -cpu 1,2, "size-64" is the stem of "size-64-2", and so a whole name.
func keepStemsWhole(entries []*Entry) {
	stems := map[string]bool{}
	for _, e := range entries {
		if e.Procs > 1 {
			stems[e.Name] = true
		}
	}
	for _, e := range entries {
		if stems[e.FullName] {
			e.keepWholeName()
		}
	}
}

// evidence is what the names of one run say about a number that ends some of them.
type evidence struct {
	certain  bool // it ends a name that cannot have it as its own
	covered  int  // the names that have it, or whose benchmark also ran with it
	alsoBare bool // a benchmark ran both with it and without a number
}

// couldBeCPUList judges together the numbers that every benchmark has. Those may
// still be sizes, if the run is of one benchmark.
func couldBeCPUList(numbers map[int]evidence, names int) bool {
	var candidates []int
	for procs, n := range numbers {
		everywhere := n.covered == names
		// A name without a number is what -cpu 1 prints. A list of sizes has none.
		if n.certain || everywhere && n.alsoBare {
			return true
		}
		if everywhere {
			candidates = append(candidates, procs)
		}
	}
	if len(candidates) < 2 {
		return true // one number is no list of sizes
	}
	// Without other evidence, -2 and -4 are a -cpu list, and -16 and -4096 are sizes.
	const usualFirst, usualLast = 4, 32
	return slices.Min(candidates) <= usualFirst && slices.Max(candidates) <= usualLast
}

// A family is the entries that differ only in the number that ends their names.
type family struct {
	size int
	bare bool // one has no number
}

func gatherEvidence(entries []*Entry, announced map[string]bool) map[int]evidence {
	families := map[string]family{}
	for _, e := range entries {
		f := families[e.Name]
		families[e.Name] = family{f.size + 1, f.bare || e.Procs == 1}
	}
	numbers := map[int]evidence{}
	for _, e := range entries {
		if e.Procs > 1 {
			n, f := numbers[e.Procs], families[e.Name]
			certain := n.certain || cannotOwnNumber(e, f, announced)
			numbers[e.Procs] = evidence{certain, n.covered + f.size, n.alsoBare || f.bare}
		}
	}
	return numbers
}

// cannotOwnNumber reports whether the number that ends a name must be GOMAXPROCS.
func cannotOwnNumber(e *Entry, f family, announced map[string]bool) bool {
	lastPart := e.Name[strings.LastIndexByte(e.Name, '/')+1:]
	isFunction := lastPart == e.Name // whose name can have no dash
	announcedWithout := announced[e.Name] && !announced[e.FullName]
	// Alone, "n=100-2" could be a range. Beside "n=100-4" it hardly is.
	_, value, _ := strings.Cut(lastPart, "=")
	followsNumber := isCount(value) && f.size > 1
	return isFunction || announcedWithout || followsNumber
}
