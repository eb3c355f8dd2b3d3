package command

import (
	"cmp"
	"encoding/json"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"
)

// nameSources are the files that may name a project, the most trusted first.
var nameSources = []struct {
	file string
	read func(text string) string
}{
	{"package.json", nameInJSON},
	{"pyproject.toml", nameInTOML},
	{"Cargo.toml", nameInTOML},
	{"go.mod", firstCapture(`(?m)^module\s+"?(?:\S*?/)??([^/\s"]+)(?:/v\d+)?"?\s*$`)},
	{".specify/memory/constitution.md", firstCapture(`(?m)^# +([^\n<\[]+) Constitution\s*$`)},
	{"README.md", firstCapture(`\A\s*# +([^\n<\[]+)`)},
}

func isNameSource(name string) bool {
	for _, source := range nameSources {
		if source.file == name {
			return true
		}
	}
	return false
}

// projectName returns what the project's own files call it, or "". The folder's name will not do:
// it differs between checkouts, and a report must not.
func projectName(root string) string {
	const longestName = 80
	folder, err := os.OpenRoot(root)
	if err != nil {
		return ""
	}
	defer func() { _ = folder.Close() }()
	for _, source := range nameSources {
		name := strings.TrimSpace(source.read(startOfFile(folder, source.file)))
		if name != "" && len(name) <= longestName {
			return name
		}
	}
	return ""
}

// startOfFile returns "" for a file that cannot be read, since no check depends on the name.
func startOfFile(folder *os.Root, name string) string {
	const mostBytes = 1 << 20
	if info, err := folder.Stat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := folder.Open(name)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, mostBytes))
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(string(text), "\ufeff")
}

func nameInJSON(text string) string {
	var manifest struct{ Name string }
	if json.Unmarshal([]byte(text), &manifest) != nil {
		return ""
	}
	return manifest.Name
}

func nameInTOML(text string) string {
	var manifest struct{ Project, Package struct{ Name string } }
	if _, err := toml.Decode(text, &manifest); err != nil {
		return ""
	}
	return cmp.Or(manifest.Project.Name, manifest.Package.Name)
}

func firstCapture(pattern string) func(text string) string {
	return func(text string) string {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(text); match != nil {
			return match[1]
		}
		return ""
	}
}
