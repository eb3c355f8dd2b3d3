package format

import (
	"path"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

const constitutionFeature = ".specify/memory/constitution"

// product is the folder of a separate product, or "" for the project's top.
type product string

// products has the product of each feature.
type products map[string]product

func productsOf(result *report.Report) products {
	all := products{}
	for _, feature := range result.Features {
		if feature.Product != "" {
			all[feature.Feature] = product(feature.Product)
			// A constitution takes part in conflicts, but is not among a report's features.
			all[path.Join(feature.Product, constitutionFeature)] = product(feature.Product)
		}
	}
	return all
}

func (p products) of(finding *report.Finding) product { return p[finding.Feature] }

func (p product) intentionsFile() string { return path.Join(string(p), ".specify/intentions.toml") }

// name writes a FEATURE:ID as the product's own files give it, which holds from whichever folder it is checked.
func (p product) name(full string) string {
	if id, isRoot := strings.CutPrefix(full, string(p)+":"); isRoot {
		return "<root>:" + id
	}
	return strings.TrimPrefix(full, string(p)+"/")
}

func (p product) list(names []string) string {
	own := make([]string, len(names))
	for i, name := range names {
		own[i] = p.name(name)
	}
	return tomlList(own)
}
