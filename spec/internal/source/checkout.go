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

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/git"
)

// Checkout is what git knows of a project. Nothing of one user's or one machine's settings counts.
type Checkout struct {
	// ignoresNothing is true when the tree has only files that count, as a revision has.
	ignoresNothing bool
	// isSparse spares other checkouts the reading of their index.
	isSparse bool
	// below is the project's folder in the repository with a final "/", or "" at its top.
	below string
	// rules holds those of info/exclude and of the folders above the project.
	rules ignoreRules
	index func() (tracked, error)
}

// prefiltered is a file system from which the ignored files are already absent.
type prefiltered interface{ HasNoIgnoredFiles() }

func nothingTracked() (tracked, error) { return tracked{}, nil }

// Checkout finds the repository that holds the project. Only this looks above [Tree.Root].
func (t Tree) Checkout() *Checkout {
	if _, is := t.FS.(prefiltered); is {
		return &Checkout{ignoresNothing: true, index: nothingTracked}
	}
	var repository *git.Repository
	if t.Root != "" {
		repository = git.Locate(t.Root)
	}
	switch {
	case repository != nil:
		c := newCheckout(os.DirFS(repository.Own), os.DirFS(repository.Common), repository)
		if below, err := filepath.Rel(repository.Top, t.Root); err == nil && below != "." {
			c.descend(Tree{FS: os.DirFS(repository.Top)}, filepath.ToSlash(below))
		}
		return c
	case t.IsFolder(".git"):
		own, _ := fs.Sub(t.FS, ".git") // the name is valid
		return newCheckout(own, own, nil)
	}
	return &Checkout{index: nothingTracked}
}

func newCheckout(own, common fs.FS, repository *git.Repository) *Checkout {
	_, err := fs.Stat(own, "info/sparse-checkout")
	return &Checkout{
		isSparse: err == nil,
		rules:    ignoreRules{}.with("", Tree{FS: followingLinks{common}}.ignoreFile("info/exclude")),
		index:    sync.OnceValues(func() (tracked, error) { return readTracked(own, repository) }),
	}
}

// followingLinks shows each link as what it leads to, wherever that is, as git does in its own folder.
type followingLinks struct{ fs.FS }

func (f followingLinks) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.FS, name) }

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

// gathering is what a walk of a checkout has found so far.
type gathering struct {
	git         *Checkout
	names       []string
	faults      []*Fault
	indexFailed bool
}

// isTracked reports whether the index has the file, or any in the folder.
func (g *gathering) isTracked(name string, isFolder bool) bool {
	index, err := g.git.index()
	g.indexFailed = g.indexFailed || err != nil
	if !isFolder {
		_, found := slices.BinarySearch(index.names, g.git.below+name)
		return found
	}
	prefix := g.git.below + name + "/"
	first, _ := slices.BinarySearch(index.names, prefix)
	return first < len(index.names) && strings.HasPrefix(index.names[first], prefix)
}

func (g *gathering) result() ([]string, []*Fault) {
	if g.indexFailed {
		return g.names, append(g.faults, indexFault("a tracked file may be taken for an ignored one"))
	}
	return g.names, g.faults
}

// LeftOut returns the wanted files of a project that git tracks and its sparse checkout does not have.
func (c *Checkout) LeftOut(tree Tree, wants func(name string) bool) (names []string, fault *Fault) {
	if !c.isSparse {
		return nil, nil
	}
	index, err := c.index()
	if err != nil {
		return nil, indexFault("what this sparse checkout leaves out is not known")
	}
	for _, inRepository := range index.skipped {
		name, isInProject := strings.CutPrefix(inRepository, c.below)
		if !isInProject || !wants(name) {
			continue
		}
		if _, err := fs.Lstat(tree.FS, name); errors.Is(err, fs.ErrNotExist) {
			names = append(names, name)
		}
	}
	return names, nil
}

func indexFault(consequence string) *Fault {
	return &Fault{
		At:      report.StartOf("."),
		Message: "git's index cannot be read, so " + consequence + "; see that `git ls-files` works here",
	}
}

// isLinkedWorktree tells a second copy of a repository's files from a submodule, whose files are its own.
func (t Tree) isLinkedWorktree(folder string, entries []fs.DirEntry) bool {
	if !hasFile(entries, ".git") {
		return false
	}
	target, isPointer := strings.CutPrefix(t.ignoreFile(path.Join(folder, ".git")), "gitdir:")
	return isPointer && path.Base(path.Dir(strings.TrimSpace(target))) == "worktrees"
}

func hasFile(entries []fs.DirEntry, base string) bool {
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == base && e.Type().IsRegular() })
}
