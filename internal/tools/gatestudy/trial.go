package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/gate/measure"
)

const unitTime = "ns/op"

// A trial is what came of one comparison.
type trial struct {
	Part    string  `json:"part"`
	Number  int     `json:"number"`
	Edit    string  `json:"edit"`
	Seconds float64 `json:"seconds"`
	// Alarms are the regressions that nothing planted explains.
	Alarms []string `json:"alarms,omitempty"`
	// Withheld says what was not judged, which stops a change too.
	Withheld []string `json:"withheld,omitempty"`
	Places   []place  `json:"places,omitempty"`
}

// A place is a benchmark that a plant reached.
type place struct {
	Form   string `json:"form"`
	Caught bool   `json:"caught"`
	// Changes holds the relative change of each unit, except of one that was 0.
	Changes map[string]float64 `json:"changes"`
	Why     []string           `json:"why,omitempty"`
}

// judgeSuite holds a timed part to its claim: only the time may show the plant.
func (t *trial) judgeSuite(p part, e edit, report *gate.Report) {
	for _, plant := range e.plants {
		for _, form := range plant.reaches {
			t.Places = append(t.Places, place{Form: form, Changes: map[string]float64{}})
		}
	}
	t.judge(report, formOf, func(row gate.Row) bool { return !p.timed || row.Kind == gate.Timing }, false)
}

// judge sorts a report's regressions into catches and alarms. Where a plant has side effects,
// a regression in its place that is no catch is no alarm either.
func (t *trial) judge(report *gate.Report, placeOf func(bench string) string, catches func(gate.Row) bool, sideEffects bool) {
	for _, row := range report.Rows {
		at := slices.IndexFunc(t.Places, func(p place) bool { return p.Form == placeOf(row.Name) })
		if at >= 0 && !math.IsInf(row.Change(), 0) {
			t.Places[at].Changes[row.Unit] = row.Change()
		}
		switch {
		case row.Verdict != gate.Regressed:
		case at >= 0 && catches(row):
			t.Places[at].Caught, t.Places[at].Why = true, append(t.Places[at].Why, row.Why)
		case at < 0 || !sideEffects:
			t.Alarms = append(t.Alarms, fmt.Sprintf("%s: %s from %v to %v", row.Name, row.Unit, row.Old.Median, row.New.Median))
		}
	}
	for _, problem := range report.Problems {
		t.Withheld = append(t.Withheld, problem.Message)
	}
}

func (t trial) String() string {
	text := fmt.Sprintf("%s %d (%s), %.0f s:", t.Part, t.Number+1, t.Edit, t.Seconds)
	missed := slices.DeleteFunc(slices.Clone(t.Places), func(p place) bool { return p.Caught })
	if len(t.Places) > 0 {
		text += fmt.Sprintf(" caught %d of %d,", len(t.Places)-len(missed), len(t.Places))
	}
	text += fmt.Sprintf(" %d false alarms", len(t.Alarms))
	for _, p := range missed {
		text += "\n  missed " + p.Form
	}
	for _, alarm := range slices.Concat(t.Alarms, t.Withheld) {
		text += "\n  " + alarm
	}
	return text
}

// A logbook is a folder with a file for each trial, and the samples behind it.
type logbook struct {
	dir    string
	trials []trial
}

func openLogbook(dir string) (*logbook, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	book := &logbook{dir: dir}
	names, err := fs.Glob(os.DirFS(dir), "*-[0-9][0-9].json")
	for _, name := range names {
		var t trial
		// One that was cut short is made again.
		if data, _ := os.ReadFile(filepath.Join(dir, name)); json.NewDecoder(bytes.NewReader(data)).Decode(&t) == nil {
			book.trials = append(book.trials, t)
		}
	}
	return book, err
}

func (b *logbook) of(part string) []trial {
	return slices.DeleteFunc(slices.Clone(b.trials), func(t trial) bool { return t.Part != part })
}

func (b *logbook) has(part string, number int) bool {
	return slices.ContainsFunc(b.of(part), func(t trial) bool { return t.Number == number })
}

func (b *logbook) add(t trial, outcome *measure.Outcome) error {
	data, err := json.MarshalIndent(t, "", "\t")
	if err != nil {
		return err
	}
	b.trials = append(b.trials, t)
	stem := filepath.Join(b.dir, fmt.Sprintf("%s-%02d", t.Part, t.Number+1))
	return errors.Join(os.WriteFile(stem+".old.txt", outcome.Old, 0o666), os.WriteFile(stem+".new.txt", outcome.New, 0o666),
		os.WriteFile(stem+".json", data, 0o666))
}
