package pictures

import (
	"cmp"
	"fmt"

	"example.com/dodbench/internal/class/pictures/recording"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/internal/suite/suitesource"
)

// cacheData is what cache-lines.js draws.
type cacheData struct {
	Scenarios []cacheScenario `json:"scenarios"`
}

type cacheScenario struct {
	recording.Scenario
	Entity string    `json:"entity"`
	Pair   [2]string `json:"pair"` // the forms to show first
}

// firstPairs are the scenarios in the order of the course, each with two forms.
var firstPairs = [][]string{{"rockets", "aos", "soa"}, {"health", "aos", "dod"}, {"records", "aos", "soa"}}

func cacheLines(args []string) (data cacheData, err error) {
	pairs := [][]string{args}
	if len(args) == 0 {
		pairs = firstPairs
	} else if len(args) != 3 {
		return data, fmt.Errorf("give a scenario and two forms, as in %q, and not %q", firstPairs[0], args)
	}
	recordings, err := recording.All(suitesource.Files())
	if err != nil {
		return data, err
	}
	for _, pair := range pairs {
		s, err := describeRecording(recordings, pair[0], pair[1], pair[2])
		if err != nil {
			return data, err
		}
		data.Scenarios = append(data.Scenarios, s)
	}
	return data, nil
}

func describeRecording(all []recording.Scenario, name, left, right string) (cacheScenario, error) {
	recorded, err := find("recorded scenario", name, all, func(s recording.Scenario) string { return s.Name })
	if err != nil {
		return cacheScenario{}, err
	}
	check := func(form string) error {
		_, err := find("recorded form", form, recorded.Forms, func(f recording.Form) string { return f.Name })
		return err
	}
	scenario, err := catalog.Find(name)
	if err := cmp.Or(err, check(left), check(right)); err != nil {
		return cacheScenario{}, err
	}
	return cacheScenario{recorded, scenario.Entity, [2]string{left, right}}, nil
}
