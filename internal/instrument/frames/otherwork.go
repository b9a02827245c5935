package frames

import "slices"

// OtherWork stands for the rest of a game's frame. It leaves a core as that would:
// with other data in its caches and its TLB, other code in its instruction cache,
// and other branches in its predictor.
type OtherWork struct {
	lines    []cacheLine
	routines []routine
	random   uint64
	taken    tally
	sum      uint64 // of the last run; it keeps the loads from being optimized away
}

type (
	cacheLine [8]uint64
	tally     [8]uint64
	// A routine has a branch for each of the low eight bits.
	routine func(bits uint64, taken *tally)
)

// NewOtherWork returns work that touches so many bytes.
func NewOtherWork(bytes int) *OtherWork {
	w := &OtherWork{lines: make([]cacheLine, (bytes+63)/64), routines: routines512(), random: 1}
	for i := range w.lines {
		w.lines[i][0] = 1 // pages that were never written may all be the same one
	}
	return w
}

// Run calls every routine a few times on random bits, and then reads every line of the data.
func (w *OtherWork) Run() {
	// That makes some 8,000 mispredictions, each of which claims an entry of the predictor.
	const passes = 4
	for range passes {
		for _, run := range w.routines {
			w.random = w.random*6364136223846793005 + 1442695040888963407 // Knuth's generator
			run(w.random>>56, &w.taken)
		}
	}
	var sum uint64
	for i := range w.lines {
		sum += w.lines[i][0]
	}
	w.sum = sum
}

// The compiler makes a copy of a generic function for each array type. So three levels of
// eight types give 512 routines with code of their own: about 100 KiB, and 4,096 branches.

func routines512() []routine {
	return slices.Concat(routines64[[1]byte](), routines64[[2]byte](), routines64[[3]byte](), routines64[[4]byte](),
		routines64[[5]byte](), routines64[[6]byte](), routines64[[7]byte](), routines64[[8]byte]())
}

func routines64[T any]() []routine {
	return slices.Concat(routines8[[1]T](), routines8[[2]T](), routines8[[3]T](), routines8[[4]T](),
		routines8[[5]T](), routines8[[6]T](), routines8[[7]T](), routines8[[8]T]())
}

func routines8[T any]() []routine {
	return []routine{
		branch[[1]T], branch[[2]T], branch[[3]T], branch[[4]T], branch[[5]T], branch[[6]T], branch[[7]T], branch[[8]T],
	}
}

// branch is written out, since a loop would be one branch and not eight.
func branch[_ any](bits uint64, taken *tally) {
	if bits&1 != 0 {
		taken[0]++
	}
	if bits&2 != 0 {
		taken[1]++
	}
	if bits&4 != 0 {
		taken[2]++
	}
	if bits&8 != 0 {
		taken[3]++
	}
	if bits&16 != 0 {
		taken[4]++
	}
	if bits&32 != 0 {
		taken[5]++
	}
	if bits&64 != 0 {
		taken[6]++
	}
	if bits&128 != 0 {
		taken[7]++
	}
}
