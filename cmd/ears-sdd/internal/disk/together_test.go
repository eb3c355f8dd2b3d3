package disk

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/spec"
)

type contents map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// readProject makes a project, and reads it as a command would before it edits.
func readProject(t *testing.T, files contents) *Project {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	p := Open(root)
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(p.pathOf(name)), 0o777))
		must(t, os.WriteFile(p.pathOf(name), []byte(text), 0o666))
		_, err := fs.ReadFile(p, name)
		must(t, err)
	}
	return p
}

func expectFiles(t *testing.T, p *Project, want contents) {
	t.Helper()
	files, got := os.DirFS(p.root), contents{}
	must(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var text []byte
			text, err = fs.ReadFile(files, name)
			got[name] = string(text)
		}
		return err
	}))
	if !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func edit(name string) spec.Edit { return spec.Edit{Path: name, Content: []byte("new")} }

func TestSaveWritesAllOrNone(t *testing.T) {
	for _, last := range []string{"missing/too/model.toml", "folder", "./a"} {
		before := contents{"a": "old", "folder/b": "old"}
		p := readProject(t, before)
		if p.Save([]spec.Edit{edit("a"), edit("made/c"), edit(last)}) == nil {
			t.Errorf("%s: no error", last)
		}
		expectFiles(t, p, before)
		if _, err := p.Stat("made"); err == nil {
			t.Errorf("%s: a folder was left", last)
		}
	}
}

func TestSaveKeepsWhatAnEditorWroteMeanwhile(t *testing.T) {
	for _, name := range []string{"b", "c"} {
		want := contents{"a": "old", "b": "old"}
		p := readProject(t, want)
		want[name] = "by hand"
		must(t, os.WriteFile(p.pathOf(name), []byte(want[name]), 0o666))
		err := p.Save([]spec.Edit{edit("a"), edit("b"), edit("c")})
		if err == nil || !strings.HasPrefix(err.Error(), name+" changed") {
			t.Errorf("%s: %v", name, err)
		}
		expectFiles(t, p, want)
	}
}

func stageAll(t *testing.T, p *Project, names ...string) (files []replacement) {
	for _, name := range names {
		file, err := p.stageReplacement(p.pathOf(name), []byte("new"))
		must(t, err)
		t.Cleanup(file.discard)
		files = append(files, file)
	}
	return files
}

func TestFailedRenameUndoesTheOthers(t *testing.T) {
	before := contents{"a": "old", "c": "old"}
	p := readProject(t, before)
	files := stageAll(t, p, "a", "b", "c")
	must(t, os.Remove(files[2].temporary))
	if commitAll(files) == nil {
		t.Error("no error")
	}
	expectFiles(t, p, before)
}

func TestSaveRemovesLitter(t *testing.T) {
	p := readProject(t, contents{"x/a": "old"})
	stageAll(t, p, "x/a")
	must(t, p.Save([]spec.Edit{edit("x/a")}))
	expectFiles(t, p, contents{"x/a": "new"})
}

// killedAfter leaves an edit of three files as SIGKILL would after some renames.
func killedAfter(t *testing.T, renames int) *Project {
	p := readProject(t, contents{"a": "old", "x/c": "old"})
	files := stageAll(t, p, "a", "b", "x/c")
	var journal []byte
	must(t, p.withJournal(files, func() (err error) {
		if journal, err = os.ReadFile(p.pathOf(journalName)); err != nil {
			return err
		}
		return commitAll(files[:renames])
	}))
	must(t, os.WriteFile(p.pathOf(journalName), journal, 0o666))
	return p
}

func TestKilledEditEndsAsAllOrNone(t *testing.T) {
	all, none := contents{"a": "new", "b": "new", "x/c": "new"}, contents{"a": "old", "x/c": "old"}
	for renames, want := range []contents{none, all, all, all} {
		p := killedAfter(t, renames)
		err := p.finishKilledEdit()
		if told := err != nil && strings.Contains(err.Error(), "x/c was written now"); told != (renames%3 != 0) {
			t.Errorf("after %d: %v", renames, err)
		}
		expectFiles(t, p, want)
	}
}

func TestKilledEditIsNotFinishedOverLaterWork(t *testing.T) {
	p := killedAfter(t, 1)
	must(t, os.WriteFile(p.pathOf("x/c"), []byte("by hand"), 0o666))
	if _, err := p.Lock(); err == nil || !strings.Contains(err.Error(), "had written a but not b, x/c") {
		t.Error(err)
	}
	if text, _ := fs.ReadFile(p, "x/c"); string(text) != "by hand" {
		t.Errorf("x/c holds %q", text)
	}
}
