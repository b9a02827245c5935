package catalog

import (
	"example.com/dodbench/aos"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/oop"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa"
)

var _ = register(Scenario{
	Name:     "records",
	Place:    10,
	Question: "Where do columns lose?",
	Entity:   "record",
	Idea: "Each tick scans two fields of every record, and then visits some whole records in random order. " +
		"Columns suit the scan and records suit the visits; small blocks of columns try to suit both.",
	Params:    scenarios.RecordParams(),
	Forms:     recordForms(),
	PeakBytes: 300,

	Quick: Cases{Sizes: []int{kilo, 32 * kilo}, Simulated: []int{32 * kilo}},
	Default: Cases{
		Sizes: []int{kilo, 16 * kilo, 128 * kilo}, Simulated: []int{kilo, 16 * kilo},
		Sweeps: []Sweep{
			{"width", 128 * kilo, []float64{4, 8, 16, 64}},
			{"fields", 128 * kilo, []float64{1, 8, 32}},
			{"visits", 128 * kilo, []float64{0.3, 3, 30}},
		},
	},
	Full: Cases{
		Sizes: doubling(512, mega), Simulated: quadrupling(kilo, 256*kilo),
		Sweeps: []Sweep{
			{"width", 512 * kilo, []float64{4, 8, 16, 32, 64}},
			{"fields", 512 * kilo, []float64{1, 2, 4, 8, 16, 32}},
			{"visits", 512 * kilo, []float64{0.1, 0.3, 1, 3, 10, 30, 100}},
		},
	},
})

func recordForms() []Form {
	input := scenarios.NewRecords
	return []Form{
		{
			Name: "oop", Family: suite.OOP, Build: build(input, oop.NewRecords),
			Dispatch: Call{"oop/records.go", "r.scan(scan)"},
			Change:   "Interfaces and pointers, on a fresh heap.",
		},
		valuesInOneSlice(build(input, aos.NewRecords)),
		{
			Name: "aos-batched", Family: suite.AoS, Parent: "aos", Build: build(input, aos.NewRecordsBatched),
			Change: "The records of the next visits are fetched together, so that their cache misses overlap.",
		},
		{
			Name: "soa", Family: suite.SoA, Parent: "aos", Build: build(input, soa.NewRecords),
			Change: "A slice per field.",
		},
		{
			Name: "soa-batched", Family: suite.SoA, Parent: "soa", Build: build(input, soa.NewRecordsBatched),
			Change: "For each field every visit, instead of for each visit every field.",
		},
		{
			Name: "soa-blocked", Family: suite.SoA, Parent: "soa", Build: build(input, soa.NewRecordsBlocked),
			Change: "The columns are cut into blocks of eight records, and a block's columns lie together.",
		},
	}
}
