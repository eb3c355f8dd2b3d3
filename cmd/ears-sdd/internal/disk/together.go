package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/interrupt"
	"github.com/ears-sdd/ears-sdd/spec"
)

// editPrefix marks the temporary files that are made only under the lock, so its holder knows others for litter.
const editPrefix = temporaryPrefix + "edit-"

// ownPrefix sets the project's apart from those of one around or inside it, whose journal may still list them.
func (p *Project) ownPrefix() string { return editPrefix + digest([]byte(p.root))[:8] + "-" }

// replacement is one file of an edit.
type replacement struct {
	*staged
	// previous is what the file held, if it existed.
	previous, content []byte
	existed           bool
}

// Save writes all the edits or none. The caller holds the lock, and has made them from what it read of p.
func (p *Project) Save(edits []spec.Edit) (err error) {
	var files []replacement
	var folders []string
	defer func() {
		for _, file := range files {
			file.discard()
		}
		if err != nil {
			removeEmpty(folders)
		}
	}()
	paths, err := p.pathsOf(edits)
	if err != nil {
		return err
	}
	p.removeLitter(append(paths, p.pathOf(journalName)))
	for i, path := range paths {
		// Only the intentions' folder can be missing, and it lies in a product's own.
		if os.Mkdir(filepath.Dir(path), 0o777) == nil {
			folders = append(folders, filepath.Dir(path))
		}
		file, err := p.stageReplacement(path, edits[i].Content)
		if err != nil {
			return cannotWrite(path, err)
		}
		files = append(files, file)
	}
	// An editor takes no lock.
	for i, path := range paths {
		if p.hasChanged(path) {
			return fmt.Errorf("%s changed while this command ran, so nothing was written; run it again", edits[i].Path)
		}
	}
	commit := func() error { return commitAll(files) }
	if len(files) < 2 {
		return interrupt.Postpone(commit)
	}
	return p.withJournal(files, commit)
}

func (p *Project) pathsOf(edits []spec.Edit) (paths []string, err error) {
	names := map[string]string{}
	for _, edit := range edits {
		path := Resolve(p.pathOf(edit.Path))
		if other, taken := names[path]; taken {
			return nil, fmt.Errorf("%s and %s are one file, which cannot take both changes; nothing was written",
				other, edit.Path)
		}
		names[path], paths = edit.Path, append(paths, path)
	}
	return paths, nil
}

func (p *Project) stageReplacement(path string, content []byte) (replacement, error) {
	previous, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return replacement{}, err
	}
	existed := err == nil
	file, err := stage(path, p.ownPrefix(), ordinaryMode, Text(content))
	return replacement{file, previous, content, existed}, err
}

// commitAll runs while signals are postponed.
func commitAll(files []replacement) error {
	for i, file := range files {
		if err := file.commit(); err != nil {
			return errors.Join(cannotWrite(file.name, err), restore(files[:i]))
		}
	}
	return nil
}

// restore undoes the files that were already replaced.
func restore(files []replacement) (err error) {
	for _, file := range files {
		if undone := file.restore(); undone != nil {
			err = errors.Join(err, fmt.Errorf("%s keeps its new content: %w", file.name, withoutName(undone)))
		}
	}
	return err
}

func (r replacement) restore() error {
	if !r.existed {
		return os.Remove(r.name)
	}
	file, err := createLike(r.temporary, r.name, ordinaryMode)
	if err == nil {
		err = fill(file, Text(r.previous))
	}
	if err != nil {
		return err
	}
	return r.commit()
}

// removeLitter removes what killed edits left beside some files. What cannot be removed does no harm.
func (p *Project) removeLitter(paths []string) {
	seen := map[string]bool{}
	for _, path := range paths {
		folder := filepath.Dir(path)
		if seen[folder] {
			continue
		}
		seen[folder] = true
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), p.ownPrefix()) {
				_ = os.Remove(filepath.Join(folder, entry.Name()))
			}
		}
	}
}

func isOfEdit(base string) bool {
	return strings.HasPrefix(base, editPrefix) && strings.HasSuffix(base, temporarySuffix) && base == filepath.Base(base)
}

func removeEmpty(folders []string) {
	for _, folder := range folders {
		_ = os.Remove(folder) // it fails for one that is in use
	}
}

func cannotWrite(name string, err error) error {
	return fmt.Errorf("cannot write %w", withName(name, err))
}
