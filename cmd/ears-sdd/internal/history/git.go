package history

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/git"
)

// repository runs git in the project's folder.
type repository struct {
	*git.Repository
	folder string
}

func openRepository(root string) (repository, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return repository{}, errors.New("git is not on PATH; --baseline works without it")
	}
	found := git.Locate(root)
	if found == nil {
		return repository{}, errors.New("the project is in no git repository; --baseline works without one")
	}
	return repository{found, root}, nil
}

func (r repository) output(arguments ...string) (string, error) {
	return r.Output(r.folder, arguments...)
}

var errMissingFolders = errors.New("this clone lacks that revision's folders, and nothing is fetched; " +
	"clone without --filter, or with --filter=blob:none")

// resolve returns the id of a revision's tree.
func (r repository) resolve(revision string) (string, error) {
	shallow, err := r.output("rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", fmt.Errorf("cannot read the project's git repository: %w", err)
	}
	tree := r.identify(revision + "^{tree}")
	switch {
	case tree != "":
		return tree, nil
	case r.identify(revision+"^{commit}") != "":
		return "", errMissingFolders
	case revision == "HEAD":
		// Before the first commit, everything is new.
		tree, err = r.output("hash-object", "-t", "tree", "--stdin")
		return strings.TrimSpace(tree), err
	case strings.TrimSpace(shallow) == "true":
		return "", errors.New("this clone is shallow and does not have that revision; fetch it, or all history with " +
			"`git fetch --unshallow` (`fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab)")
	}
	return "", errors.New("unknown revision; name one commit, branch or tag that this clone has")
}

// identify returns the id of one object, or "".
func (r repository) identify(name string) string {
	id, err := r.output("rev-parse", "--verify", "--quiet", "--end-of-options", name)
	if err != nil || strings.HasPrefix(id, "^") {
		return ""
	}
	return strings.TrimSpace(id)
}

// lacking returns the ids of the project's files in a tree that a partial clone does not have.
// To ask for one of them would make git try to fetch it.
func (r repository) lacking(tree string) (map[string]bool, error) {
	ids := map[string]bool{}
	project := r.identify(tree + ":./")
	if project == "" {
		return ids, nil
	}
	listing, err := r.output("rev-list", "--objects", "--no-object-names", "--missing=print", project)
	for line := range strings.FieldsSeq(listing) {
		if id, isMissing := strings.CutPrefix(line, "?"); isMissing {
			ids[id] = true
		}
	}
	return ids, err
}

// leftOut returns the project's files that a sparse checkout does not have.
func (r repository) leftOut() (map[string]bool, error) {
	if _, err := os.Stat(filepath.Join(r.Own, "info", "sparse-checkout")); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	isSkipped, err := r.Tracked(r.folder)
	names := map[string]bool{}
	for name, skipped := range isSkipped {
		if skipped {
			_, err := os.Lstat(filepath.Join(r.folder, name))
			names[name] = err != nil
		}
	}
	return names, err
}
