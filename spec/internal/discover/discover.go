// Package discover finds a project's specifications, names their features, and marks those in scope.
package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Result is the features of a project.
type Result struct {
	Scope report.Scope
	// Features holds them all, in scope or not, by name.
	Features []*Feature
	// Orphans holds the models whose specification is misnamed or gone.
	Orphans []Orphan
}

// Orphan is a model with no specification.
type Orphan struct {
	At     report.Location
	Reason string
	// Alone is true when its folder has nothing that it could be meant for.
	Alone bool
	// Heir is a specification that has sentences of its stamped entries, and Declares is true
	// if it holds more than entries. Package corpus finds both.
	Heir     string
	Declares bool
}

// Remedy says what to do with an orphan that has an heir.
func (o Orphan) Remedy() string {
	if o.Declares {
		return "it also declares what they need, so move it and the files beside it to " + path.Dir(o.Heir) +
			", merging them with any that are there"
	}
	return "run `ears-sdd model sync` to move them, and then remove it"
}

type finder struct {
	tree     source.Tree
	config   settings.Config
	features []*Feature
	// byCanonical makes one feature, under its own name, of a folder reached both directly and through a link.
	byCanonical map[string]*Feature
	findings    finding.List
	listing     func() listing
	// documents holds the files that had to be read to judge them.
	documents map[string]*document.Document
}

// Find returns a product's features, and the faults met on the way.
func Find(product Product, request Request) (Result, finding.List) {
	tree, config := product.Tree, product.Config
	d := finder{
		tree: tree, config: config, listing: product.listing,
		byCanonical: map[string]*Feature{}, documents: map[string]*document.Document{},
	}
	origin, requested := request.resolve(tree, &d.findings)
	var found search
	if origin == report.FromGlob || !config.ScopeOnly {
		found = d.search()
	}
	for _, fault := range found.Faults {
		d.findings.Add(report.SpecUnreadable, fault.At, "this may hold a specification, but "+fault.Message)
	}
	for _, specPath := range found.Names {
		d.enter(specPath).InScope = origin == report.FromGlob
	}
	d.enterConstitution(origin)
	shown := d.enterRequested(requested)
	for _, lookalike := range found.Lookalikes {
		if d.byCanonical[tree.Canonical(lookalike.At.Path)] == nil {
			d.findings.Add(report.ReqUnread, lookalike.At, "this is not read, because its name "+lookalike.Message)
		}
	}
	var elsewhere []string
	if found.listed && origin == report.FromGlob {
		elsewhere = d.reportElsewhere(found)
	}
	if !config.OneLayout {
		d.reportLeftOut(product, found, origin)
	}
	d.nameFeatures()
	for _, f := range d.features {
		f.document = d.documents[f.SpecPath]
	}

	if origin == report.FromGlob {
		shown = append(found.shown, shown...)
	}
	scope := report.Scope{Source: origin, Value: strings.Join(shown, ", ")}
	if origin != report.FromGlob {
		d.findings.Add(report.SpecScope, report.StartOf("."), "only "+finding.Quote(scope.Value)+
			" is checked, so a conflict with any other feature cannot be found; use --all for the whole project")
	} else if len(found.Names)+len(requested)+len(found.Faults) == 0 && !found.doubtful {
		d.reportNone(found)
	}
	var modelsElsewhere []string
	if found.listed {
		modelsElsewhere = d.modelsOf(elsewhere)
	}
	return Result{scope, d.features, d.orphans(found.sought, modelsElsewhere, elsewhere)}, d.findings
}

func (d *finder) enter(specPath string) *Feature {
	canonical := d.tree.Canonical(specPath)
	f := d.byCanonical[canonical]
	if f == nil {
		f = &Feature{SpecPath: specPath}
		d.byCanonical[canonical] = f
		d.features = append(d.features, f)
	} else if specPath == canonical {
		f.SpecPath = specPath
	}
	return f
}

// enterConstitution adds the constitution to a project that has specifications, unless its globs made it one of them.
func (d *finder) enterConstitution(origin report.ScopeSource) {
	name := d.tree.Product.FromTop(constitutionPath)
	if d.config.OneLayout || len(d.features) == 0 || !d.tree.Exists(name) || d.config.Excluded.Cover(name) {
		return
	}
	if d.byCanonical[d.tree.Canonical(name)] == nil {
		f := d.enter(name)
		f.InScope, f.Constitution = origin == report.FromGlob, true
	}
}

func (d *finder) reportNone(found search) {
	message := "no specification matches " + finding.Quote(strings.Join(found.shown, ", "))
	if d.config.OneLayout {
		message += "; `lint --phase` reads other layouts"
	} else if !found.configured {
		message = "there is no Spec Kit, Kiro or OpenSpec specification, " +
			"and no other Markdown, CSV, ReqIF, StrictDoc or Doorstop file was found to hold requirements"
	}
	d.findings.Add(report.SpecNone, report.StartOf("."), message)
}

func (d *finder) orphans(globs []source.Pattern, modelsElsewhere, elsewhere []string) (orphans []Orphan) {
	if !d.config.Enabled(report.Constraints) {
		return nil
	}
	var patterns []source.Pattern
	for _, glob := range globs {
		if pattern, ok := glob.Beside(ModelName); ok {
			patterns = append(patterns, pattern)
		}
	}
	claimed := map[string]bool{}
	for _, f := range d.features {
		claimed[f.Companion(d.tree, ModelName)] = true
	}
	models := d.glob(patterns, source.WithinFolder) // the search for specifications met the same faults
	for _, lookalike := range models.Lookalikes {
		if strings.EqualFold(path.Base(lookalike.At.Path), ModelName) {
			orphans = append(orphans, Orphan{At: lookalike.At, Reason: "its name " + lookalike.Message})
		}
	}
	for _, model := range slices.Compact(slices.Sorted(slices.Values(append(models.Names, modelsElsewhere...)))) {
		isExcluded := func(base string) bool { return d.config.Excluded.Cover(path.Join(path.Dir(model), base)) }
		if !d.config.OneLayout && isPassedOverByOpenSpec(model) || slices.ContainsFunc(d.folderSpecNames(), isExcluded) {
			continue
		}
		if !claimed[model] && !claimed[d.tree.Canonical(model)] {
			isBeside := func(document string) bool { return path.Dir(document) == path.Dir(model) }
			orphans = append(orphans, Orphan{
				At: report.StartOf(model), Reason: "no specification beside it matches `spec_glob`",
				Alone: path.Base(model) == ModelName && d.folderNamesake(model) == "" && !slices.ContainsFunc(elsewhere, isBeside),
			})
		}
	}
	return orphans
}
