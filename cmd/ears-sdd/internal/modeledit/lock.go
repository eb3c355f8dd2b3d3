package modeledit

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// Lock waits until no other command is changing the project's models. The system
// releases the lock when the process ends, and it leaves nothing in the project.
func Lock(root string) (unlock func(), err error) {
	if runtime.GOOS != "windows" {
		if unlock, err := hold(flock.New(root, flock.SetFlag(os.O_RDONLY))); err == nil {
			return unlock, nil
		}
	}
	// Windows and some network file systems cannot lock a folder, so a file elsewhere stands for it.
	name := "ears-sdd-" + report.Fingerprint(strings.ToLower(root)) + ".lock"
	unlock, err = hold(flock.New(filepath.Join(os.TempDir(), name)))
	if err != nil {
		return nil, fmt.Errorf("cannot lock the project: %w", err)
	}
	return unlock, nil
}

func hold(lock *flock.Flock) (unlock func(), err error) {
	return func() { _ = lock.Close() }, lock.Lock()
}
