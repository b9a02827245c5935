package rundir

import (
	"path/filepath"
	"testing"

	"example.com/dodbench/internal/testutil/filetest"
)

// A resumed run saves its files again as UTF-8, which would destroy the appended part.
func TestAFileInTwoEncodingsIsLeftAsItIs(t *testing.T) {
	const mixed = "\xff\xfe#\x00\n\x00" + sampleLine
	dir := t.TempDir()
	path := filetest.Write(t, filepath.Join(dir, TimingFile), mixed)
	wantError(t, makeAppendable(dir, TimingFile), "save each part as UTF-8")
	if got := filetest.Read(t, path); got != mixed {
		t.Errorf("the file is now %q", got)
	}
}
