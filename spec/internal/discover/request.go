package discover

import (
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

const pointerPath = ".specify/feature.json"

// Request chooses the scope. The first of its fields that is set decides, though Specs adds to All and Feature.
type Request struct {
	All                bool
	Feature            string
	Specs              []string
	EnvironmentFeature string
	// origin is set in one product's share of a request, and then Specs has all its paths.
	origin report.ScopeSource
}

// Share is what a request asks of one product.
type Share struct {
	Product
	Request Request
}

// Divide gives each product the paths that lie in it. A narrowed request leaves out the products that it does not name.
func (request Request) Divide(products []Product) (shares []Share, findings finding.List) {
	if len(products) == 1 {
		return []Share{{products[0], request}}, nil
	}
	top := products[0].Tree
	origin, requested := request.resolve(top, &findings)
	paths := make([][]string, len(products))
	for _, given := range requested {
		name, _ := top.Relative(given)
		owner := Owner(products, top.Canonical(name))
		paths[owner] = append(paths[owner], given)
	}
	for i, product := range products {
		if origin == report.FromGlob || paths[i] != nil {
			shares = append(shares, Share{product, Request{Specs: paths[i], origin: origin}})
		}
	}
	return shares, findings
}

// resolve returns who chooses the scope, and the paths they name.
func (request Request) resolve(tree source.Tree, findings *finding.List) (report.ScopeSource, []string) {
	switch {
	case request.origin != "":
		return request.origin, request.Specs
	case request.All:
		return report.FromGlob, request.Specs
	case request.Feature != "":
		return report.FromFlag, append(slices.Clone(request.Specs), request.Feature)
	case len(request.Specs) > 0:
		return report.FromArguments, request.Specs
	case strings.TrimSpace(request.EnvironmentFeature) != "":
		return report.FromEnvironment, []string{request.EnvironmentFeature}
	}
	if pointed := readPointer(tree, findings); strings.TrimSpace(pointed) != "" {
		return report.FromFeaturePointer, []string{pointed}
	}
	return report.FromGlob, nil
}

func readPointer(tree source.Tree, findings *finding.List) string {
	const instead = "; every specification is checked instead"
	file, fault := tree.Read(pointerPath)
	if fault != nil {
		findings.Add(report.FeaturePointerInvalid, fault.At, fault.Message+instead)
	}
	if file == nil {
		return ""
	}
	var pointer struct {
		FeatureDirectory string `json:"feature_directory"`
	}
	if err := json.Unmarshal([]byte(file.Text), &pointer); err != nil {
		offset := 0
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = int(syntax.Offset) - 1
		}
		findings.Add(report.FeaturePointerInvalid, file.Locate(offset, offset),
			"this is not a JSON object whose `feature_directory` is a string"+instead)
		return ""
	}
	return pointer.FeatureDirectory
}

// enterRequested puts the named specifications in scope, and returns their names as the report shows them.
func (d *finder) enterRequested(requested []string) (shown []string) {
	for _, given := range requested {
		name, inside := d.tree.Relative(given)
		if !d.config.ScopeOnly {
			given = name
		}
		shown = append(shown, given)
		if !inside {
			d.findings.Add(report.SpecOutsideProject, report.StartOf(given),
				"this lies outside the project; name its own root with --project")
			continue
		}
		if name == d.tree.Product.Folder && len(d.features) > 0 {
			for _, f := range d.features {
				f.InScope = true
			}
			continue
		}
		if d.tree.IsFolder(name) {
			name = d.specificationIn(name)
		}
		if d.tree.Exists(name) {
			if !d.config.OneLayout {
				name = readers.Wholes(d.tree, []string{name})[0]
			}
			d.enter(name).InScope = true
			continue
		}
		message := "there is no such specification"
		if lookalike := d.tree.Lookalike(name); lookalike != nil {
			message += "; the name of " + lookalike.At.Path + " " + lookalike.Message
		}
		d.findings.Add(report.FeatureMissing, report.StartOf(name), message)
	}
	return shown
}

func (d *finder) specificationIn(folder string) string {
	for _, base := range d.folderSpecNames() {
		if name := path.Join(folder, base); d.tree.Exists(name) {
			return name
		}
	}
	for _, f := range d.features {
		if path.Dir(f.SpecPath) == folder && !f.Constitution {
			return f.SpecPath
		}
	}
	return path.Join(folder, d.folderSpecNames()[0])
}
