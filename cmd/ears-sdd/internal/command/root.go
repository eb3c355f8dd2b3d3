package command

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/setup"
	"github.com/ears-sdd/ears-sdd/spec/git"
)

// rootMarkers names what is in OpenSpec's folder, since one of source code may be called openspec too.
var rootMarkers = []string{
	".specify", ".git", ".kiro/specs", "openspec/specs", "openspec/changes", "openspec/config.yaml", "openspec/project.md",
}

func isRoot(folder string) bool {
	has := func(marker string) bool {
		_, err := os.Lstat(filepath.Join(folder, marker))
		return err == nil
	}
	// Kiro keeps its user's settings in the home folder, which is no project for that.
	return slices.ContainsFunc(rootMarkers, has) || has(".kiro") && !isHome(folder)
}

func isHome(folder string) bool {
	home, err := os.UserHomeDir()
	if err == nil {
		home, err = filepath.EvalSymlinks(home)
	}
	return err == nil && folder == home
}

// findRoot returns the project root as an absolute path with no link in it.
func findRoot(chosen string) (string, error) {
	if chosen == "" && os.Getenv(projectVariable) != "" {
		return environmentRoot()
	}
	start, err := realPath(chosen)
	if err != nil {
		return "", fmt.Errorf("cannot open the project: %w", err)
	}
	if !isFolder(start) {
		return "", fmt.Errorf("cannot open the project: %s is not a folder", chosen)
	}
	if chosen != "" {
		return start, nil
	}
	repository := git.Locate(start)
	for folder := start; ; folder = filepath.Dir(folder) {
		// A working tree that GIT_WORK_TREE names has no .git.
		if repository != nil && folder == repository.Top || isRoot(folder) {
			return folder, nil
		}
		if folder == filepath.Dir(folder) {
			return start, nil
		}
	}
}

func realPath(name string) (string, error) {
	if !filepath.IsAbs(name) {
		// The shell's name for the working folder may run through a link, where ".." means something else.
		working, err := os.Getwd()
		if err == nil {
			working, err = filepath.EvalSymlinks(working)
		}
		if err != nil {
			return "", err
		}
		name = filepath.Join(working, name)
	}
	return filepath.EvalSymlinks(name)
}

// locateArgument reads a path from the working folder, as a shell completes it,
// and otherwise leaves it to be read from the project root.
func locateArgument(argument, root string) string {
	if filepath.IsAbs(argument) {
		return withoutLinks(argument, root)
	}
	working, err := realPath(".")
	if err != nil {
		return argument
	}
	fromWorking := withoutLinks(filepath.Join(working, argument), root)
	_, missingHere := os.Lstat(fromWorking)
	_, missingAtRoot := os.Lstat(filepath.Join(root, argument))
	isHere, isAtRoot := missingHere == nil, missingAtRoot == nil
	if isUnder(fromWorking, root) && (isHere || !isAtRoot) || isHere && !isAtRoot {
		return fromWorking
	}
	return argument
}

// withoutLinks rewrites an absolute path that reaches the root through a link.
// Links below the root are left for the loader to judge.
func withoutLinks(name, root string) string {
	if !filepath.IsAbs(name) || isUnder(name, root) {
		return name
	}
	for prefix := filepath.Clean(name); prefix != filepath.Dir(prefix); prefix = filepath.Dir(prefix) {
		if resolved, err := filepath.EvalSymlinks(prefix); err == nil && resolved == root {
			return filepath.Join(root, filepath.Clean(name)[len(prefix):])
		}
	}
	return name
}

func isUnder(name, root string) bool {
	relative, err := filepath.Rel(root, name)
	return err == nil && filepath.IsLocal(relative)
}

func siteAt(root string) setup.Site {
	return setup.Site{Root: root, InRepository: pathsInRepository(root)(".")}
}

// pathsInRepository returns a function from a project's path to the same file's from the root
// of the git repository that holds it, with no link in it.
func pathsInRepository(root string) func(string) string {
	top := root
	if repository := git.Locate(root); repository != nil {
		top = repository.Top
	}
	known := map[string]string{}
	return func(name string) string {
		if known[name] == "" {
			whole := filepath.Join(root, filepath.FromSlash(name))
			if target, err := filepath.EvalSymlinks(whole); err == nil && isUnder(target, top) {
				whole = target
			}
			relative, _ := filepath.Rel(top, whole) // both are absolute, on one volume
			known[name] = filepath.ToSlash(relative)
		}
		return known[name]
	}
}
