package main

import (
	"slices"

	"github.com/spf13/cobra"

	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/suite/catalog"
)

// complete offers shells the names that the flags take: of forms and parameters,
// only those of the scenarios that the line has already chosen.
func (f *selectionFlags) complete(cmd *cobra.Command) {
	cli.Complete(cmd, cli.OneOf(presetNames()...), "preset")
	cli.Complete(cmd, cli.ListOf(scenarioNames), "scenario")
	cli.Complete(cmd, cli.ListOf(func() []string { return append([]string{"clock"}, catalog.InstrumentNames()...) }), "instrument")
	cli.Complete(cmd, cli.ListOf(func() []string {
		forms, _ := namesIn(f.scenarios)
		return forms
	}), "form")
	cli.Complete(cmd, func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		_, keys := namesIn(f.scenarios)
		keys, directive := cli.OneOf(keys...)(cmd, args, typed)
		return keys, directive | cobra.ShellCompDirectiveNoSpace
	}, "set")
	completeGeometry(cmd)
}

func completeGeometry(cmd *cobra.Command) {
	cli.Complete(cmd, cli.OneOf("default", "host"), "geometry")
}

func presetNames() (names []string) {
	for _, p := range append(catalog.Presets(), catalog.GatePreset()) {
		names = append(names, p.Name)
	}
	return names
}

func scenarioNames() (names []string) {
	for _, s := range catalog.All() {
		names = append(names, s.Name)
	}
	return names
}

// namesIn returns the forms, and the keys of --set, of some scenarios or else of all.
func namesIn(scenarios []string) (forms, keys []string) {
	keys = []string{"n=", "seed=", catalog.BetweenKey + "="}
	for _, s := range catalog.All() {
		if len(scenarios) > 0 && !slices.Contains(scenarios, s.Name) {
			continue
		}
		for _, f := range s.Forms {
			forms = append(forms, f.Name)
		}
		for _, p := range s.Params {
			keys = append(keys, p.Key+"=")
		}
	}
	slices.Sort(forms)
	slices.Sort(keys)
	return slices.Compact(forms), slices.Compact(keys)
}
