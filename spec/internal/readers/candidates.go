package readers

import (
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/readers/doorstop"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// FolderDocument is the file that stands for a document which is its whole folder.
const FolderDocument = doorstop.ConfigName

// IsMarkdown reports whether a file has one of Markdown's extensions.
func IsMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".markdown"}, strings.ToLower(path.Ext(name)))
}

// NeedsName reports whether a file's format mostly holds other data, so that
// it is a candidate only when it is named like a specification.
func NeedsName(name string) bool {
	return slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(path.Ext(name)))
}

// Wholes puts in the place of each file that is only a part of a document, as a
// Doorstop item is, the file that stands for that document. Each is listed once.
func Wholes(tree source.Tree, names []string) (wholes []string) {
	documents, listed := doorstop.NewDocuments(tree), map[string]bool{}
	for _, name := range names {
		if whole := documents.Of(name); whole != "" {
			name = whole
		}
		if !listed[name] {
			wholes, listed[name] = append(wholes, name), true
		}
	}
	return wholes
}
