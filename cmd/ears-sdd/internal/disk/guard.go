package disk

import (
	"errors"
	"io/fs"
	"os"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/interrupt"
)

// Guard runs a step in which another program writes a file in place. If the step fails or a signal ends it,
// the file is put back as it was, which takes no room on the disk.
func Guard(name string, step func() error) error {
	name = Resolve(name)
	putBack := func() error { return removeIfThere(name) }
	switch previous, err := os.ReadFile(name); {
	case err == nil:
		spare, err := stage(name, temporaryPrefix, ordinaryMode, Text(previous))
		if err != nil {
			return cannotWrite(name, err)
		}
		defer spare.discard()
		putBack = spare.commit
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	release, _ := interrupt.Undoing(func() error { return nil }, func() { _ = putBack() }) // nobody is left to tell
	defer release()
	if err := step(); err != nil {
		return errors.Join(err, withName(name, interrupt.Postpone(putBack)))
	}
	return nil
}

func removeIfThere(name string) error {
	if err := os.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
