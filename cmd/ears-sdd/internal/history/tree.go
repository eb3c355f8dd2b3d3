package history

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// tree is the project's folder in a git revision, as a file system. It never follows a link; the loader does that itself.
type tree struct {
	contents, sizes *objects
	nodes           map[string]*node
}

type node struct {
	name, id string
	mode     fs.FileMode
	children []fs.DirEntry
	// size is nil for a folder, and for a file that the clone lacks. It is asked only of the files that are read.
	size func() int64
	// wasMissed is true once the loader has asked for a file that the clone lacks.
	wasMissed atomic.Bool
}

func (n *node) Name() string       { return n.name }
func (n *node) Mode() fs.FileMode  { return n.mode }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) IsDir() bool        { return n.mode.IsDir() }
func (n *node) Sys() any           { return nil }

func (n *node) Size() int64 {
	if n.size == nil {
		return 0
	}
	return n.size()
}

// A submodule's files are in another repository, so it is an empty folder here.
var gitModes = map[string]fs.FileMode{"120000": fs.ModeSymlink, "160000": fs.ModeDir}

// openRevision leaves out what a sparse checkout leaves out, so that both runs see the same part of the project.
func openRevision(root, revision string) (*tree, error) {
	r, err := openRepository(root)
	if err != nil {
		return nil, err
	}
	id, err := r.resolve(revision)
	if err != nil {
		return nil, err
	}
	// In a subfolder, git lists that folder alone, with paths from it.
	listing, err := r.output("ls-tree", "-r", "-z", id)
	if err != nil {
		return nil, errMissingFolders
	}
	lacking, lackingErr := r.lacking(id)
	leftOut, leftOutErr := r.leftOut()
	if err := cmp.Or(lackingErr, leftOutErr); err != nil {
		return nil, err
	}
	t := &tree{nodes: map[string]*node{".": {name: ".", mode: fs.ModeDir}}}
	for line := range strings.SplitSeq(listing, "\x00") {
		header, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(header)
		if len(fields) != 3 || !fs.ValidPath(name) || name == "." || leftOut[name] {
			continue
		}
		n := &node{id: fields[2], mode: gitModes[fields[0]]}
		if !n.IsDir() && !lacking[n.id] {
			n.size = func() int64 { return t.sizes.size(n.id) }
		}
		t.add(name, n)
	}
	for _, n := range t.nodes {
		slices.SortFunc(n.children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	}
	if t.sizes, err = r.openObjects(sizesOnly); err != nil {
		return nil, err
	}
	if t.contents, err = r.openObjects(withContents); err != nil {
		return nil, errors.Join(err, t.sizes.close())
	}
	return t, nil
}

func (t *tree) close() error { return cmp.Or(t.sizes.close(), t.contents.close()) }

var errNotInClone = errors.New("the clone lacks it")

func (t *tree) read(n *node) ([]byte, error) {
	if n.size == nil {
		n.wasMissed.Store(true)
		return nil, errNotInClone
	}
	return t.contents.read(n.id)
}

func (t *tree) add(name string, n *node) {
	folder := path.Dir(name)
	if t.nodes[folder] == nil {
		t.add(folder, &node{mode: fs.ModeDir})
	}
	n.name, t.nodes[name] = path.Base(name), n
	t.nodes[folder].children = append(t.nodes[folder].children, fs.FileInfoToDirEntry(n))
}

func (t *tree) find(name string) (*node, error) {
	if n := t.nodes[name]; n != nil {
		return n, nil
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// HasNoIgnoredFiles tells the loader that every file here is tracked, whatever a .gitignore says.
func (t *tree) HasNoIgnoredFiles() {}

func (t *tree) Stat(name string) (fs.FileInfo, error) { return t.Lstat(name) }

func (t *tree) Lstat(name string) (fs.FileInfo, error) {
	n, err := t.find(name)
	if err != nil {
		return nil, err
	}
	return n, nil
}

func (t *tree) ReadDir(name string) ([]fs.DirEntry, error) {
	n, err := t.find(name)
	if err != nil {
		return nil, err
	}
	return slices.Clone(n.children), nil
}

func (t *tree) ReadLink(name string) (string, error) {
	n, err := t.find(name)
	if err != nil {
		return "", err
	}
	target, err := t.read(n)
	return string(target), err
}

func (t *tree) Open(name string) (fs.File, error) {
	n, err := t.find(name)
	if err != nil {
		return nil, err
	}
	if !n.mode.IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	data, err := t.read(n)
	return blob{bytes.NewReader(data), n}, err
}

type blob struct {
	*bytes.Reader
	node *node
}

func (b blob) Stat() (fs.FileInfo, error) { return b.node, nil }
func (b blob) Close() error               { return nil }
