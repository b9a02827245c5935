package report

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"example.com/dodbench/internal/render/outdir"
	"example.com/dodbench/internal/report/booklet"
)

// SetAsideUnlisted makes room in a folder that holds a run's report and no ledger.
// Nothing tells whether those files were edited, so it moves them into a new
// folder inside dir, and returns that. In any other folder it does nothing and returns "".
func (r *Report) SetAsideUnlisted(dir string) (aside string, err error) {
	index, _ := os.ReadFile(filepath.Join(dir, booklet.HTMLFile))
	if outdir.HasLedger(dir) || !bytes.Contains(index, []byte("<title>"+titlePrefix)) {
		return "", nil
	}
	aside = filepath.Join(dir, "earlier-report")
	for n := 2; ; n++ {
		if err = os.Mkdir(aside, 0o777); !errors.Is(err, fs.ErrExist) {
			break
		}
		aside = filepath.Join(dir, fmt.Sprint("earlier-report-", n))
	}
	if err != nil {
		return "", err
	}
	files := r.book.Files("png", "pdf")
	// The page goes last, so that an interrupted move is taken up again.
	delete(files, booklet.HTMLFile)
	for _, name := range append(slices.Collect(maps.Keys(files)), booklet.HTMLFile) {
		err := os.Rename(filepath.Join(dir, name), filepath.Join(aside, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return aside, nil
}
