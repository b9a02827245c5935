package saved

import (
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/dodbench/internal/results"
)

// OpenAll reads one or more paths as one input, as [results.Join] does.
func OpenAll(paths []string, stdin io.Reader) (*Input, error) {
	if len(paths) == 1 {
		return Open(paths[0], stdin)
	}
	var sets []results.Set
	var names []string
	for i, path := range paths {
		if slices.ContainsFunc(paths[:i], func(earlier string) bool { return filepath.Clean(earlier) == filepath.Clean(path) }) {
			return nil, fmt.Errorf("%s is named twice", path)
		}
		in, err := Open(path, stdin)
		if err != nil {
			return nil, err
		}
		sets, names = append(sets, in.Set), append(names, in.Name)
	}
	labels := labelsOf(names)
	return &Input{Name: strings.Join(labels, ", "), Set: results.Join(sets, labels)}, nil
}

// notInLabels is what has a meaning in a benchmark's name.
var notInLabels = regexp.MustCompile(`[\s/\\=,"]`)

// labelsOf returns the shortest of three kinds of label that tells paths apart.
func labelsOf(paths []string) []string {
	var labels []string
	for _, label := range []func(int) string{
		func(i int) string { return filepath.Base(paths[i]) },
		func(i int) string { return filepath.Clean(paths[i]) },
		func(i int) string { return fmt.Sprint(i+1, ":", filepath.Base(paths[i])) },
	} {
		labels = nil
		for i := range paths {
			labels = append(labels, notInLabels.ReplaceAllString(label(i), "_"))
		}
		if len(slices.Compact(slices.Sorted(slices.Values(labels)))) == len(labels) {
			break
		}
	}
	return labels
}
