// Package disk is the one way that files are written: whole or not at all, and never over what another has written.
package disk

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/interrupt"
)

// The loader's globs pass over the names that have this prefix and this suffix.
const temporaryPrefix, temporarySuffix = ".ears-sdd-", ".tmp"

const ordinaryMode fs.FileMode = 0o666

// Content writes what a file is to hold.
type Content func(io.Writer) error

// Text returns content that is already at hand.
func Text[T string | []byte](text T) Content {
	return func(to io.Writer) error {
		_, err := to.Write([]byte(text))
		return err
	}
}

// Write replaces a file once all its new content is on disk, and keeps its permissions and the links that
// lead to it. A device, a pipe or a file that the caller's shell has opened is added to, and never replaced.
func Write(name string, content Content) error {
	stream, err := openStream(name)
	switch {
	case err != nil:
		return withName(name, err)
	case stream != nil:
		return withName(name, cmp.Or(content(stream), stream.Close()))
	}
	return withName(name, Replace(Resolve(name), ordinaryMode, content))
}

// Replace puts a whole file in place of whatever has the name, be that a link. The mode is for a new one.
func Replace(name string, mode fs.FileMode, content Content) error {
	file, err := stage(name, temporaryPrefix, mode, content)
	if err != nil {
		return withoutName(err)
	}
	defer file.discard()
	return withoutName(interrupt.Postpone(file.commit))
}

// Create writes a whole new file or nothing. It returns false when the name is taken, even by a dangling link.
func Create(name string, mode fs.FileMode, content Content) (created bool, err error) {
	if _, err := os.Lstat(name); !errors.Is(err, fs.ErrNotExist) {
		return false, withoutName(err)
	}
	file, err := stage(name, temporaryPrefix, mode, content)
	if err != nil {
		return false, withoutName(err)
	}
	defer file.discard()
	err = interrupt.Postpone(func() error {
		// Unlike a rename, a link never replaces a file that has appeared meanwhile.
		err := os.Link(file.temporary, name)
		if err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
		// Some file systems have no hard links.
		if _, err := os.Lstat(name); err == nil {
			return fs.ErrExist
		}
		return file.commit()
	})
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	}
	return err == nil, withoutName(err)
}

// staged is a file's new content, on disk beside it.
type staged struct {
	name, temporary string
	release         func()
}

// stage leaves nothing behind if it fails, or if a signal comes before discard. The mode is for a new file.
func stage(name, prefix string, mode fs.FileMode, content Content) (*staged, error) {
	s := &staged{name: name, temporary: filepath.Join(filepath.Dir(name), prefix+rand.Text()+temporarySuffix)}
	var file *os.File
	create := func() (err error) {
		file, err = createLike(s.temporary, name, mode)
		return err
	}
	// Windows removes no open file.
	release, err := interrupt.Undoing(create, func() { _, _ = file.Close(), os.Remove(s.temporary) })
	if err != nil {
		return nil, err
	}
	s.release = release
	if err := fill(file, content); err != nil {
		s.discard()
		return nil, err
	}
	return s, nil
}

// createLike makes an empty file with the permissions and the owner of another, or with the mode if that is missing.
func createLike(name, other string, mode fs.FileMode) (*os.File, error) {
	existing, missing := os.Stat(other)
	if missing == nil {
		mode = existing.Mode().Perm()
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil || missing != nil {
		return file, err
	}
	keepOwner(file, existing)
	// The umask may have taken bits away.
	if err := file.Chmod(mode); err != nil {
		_, _ = file.Close(), os.Remove(name)
		return nil, err
	}
	return file, nil
}

func fill(file *os.File, content Content) error {
	return cmp.Or(content(file), file.Sync(), file.Close())
}

func (s *staged) commit() error { return os.Rename(s.temporary, s.name) }

func (s *staged) discard() {
	_ = os.Remove(s.temporary) // it is gone unless there was an error, which is the one to report
	s.release()
}

// withoutName leaves out the temporary file's name, which would only confuse.
func withoutName(err error) error {
	if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
		return pathErr.Err
	}
	if linkErr := new(os.LinkError); errors.As(err, &linkErr) {
		return linkErr.Err
	}
	return err
}

func withName(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", name, withoutName(err))
}
