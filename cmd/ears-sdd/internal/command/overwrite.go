package command

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/disk"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/history"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/named"
	"github.com/ears-sdd/ears-sdd/spec/git"
)

// projectFiles are the names that some run reads, though this one's scope or phase may leave them out.
var projectFiles = []string{
	"spec.md", "requirements.md", "plan.md", "tasks.md",
	"model.toml", "vocabulary.toml", "traceability.toml", "intentions.toml",
}

const featurePointer = ".specify/feature.json"

// refuseInput returns an error if output to a file would take the place of what the project was read from.
func refuseInput(files *disk.Project, file string) error {
	name := files.NameOf(file)
	info, err := os.Stat(file)
	if err != nil {
		if path.Ext(name) == ".toml" && files.Missed(name) {
			return fmt.Errorf("%s would be read as a part of the project; nothing was written, so name another file", file)
		}
		return nil
	}
	isKnownByName := slices.Contains(projectFiles, path.Base(name))
	isPlaceholder := info.Size() == 0 && !isKnownByName && path.Ext(name) != ".toml"
	read := files.ReadAs(file)
	isInput := read != "" || isKnownByName || isNameSource(name) || name == featurePointer || isOfGit(files.Root(), file)
	// The search for specifications looks into every Markdown file, and so into the last run's report.
	if !isInput || !info.Mode().IsRegular() || isPlaceholder || holdsReport(file) {
		return nil
	}
	name = cmp.Or(read, name)
	if name != "" && name != filepath.ToSlash(file) {
		file += ", which is " + name + ","
	}
	return fmt.Errorf("%s is one of the files that the project is read from; nothing was written, so name another", file)
}

// isOfGit knows the repository's own files and those that say what it ignores, which may lie above the project.
func isOfGit(root, file string) bool {
	repository := git.Locate(root)
	if repository == nil {
		return false
	}
	file = disk.Resolve(file)
	return isUnder(file, repository.Own) || isUnder(file, repository.Common) ||
		isUnder(file, repository.Top) && slices.Contains([]string{".git", ".gitignore"}, filepath.Base(file))
}

func holdsReport(file string) bool {
	text, err := named.Read(file, history.MaxBaselineSize)
	return err == nil && format.IsReport(text)
}

// isSameFile takes two names for one file if they lead to one path, or are hard links.
func isSameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	if errA != nil || errB != nil {
		return disk.Resolve(a) == disk.Resolve(b)
	}
	return first.Mode().IsRegular() && os.SameFile(first, second)
}
