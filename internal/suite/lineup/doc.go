// Package lineup decides which of anyone's benchmarks are compared with which, from
// their names alone. It answers with a [suite.Plan], so whatever measures and reports
// the suite serves them too.
//
//	BenchmarkSum/type=f32/layout=soa/n=4096/stride=2
//	└──── Scenario ─────┘ └─ Form ─┘ └─── Point ───┘
//
// A family is the benchmarks of one function whose names have the same keys. Each
// position in those names is a dimension, and gets one of three jobs. One that varies
// is compared: its values are the forms, and the first is the parent of the others.
// Those that are numbers make the point. Any others split the family into scenarios.
//
// Where no dimension is left to compare, the functions themselves are the forms, as
// in BenchmarkSumAoS and BenchmarkSumSoA. A benchmark that has no rival even then is a
// scenario with one form, so that every benchmark is a case.
package lineup
