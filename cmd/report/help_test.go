package main

import (
	"strings"
	"testing"

	"example.com/dodbench/internal/testutil/clitest"
)

var reportCommand = clitest.Command(newRootCommand)

func TestEveryCommandHelps(t *testing.T) { reportCommand.CheckTree(t) }

func TestMistypedNamesGetASuggestion(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"rnu --preset quick": "run", "help lsit": "list", "run --senario rockets": "--scenario", "run -preset=quick": "--preset",
		"run --scenario health,rokets": "rockets", "list Helth": "health", "run --form oop,soa_simd": "soa-simd",
		"run --preset quik": "quick", "run --set hurts=3": "hurt", "run --instrument simulater": "simulator",
		"run --geometry hots": "host", "cache --instrument calgrind": "callgrind", "compare --format cvs a b": "csv",
		"gate --format jsno a b": "json", "gate --base main --preset ful": "full",
		"run rockets": "--scenario rockets", "run quick": "--preset quick", "run --set n=5 hurt=3": "--set hurt=3",
	} {
		reportCommand.Suggests(t, line, want)
	}
}

func TestShellsAreOfferedNames(t *testing.T) {
	for line, want := range map[string]string{
		"ru": "run", "list he": "health", "run --preset q": "quick", "run --scenario rockets,r": "rockets,records",
		"run --scenario rockets --form aos,aos-sp": "aos,aos-split", "run --scenario rockets --set ": "between= churn= n= seed=",
		"run --instrument=si": "simulator", "cache --instrument ": "simulator callgrind", "cache --geometry h": "host",
		"gate --preset g": "gate", "gate --format j": "json", "compare --format c": "csv",
	} {
		reportCommand.Completes(t, line, strings.Fields(want)...)
	}
}
