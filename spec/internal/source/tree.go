package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

const (
	// MaxFileSize is the most bytes that are read of a file.
	MaxFileSize = 16 << 20
	maxLinkHops = 40
)

var (
	errLeaves     = errors.New("a symbolic link leads out of the project")
	errDangling   = errors.New("a symbolic link leads to nothing")
	errLoop       = errors.New("its symbolic links form a loop")
	errVanished   = errors.New("it vanished during the run")
	errFolder     = errors.New("it is a folder")
	errNotRegular = errors.New("it is a FIFO, socket or device, not a regular file")
	errTooLarge   = errors.New("it is larger than the limit of 16 MiB")
)

// Tree is a project's files. It reads nothing outside them, and nothing that could block.
type Tree struct {
	// Folders, if set, remembers the folders met, which lie on the way to many files.
	Folders *sync.Map
	FS      fs.FS
	// Root is the project's absolute path on disk, if it has one. It only serves
	// to recognise absolute paths that lie inside.
	Root string
	// Product is the part that is being read. The names of files are from the root all the same.
	Product Product
}

// Read returns a file's text, or the reason it cannot be read. It returns
// neither only when nothing at all has that name.
func (t Tree) Read(name string) (*File, *Fault) {
	data, err := t.readRegular(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, unreadable(name, err)
	}
	return Decode(name, data)
}

// Require is Read for a file that was seen to exist.
func (t Tree) Require(name string) (*File, *Fault) {
	data, fault := t.Bytes(name)
	if fault != nil {
		return nil, fault
	}
	return Decode(name, data)
}

// Bytes is Require for a file that is not text.
func (t Tree) Bytes(name string) ([]byte, *Fault) {
	data, err := t.readRegular(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = errVanished
	}
	if err != nil {
		return nil, unreadable(name, err)
	}
	return data, nil
}

func unreadable(name string, err error) *Fault {
	// The system's own wording differs between machines, and may hold an absolute path.
	var pathErr *fs.PathError
	switch {
	case errors.Is(err, fs.ErrPermission):
		err = fs.ErrPermission
	case errors.As(err, &pathErr):
		err = pathErr.Err
	}
	return &Fault{At: report.StartOf(name), Message: "cannot be read: " + err.Error()}
}

func (t Tree) readRegular(name string) ([]byte, error) {
	target, info, err := t.resolve(name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errFolder
	case !info.Mode().IsRegular():
		return nil, errNotRegular
	case info.Size() > MaxFileSize:
		return nil, errTooLarge
	}
	file, err := t.FS.Open(target)
	if err != nil {
		return nil, err
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, MaxFileSize+1))
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if data.Len() > MaxFileSize {
		return nil, errTooLarge
	}
	return data.Bytes(), err
}

// Exists reports whether anything has that name, readable or not.
func (t Tree) Exists(name string) bool {
	_, _, err := t.resolve(name)
	return !errors.Is(err, fs.ErrNotExist)
}

// IsFolder reports whether the name leads to a folder inside the project.
func (t Tree) IsFolder(name string) bool {
	_, info, err := t.resolve(name)
	return err == nil && info.IsDir()
}

// Canonical returns a file's name with the links among its folders resolved, so
// that a feature reached two ways is known as one.
func (t Tree) Canonical(name string) string {
	folder, _, err := t.resolve(path.Dir(name))
	if err != nil {
		return name
	}
	return path.Join(folder, path.Base(name))
}

// Relative turns a path as a user or a link gives it into a clean one from the
// root, and reports whether it stays inside.
func (t Tree) Relative(name string) (string, bool) {
	if filepath.IsAbs(name) && t.Root != "" {
		if relative, err := filepath.Rel(t.Root, name); err == nil {
			name = relative
		}
	}
	absolute := filepath.IsAbs(name)
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	return name, !absolute && fs.ValidPath(name)
}

func (t Tree) resolve(name string) (string, fs.FileInfo, error) {
	hops := 0
	return t.follow(".", name, &hops)
}

// follow walks from a folder whose own path holds no link.
func (t Tree) follow(at, rest string, hops *int) (string, fs.FileInfo, error) {
	var info fs.FileInfo
	for segment := range strings.SplitSeq(rest, "/") {
		if info != nil && !info.IsDir() {
			return "", nil, fs.ErrNotExist
		}
		if segment == ".." && at == "." {
			return "", nil, errLeaves
		}
		at = below(at, segment)
		var err error
		info, err = t.lstat(at)
		if err == nil && info.Mode()&fs.ModeSymlink != 0 {
			at, info, err = t.followLink(at, hops)
		}
		if err != nil {
			return "", nil, err
		}
	}
	return at, info, nil
}

// below is path.Join for a clean folder and one segment, which seldom needs cleaning again.
func below(folder, segment string) string {
	switch {
	case segment == "" || segment == "." || segment == "..":
		return path.Join(folder, segment)
	case folder == ".":
		return segment
	}
	return folder + "/" + segment
}

// listingOf is the key of a folder's entries in [Tree.Folders].
type listingOf string

// readDirOnce serves the globs, several of which go through the same folders. The caller must not change the result.
func (t Tree) readDirOnce(folder string) ([]fs.DirEntry, error) {
	if t.Folders == nil {
		return fs.ReadDir(t.FS, folder)
	}
	if known, isKnown := t.Folders.Load(listingOf(folder)); isKnown {
		return known.([]fs.DirEntry), nil
	}
	entries, err := fs.ReadDir(t.FS, folder)
	if err == nil {
		t.Folders.Store(listingOf(folder), entries)
	}
	return entries, err
}

func (t Tree) lstat(name string) (fs.FileInfo, error) {
	if t.Folders == nil {
		return fs.Lstat(t.FS, name)
	}
	if known, isKnown := t.Folders.Load(name); isKnown {
		return known.(fs.FileInfo), nil
	}
	info, err := fs.Lstat(t.FS, name)
	if err == nil && info.IsDir() {
		t.Folders.Store(name, info)
	}
	return info, err
}

func (t Tree) followLink(link string, hops *int) (string, fs.FileInfo, error) {
	*hops++
	if *hops > maxLinkHops {
		return "", nil, errLoop
	}
	target, err := fs.ReadLink(t.FS, link)
	if err != nil {
		return "", nil, err
	}
	from := path.Dir(link)
	if filepath.IsAbs(target) || path.IsAbs(filepath.ToSlash(target)) {
		relative, inside := t.Relative(target)
		if !inside {
			return "", nil, errLeaves
		}
		from, target = ".", relative
	}
	at, info, err := t.follow(from, filepath.ToSlash(target), hops)
	if errors.Is(err, fs.ErrNotExist) {
		err = errDangling
	}
	return at, info, err
}
