// Package suite describes scenarios, forms and benchmark cases as plain data. The
// packages below it are where the tools meet the suite's own code.
//
//	scenarios, oop, aos, soa, dod
//	        │ constructors
//	     catalog ──────────────> the tests and benchmarks of package scenarios
//	        │ Selection.Plan                   ▲
//	        ▼                                  │ a case's name
//	      Plan ────────────────> the runner ───┘
//	                                 │
//	                             run.json ──> reports, the course
//
// # Code on one side, data on the other
//
// Package catalog is the one table. Its entries hold the functions that build each
// form, so to import it is to link every form. Each entry registers itself, and
// whatever must list the scenarios is derived from the table.
//
// This package holds no form's code. A [Scenario] names its forms, each with the
// parent that it is compared with and the one thing that it changes. A [Point] is one
// input, a [Case] is one form at one point, and a [Plan] is the cases to measure.
// A run stores these values, so a report is drawn from the run's folder alone, and an
// old run is drawn as it was measured, whatever has become of its forms. The JSON
// names are therefore part of the stored format.
//
// # A name is the whole request
//
// The benchmarks run in a process of their own, perhaps as WebAssembly or from another
// commit. All that they are told of a case is its name, such as
// BenchmarkHealth/form=dod/n=5000/hurt=3, from which [ParseCase] recovers the form and
// the input. The same name keys the results. A last key may be a [Condition], which
// says how the form is timed: in a frame, in an optimized build, or by a collection.
//
// # The other packages
//
// Package statediff compares two snapshots bit for bit, which is how the tests show
// that all forms do equal work. Package suitesource finds the source to build: the
// checkout if a command runs in one, and otherwise the copy that the command carries.
// Only the module's root can embed that copy, and it hands it over through package
// embedded.
package suite
