// Package analysis makes a lint report with any solver. It does not import the
// BDD kernel, so it can also run on answers that someone else must prove.
package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/conflict/internal/assemble"
	"github.com/ears-sdd/ears-sdd/conflict/internal/behavior"
	"github.com/ears-sdd/ears-sdd/conflict/internal/exact"
	"github.com/ears-sdd/ears-sdd/conflict/internal/gaps"
	"github.com/ears-sdd/ears-sdd/conflict/internal/guess"
	"github.com/ears-sdd/ears-sdd/conflict/internal/problem"
	"github.com/ears-sdd/ears-sdd/conflict/internal/search"
	"github.com/ears-sdd/ears-sdd/conflict/internal/smvexport"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// DefaultMaxFindings is the cap that applies when [Options.MaxFindings] is not positive.
const DefaultMaxFindings = 10_000

// Options shapes the report. The zero value holds the defaults.
type Options struct {
	// FailOn is the least severity that fails the run. The default is [report.Error].
	FailOn report.Severity
	// MaxFindings is how many findings of each code are kept.
	MaxFindings int
	// Untuned gives every finding its own severity, whatever levels the project has chosen.
	Untuned bool
}

// Solvers supplies a solver for each circuit of a run, and a session for its behaviour.
type Solvers struct {
	New        func(*circuit.Circuit) circuit.Solver
	NewSession func(model *ctl.Model, steps uint64) ctl.Session
	// InOrder asks one question at a time, in an order that the project and the answers fix.
	InOrder bool
}

// Run analyses a project, and each of its products apart from the others.
func Run(project *spec.Project, options Options, solvers Solvers) *report.Report {
	limit := options.MaxFindings
	if limit <= 0 {
		limit = DefaultMaxFindings
	}
	var findings assemble.Findings
	for _, product := range project.Products() {
		var tunings []report.Tuning
		if !options.Untuned {
			tunings = product.Tunings()
		}
		p, faults := solvers.pose(product, limit)
		modelled, modelsCut := checkModels(p, solvers, tunings)
		guessed, guessesCut := guess.Find(p, product.Guesses(), product.Dismissals())
		found := slices.Concat(product.Findings(), faults, modelled, guessed)
		findings.Add(found, slices.Concat(modelsCut, guessesCut), tunings)
	}
	return assemble.Report(project, findings, limit, cmp.Or(options.FailOn, report.Error))
}

// checkModels judges by the states that the behaviour reaches, if there is a usable one, and otherwise by all.
func checkModels(p *problem.Problem, solvers Solvers, tunings []report.Tuning) ([]report.Finding, []report.Code) {
	reachable, temporal := behavior.Explore(p, solvers.NewSession)
	if reachable != nil {
		found, cut := exact.Check(p, reachable, tunings)
		if reachable.Failure() == nil {
			return append(temporal, found...), cut
		}
		temporal = reachable.Failure()
	}
	uncovered := gaps.Find(p)
	found, cut := exact.Check(p, nil, tunings)
	return slices.Concat(temporal, uncovered, found), cut
}

// ExportSMV returns the project's behaviour and questions in the SMV language. It
// refuses a project of which some part could not be read, since the model would differ in silence.
func ExportSMV(project *spec.Project, solvers Solvers) (text string, err error) {
	if products := project.Products(); len(products) > 1 {
		return "", fmt.Errorf("the project holds %d separate products, and a model is of one; name its folder, as in --project %s",
			len(products), products[len(products)-1].Folder())
	}
	p, faults := solvers.pose(project, DefaultMaxFindings)
	for _, f := range slices.Concat(project.Findings(), faults) {
		wasRead := f.Code == report.ModelEffectUnsatisfiable
		if f.IsUnchecked() && f.Severity == report.Error && !wasRead {
			return "", fmt.Errorf("%s:%d:%d: %s: %s", f.Path, f.Line, f.Column, f.Code, f.Message)
		}
	}
	return smvexport.Write(p)
}

func (s Solvers) pose(project *spec.Project, limit int) (*problem.Problem, []report.Finding) {
	return problem.New(project, search.Settings{Cap: limit, NewSolver: s.New, InOrder: s.InOrder})
}
