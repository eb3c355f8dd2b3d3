// Package readers chooses the reader for a file.
package readers

import (
	"path"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/ears"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/markdown"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/strict"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// reader returns the requirements of a file in the order they are written, and what it could make out before a fault.
type reader func(*source.File, document.Layout) (document.Document, *source.Fault)

// formats gives each extension its reader. A new format is a package beside markdown, and a row here.
var formats = map[string]reader{
	".md":       markdown.Read,
	".markdown": markdown.Read,
}

func formatOf(name string) reader { return formats[strings.ToLower(path.Ext(name))] }

// Knows reports whether some reader takes files with this name.
func Knows(name string) bool { return formatOf(name) != nil }

// readerFor takes a file of no known format, which only a user can have named, as Markdown.
func readerFor(name string, dialect ears.Dialect) reader {
	switch {
	case dialect == ears.Strict:
		return strict.Read
	case Knows(name):
		return formatOf(name)
	}
	return markdown.Read
}

// Read returns a file's requirements in the order they are written.
func Read(tree source.Tree, name string, layout document.Layout, dialect ears.Dialect) *document.Document {
	read := readerFor(name, dialect)
	var found document.Document
	file, fault := tree.Read(name)
	switch {
	case file != nil:
		found, fault = read(file, layout)
	case fault != nil:
		found, _ = read(&source.File{Text: fault.Text}, layout) // the first fault stands
	default:
		fault = &source.Fault{At: report.StartOf(name), Message: "cannot be read: it vanished during the run"}
	}
	found.File, found.Fault = file, fault
	return &found
}
