// Package git finds the repository that holds a project, and asks git about it without ever fetching.
// It is what the loader and the command share; a program that loads projects does not need it.
package git

import (
	"os"
	"path/filepath"
	"strings"
)

// Repository is where git keeps a project. Its paths are absolute.
type Repository struct {
	// Top is the top folder of the working tree.
	Top string
	// Own has the index, and Common what all worktrees share, such as info/exclude.
	Own, Common string
	// isNamed is true when the environment chose it, so that git would not find it from Top.
	isNamed bool
}

// Locate returns the repository of a project, given by an absolute path with no link in it, or nil.
// It starts git only if GIT_DIR or GIT_WORK_TREE names something other than the checkout around the project.
func Locate(project string) *Repository {
	around := search(project)
	named := fromEnvironment(project, around)
	switch {
	case named == nil:
		return around
	case around == nil:
		if !holds(named.Top, project) {
			named.Top = project
		}
		return named
	// A hook's variables are about its own repository, and not one that lies in it or beside it.
	case !holds(named.Top, project), around.Top != named.Top && holds(named.Top, around.Top):
		return around
	}
	return named
}

// search finds the nearest .git at or above a folder.
func search(folder string) *Repository {
	for ; ; folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return at(folder, filepath.Join(folder, ".git"))
		}
		if folder == filepath.Dir(folder) {
			return nil
		}
	}
}

func at(top, gitPath string) *Repository {
	own := pointedAt(gitPath, "gitdir:", gitPath)
	return &Repository{Top: top, Own: own, Common: pointedAt(filepath.Join(own, "commondir"), "", own)}
}

func fromEnvironment(project string, around *Repository) *Repository {
	gitPath, workTree := os.Getenv("GIT_DIR"), os.Getenv("GIT_WORK_TREE")
	if gitPath == "" && workTree == "" {
		return nil
	}
	working, err := os.Getwd()
	if err != nil {
		return nil
	}
	working = resolve("", working)
	if gitPath == "" {
		found := search(working)
		if found == nil {
			return nil
		}
		gitPath = found.Own
	}
	named := at(project, resolve(working, gitPath))
	named.isNamed = true
	// A hook gets these for the top of its checkout, and keeps them when it changes folder.
	if around != nil && (workTree == "" || workTree == ".") {
		_, err := os.Stat(named.Own)
		if named.Own == around.Own || err != nil && !filepath.IsAbs(gitPath) {
			return nil
		}
	}
	if workTree != "" {
		named.Top = resolve(working, workTree)
		return named
	}
	// Only git knows whether its configuration names a working tree. A bare repository has none.
	top, err := output(command(working, []string{"GIT_DIR=" + named.Own}, "rev-parse", "--show-toplevel"))
	if err == nil {
		named.Top = resolve(working, strings.TrimSuffix(top, "\n"))
	}
	return named
}

const longestPointer = 1 << 16

// pointedAt returns the folder that a file names after a label, or the fallback if it is no such file.
func pointedAt(file, label, fallback string) string {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > longestPointer {
		return resolve("", fallback)
	}
	text, _ := os.ReadFile(file) // what cannot be read points nowhere
	target, isPointer := strings.CutPrefix(string(text), label)
	if !isPointer || strings.TrimSpace(target) == "" {
		return fallback
	}
	return resolve(filepath.Dir(file), strings.TrimSpace(target))
}

// resolve reads a path from a folder, and follows its links if it exists.
func resolve(folder, name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(folder, name)
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return filepath.Clean(name)
}

func holds(folder, name string) bool {
	relative, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(relative)
}
