package cases

import (
	"math/rand/v2"
	"testing"
)

// Each benchmark here has a twin, named "…After", in which the expected proposal has been carried out.

// picks is random indexes. An op uses them all.
func picks(n int) []int { return rand.New(rand.NewPCG(1, 2)).Perm(n) }

type Order struct {
	Price int
	Notes [7]int
	Tax   int
	Log   [7]int
}

func BenchmarkReorder(b *testing.B) {
	orders, order := make([]Order, n), picks(n)
	for b.Loop() {
		for _, i := range order {
			sink += orders[i].Price + orders[i].Tax
		}
	}
}

func BenchmarkReorderAfter(b *testing.B) {
	type Order struct {
		Price, Tax int
		Notes, Log [7]int
	}
	orders, order := make([]Order, n), picks(n)
	for b.Loop() {
		for _, i := range order {
			sink += orders[i].Price + orders[i].Tax
		}
	}
}

// It uses one line of an Order, and two once Tax has pushed the notes along.
func BenchmarkLoser(b *testing.B) {
	orders, order := make([]Order, n), picks(n)
	for b.Loop() {
		for _, i := range order {
			sink += orders[i].Price + orders[i].Notes[6]
		}
	}
}

// Only a change to the inner struct helps.
type Invoice struct {
	Order Order
	Log   [8]int
}

func BenchmarkInner(b *testing.B) {
	invoices, order := make([]Invoice, n), picks(n)
	for b.Loop() {
		for _, i := range order {
			sink += invoices[i].Order.Price + invoices[i].Order.Tax
		}
	}
}

func BenchmarkInnerAfter(b *testing.B) {
	type Invoice struct {
		Price, Tax int
		Rest       [22]int
	}
	invoices, order := make([]Invoice, n), picks(n)
	for b.Loop() {
		for _, i := range order {
			sink += invoices[i].Price + invoices[i].Tax
		}
	}
}

type Padded struct {
	A bool
	B int
	C bool
	D int
	E bool
}

func BenchmarkPadding(b *testing.B) {
	all := make([]Padded, 4*n)
	for b.Loop() {
		for i := range all {
			if p := &all[i]; !p.A && !p.C && !p.E {
				p.B += p.D
			}
		}
	}
}

func BenchmarkPaddingAfter(b *testing.B) {
	all := make([]struct {
		B, D    int
		A, C, E bool
	}, 4*n)
	for b.Loop() {
		for i := range all {
			if p := &all[i]; !p.A && !p.C && !p.E {
				p.B += p.D
			}
		}
	}
}

// A Node's cold part is used on every tenth visit, so reaching it is much of what remains.
type Node struct {
	Next  *Node
	Name  [12]int
	Value int
	Extra [2]int
}

var head any

func BenchmarkSplit(b *testing.B) {
	var first *Node
	for i := range 4 * n {
		first = &Node{Next: first, Value: i % 10}
	}
	head = first
	for b.Loop() {
		for p := first; p != nil; p = p.Next {
			if p.Value == 0 {
				sink += p.Name[0]
			}
		}
	}
}

func BenchmarkSplitAfter(b *testing.B) {
	type cold struct {
		Name  [12]int
		Extra [2]int
	}
	type Node struct {
		Next  *Node
		Value int
		cold  *cold
	}
	var first *Node
	for i := range 4 * n {
		first = &Node{Next: first, Value: i % 10, cold: new(cold)}
	}
	head = first
	for b.Loop() {
		for p := first; p != nil; p = p.Next {
			if p.Value == 0 {
				sink += p.cold.Name[0]
			}
		}
	}
}

// One pass uses Mass and the other Heat, so they do best apart.
type Grain struct {
	Mass, Heat float32
	Rest       [6]float32
}

func BenchmarkColumns(b *testing.B) {
	grains := make([]Grain, 8*n)
	for b.Loop() {
		for i := range grains {
			grains[i].Mass++
		}
		for i := range grains {
			grains[i].Heat++
		}
	}
}

func BenchmarkColumnsAfter(b *testing.B) {
	mass, heat := make([]float32, 8*n+1), make([]float32, 8*n+1)
	for b.Loop() {
		for i := range mass {
			mass[i]++
		}
		for i := range heat {
			heat[i]++
		}
	}
}

type Bead struct{ Weight, Size int }

func beads(b *testing.B, compact bool) {
	all := make([]*Bead, 8*n)
	for _, i := range picks(len(all)) {
		all[i] = new(Bead)
	}
	if compact {
		store := make([]Bead, len(all))
		for i, p := range all {
			store[i], all[i] = *p, &store[i]
		}
	}
	for b.Loop() {
		for _, p := range all {
			sink += p.Weight + p.Size
		}
	}
}

func BenchmarkCompact(b *testing.B)      { beads(b, false) }
func BenchmarkCompactAfter(b *testing.B) { beads(b, true) }

// No order of these objects is that of their visits.
func BenchmarkNeverTheSameOrder(b *testing.B) {
	all, random := make([]*Bead, 1<<17), rand.New(rand.NewPCG(1, 2))
	for i := range all {
		all[i] = new(Bead)
	}
	for b.Loop() {
		p := all[random.IntN(len(all))]
		sink += p.Weight + p.Size
	}
}

func sumColumns(b *testing.B, skip int) {
	var columns [12][]float32
	for k := range columns {
		columns[k] = make([]float32, k*skip+5*n)[k*skip:]
	}
	for b.Loop() {
		for i := range columns[0] {
			for _, column := range columns[1:] {
				columns[0][i] += column[i]
			}
		}
	}
}

func BenchmarkStagger(b *testing.B)      { sumColumns(b, 0) }
func BenchmarkStaggerAfter(b *testing.B) { sumColumns(b, 16) }
