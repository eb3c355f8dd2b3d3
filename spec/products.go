package spec

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
)

// Products returns the parts of the project that are checked apart, which is most often just the project.
// A folder with its own .specify, .kiro or openspec is one. Its paths and feature names are from the project's root.
func (p *Project) Products() []*Project {
	if p.products == nil {
		return []*Project{p}
	}
	return slices.Clone(p.products)
}

// Folder returns the folder of one of [Project.Products], or "" for the project's top.
func (p *Project) Folder() string { return p.folder }

func specifiedProducts(files fs.FS, root string) []discover.Product {
	return discover.Specified(discover.Products(newTree(files, root), settings.Conventions{}, ""))
}

// joinProducts makes one project of them. Those with no feature only hand on their findings.
func joinProducts(loaded []*Project) *Project {
	if len(loaded) == 1 {
		return loaded[0]
	}
	var products []*Project
	var leftOver []report.Finding
	for _, p := range loaded {
		if len(p.resolved.Features) > 0 {
			products = append(products, p)
			continue
		}
		leftOver = append(leftOver, slices.DeleteFunc(p.Findings(), func(f report.Finding) bool {
			// A glob that finds nothing is a mistake. A folder that only has a tool's settings is none.
			return f.Code == report.SpecNone && p.config.Globs == nil || f.Code == report.TestCommand
		})...)
	}
	if products == nil {
		products = loaded[:1]
		leftOver = slices.DeleteFunc(leftOver, func(f report.Finding) bool {
			return slices.ContainsFunc(loaded[0].findings, func(own report.Finding) bool {
				return own.Fingerprint == f.Fingerprint
			})
		})
	}
	products[0].findings = append(products[0].findings, leftOver...)
	if len(products) == 1 {
		return products[0]
	}

	whole := *products[0]
	whole.products, whole.folder = products, ""
	whole.scope.Value = strings.Join(gather(&whole, func(p *Project) []string { return []string{p.scope.Value} }), ", ")
	if whole.gates != nil {
		whole.gates = &report.Gates{Phase: whole.gates.Phase}
		for _, p := range products {
			whole.gates.TasksCovered += p.gates.TasksCovered
			whole.gates.FilesScanned += p.gates.FilesScanned
			whole.gates.Exempted += p.gates.Exempted
		}
	}
	return &whole
}

// excuseUnwritten makes a specification with no requirement a warning, if any other has one.
func excuseUnwritten(products []*Project) {
	isWritten := func(f report.Feature) bool { return f.Requirements > 0 }
	hasWritten := func(p *Project) bool { return slices.ContainsFunc(p.resolved.Features, isWritten) }
	if !slices.ContainsFunc(products, hasWritten) {
		return
	}
	for _, p := range products {
		for i := range p.findings {
			if p.findings[i].Code == report.ReqNone {
				p.findings[i].Severity = report.Warning
			}
		}
	}
}

// gather returns what each product has, in a new slice.
func gather[Item any](p *Project, of func(*Project) []Item) (all []Item) {
	for _, product := range p.Products() {
		all = append(all, of(product)...)
	}
	return all
}

// listed returns the requirements and statements of every product, by feature.
func (p *Project) listed() []report.Requirement {
	if p.products == nil {
		return p.sentences().List()
	}
	all := gather(p, (*Project).listed)
	slices.SortStableFunc(all, func(a, b report.Requirement) int { return strings.Compare(a.Feature, b.Feature) })
	return all
}
