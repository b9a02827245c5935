package course

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"example.com/dodbench/internal/render/ledger"
)

// Export writes the site into a folder that is new, has only hidden files, or
// holds an earlier export, of which it replaces what has not changed since.
func (s *Site) Export(dir string) error {
	entries, _ := os.ReadDir(dir) // Replace explains a folder that cannot be read
	if !ledger.IsIn(dir) && slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) {
		return fmt.Errorf("%s is not empty, and holds no earlier export; choose a new folder", dir)
	}
	files := ledger.Files{}
	for name, data := range s.Files {
		files[name] = func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		}
	}
	return ledger.Replace(dir, ledger.Course, files)
}
