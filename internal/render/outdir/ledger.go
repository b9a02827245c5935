package outdir

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/dodbench/internal/plumbing/plaintext"
)

// Ledger is the file that lists what was written into its folder.
const Ledger = ".dodbench-files.json"

const formatVersion = 1

type ledger struct {
	Format int                 `json:"format"`
	Kind   Kind                `json:"kind"`
	Sums   map[string][]string `json:"sha256"` // by path; two while a file is being replaced
}

func newLedger(kind Kind) ledger { return ledger{formatVersion, kind, map[string][]string{}} }

// HasLedger reports whether Write has written into dir.
func HasLedger(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, Ledger))
	return err == nil
}

// read returns an empty ledger if the folder has none.
func read(root *os.Root, kind Kind) (ledger, error) {
	data, err := root.ReadFile(Ledger)
	if errors.Is(err, fs.ErrNotExist) {
		return ledger{}, nil
	}
	file := filepath.Join(root.Name(), Ledger)
	if err != nil {
		return ledger{}, fmt.Errorf("cannot read %s: %w", file, err)
	}
	var l ledger
	err = json.Unmarshal([]byte(plaintext.Decode(data)), &l)
	if l.Format > formatVersion {
		return l, fmt.Errorf("%s has format version %d, and this dodbench reads up to version %d; use a newer one",
			file, l.Format, formatVersion)
	}
	if err == nil {
		err = l.validate()
	}
	if err != nil {
		return l, fmt.Errorf("%s is damaged (%w), so nothing there is known to be dodbench's; choose another folder",
			file, err)
	}
	if l.Kind != kind {
		return l, fmt.Errorf("%s holds a %q, which a %q does not replace; choose another folder",
			root.Name(), l.Kind, kind)
	}
	return l, nil
}

func (l ledger) validate() error {
	if l.Format < 1 || l.Kind == "" {
		return errors.New("it lacks its format or kind")
	}
	for name := range l.Sums {
		if err := checkName(name); err != nil {
			return err
		}
	}
	return nil
}

func (l ledger) writeTo(w io.Writer) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "\t")
	return out.Encode(l)
}

// checkName accepts a path with slashes that stays inside the folder on every system.
func checkName(name string) error {
	if !fs.ValidPath(name) || name == "." || strings.EqualFold(name, Ledger) || strings.ContainsAny(name, `\:`) {
		return fmt.Errorf("%q is not the path of a file in the folder", name)
	}
	return nil
}

// obstacle returns an error unless name is free, or is a plain file with one of the sums.
func obstacle(root *os.Root, name string, sums []string, listed bool) error {
	inTheWay := func(name, cause string) error {
		return fmt.Errorf("%s is in the way: %s; move it, or choose another folder",
			filepath.Join(root.Name(), name), cause)
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := root.Lstat(dir); err == nil && !info.IsDir() {
			return inTheWay(dir, "a folder must go there")
		}
	}
	switch info, err := root.Lstat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return inTheWay(name, "it is a folder or a link")
	}
	data, err := root.ReadFile(name)
	if err != nil {
		return err
	}
	// Git may have changed the line ends of a folder that was committed.
	withLF := bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	switch {
	case slices.Contains(sums, sum(data)), slices.Contains(sums, sum(withLF)):
		return nil
	case listed:
		return inTheWay(name, "it was changed since this command wrote it")
	}
	return inTheWay(name, "this command did not write it")
}

func sum(data []byte) string {
	hash := sha256.Sum256(data)
	return hex.EncodeToString(hash[:])
}
