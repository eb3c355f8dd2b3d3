package source_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"é\n😀":               "é\n😀",
		"\xef\xbb\xbfé\r\n😀": "é\n😀",
		"é\r😀":               "é\n😀",
		"\xff\xfe\xe9\x00\r\x00\n\x00\x3d\xd8\x00\xde": "é\n😀",
		"\xfe\xff\x00\xe9\x00\n\xd8\x3d\xde\x00":       "é\n😀",
		"\xff\xfe\xfd\xff\r\x00\n\x00":                 "\ufffd\n",
		"\xef\xbb\xbfcaf\xe9":                          "Latin-1",
		"caf\xe9":                                      "Latin-1",
		"a\x00b\x00":                                   "without a byte order mark",
		"\xff\xfe\x00\x00a\x00\x00\x00":                "UTF-32",
		"\xff\xfe\x3d\xd8a\x00":                        "not valid UTF-16",
		"\xff\xfea":                                    "not valid UTF-16",
	} {
		file, fault := source.Decode("f", []byte(data))
		if fault == nil && file.Text != want || fault != nil && !strings.Contains(fault.Message, want) {
			t.Errorf("%q: got %+v and %+v, want %q", data, file, fault, want)
		}
	}
}

func TestSpliceKeepsTheEncodingAndLineEnds(t *testing.T) {
	for data, want := range map[string]string{
		"a\nb\r\n":                    "a\né\nb\r\n",
		"\ufeffa\r\nb\n":              "\ufeffa\r\né\r\nb\n",
		"\xff\xfea\x00\r\x00b\x00":    "\xff\xfea\x00\r\x00\xe9\x00\r\x00b\x00",
		"\xfe\xff\x00a\x00\n\xff\xfd": "\xfe\xff\x00a\x00\n\x00\xe9\x00\n\xff\xfd",
	} {
		tree := source.Tree{FS: fstest.MapFS{"f": {Data: []byte(data)}}}
		got, err := tree.Splice("f", []source.Change{{Start: 2, End: 2, Text: "é\n"}})
		if err != nil || string(got) != want {
			t.Errorf("%q: got %q and %v, want %q", data, got, err, want)
		}
	}
}

func TestColumnsCountCodePointsOnLongLines(t *testing.T) {
	file := &source.File{Text: "first\n" + strings.Repeat("é😀a", 1000) + "X\nlast"}
	start := strings.Index(file.Text, "X")
	if at := file.Locate(start, len(file.Text)); at.Line != 2 || at.Column != 3001 || at.EndColumn != 3002 {
		t.Errorf("got %d:%d-%d", at.Line, at.Column, at.EndColumn)
	}
}

func link(target string) *fstest.MapFile {
	return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
}

func TestReadRefusesWhatIsNotARegularFileInside(t *testing.T) {
	tree := source.Tree{FS: fstest.MapFS{
		"a/real": {Data: []byte("text")}, "a/near": link("../b/real"), "b": link("a"),
		"out": link("../x"), "absolute": link("/etc/x"), "dangling": link("gone"), "loop": link("loop"),
		"fifo": {Mode: fs.ModeNamedPipe}, "fits": {Data: []byte(strings.Repeat("a", 16<<20))}, "huge": {Data: make([]byte, 16<<20+1)},
	}}
	for name, want := range map[string]string{
		"a/near": "read", "fits": "read", "gone": "absent", "a/real/x": "absent",
		"out": "out of the project", "out/x": "out of the project", "absolute": "out of the project",
		"dangling": "to nothing", "loop": "loop", "fifo": "FIFO", "huge": "16 MiB", "a": "folder",
	} {
		got := "absent"
		if file, fault := tree.Read(name); file != nil {
			got = "read"
		} else if fault != nil {
			got = strings.TrimPrefix(fault.Message, "cannot be read")
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: %s, want %s", name, got, want)
		}
	}
}

// lockedFS refuses one folder, which file modes cannot do to root.
type lockedFS struct{ fs.FS }

func (l lockedFS) Open(name string) (fs.File, error) {
	if strings.HasPrefix(name, "specs/locked") {
		return nil, &fs.PathError{Op: "open", Path: "/absolute/" + name, Err: fs.ErrPermission}
	}
	return l.FS.Open(name)
}

func TestGlobReportsWhatItCannotSearch(t *testing.T) {
	files := fstest.MapFS{"specs/a/spec.md": {}, "specs/a/deep/spec.md": {}, "specs/locked/spec.md": {}, "specs/README": {}}
	found := source.Tree{FS: lockedFS{files}}.Glob([]source.Pattern{"specs/*/spec.md"}, source.WithinFolder)
	matches, faults := found.Names, found.Faults
	if !slices.Equal(matches, []string{"specs/a/spec.md"}) || len(faults) != 1 || faults[0].Message != "cannot be read: permission denied" {
		t.Errorf("got %v and %+v", matches, faults)
	}
}
