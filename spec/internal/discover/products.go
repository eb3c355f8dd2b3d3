package discover

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Product is a part of a project with its own configuration and names. No two are ever compared.
type Product struct {
	Tree   source.Tree
	Config settings.Config
	// Findings are those on its configuration.
	Findings finding.List
	listing  func() listing
	git      func() *source.Checkout
}

// listing is what a search of a product's folder met, by paths from the top.
type listing struct {
	documents, foreign, models []string
	// products holds the folders of the products directly inside.
	products []string
	faults   []*source.Fault
}

// Open reads the configuration of the product that a tree stands for.
func Open(tree source.Tree, conventions settings.Conventions, phase report.Phase) Product {
	return open(tree, conventions, phase, sync.OnceValue(tree.Checkout))
}

func open(tree source.Tree, conventions settings.Conventions, phase report.Phase, git func() *source.Checkout) Product {
	config, findings := settings.Read(tree, conventions, phase)
	listed := sync.OnceValue(func() listing { return list(tree, config.Excluded, git()) })
	return Product{tree, config, findings, listed, git}
}

// Products returns the project's top, and then the products in it, each before those that it holds.
// Globs in a configuration say exactly what is compared, so no product is looked for under them.
func Products(tree source.Tree, conventions settings.Conventions, phase report.Phase) (products []Product) {
	git := sync.OnceValue(tree.Checkout)
	var add func(source.Product)
	add = func(place source.Product) {
		tree.Product = place
		p := open(tree, conventions, phase, git)
		products = append(products, p)
		if p.Config.Globs != nil || p.Config.OneLayout {
			return
		}
		for _, folder := range p.listing().products {
			add(source.Product{Folder: folder, Excluded: p.Config.Excluded})
		}
	}
	add(source.Product{})
	return products
}

// Specified returns the products that have a specification, or just the top if none has.
func Specified(products []Product) []Product {
	if len(products) == 1 {
		return products
	}
	specified := slices.DeleteFunc(slices.Clone(products), func(p Product) bool {
		found, _ := Find(p, Request{All: true})
		return len(found.Features) == 0 && !p.Config.Doubtful
	})
	if len(specified) == 0 {
		return products[:1]
	}
	return specified
}

// Owner returns the position of the innermost product that holds a path.
func Owner(products []Product, name string) int {
	for i, p := range slices.Backward(products) {
		if p.Tree.Product.Holds(name) {
			return i
		}
	}
	return 0
}

func list(tree source.Tree, excluded source.Exclusions, git *source.Checkout) (found listing) {
	local := tree.Product.Local
	names, faults := source.Survey{
		Checkout: git,
		Skips:    func(folder string) bool { return holdsNoSpecification(local(folder)) || excluded.Cover(folder) },
		Stops: func(folder string, entries []fs.DirEntry) bool {
			stops := isProduct(tree, folder, entries)
			if stops {
				found.products = append(found.products, folder)
			}
			return stops
		},
		Wants: func(name string) bool {
			return (isReadable(name) || isModel(name) || isForeign(local(name))) && !excluded.Cover(name) &&
				!isInSettings(name)
		},
	}.Run(tree)
	for _, name := range names {
		switch {
		case isReadable(name):
			found.documents = append(found.documents, name)
		case isModel(name):
			found.models = append(found.models, name)
		default:
			found.foreign = append(found.foreign, name)
		}
	}
	found.documents, found.faults = readers.Wholes(tree, found.documents), faults
	return found
}

func isReadable(name string) bool {
	return readers.Knows(name) && (!readers.NeedsName(name) || mayBeExport(name))
}

func isProduct(tree source.Tree, folder string, entries []fs.DirEntry) bool {
	// The layouts of the product around it reach into these.
	first, _, _ := strings.Cut(tree.Product.Local(folder), "/")
	if first == "specs" || first == ".specify" || first == ".kiro" || first == "openspec" {
		return false
	}
	// A folder of source code or of prompts may be called openspec too.
	isOpenSpecs := func(base string) bool { return tree.Exists(path.Join(folder, "openspec", base)) }
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		switch entry.Name() {
		case ".specify", ".kiro":
			return entry.IsDir()
		case "openspec":
			return entry.IsDir() && slices.ContainsFunc([]string{"specs", "changes", "config.yaml", "project.md"}, isOpenSpecs)
		}
		return false
	})
}
