package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// reportLeftOut names the files that the run might have read, had a sparse checkout not left them out.
func (d *finder) reportLeftOut(product Product, found search, origin report.ScopeSource) {
	names, fault := product.git().LeftOut(d.tree, func(name string) bool {
		isOurs := d.tree.Product.Holds(name) && !d.config.Excluded.Cover(name) && !product.isInnerProducts(name)
		return isOurs &&
			(d.isSetting(name) || d.isCompanion(name) || origin == report.FromGlob && d.mayBeTaken(name, found))
	})
	if fault != nil {
		d.findings.Add(report.SpecNotCheckedOut, fault.At, fault.Message)
	}
	if len(names) > 0 {
		d.findings.Add(report.SpecNotCheckedOut, report.StartOf("."), "this sparse checkout leaves out "+firstFew(names)+
			"; use `git sparse-checkout add`, or exclude what does not matter in `spec_glob`", names...)
	}
}

// isInnerProducts reports whether a product inside this one answers for the file.
func (p Product) isInnerProducts(name string) bool {
	return p.Config.Globs == nil && slices.ContainsFunc(p.listing().products, func(folder string) bool {
		return source.Product{Folder: folder}.Holds(name)
	})
}

// isSetting knows the configuration, the intentions, the vocabulary and the constitution.
func (d *finder) isSetting(name string) bool {
	local := d.tree.Product.Local(name)
	return local == constitutionPath || strings.HasPrefix(local, ".specify/") && path.Ext(local) == ".toml"
}

// isCompanion knows the model, vocabulary and traceability of a feature that is checked out.
func (d *finder) isCompanion(name string) bool {
	return path.Ext(name) == ".toml" && slices.ContainsFunc(d.features, func(f *Feature) bool {
		return path.Dir(f.SpecPath) == path.Dir(name)
	})
}

// mayBeTaken judges a document by its path, since its text is not there.
func (d *finder) mayBeTaken(name string, found search) bool {
	if !found.listed {
		return slices.ContainsFunc(found.sought, func(glob source.Pattern) bool {
			return glob.Matches(name, source.WithinFolder)
		})
	}
	local := d.tree.Product.Local(name)
	for folder := path.Dir(local); folder != "."; folder = path.Dir(folder) {
		if holdsNoSpecification(folder) {
			return false
		}
	}
	if layoutAt(local).glob != "" {
		return true
	}
	return isReadable(name) && !isWorkingPaper(local) && (found.takesAny || namedAsSpecification(name))
}
