package output

import (
	"encoding/json"
	"io"
	"math"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/stats"
)

// jsonVersion changes when a field is removed or changes its meaning. docs/gate.md lists the fields.
const jsonVersion = 1

type jsonReport struct {
	Version      int               `json:"version"`
	Verdict      string            `json:"verdict"`
	ExitCode     int               `json:"exitCode"`
	Old          string            `json:"old"`
	New          string            `json:"new"`
	Problems     []jsonProblem     `json:"problems"`
	Notes        []string          `json:"notes"`
	Measurements []jsonMeasurement `json:"measurements"`
}

type jsonProblem struct {
	Cause   gate.Cause `json:"cause"`
	File    string     `json:"file,omitempty"`
	Line    int        `json:"line,omitempty"`
	Message string     `json:"message"`
	Advice  string     `json:"advice"`
}

type jsonMeasurement struct {
	Verdict    gate.Verdict `json:"verdict"`
	Package    string       `json:"package,omitempty"`
	Benchmark  string       `json:"benchmark"`
	FullName   string       `json:"fullName"`
	Instrument string       `json:"instrument,omitempty"`
	Unit       string       `json:"unit"`
	Kind       gate.Kind    `json:"kind"`
	Better     string       `json:"better,omitempty"`
	File       string       `json:"file,omitempty"`
	Line       int          `json:"line,omitempty"`
	Old        *jsonSample  `json:"old,omitempty"`
	New        *jsonSample  `json:"new,omitempty"`
	Change     *float64     `json:"change,omitempty"`
	Threshold  float64      `json:"threshold"`
	Floor      float64      `json:"floor,omitempty"`
	P          float64      `json:"p,omitempty"`
	CorrectedP float64      `json:"correctedP,omitempty"`
	Suspect    bool         `json:"suspect,omitempty"`
	Note       string       `json:"note,omitempty"`
	Why        string       `json:"why,omitempty"`
	Trailer    string       `json:"trailer,omitempty"`
	AcceptedBy string       `json:"acceptedBy,omitempty"`
}

type jsonSample struct {
	Median  float64   `json:"median"`
	Samples []float64 `json:"samples"`
}

var exitWords = map[int]string{
	gate.ExitPassed: "passed", gate.ExitRegressed: string(gate.Regressed), gate.ExitNotJudged: string(gate.NotJudged),
}

// JSON writes all of the report, with every sample.
func JSON(w io.Writer, r *gate.Report) error {
	out := jsonReport{
		Version: jsonVersion, Verdict: exitWords[r.ExitCode()], ExitCode: r.ExitCode(), Old: r.Old, New: r.New,
		// An empty list is written as [], and never as null.
		Problems: []jsonProblem{}, Notes: append([]string{}, r.Notes...), Measurements: []jsonMeasurement{},
	}
	for _, p := range r.Problems {
		out.Problems = append(out.Problems, jsonProblem{p.Cause, p.At.File, p.At.Line, p.Message, p.Advice})
	}
	directions := map[results.Direction]string{results.Lower: "lower", results.Higher: "higher"}
	for _, row := range r.Rows {
		m := jsonMeasurement{
			Package: row.Pkg, Benchmark: row.Name, FullName: row.FullName, File: row.At.File, Line: row.At.Line,
			Instrument: row.Instrument, Unit: row.Unit, Kind: row.Kind, Better: directions[row.Better],
			Old: sample(row.Old), New: sample(row.New), P: row.P, CorrectedP: row.CorrectedP,
			Threshold: row.Threshold, Floor: row.Floor,
			Verdict: row.Verdict, Suspect: row.Suspect, Note: row.Note, Why: row.Why,
			Trailer: row.Trailer, AcceptedBy: row.AcceptedBy,
		}
		if change := row.Change(); row.Paired() && !math.IsInf(change, 0) {
			m.Change = &change
		}
		out.Measurements = append(out.Measurements, m)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(out)
}

func sample(s stats.Sample) *jsonSample {
	if len(s.Values) == 0 {
		return nil
	}
	return &jsonSample{s.Median, s.Values}
}
