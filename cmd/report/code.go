package main

import (
	"context"

	"example.com/dodbench/internal/instrument/complexity"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/internal/testbin/gotool"
)

// measureCode fills in the size of each form's source.
func measureCode(ctx context.Context, w gotool.Workspace, described []suite.Scenario) error {
	source, err := complexity.Load(ctx, w, catalog.FormPackages()...)
	if err != nil {
		return err
	}
	for _, d := range described {
		s, err := catalog.Find(d.Name)
		if err != nil {
			return err
		}
		for i, f := range s.Forms {
			typeName, constructor, err := f.Code()
			if err != nil {
				return err
			}
			size, err := source.Measure(typeName, constructor)
			if err != nil {
				return err
			}
			d.Forms[i].Code = suite.Code(size)
		}
	}
	return nil
}
