package history

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

// tree is the project's folder in a git revision, as a file system. It never follows a link; the loader does that itself.
type tree struct {
	*objects
	nodes map[string]*node
}

type node struct {
	name, id string
	mode     fs.FileMode
	size     int64
	children []fs.DirEntry
}

func (n *node) Name() string       { return n.name }
func (n *node) Size() int64        { return n.size }
func (n *node) Mode() fs.FileMode  { return n.mode }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) IsDir() bool        { return n.mode.IsDir() }
func (n *node) Sys() any           { return nil }

// A submodule's files are in another repository, so it is an empty folder here.
var gitModes = map[string]fs.FileMode{"120000": fs.ModeSymlink, "160000": fs.ModeDir}

func openRevision(root, revision string) (*tree, error) {
	r := repository{root}
	id, err := r.resolve(revision)
	if err != nil {
		return nil, err
	}
	// In a subfolder, git lists that folder alone, with paths from it.
	listing, err := r.output("ls-tree", "-r", "-z", "--long", id)
	if err != nil {
		return nil, fmt.Errorf("%w (%s)", errMissingObjects, err.Error())
	}
	t := &tree{nodes: map[string]*node{".": {name: ".", mode: fs.ModeDir}}}
	for line := range strings.SplitSeq(listing, "\x00") {
		header, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(header); len(fields) == 4 && fs.ValidPath(name) && name != "." {
			size, _ := strconv.ParseInt(fields[3], 10, 64) // a submodule has none
			t.add(name, &node{id: fields[2], mode: gitModes[fields[0]], size: size})
		}
	}
	for _, n := range t.nodes {
		slices.SortFunc(n.children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	}
	t.objects, err = r.openObjects()
	return t, err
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
	target, err := t.read(n.id)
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
	data, err := t.read(n.id)
	return blob{bytes.NewReader(data), n}, err
}

type blob struct {
	*bytes.Reader
	node *node
}

func (b blob) Stat() (fs.FileInfo, error) { return b.node, nil }
func (b blob) Close() error               { return nil }
