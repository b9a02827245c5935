package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/cli/suggest"
	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/gate/output"
)

// gateOutputs are the flags that say where the gate's report goes.
type gateOutputs struct {
	format string // of standard output
	all    bool
	files  [len(gateFileFormats)]string
}

var gateFileFormats = [...]string{"markdown", "json", "html"}

var gateFormats = append([]string{"text"}, gateFileFormats[:]...)

func (o *gateOutputs) register(flags *pflag.FlagSet) {
	flags.StringVar(&o.format, "format", "text", "print `FORMAT`: text, markdown, json or html")
	flags.BoolVar(&o.all, "all", false, "list every measurement in the text, however many there are")
	for i, what := range []string{"Markdown for a pull request or job summary", "JSON", "a page with charts"} {
		flags.StringVar(&o.files[i], gateFileFormats[i], "", "also write "+what+" to `FILE`")
	}
}

// check finds the mistakes before any time is spent, and keeps the inputs from being overwritten.
func (o *gateOutputs) check(inputs []string) error {
	if err := suggest.Check("format", o.format, gateFormats); err != nil {
		return err
	}
	for i, file := range o.files {
		flag, same := gateFileFormats[i], func(other string) bool { return samePlace(file, other) }
		switch {
		case file == "":
			continue
		case file == "-":
			return fmt.Errorf("--%s takes a file; for standard output pass --format %[1]s", flag)
		case slices.ContainsFunc(inputs, same) || isPartOfRun(file, inputs):
			return fmt.Errorf("--%s %s would overwrite an input; name another file", flag, file)
		case slices.ContainsFunc(o.files[:i], same):
			return fmt.Errorf("--%s %s names the file of another output", flag, file)
		}
		if err := checkOutputFile(file); err != nil {
			return err
		}
	}
	return nil
}

func samePlace(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB) && infoA.Mode().IsRegular()
	}
	absA, _ := filepath.Abs(a)
	absB, _ := filepath.Abs(b)
	return b != "" && absA == absB
}

// isPartOfRun reports whether a file holds the manifest or samples of one of some run folders.
func isPartOfRun(file string, dirs []string) bool {
	stored := filepath.Base(file) == rundir.ManifestFile || slices.Contains([]string{".txt", ".jsonl"}, filepath.Ext(file))
	return stored && slices.ContainsFunc(dirs, func(dir string) bool {
		inside := filepath.Join(dir, filepath.Base(file))
		_, err := os.Stat(inside)
		return dir != "" && err == nil && samePlace(file, inside)
	})
}

// write writes every output, also after one of them fails.
func (o *gateOutputs) write(stdout io.Writer, r *gate.Report) error {
	writers := map[string]func(io.Writer, *gate.Report) error{
		"text":     func(w io.Writer, r *gate.Report) error { return output.Text(w, r, o.all) },
		"markdown": output.Markdown, "json": output.JSON, "html": output.HTML,
	}
	var errs []error
	for i, file := range o.files {
		errs = append(errs, saveFile(file, func(w io.Writer) error { return writers[gateFileFormats[i]](w, r) }))
	}
	return errors.Join(append(errs, writers[o.format](stdout, r))...)
}
