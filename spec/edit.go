package spec

import (
	"io/fs"

	"github.com/ears-sdd/ears-sdd/spec/internal/edit"
)

// Edit is a change to one model file, for the caller to write.
type Edit struct {
	// Path is relative to the project root, with "/".
	Path string
	// Content is the whole new file, and Added the text that [Draft] appended to it.
	Content []byte
	Added   string
	// Entries counts the model entries that were added or changed.
	Entries int
}

// Draft returns the edits that give each requirement in scope a model entry, if it has none,
// read from its wording. They only append. With an error, there are no edits.
func Draft(files fs.FS, options Options) ([]Edit, error) {
	made, err := edit.DraftAcross(newTree(files, options.Root), conventions[options.Rules], options.request())
	return edits(made), err
}

// Stamp returns the edits that record the present wording in the named entries, and end their
// being drafts, unless part was not read. Each name is FEATURE or FEATURE:ID. With an error, there are no edits.
func Stamp(files fs.FS, root string, names []string) ([]Edit, error) {
	revision, err := StampEntries(files, root, names)
	if err != nil {
		return nil, err
	}
	return revision.Edits(), nil
}

// Dismiss returns the edit that ties a dismissal to the present wording of the named requirements, and their
// names as FEATURE:ID in byte order. It does not look for a conflict between them. The file's folder may not exist.
func Dismiss(files fs.FS, root string, names []string, reason string) (Edit, []string, error) {
	made, between, err := edit.Dismiss(specifiedProducts(files, root), names, reason)
	return Edit(made), between, err
}

func edits(made []edit.Edit) (all []Edit) {
	for _, e := range made {
		all = append(all, Edit(e))
	}
	return all
}
