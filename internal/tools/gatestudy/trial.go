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
	"time"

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
	// Alarms are the regressions that nothing planted explains, and whatever was not judged.
	Alarms []string `json:"alarms,omitempty"`
	Places []place  `json:"places,omitempty"`
}

// A place is a benchmark that a plant reached.
type place struct {
	Form   string `json:"form"`
	Caught bool   `json:"caught"`
	// Changes holds the relative change of each unit, except of one that was 0.
	Changes map[string]float64 `json:"changes"`
	Why     []string           `json:"why,omitempty"`
}

// newTrial holds a timed part to its claim: only the time may show the plant.
func newTrial(p part, number int, e edit, report *gate.Report, took time.Duration) trial {
	t := trial{Part: p.name, Number: number, Edit: e.name, Seconds: took.Seconds()}
	for _, plant := range e.plants {
		for _, form := range plant.reaches {
			t.Places = append(t.Places, place{Form: form, Changes: map[string]float64{}})
		}
	}
	for _, row := range report.Rows {
		at := slices.IndexFunc(t.Places, func(p place) bool { return p.Form == formOf(row.Name) })
		if at >= 0 && !math.IsInf(row.Change(), 0) {
			t.Places[at].Changes[row.Unit] = row.Change()
		}
		switch {
		case row.Verdict != gate.Regressed:
		case at >= 0 && (!p.timed || row.Kind == gate.Timing):
			t.Places[at].Caught, t.Places[at].Why = true, append(t.Places[at].Why, row.Why)
		default:
			t.Alarms = append(t.Alarms, fmt.Sprintf("%s: %s from %v to %v", row.Name, row.Unit, row.Old.Median, row.New.Median))
		}
	}
	for _, problem := range report.Problems {
		t.Alarms = append(t.Alarms, problem.Message)
	}
	return t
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
	for _, alarm := range t.Alarms {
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
