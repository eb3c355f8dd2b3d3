// Package readers chooses the reader for a file.
package readers

import (
	"path"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/ears"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/csv"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/doorstop"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/markdown"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/reqif"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/strict"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/strictdoc"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// request is a file to read, and what a reader may need besides.
type request struct {
	tree    source.Tree
	name    string
	layout  document.Layout
	columns csv.Columns
}

type reader func(request) document.Document

// formats gives each extension, or whole name, its reader. A new format is a package beside markdown, and a row here.
var formats = map[string]reader{
	".md":          prose(markdown.Read),
	".markdown":    prose(markdown.Read),
	".csv":         readTable,
	".tsv":         readTable,
	".reqif":       records(reqif.Read),
	".reqifz":      func(r request) document.Document { return reqif.ReadArchive(r.tree, r.name) },
	".sdoc":        records(strictdoc.Read),
	".ssec":        records(strictdoc.Read),
	FolderDocument: func(r request) document.Document { return doorstop.Read(r.tree, r.name) },
}

func formatOf(name string) reader {
	if path.Base(name) == FolderDocument {
		return formats[FolderDocument]
	}
	return formats[strings.ToLower(path.Ext(name))]
}

// Knows reports whether some reader takes files with this name.
func Knows(name string) bool { return formatOf(name) != nil }

// readerFor takes a file of no known format, which only a user can have named, as Markdown.
func readerFor(name string, dialect ears.Dialect) reader {
	switch {
	case dialect == ears.Strict:
		return prose(strict.Read)
	case Knows(name):
		return formatOf(name)
	}
	return prose(markdown.Read)
}

// Read returns a file's requirements in the order that its own tool shows them.
func Read(tree source.Tree, name string, layout document.Layout, config settings.Config) *document.Document {
	columns := csv.Columns{ID: config.IDColumns, Text: config.TextColumns}
	found := readerFor(name, config.Dialect)(request{tree, name, layout, columns})
	return &found
}

// prose adapts a reader of running text, which also says what it can make out of a file that is refused.
func prose(read func(*source.File, document.Layout) (document.Document, *source.Fault)) reader {
	return func(r request) (found document.Document) {
		file, fault := r.tree.Require(r.name)
		if fault == nil {
			found, fault = read(file, r.layout)
		} else {
			found, _ = read(&source.File{Text: fault.Text}, r.layout) // the first fault stands
		}
		found.File, found.Fault = file, fault
		return found
	}
}

// records adapts the reader of a format that is made for requirements.
func records(read func(*source.File) document.Document) reader {
	return func(r request) document.Document {
		file, fault := r.tree.Require(r.name)
		if fault != nil {
			return record.Refused(fault)
		}
		return read(file)
	}
}

func readTable(r request) document.Document {
	return prose(func(file *source.File, _ document.Layout) (document.Document, *source.Fault) {
		table := csv.Read(file, r.columns)
		return table, table.Fault
	})(r)
}
