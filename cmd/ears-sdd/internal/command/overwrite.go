package command

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/disk"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/named"
)

// projectFiles are the names that some run reads, though this one's scope or phase may leave them out.
var projectFiles = []string{
	"spec.md", "requirements.md", "plan.md", "tasks.md",
	"model.toml", "vocabulary.toml", "traceability.toml", "intentions.toml",
}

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
	isByName := slices.Contains(projectFiles, path.Base(name)) || path.Ext(name) == ".toml"
	if read := files.ReadAs(file); read != "" {
		name = read
	} else if !slices.Contains(projectFiles, path.Base(name)) && !isNameSource(name) {
		return nil
	}
	// The search for specifications looks into every Markdown file, and so into the last run's report.
	if !info.Mode().IsRegular() || info.Size() == 0 && !isByName || holdsReport(file) {
		return nil
	}
	if filepath.ToSlash(file) != name {
		file += ", which is " + name + ","
	}
	return fmt.Errorf("%s is one of the files that the project is read from; nothing was written, so name another", file)
}

func holdsReport(file string) bool {
	const largest named.MiB = 256
	text, err := named.Read(file, largest)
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
