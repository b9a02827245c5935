package course

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestExportNeedsAFolderOfItsOwn(t *testing.T) {
	for file, refused := range map[string]bool{".nojekyll": false, "thesis": true} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, file), nil, 0o666); err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{"first", "second"} {
			err := (&Site{Files: map[string][]byte{"static/a.css": []byte(text)}}).Export(dir)
			got, _ := os.ReadFile(filepath.Join(dir, "static", "a.css"))
			if refused && (err == nil || !strings.Contains(err.Error(), "not empty") || got != nil) || !refused && (err != nil || string(got) != text) {
				t.Errorf("beside %s, the %s export wrote %q and returned %v", file, text, got, err)
			}
		}
	}
}
