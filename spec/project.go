// Package spec reads a project's files into an immutable [Project].
//
// Loading never fails as a whole. A fault in a file becomes a finding with a
// position, and everything else is still read.
package spec

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/vocab"
	"github.com/ears-sdd/ears-sdd/spec/internal/wording"
)

// Project is everything that one run checks. It is safe for concurrent use.
//
// Where it holds several [Project.Products], its features, requirements and findings are those of them all.
// Rules, names and budgets mean something only within a product, so ask each for its own.
type Project struct {
	config     settings.Config
	scope      report.Scope
	resolved   *resolve.Project
	sentences  func() wording.Sentences
	vocabulary vocab.Sources
	rules      []*Rule
	world      World
	guesses    []Guesses
	gates      *report.Gates
	findings   []report.Finding
	tunings    []report.Tuning
	// folder is that of the product, or "" at the top.
	folder string
	// products is set when there are several. The other fields are then the first one's, but for scope and gates.
	products []*Project
}

// Scope says how the specifications were chosen.
func (p *Project) Scope() report.Scope { return p.scope }

// Disabled returns the layers that the configuration switches off.
func (p *Project) Disabled() (disabled []report.Layer) {
	for _, layer := range gather(p, func(p *Project) []report.Layer { return p.config.Disabled() }) {
		if !slices.Contains(disabled, layer) {
			disabled = append(disabled, layer)
		}
	}
	return disabled
}

// Budgets returns the limits on the analysis.
func (p *Project) Budgets() Budgets {
	if len(p.resolved.InferredTerms) > 0 {
		return Budgets(p.config.BudgetsForInferredTerms())
	}
	return Budgets(p.config.Budgets)
}

// Features returns the features in scope, by name in byte order.
func (p *Project) Features() []report.Feature {
	features := gather(p, func(p *Project) []report.Feature { return p.resolved.Features })
	slices.SortStableFunc(features, func(a, b report.Feature) int { return strings.Compare(a.Feature, b.Feature) })
	return features
}

// Rules returns the exact guards and effects of the requirements in scope, by feature and then id, in byte order.
func (p *Project) Rules() []*Rule { return slices.Clone(p.rules) }

// Clashes returns the effects that cannot hold together with the given one, in
// byte order. Clashing is symmetric, and an effect may clash with itself.
func (p *Project) Clashes(effect intentions.Effect) []intentions.Effect {
	return p.resolved.Effects.Clashes(effect)
}

// Precedence returns the ranking of the project's intentions.
func (p *Project) Precedence() *intentions.Order { return p.resolved.Precedence }

// World returns the facts, behaviour and further questions. The caller must not change them.
func (p *Project) World() World { return p.world }

// Guesses returns the comparisons that rest on wording or on drafts. The caller must not change them.
func (p *Project) Guesses() []Guesses { return p.guesses }

// Dismissals returns the guessed conflicts that someone has declared wrong. The caller must not change them.
func (p *Project) Dismissals() []Dismissal {
	var dismissals []Dismissal
	for _, d := range p.resolved.Dismissals {
		dismissals = append(dismissals, Dismissal{
			Between: d.Between, Reason: d.Reason, InScope: d.InScope, Unknown: d.Unknown,
			Tied: d.Stamps != nil, Void: d.Void, place: d.Place,
		})
	}
	return dismissals
}

// Gates says what the gates looked at. It is nil when no phase was asked for.
func (p *Project) Gates() *report.Gates { return p.gates }

// Findings returns what was found while reading.
func (p *Project) Findings() []report.Finding {
	return gather(p, func(p *Project) []report.Finding { return p.findings })
}

// Requirements returns every requirement in scope and in force with how it was understood,
// by feature and then as written.
func (p *Project) Requirements() []report.Requirement {
	return slices.DeleteFunc(p.listed(), func(r report.Requirement) bool { return r.Statement })
}

// Statements is like [Project.Requirements] for scenarios, success criteria and the like.
func (p *Project) Statements() []report.Requirement {
	return slices.DeleteFunc(p.listed(), func(r report.Requirement) bool { return !r.Statement })
}

// Retired returns the requirements in scope that are no longer in force, by feature.
func (p *Project) Retired() (retired []report.RetiredRequirement) {
	for _, r := range gather(p, func(p *Project) []*corpus.Requirement { return p.resolved.Retired }) {
		at := r.At()
		retired = append(retired, report.RetiredRequirement{
			Feature: r.Feature, ID: r.Requirement, Path: at.Path, Line: at.Line, Text: r.Text, SupersededBy: r.SupersededBy,
		})
	}
	slices.SortStableFunc(retired, func(a, b report.RetiredRequirement) int {
		return strings.Compare(a.Feature, b.Feature)
	})
	return retired
}

// Constitutions returns the coverage of the project's principles, which are only statements and no feature.
func (p *Project) Constitutions() []report.Feature {
	return gather(p, func(p *Project) []report.Feature { return p.resolved.Constitutions })
}

// Budgets bounds the analysis by counts, never by time.
type Budgets struct {
	// States is the most states, and Steps the most kernel steps, that one question may take.
	States, Steps uint64
	// WholeComponents applies States to each component instead of each question.
	WholeComponents bool
	// EveryPair applies States to each pair of a component instead, whether or not a question is asked of it.
	EveryPair bool
}
