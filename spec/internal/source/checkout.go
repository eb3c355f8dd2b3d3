package source

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/format/index"
)

// Checkout is what git knows of a project. It is read from git's files, so git need not be installed,
// and nothing of one user's or one machine's settings counts.
type Checkout struct {
	// ignoresNothing is true when the tree has only files that count, as a revision has.
	ignoresNothing bool
	// below is the project's folder in the repository with a final "/", or "" at its top.
	below string
	// rules holds those of info/exclude and of the folders above the project.
	rules ignoreRules
	// tracked returns the paths in the index, from the repository's top and in byte order.
	tracked func() ([]string, error)
}

// prefiltered is a file system from which the ignored files are already absent.
type prefiltered interface{ HasNoIgnoredFiles() }

// Checkout finds the repository that holds the project. Only this looks above [Tree.Root].
func (t Tree) Checkout() *Checkout {
	if _, is := t.FS.(prefiltered); is {
		return &Checkout{ignoresNothing: true}
	}
	if t.IsFolder(".git") {
		own, _ := fs.Sub(t.FS, ".git") // the name is valid
		return newCheckout(own, own)
	}
	top := t.Root
	for top != "" && !existsOnDisk(filepath.Join(top, ".git")) {
		if top == filepath.Dir(top) {
			top = ""
		} else {
			top = filepath.Dir(top)
		}
	}
	if top == "" {
		return &Checkout{tracked: func() ([]string, error) { return nil, nil }}
	}
	// A linked worktree has its own index, and shares info/exclude with the main one.
	own := pointedAt(top, ".git", "gitdir:", filepath.Join(top, ".git"))
	c := newCheckout(os.DirFS(own), os.DirFS(pointedAt(own, "commondir", "", own)))
	if below, err := filepath.Rel(top, t.Root); err == nil && below != "." {
		c.descend(Tree{FS: os.DirFS(top)}, filepath.ToSlash(below))
	}
	return c
}

func newCheckout(own, common fs.FS) *Checkout {
	return &Checkout{
		rules:   ignoreRules{}.with("", Tree{FS: common}.ignoreFile("info/exclude")),
		tracked: sync.OnceValues(func() ([]string, error) { return readTracked(own) }),
	}
}

func existsOnDisk(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// pointedAt returns the folder that a file names after a label, or the fallback if there is no such file.
func pointedAt(folder, file, label, fallback string) string {
	text, isPointer := strings.CutPrefix(Tree{FS: os.DirFS(folder)}.ignoreFile(file), label)
	target := filepath.FromSlash(strings.TrimSpace(text))
	switch {
	case !isPointer || target == "":
		return fallback
	case filepath.IsAbs(target):
		return target
	}
	return filepath.Join(folder, target)
}

// descend gathers the rules on the way to the project. One that is itself ignored is no part of the repository.
func (c *Checkout) descend(repository Tree, project string) {
	isIgnored := false
	for folder := range strings.SplitSeq(project, "/") {
		c.rules = c.rules.with(c.below, repository.ignoreFile(c.below+".gitignore"))
		isIgnored = isIgnored || c.rules.ignore(c.below+folder, true)
		c.below += folder + "/"
	}
	if isIgnored {
		c.rules = nil
	}
}

// tracks reports whether the index has the file, or any in the folder.
func (c *Checkout) tracks(name string, isFolder bool) (bool, error) {
	tracked, err := c.tracked()
	if !isFolder {
		_, found := slices.BinarySearch(tracked, c.below+name)
		return found, err
	}
	prefix := c.below + name + "/"
	first, _ := slices.BinarySearch(tracked, prefix)
	return first < len(tracked) && strings.HasPrefix(tracked[first], prefix), err
}

func readTracked(gitFolder fs.FS) (names []string, err error) {
	// A split index keeps most of its entries in a shared one.
	shared, _ := fs.Glob(gitFolder, "sharedindex.*") // the pattern is valid
	for _, name := range append(shared, "index") {
		entries, readErr := readIndex(gitFolder, name)
		if !errors.Is(readErr, fs.ErrNotExist) {
			err = errors.Join(err, readErr)
		}
		for _, entry := range entries {
			names = append(names, path.Clean(entry.Name))
		}
	}
	slices.Sort(names)
	return names, err
}

func readIndex(gitFolder fs.FS, name string) ([]*index.Entry, error) {
	info, err := fs.Stat(gitFolder, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	file, err := gitFolder.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	var decoded index.Index
	err = index.NewDecoder(file).Decode(&decoded)
	// These come after the entries. Sparse and split indexes have extensions, and `index.skipHash` no checksum.
	if errors.Is(err, index.ErrUnknownExtension) || errors.Is(err, index.ErrInvalidChecksum) {
		err = nil
	}
	return decoded.Entries, err
}
