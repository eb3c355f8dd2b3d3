// Package problem turns a project into what every check starts from.
package problem

import (
	"math"
	"slices"

	"github.com/ears-sdd/ears-sdd/conflict/internal/demand"
	"github.com/ears-sdd/ears-sdd/conflict/internal/describe"
	"github.com/ears-sdd/ears-sdd/conflict/internal/search"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Problem is some rules with all that is needed to ask about them. Nothing changes it once it is made.
type Problem struct {
	// Rules is indexed by [search.Rank].
	Rules      []*spec.Rule
	World      spec.World
	Demands    *demand.Table
	Precedence *intentions.Order
	Budgets    spec.Budgets
	Search     search.Settings
}

// New returns the problem of a project's exact rules, and the faults of its assumptions and demands.
// The settings need only hold what a project does not: Cap, NewSolver and InOrder.
func New(project *spec.Project, settings search.Settings) (*Problem, []report.Finding) {
	p := &Problem{
		Rules: project.Rules(), World: project.World(), Precedence: project.Precedence(),
		Budgets: project.Budgets(), Search: settings,
	}
	p.Search.States, p.Search.Steps = p.Budgets.States, p.Budgets.Steps
	p.Budgets.EveryPair = p.Budgets.EveryPair && !p.Budgets.WholeComponents
	if p.Budgets.EveryPair {
		p.Search.States = math.MaxUint64
	}
	findings := p.checkAssumptions()
	if findings != nil { // they might make everything pass
		p.World.Assumptions, p.World.Incomplete = nil, true
	}
	p.prepare(project.Clashes)

	for _, rule := range p.Demands.Unfinished {
		findings = append(findings, describe.UnfinishedSets(report.ModelBudgetExceeded, rule, p.Search.Steps))
	}
	for _, rule := range p.Rules {
		if p.Demands.Unsatisfiable[rule.Effect()] {
			findings = append(findings, describe.UnsatisfiableDemand(rule))
		}
	}
	return p, findings
}

// Over returns the problem of other rules, under the same assumptions and with no behaviour or covers.
func (p Problem) Over(rules []*spec.Rule, clashes func(intentions.Effect) []intentions.Effect) *Problem {
	p.Rules, p.World = rules, spec.World{Assumptions: p.World.Assumptions}
	p.prepare(clashes)
	return &p
}

func (p *Problem) prepare(clashes func(intentions.Effect) []intentions.Effect) {
	p.Demands = demand.Find(p.Rules, clashes, p.Search.NewSolver, p.Search.Steps)
	p.Search.World = search.NewWorld(GuardsIn(p.World.Assumptions), p.QuestionGuards())
	p.Search.Demands, p.Search.Judge = p.Demands, p.judge
}

func (p *Problem) judge(conflicting ...*search.Rule) intentions.Verdict {
	if !slices.ContainsFunc(conflicting, func(r *search.Rule) bool { return r.Intent != "" || r.Overrides != nil }) {
		return intentions.Unclassified
	}
	rules := make([]*spec.Rule, len(conflicting))
	for i, rule := range conflicting {
		rules[i] = p.Rules[rule.Rank]
	}
	return p.Demands.Decide(rules, p.Precedence).Verdict
}

// Runs returns the rules as the search takes them. Each run of neighbours that belong together is a Feature to it.
func (p *Problem) Runs(together func(a, b report.Subject) bool) [][]*search.Rule {
	var runs []search.Ranks
	for first, end := 0, 0; first < len(p.Rules); first = end {
		for end < len(p.Rules) && together(p.Rules[first].Subject(), p.Rules[end].Subject()) {
			end++
		}
		runs = append(runs, search.Ranks{First: search.Rank(first), Last: search.Rank(end - 1)})
	}
	return search.Map(&p.Search, runs, p.run)
}

func (p *Problem) run(ranks search.Ranks) []*search.Rule {
	run := make([]*search.Rule, ranks.Last-ranks.First+1)
	for i, rule := range p.Rules[ranks.First : ranks.Last+1] {
		run[i] = &search.Rule{
			Rank: ranks.First + search.Rank(i), Feature: ranks,
			Guard: rule.Guard(), Effect: rule.Effect(), Intent: rule.Intent(),
			Version: search.Version{Change: rule.Change(), ReplacedBy: rule.ReplacedBy()}, Statement: rule.IsStatement(),
		}
		if demand.HasOverrides(rule) {
			run[i].Overrides = new(rule.Overrides())
		}
	}
	return run
}

// OutOfSteps reports a question that belongs to no component.
func (p *Problem) OutOfSteps(at report.Location, about report.Subject, what string, guards ...*guard.Guard) report.Finding {
	return describe.OutOfSteps(report.ModelBudgetExceeded, at, about, what, p.Search.Steps, guards...)
}
