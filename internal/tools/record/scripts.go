package main

import "example.com/dodbench/internal/suite"

// A script says which stretch of a scenario to record. The sizes are far beyond
// L1, so that the stretch starts without its data, as every stretch does.
type script struct {
	scenario    string
	point       suite.Point
	steps       int
	step, shown string
	takes       []take
}

// A take finds the steps in one form by the text of its source lines.
type take struct {
	form, layout string
	// loop is on the line whose access begins each round of the loop to record.
	loop string
	// work, if set, is on a line that a round must reach to end a step. The rounds
	// that do not are part of the step that follows.
	work string
}

var scripts = []script{
	{
		scenario: "rockets", point: suite.Point{N: 16384}, steps: 32,
		step: "rocket", shown: "The first 32 rockets of a tick.",
		takes: []take{
			{form: "oop-aged", layout: "Pointers to objects in no order.", loop: "range f.flyers"},
			{form: "oop", layout: "Pointers to objects in order.", loop: "range f.flyers"},
			{form: "aos", layout: "Whole rockets in one slice.", loop: "r.Fuel -="},
			{form: "aos-split", layout: "Hot fields in a slice of their own.", loop: "r.fuel -="},
			{form: "soa", layout: "Twelve columns, one for each number.", loop: "left := fuel[i]"},
			{form: "soa-aligned", layout: "The same columns, all in one cache set.", loop: "left := fuel[i]"},
		},
	},
	{
		scenario: "health", point: suite.Point{N: 65536, Set: []suite.Setting{{Key: "hurt", Value: 10}}}, steps: 8,
		step: "hurt creature", shown: "Recovery without its upkeep, until 8 of the hurt or dead are served, in each form's own order.",
		takes: []take{
			{form: "aos", layout: "A flag in each whole creature.", loop: "v.Condition == scenarios.Healthy", work: "v.Wait > 0"},
			{form: "aos-split", layout: "A flag among each one's vitals.", loop: "v.Condition == scenarios.Healthy", work: "v.Wait > 0"},
			{form: "soa", layout: "A column of flags.", loop: "range condition", work: "wait[i] > 0"},
			{form: "dod", layout: "No flags: a row for each of the hurt.", loop: "rows[i].hp +="},
		},
	},
	{
		scenario: "records", point: suite.Point{N: 65536, Set: []suite.Setting{{Key: "width", Value: 16}}}, steps: 5,
		step: "visit", shown: "The first 5 visits, each to every field of a random record; the scan is not shown.",
		takes: []take{
			{form: "aos", layout: "Whole records in one slice.", loop: "range visits"},
			{form: "soa", layout: "A column for each field.", loop: "range c.in.Visits"},
			{form: "soa-blocked", layout: "Columns in blocks of eight records.", loop: "range b.in.Visits"},
		},
	},
}
