package discover

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// ModelName is the base name of a feature's model.
const ModelName = "model.toml"

// RootFeature names the feature whose folder is the project's own.
const RootFeature = "<root>"

const (
	constitutionPath = ".specify/memory/constitution.md"
	bugfixName       = "bugfix.md"
)

// folderSpecNames returns the files that give their folder's name to their feature, in order of preference.
func (d *finder) folderSpecNames() []string {
	if d.config.OneLayout {
		return []string{"spec.md", "requirements.md"}
	}
	return []string{"spec.md", "requirements.md", readers.FolderDocument}
}

// Feature is a specification, and where the files beside it are.
type Feature struct {
	Name, SpecPath string
	InScope        bool
	// Constitution is true of the project's principles. They are only statements, and no feature of the report.
	Constitution bool
	// OwnsFolder is true for the one feature of a folder that reads its vocabulary.
	OwnsFolder bool
	// stem is the path without its extension, unless the feature is named after its folder.
	stem string
	// alone is true when no other specification shares the folder.
	alone bool
	// document is the specification, if it was read to be judged.
	document *document.Document
}

// Document returns the specification, reading it unless discovery has.
func (f *Feature) Document(tree source.Tree, config settings.Config) *document.Document {
	if f.document != nil {
		return f.document
	}
	return readers.Read(tree, f.SpecPath, layoutOf(f.SpecPath), config)
}

// Companion returns the path of the feature's file with the given base name:
// model.toml beside spec.md, and NAME.model.toml beside any other NAME.md. A
// specification that has its folder to itself may use either.
func (f *Feature) Companion(tree source.Tree, base string) string {
	if own := f.NewCompanion(base); f.stem == "" || !f.alone || tree.Exists(own) {
		return own
	}
	return path.Join(path.Dir(f.SpecPath), base)
}

// NewCompanion is Companion for a file to be created: one that stays the feature's own when others join its folder.
func (f *Feature) NewCompanion(base string) string {
	if f.stem != "" {
		return f.stem + "." + base
	}
	return path.Join(path.Dir(f.SpecPath), base)
}

// nameFeatures gives each feature a distinct name, and sorts them by it.
func (d *finder) nameFeatures() {
	slices.SortFunc(d.features, func(a, b *Feature) int { return cmp.Compare(a.SpecPath, b.SpecPath) })
	// An export comes after the documents beside it, so that it takes neither a name nor a model from them.
	var written, exported []*Feature
	for _, f := range d.features {
		if d.isExport(f) {
			exported = append(exported, f)
		} else {
			written = append(written, f)
		}
	}
	sharing, taken := map[string]int{}, map[string]bool{}
	d.name(written, sharing, taken)
	d.name(exported, sharing, taken)
	slices.SortStableFunc(d.features, func(a, b *Feature) int { return cmp.Compare(a.Name, b.Name) })
}

func (d *finder) isExport(f *Feature) bool {
	return !d.config.OneLayout && readers.Knows(f.SpecPath) && !readers.IsMarkdown(f.SpecPath)
}

// name is given how many features each folder has so far, and their names.
func (d *finder) name(features []*Feature, sharing map[string]int, taken map[string]bool) {
	// A bug fix comes last, so that it takes nothing from the specification beside it.
	for _, bugfixes := range []bool{false, true} {
		for _, f := range features {
			if (path.Base(f.SpecPath) == bugfixName && !d.config.OneLayout) == bugfixes {
				sharing[path.Dir(f.SpecPath)]++
				f.OwnsFolder = sharing[path.Dir(f.SpecPath)] == 1
			}
		}
	}
	for _, f := range features {
		folder, namesake := path.Dir(f.SpecPath), d.folderNamesake(f.SpecPath)
		f.alone = sharing[folder] == 1 && namesake == ""
		if namesake != f.SpecPath || taken[folder] {
			continue
		}
		f.Name = folder
		if folder == "." {
			f.Name = RootFeature
		}
		taken[f.Name] = true
	}
	for _, f := range features {
		if f.Name != "" {
			continue
		}
		f.Name = strings.TrimSuffix(f.SpecPath, path.Ext(f.SpecPath))
		if !d.config.OneLayout {
			f.stem = f.Name
		}
		if taken[f.Name] {
			f.Name = f.SpecPath
		}
		if d.isExport(f) {
			f.stem = f.Name
		}
		taken[f.Name] = true
	}
}

// folderNamesake returns the file beside specPath that is named after its folder, or "".
func (d *finder) folderNamesake(specPath string) string {
	for _, base := range d.folderSpecNames() {
		if name := path.Join(path.Dir(specPath), base); name == specPath || d.tree.Exists(name) {
			return name
		}
	}
	return ""
}
