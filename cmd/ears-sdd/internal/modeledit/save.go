package modeledit

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/interrupt"
	"github.com/ears-sdd/ears-sdd/spec"
)

// staged is a file's new content, on disk beside it.
type staged struct {
	name, temporary string
	// previous is what the file held, if it existed.
	previous []byte
	existed  bool
}

// Save writes all the edits or none. The caller holds the [Lock].
func Save(root string, edits []spec.Edit) error {
	return interrupt.Postpone(func() error {
		var files []staged
		defer func() {
			for _, file := range files {
				_ = os.Remove(file.temporary) // it is gone unless there was an error, which is the one to report
			}
		}()
		for _, edit := range edits {
			name := filepath.Join(root, filepath.FromSlash(edit.Path))
			file, err := stage(name, edit.Content)
			files = append(files, file)
			if err != nil {
				return cannotWrite(name, err)
			}
		}
		for i, file := range files {
			if err := os.Rename(file.temporary, file.name); err != nil {
				return errors.Join(cannotWrite(file.name, err), restore(files[:i]))
			}
		}
		return nil
	})
}

func stage(name string, content []byte) (staged, error) {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	s := staged{name: name, temporary: filepath.Join(filepath.Dir(name), ".ears-sdd-"+rand.Text()+".tmp")}
	file, err := os.OpenFile(s.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return s, err
	}
	if existing, missing := os.Stat(name); missing == nil {
		s.existed = true
		s.previous, err = os.ReadFile(name)
		err = cmp.Or(err, file.Chmod(existing.Mode().Perm()))
	}
	_, writeErr := file.Write(content)
	return s, cmp.Or(err, writeErr, file.Sync(), file.Close())
}

// restore undoes the files that were already replaced.
func restore(files []staged) (err error) {
	for _, file := range files {
		if !file.existed {
			err = errors.Join(err, os.Remove(file.name))
			continue
		}
		old, undone := stage(file.name, file.previous)
		if undone == nil {
			undone = os.Rename(old.temporary, old.name)
		}
		if undone != nil {
			_ = os.Remove(old.temporary)
			err = errors.Join(err, fmt.Errorf("%s keeps its new content: %w", file.name, undone))
		}
	}
	return err
}

// cannotWrite leaves out the temporary file's name, which would only confuse.
func cannotWrite(name string, err error) error {
	if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
		err = pathErr.Err
	} else if linkErr := new(os.LinkError); errors.As(err, &linkErr) {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}
