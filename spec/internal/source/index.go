package source

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/go-git/go-git/v5/plumbing/format/index"

	"github.com/ears-sdd/ears-sdd/spec/git"
)

// tracked is git's index, by paths from the repository's top in byte order.
type tracked struct {
	names []string
	// skipped holds those that git does not keep in the working tree.
	skipped []string
}

// readTracked needs git only for the forms that the library does not know: split, sparse, SHA-256 and unhashed.
// The repository is nil when the project is not on a disk.
func readTracked(gitFolder fs.FS, repository *git.Repository) (tracked, error) {
	isSkipped, err := decodeIndex(gitFolder)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return tracked{}, nil
	case err != nil && !errors.Is(err, errNotRegular) && repository != nil:
		isSkipped, err = repository.Tracked(repository.Top)
	}
	found := tracked{names: slices.Sorted(maps.Keys(isSkipped))}
	for _, name := range found.names {
		if isSkipped[name] {
			found.skipped = append(found.skipped, name)
		}
	}
	return found, err
}

func decodeIndex(gitFolder fs.FS) (isSkipped map[string]bool, err error) {
	info, err := fs.Stat(gitFolder, "index")
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	file, err := gitFolder.Open("index")
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	var decoded index.Index
	if err := index.NewDecoder(file).Decode(&decoded); err != nil {
		return nil, err
	}
	isSkipped = make(map[string]bool, len(decoded.Entries))
	for _, entry := range decoded.Entries {
		isSkipped[entry.Name] = entry.SkipWorktree
	}
	return isSkipped, nil
}
