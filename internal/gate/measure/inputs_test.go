package measure

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/dodbench/internal/testutil/filetest"
)

func TestInputsAreWhatWasRead(t *testing.T) {
	digest := func(changes filetest.Files) string {
		root := t.TempDir()
		filetest.Files{"go.mod": "module m", "read.csv": "a", "unread.md": "a", "listed/a": "a", "p/testdata/late": "a"}.Write(t, root)
		changes.Write(t, root)
		w := newWatch(root)
		if w == nil {
			t.Skip("this file system does not record accesses")
		}
		w.inputs(root, func() { _, _ = os.ReadFile(filepath.Join(root, "unread.md")) }) // by another package
		return w.inputs(filepath.Join(root, "p"), func() {
			_, _ = os.ReadFile(filepath.Join(root, "read.csv"))
			_, _ = os.ReadFile(filepath.Join(root, "optional.in"))
			_, _ = os.ReadDir(filepath.Join(root, "listed"))
		})
	}
	before := digest(nil)
	for name, isInput := range map[string]bool{
		"read.csv": true, "optional.in": true, "listed/b": true, "p/testdata/late": true, "later.csv": true, "testdata/late": true,
		"unread.md": false, "listed/a": false, "new.md": false, "q/testdata/other": false,
	} {
		if changed := digest(filetest.Files{name: "b"}) != before; changed != isInput {
			t.Errorf("writing %s changes the digest: %v", name, changed)
		}
	}
}
