// Package agenda holds the three schedulers of the errands scenario. Each finds the same
// jobs: the earliest due first, and then by id.
//
//	Shortlist  remembers nothing; the form asks every courier in every tick
//	Heap       a binary heap of all jobs; a job costs log n steps
//	Calendar   a page for each tick, with a bit for each courier; a job costs two bits
//
// They deal in ids, so objects and tables can use the very same one. None allocates
// after it is made.
package agenda

import "example.com/dodbench/scenarios"

// pages is how many different ticks jobs can be due in at one time, so a tick modulo
// pages names one of them. It is a power of two, as ticks wrap around.
const pages = scenarios.MaxErrandDelay + 1 + scenarios.MaxErrandNotice
