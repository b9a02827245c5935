package outdir

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A folder holds texts by their paths.
type folder map[string]string

func (f folder) files() Files {
	files := Files{}
	for name, text := range f {
		files[name] = func(w io.Writer) error { _, err := io.WriteString(w, text); return err }
	}
	return files
}

func (f folder) with(more folder) folder {
	f = maps.Clone(f)
	maps.Copy(f, more)
	return f
}

func (f folder) create(t *testing.T) (dir string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "out")
	for name, text := range f {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// load lists an empty folder as a file that says so.
func load(t *testing.T, dir string) folder {
	t.Helper()
	f, tree := folder{}, os.DirFS(dir)
	err := fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
		if data, err := fs.ReadFile(tree, name); err == nil {
			f[name] = string(data)
		} else if entries, _ := fs.ReadDir(tree, name); len(entries) == 0 {
			f[name] = "an empty folder"
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestWriteTouchesOnlyItsOwn(t *testing.T) {
	v1, next := load(t, "testdata/v1"), folder{"kept": "2", "a/b/new": "2"}
	edited := func(from, to string) folder { return v1.with(folder{Ledger: strings.Replace(v1[Ledger], from, to, 1)}) }
	for name, c := range map[string]struct {
		before folder
		stays  folder // besides the next set
		err    string // with one, nothing may change
	}{
		"a new folder":    {},
		"the first set":   {before: v1.with(folder{"CNAME": "mine"}), stays: folder{"CNAME": "mine"}},
		"other line ends": {before: v1.with(folder{Ledger: "\ufeff" + strings.ReplaceAll(v1[Ledger], "\n", "\r\n"), "kept": "1\r\n"})},
		"the same text":   {before: folder{"kept": "2"}},
		"interrupted":     {before: edited(`"kept": [`, `"kept": ["`+sum([]byte("3"))+`",`).with(folder{"kept": "3"})},
		"edited and old":  {before: v1.with(folder{"sub/old": "mine"}), stays: folder{"sub/old": "mine"}},
		"edited":          {before: v1.with(folder{"kept": "mine"}), err: "kept is in the way: it was changed"},
		"another's file":  {before: v1.with(folder{"a/b/new": "mine"}), err: "new is in the way: this command did not write it"},
		"a file above":    {before: v1.with(folder{"a": "mine"}), err: "a is in the way: a folder must go there"},
		"a folder":        {before: folder{"kept/x": "mine"}, err: "kept is in the way: it is a folder"},
		"another kind":    {before: edited("report", "course"), err: `holds a "course"`},
		"newer":           {before: folder{Ledger: `{"format": 2, "sha256": []}`}, err: "has format version 2"},
		"cut short":       {before: folder{Ledger: v1[Ledger][:30]}, err: "is damaged"},
		"no version":      {before: folder{Ledger: "{}"}, err: "lacks its format"},
		"a path above":    {before: edited("sub/old", "../old"), err: `"../old" is not the path`},
		"a path from /":   {before: edited("sub/old", "/old"), err: "is not the path"},
		"a drive":         {before: edited("sub/old", "C:old"), err: "is not the path"},
		"a backslash":     {before: edited("sub/old", `..\\old`), err: "is not the path"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := c.before.create(t)
			for range 2 {
				if err := Write(dir, Report, next.files()); (err == nil) != (c.err == "") || err != nil && !strings.Contains(err.Error(), c.err) {
					t.Fatalf("got %v, want %q", err, c.err)
				}
			}
			got, want := load(t, dir), c.before
			if c.err == "" {
				want = next.with(c.stays).with(folder{Ledger: got[Ledger]})
			}
			if !maps.Equal(got, want) {
				t.Errorf("the folder holds %v, want %v", got, want)
			}
		})
	}
}

func TestTheFormatIsTheStoredOne(t *testing.T) {
	dir := t.TempDir()
	if err := Write(dir, Report, folder{"kept": "1\n", "sub/old": "1\n"}.files()); err != nil {
		t.Fatal(err)
	}
	if got, want := load(t, dir), load(t, "testdata/v1"); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	v1 := load(t, "testdata/v1")
	dir, files := v1.create(t), folder{"kept": "2"}.files()
	files["last"] = func(io.Writer) error { return io.ErrShortWrite }
	if err := Write(dir, Report, files); !errors.Is(err, io.ErrShortWrite) || !maps.Equal(load(t, dir), v1) {
		t.Errorf("got %v and %v", err, load(t, dir))
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	dir, outside := folder{Ledger: load(t, "testdata/v1")[Ledger]}.create(t), folder{"old": "1\n"}.create(t)
	link := filepath.Join(dir, "sub")
	err := os.Symlink(outside, link)
	if _, unread := os.Readlink(link); unread != nil {
		t.Skip("no symbolic links here:", err)
	}
	if err := Write(dir, Report, folder{"sub/old": "2"}.files()); err == nil || !strings.Contains(err.Error(), "sub is in the way") {
		t.Errorf("got %v", err)
	}
	if err := Write(dir, Report, nil); err != nil || load(t, outside)["old"] != "1\n" {
		t.Errorf("got %v, and outside %v", err, load(t, outside))
	}
}
