package format

import (
	"path"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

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
			all[path.Join(feature.Product, ".specify/memory/constitution")] = product(feature.Product)
		}
	}
	return all
}

func (p products) of(finding *report.Finding) product { return p[finding.Feature] }

func (p product) intentionsFile() string { return path.Join(string(p), ".specify/intentions.toml") }

// list writes FEATURE:ID names as the product's own files give them, which holds from whichever folder it is checked.
func (p product) list(names []string) string {
	own := make([]string, len(names))
	for i, name := range names {
		if id, isRoot := strings.CutPrefix(name, string(p)+":"); isRoot {
			own[i] = "<root>:" + id
		} else {
			own[i] = strings.TrimPrefix(name, string(p)+"/")
		}
	}
	return tomlList(own)
}
