package disk

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// Lock waits until no other command is changing the project, one inside it or one around it. The system
// releases the lock when the process ends, and it leaves nothing in the project.
func (p *Project) Lock() (unlock func(), err error) {
	var above []string
	for folder := p.root; folder != filepath.Dir(folder); {
		folder = filepath.Dir(folder)
		above = append(above, folder)
	}
	var held []*flock.Flock
	unlock = func() {
		for _, lock := range held {
			_ = lock.Close()
		}
	}
	// All take their locks from the top down, so none waits for another that waits for it.
	for _, folder := range slices.Backward(above) {
		// A folder that this user cannot lock is not one that they work in.
		if lock, err := hold(folder, (*flock.Flock).RLock); err == nil {
			held = append(held, lock)
		}
	}
	lock, err := hold(p.root, (*flock.Flock).Lock)
	if err != nil {
		unlock()
		return nil, fmt.Errorf("cannot lock the project: %w", err)
	}
	held = append(held, lock)
	if err := p.finishKilledEdit(); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

func hold(folder string, take func(*flock.Flock) error) (*flock.Flock, error) {
	if lock := flock.New(folder, flock.SetFlag(os.O_RDONLY)); runtime.GOOS != "windows" && take(lock) == nil {
		return lock, nil
	}
	// Windows and some network file systems cannot lock a folder, so a file elsewhere stands for it.
	lock := flock.New(filepath.Join(os.TempDir(), "ears-sdd-"+report.Fingerprint(strings.ToLower(folder))+".lock"))
	return lock, take(lock)
}
