package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/dodbench/internal/plumbing/uncomment"
)

// A change alters one file of a module.
type change struct {
	file     string
	old, new string // old must occur once in the code; with none, new is the whole file
}

// after inserts a line after some text.
func after(file, text, line string) change { return change{file, text, text + "\n" + line + "\n"} }

// newFile adds declarations to the package in a folder.
func newFile(dir, declarations string) change {
	return change{file: dir + "/a_study.go", new: "package " + filepath.Base(dir) + "\n\n" + declarations + "\n"}
}

func (c change) apply(root string) error {
	path := filepath.Join(root, c.file)
	if c.old == "" {
		return os.WriteFile(path, []byte(c.new), 0o666)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	// Comments are blanked, and any run of space equals any other, so only the code must match.
	pattern := regexp.MustCompile(strings.Join(strings.Fields(regexp.QuoteMeta(c.old)), `\s+`))
	found := pattern.FindAllIndex(uncomment.Blank(data), -1)
	if len(found) != 1 {
		return fmt.Errorf("%s has %q %d times, and not once; bring the study's edit up to date", c.file, c.old, len(found))
	}
	return os.WriteFile(path, slices.Replace(data, found[0][0], found[0][1], []byte(c.new)...), 0o666)
}

// copyModule copies the source under from into the folder to, and changes it there.
func copyModule(from, to string, changes []change) error {
	err := fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "bin", "results"}, name):
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(to, name), 0o777)
		case !entry.Type().IsRegular() || name == ".git":
			return nil
		}
		data, err := os.ReadFile(filepath.Join(from, name))
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(to, name), data, 0o666)
	})
	for _, c := range changes {
		if err == nil {
			err = c.apply(to)
		}
	}
	return err
}
