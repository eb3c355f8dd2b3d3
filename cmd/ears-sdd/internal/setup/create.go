package setup

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/disk"
)

type file struct {
	// path is from the project root, with "/".
	path       string
	content    string
	executable bool
}

// createIn writes the whole file or nothing. It returns false when the name is taken, even by a dangling link.
func (f file) createIn(root *os.Root) (created bool, err error) {
	if _, err := root.Lstat(f.path); !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	name, err := f.placeIn(root)
	if err != nil {
		return false, err
	}
	return disk.Create(name, f.mode(), disk.Text(f.content))
}

// replaceIn leaves the old file or the new one, whole. A link is replaced, and not written through.
func (f file) replaceIn(root *os.Root) error {
	name, err := f.placeIn(root)
	if err != nil {
		return err
	}
	return disk.Replace(name, f.mode(), disk.Text(f.content))
}

// placeIn makes the file's folder, which fails if a link leads it out of the root, and returns the file's path.
func (f file) placeIn(root *os.Root) (string, error) {
	return filepath.Join(root.Name(), filepath.FromSlash(f.path)), root.MkdirAll(path.Dir(f.path), 0o777)
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o777
	}
	return 0o666
}
