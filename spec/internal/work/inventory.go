// Package work says which sentences of a project are still to be modelled, and what the others' entries say.
package work

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
)

// Inventory is what the models of a whole project say, and what they lack.
type Inventory struct {
	// Product is the folder of the product that it is of, or "" for the project's top.
	Product string
	// Items holds the requirements and then the statements, each by feature and then as written.
	// Of sentences that share an id, only the first is one.
	Items []*Item
	// Glossaries has the definitions in each feature's document.
	Glossaries  map[string][]string
	Assumptions []Assumption
	// Terms, Effects and Patterns are by name. They leave out what only drafts use.
	Terms, Effects, Patterns []*Name
	// Findings are those of reading the project and looking up its names.
	Findings []report.Finding

	corpus *corpus.Corpus
}

// Assumption is a fact about the states that can occur, as `model add` takes it.
type Assumption struct {
	Assume string `json:"assume"`
	Reason string `json:"reason,omitempty"`
}

// Take reads the whole of a product.
func Take(product discover.Product) (*Inventory, error) {
	tree, config := product.Tree, product.Config
	if err := firstError(product.Findings); err != nil {
		return nil, err
	}
	if !config.Enabled(report.Constraints) {
		return nil, errors.New("the configuration switches `constraints` off, so no model is read")
	}
	found, ofScope := discover.Find(product, discover.Request{All: true})
	if len(found.Features) == 0 {
		return nil, firstError(ofScope, errors.New("the project has no specification"))
	}
	read, ofFiles := corpus.Read(tree, config, found)
	for _, f := range read.Features {
		if f.Model.Refused { // its sentences would all seem unmodelled
			return nil, firstError(f.Model.Findings, fmt.Errorf("the model of %s cannot be read", f.Name))
		}
	}
	resolved, ofNames := resolve.Resolve(read)

	inventory := &Inventory{
		Product: tree.Product.Folder, Glossaries: map[string][]string{},
		Findings: slices.Concat(ofScope, ofFiles, ofNames), corpus: read,
	}
	for _, f := range read.Features {
		inventory.Glossaries[f.Name] = f.Outline.Glossary
		for _, assumption := range f.Model.World.Assumptions {
			inventory.Assumptions = append(inventory.Assumptions,
				Assumption{assumption.Text, f.Model.World.Reasons[assumption.Text]})
		}
	}
	inventory.addItems(resolved)
	inventory.addNames(resolved)
	return inventory, nil
}

// firstError returns the first finding that is an error, or else what it is given for that case.
func firstError(findings finding.List, otherwise ...error) error {
	for _, f := range findings {
		if f.Severity == report.Error {
			return fmt.Errorf("%s:%d:%d: %s", f.Path, f.Line, f.Column, f.Message)
		}
	}
	return errors.Join(otherwise...)
}

// Features returns the names of the features that a user means by a path, a unique tail of one, or a folder above some.
func (inventory *Inventory) Features(name string) ([]string, error) {
	var names []string
	for _, f := range inventory.corpus.Called(name) {
		names = append(names, f.Name)
	}
	if len(names) > 1 {
		return nil, fmt.Errorf("%s could be %s or %s; give more of its path", finding.Quote(name), names[0], names[1])
	}
	if len(names) == 1 {
		return names, nil
	}
	folder := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	for _, f := range inventory.corpus.Features {
		if folder == "." || strings.HasPrefix(f.SpecPath, folder+"/") {
			names = append(names, f.Name)
		}
	}
	if names == nil {
		return nil, fmt.Errorf("%s is none of the project's specifications; `ears-sdd list --all` shows them, "+
			"and `spec_glob` in the configuration adds others", finding.Quote(name))
	}
	return names, nil
}

// shortNames returns for each feature the shortest tail of its name that [corpus.Corpus.Called] takes for it alone.
func shortNames(features []*corpus.Feature) map[string]string {
	tails := func(name string) (all []string) {
		for i := len(name) - 1; i >= 0; i-- {
			if i == 0 || name[i-1] == '/' {
				all = append(all, name[i:])
			}
		}
		return all
	}
	owners := map[string]int{}
	for _, f := range features {
		own := slices.Concat(tails(f.Name), tails(f.SpecPath))
		slices.Sort(own)
		for _, tail := range slices.Compact(own) {
			owners[tail]++
		}
	}
	short := map[string]string{}
	for _, f := range features {
		short[f.Name] = f.Name
		own := tails(f.Name)
		if i := slices.IndexFunc(own, func(tail string) bool { return owners[tail] == 1 }); i >= 0 {
			short[f.Name] = own[i]
		}
	}
	return short
}
