package edit

import (
	"bytes"
	"io/fs"
	"path"
	"sync"
	"time"

	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// overlay is a project's files as they would be after some edits. Folders list what they did before.
type overlay struct {
	fs.FS
	edited map[string][]byte
}

func treeAfter(tree source.Tree, edits []Edit) source.Tree {
	files := overlay{tree.FS, map[string][]byte{}}
	for _, edit := range edits {
		files.edited[tree.Canonical(edit.Path)] = edit.Content
	}
	return source.Tree{FS: files, Root: tree.Root, Folders: &sync.Map{}, Product: tree.Product}
}

func (o overlay) Open(name string) (fs.File, error) {
	if content, isEdited := o.edited[name]; isEdited {
		return editedFile{bytes.NewReader(content), path.Base(name)}, nil
	}
	return o.FS.Open(name)
}

func (o overlay) Lstat(name string) (fs.FileInfo, error) {
	if content, isEdited := o.edited[name]; isEdited {
		return editedFile{bytes.NewReader(content), path.Base(name)}, nil
	}
	return fs.Lstat(o.FS, name)
}

func (o overlay) ReadLink(name string) (string, error) { return fs.ReadLink(o.FS, name) }

func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(o.FS, name) }

// editedFile is its own [fs.FileInfo].
type editedFile struct {
	*bytes.Reader
	name string
}

func (f editedFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f editedFile) Name() string               { return f.name }
func (editedFile) Close() error                 { return nil }
func (editedFile) Mode() fs.FileMode            { return 0o644 }
func (editedFile) ModTime() time.Time           { return time.Time{} }
func (editedFile) IsDir() bool                  { return false }
func (editedFile) Sys() any                     { return nil }
