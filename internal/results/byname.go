package results

// A Benchmark is the samples of one name, in the order they were read. It is for
// texts with one GOMAXPROCS, such as the files of a run.
type Benchmark struct {
	Samples int
	Units   []string             // as written, such as "ns/op", in order of appearance
	Values  map[string][]float64 // by unit; always finite
}

// Benchmark returns the samples of a full name without its -GOMAXPROCS suffix.
// A name that was not read has no samples.
func (s Set) Benchmark(name string) Benchmark { return s.BenchmarkIn("", name) }

// BenchmarkIn is Benchmark within one package, or within any for "".
func (s Set) BenchmarkIn(pkg, name string) Benchmark {
	var b Benchmark
	if s.byName == nil {
		return b
	}
	for _, e := range s.byName()[name] {
		if pkg != "" && e.Pkg != pkg {
			continue
		}
		if b.Values == nil {
			b.Values = map[string][]float64{}
		}
		b.Samples += e.Samples
		for _, m := range e.Metrics {
			if b.Values[m.Unit] == nil {
				b.Units = append(b.Units, m.Unit)
			}
			b.Values[m.Unit] = append(b.Values[m.Unit], m.Values...)
		}
	}
	return b
}

// indexByName lists each entry under both readings of a number that ends its
// name: a caller who knows the name settles the doubt.
func indexByName(entries []*Entry) map[string][]*Entry {
	index := map[string][]*Entry{}
	for _, e := range entries {
		index[e.FullName] = append(index[e.FullName], e)
		if stem, procs := cutProcs(e.FullName); procs > 1 {
			index[stem] = append(index[stem], e)
		}
	}
	return index
}
