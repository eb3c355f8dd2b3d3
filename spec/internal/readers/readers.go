// Package readers chooses the reader for a file.
package readers

import (
	"path"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/ears"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/markdown"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Knows reports whether some reader takes files with this name.
func Knows(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".md" || extension == ".markdown"
}

// Read returns a file's requirements in the order they are written.
func Read(tree source.Tree, name string, layout document.Layout, dialect ears.Dialect) *document.Document {
	var read document.Document
	file, fault := tree.Read(name)
	switch {
	case file != nil:
		read, fault = markdown.Read(file, layout, dialect)
	case fault != nil:
		read, _ = markdown.Read(&source.File{Text: fault.Text}, layout, dialect) // the first fault stands
	default:
		fault = &source.Fault{At: report.StartOf(name), Message: "cannot be read: it vanished during the run"}
	}
	read.File, read.Fault = file, fault
	return &read
}
