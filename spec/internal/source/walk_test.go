package source_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

func unignored(tree source.Tree, wants func(string) bool) ([]string, []*source.Fault) {
	return source.Survey{
		Checkout: tree.Checkout(), Wants: wants,
		Skips: func(string) bool { return false }, Stops: func(string, []fs.DirEntry) bool { return false },
	}.Run(tree)
}

func TestUnignoredFollowsGitsRules(t *testing.T) {
	files := fstest.MapFS{
		".git/info/exclude": {Data: []byte("private.md\nshared.md\n")},
		".gitignore":        {Data: []byte("# caf\xe9\r\n/top.md  \r\nout/\r\n!out/back.md\r\ngen/**\r\n!gen/keep.md\r\n*.tmp.md\r\n!shared.md\r\n{a,b}.md\r\n\\#x.md\r\nname.md/\r\n")},
		"sub/.gitignore":    {Data: []byte("!*.tmp.md\n/own.md\nx/**/y.md\n")},
		"linked":            link("sub"), "outward.md": link("../x.md"),
	}
	kept := []string{"a.md", "gen/keep.md", "name.md", "own.md", "shared.md", "sub/a.tmp.md", "sub/deep/own.md", "sub/top.md"}
	ignored := []string{"#x.md", ".git/a.md", "a.tmp.md", "gen/a.md", "notes.txt", "out/back.md", "private.md", "sub/out/a.md", "sub/own.md", "sub/x/y.md", "top.md", "{a,b}.md"}
	for _, name := range slices.Concat(kept, ignored) {
		files[name] = &fstest.MapFile{}
	}
	got, faults := unignored(source.Tree{FS: files}, func(name string) bool { return strings.HasSuffix(name, ".md") })
	if !slices.Equal(got, kept) || faults != nil {
		t.Errorf("got %q and %v", got, faults)
	}
}

func TestUnignoredReportsAFolderThatItCannotSearch(t *testing.T) {
	_, faults := unignored(source.Tree{FS: lockedFS{fstest.MapFS{"specs/locked/spec.md": {}}}}, func(string) bool { return true })
	if len(faults) != 1 || faults[0].At.Path != "specs/locked" {
		t.Errorf("got %+v", faults)
	}
}
