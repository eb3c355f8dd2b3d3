// Package doorstop reads a Doorstop document: a folder with a file for each item, in YAML or Markdown.
package doorstop

import (
	"path"
	"slices"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Read returns the items of the document with this configuration file, by level. A faulty item costs only itself.
func Read(tree source.Tree, name string) document.Document {
	own, fault := readConfig(tree, name)
	if fault != nil {
		return record.Refused(fault)
	}
	names, faults := own.itemsUnder(tree, path.Dir(name))
	var items []item
	for _, itemName := range names {
		read, fault := readItem(tree, itemName)
		if fault != nil {
			faults = append(faults, fault)
		} else if read.active {
			items = append(items, read)
		}
	}
	slices.SortStableFunc(items, func(a, b item) int { return slices.Compare(a.level, b.level) })

	var b record.Builder
	for _, fault := range faults {
		b.Gap(fault)
	}
	files := make([]*source.File, len(items))
	for i, it := range items {
		files[i] = it.file
	}
	joined, starts := source.Join(name, files)
	for i, it := range items {
		it.addTo(&b, starts[i])
	}
	return b.Document(joined)
}
