package outdir

import (
	"bufio"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"example.com/dodbench/internal/plumbing/retry"
)

// A staging folder holds the new files, numbered as names is, until all are complete.
type staging struct {
	root        *os.Root // the output folder
	dir         string
	names, sums []string
}

// stage writes the files into a staging folder inside dir, calls finish, and removes that folder.
func stage(dir string, files Files, finish func(staging) error) (err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	s := staging{root: root, dir: ".writing-" + rand.Text()[:8], names: slices.Sorted(maps.Keys(files))}
	if err := root.Mkdir(s.dir, 0o777); err != nil {
		return fmt.Errorf("cannot write into %s: %w", dir, err)
	}
	defer func() { err = errors.Join(err, root.RemoveAll(s.dir)) }()
	if s.sums, err = s.fill(files); err != nil {
		return err
	}
	return finish(s)
}

func (s staging) file(i int) string { return path.Join(s.dir, strconv.Itoa(i)) }

// fill returns the sums in the order of the names.
func (s staging) fill(files Files) ([]string, error) {
	sums := make([]string, len(s.names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range s.names {
		group.Go(func() (err error) {
			if err = checkName(name); err == nil {
				sums[i], err = s.create(s.file(i), files[name])
			}
			return err
		})
	}
	return sums, group.Wait()
}

// create writes a file and returns its sum.
func (s staging) create(name string, write func(io.Writer) error) (string, error) {
	f, err := s.root.Create(name)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	out := bufio.NewWriter(io.MultiWriter(f, hash))
	err = errors.Join(write(out), out.Flush(), f.Close())
	return hex.EncodeToString(hash.Sum(nil)), err
}

func (s staging) moveIn() error {
	for i, name := range s.names {
		if err := s.root.MkdirAll(path.Dir(name), 0o777); err != nil {
			return err
		}
		if err := s.rename(s.file(i), name); err != nil {
			return err
		}
	}
	return nil
}

func (s staging) save(l ledger) error {
	staged := path.Join(s.dir, Ledger)
	if _, err := s.create(staged, l.writeTo); err != nil {
		return err
	}
	return s.rename(staged, Ledger)
}

func (s staging) rename(from, to string) error {
	return retry.WhileInUse(func() error { return s.root.Rename(from, to) })
}

// remove also removes the folders that this leaves empty.
func remove(root *os.Root, name string) error {
	if err := retry.WhileInUse(func() error { return root.Remove(name) }); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		_ = root.Remove(dir) // fails unless it is empty
	}
	return nil
}
