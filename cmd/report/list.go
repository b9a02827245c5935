package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/suite/catalog"
)

func newListCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "list [SCENARIO...]",
		Short:             "Show the scenarios, with their forms, leagues and parameters",
		Example:           "  report list\n  report list health",
		ValidArgsFunction: cli.OneOf(scenarioNames()...),
		RunE: func(cmd *cobra.Command, names []string) error {
			chosen := catalog.All()
			if len(names) > 0 {
				chosen = nil
			}
			for _, name := range names {
				s, err := catalog.Find(name)
				if err != nil {
					return err
				}
				chosen = append(chosen, s)
			}
			var list page.Page
			for _, s := range chosen {
				list.Sections = append(list.Sections, describe(s))
			}
			return list.WriteText(cmd.OutOrStdout())
		},
	}
}

func describe(s *catalog.Scenario) page.Section {
	forms := page.Table{Header: []string{"Form", "Parent", "League", "What it changes"}}
	for _, f := range s.Describe().Forms {
		forms.Rows = append(forms.Rows, page.Row(f.Name, f.Parent, f.League().String(), f.Change))
	}
	var params page.List
	for _, p := range s.Params {
		params = append(params, fmt.Sprintf("%s: %s; %s (default %s%s)", p.Key, p.Doc, p.Range(), human.Exact(p.Default), p.Unit))
	}
	return page.Section{Title: s.Name, Blocks: []page.Block{page.Paragraph(s.Idea), forms, params}}
}
