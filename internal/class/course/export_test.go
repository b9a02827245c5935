package course

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/dodbench/internal/testutil/filetest"
)

func TestExportNeedsAFolderOfItsOwn(t *testing.T) {
	for file, refused := range map[string]bool{".nojekyll": false, "thesis": true} {
		dir := t.TempDir()
		filetest.Write(t, filepath.Join(dir, file), "")
		for _, text := range []string{"first", "second"} {
			err := (&Site{Files: map[string][]byte{"static/a.css": []byte(text)}}).Export(dir)
			got, _ := os.ReadFile(filepath.Join(dir, "static", "a.css"))
			if refused && (err == nil || !strings.Contains(err.Error(), "not empty") || got != nil) || !refused && (err != nil || string(got) != text) {
				t.Errorf("beside %s, the %s export wrote %q and returned %v", file, text, got, err)
			}
		}
	}
}
