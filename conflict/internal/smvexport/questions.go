package smvexport

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/conflict/internal/demand"
	"github.com/ears-sdd/ears-sdd/conflict/internal/describe"
	"github.com/ears-sdd/ears-sdd/conflict/internal/gaps"
	"github.com/ears-sdd/ears-sdd/conflict/internal/search"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

const maxExportedQuestions = 1_000_000

func (x *exporter) fullName(rule *spec.Rule) string {
	name := describe.FullName(rule)
	if number := x.laterClauses[rule]; number > 0 {
		name += fmt.Sprintf(" also %d", number)
	}
	return name
}

// writeQuestions writes properties that fail exactly where lint has a violation, a conflict or a gap.
func (x *exporter) writeQuestions() error {
	for _, rule := range x.World.Properties {
		x.line("SPEC NAME " + x.name("holds", x.fullName(rule)) + " := " + x.guard(rule.Guard()))
	}
	x.laterClauses = map[*spec.Rule]int{}
	for rank, rule := range x.Rules {
		if rank > 0 && x.Rules[rank-1].Subject() == rule.Subject() {
			x.laterClauses[rule] = x.laterClauses[x.Rules[rank-1]] + 1
		}
		x.line("DEFINE " + x.name("when", x.fullName(rule)) + " := " + x.guard(rule.Guard()) + ";")
	}
	sets := x.Search.ClashingSets(slices.Concat(x.Runs(func(_, _ report.Subject) bool { return true })...), maxExportedQuestions)
	if len(sets) > maxExportedQuestions {
		return errors.New("there are more than the limit of 1,000,000 sets of requirements that could clash")
	}
	slices.SortFunc(sets, x.compareSets)
	for _, set := range sets {
		x.writeApart(set)
	}
	for i, question := range gaps.Questions(x.Problem) {
		x.writeCovered(i, question)
	}
	return nil
}

// compareSets puts first, of each rule's sets, its declared clashes by effect, and then its other pairs.
func (x *exporter) compareSets(a, b []search.Rank) int {
	declared := func(set []search.Rank) int {
		clashes := x.Demands.Declared(x.Rules[set[0]].Effect())
		if at := slices.Index(clashes, x.Rules[set[1]].Effect()); at >= 0 {
			return at
		}
		return len(clashes) + len(set)
	}
	if a[0] != b[0] {
		return cmp.Compare(a[0], b[0])
	}
	return cmp.Or(declared(a)-declared(b), slices.Compare(a, b))
}

func (x *exporter) writeApart(ranks []search.Rank) {
	var names, guards []string
	for _, rank := range ranks {
		names = append(names, x.fullName(x.Rules[rank]))
		guards = append(guards, x.name("when", names[len(names)-1]))
	}
	x.line("INVARSPEC NAME " + x.name("apart", strings.Join(names, " and ")) + " := !(" + strings.Join(guards, " & ") + ")")
}

// writeCovered makes the effects inputs, so that the invariant speaks of every choice of them.
func (x *exporter) writeCovered(position int, q gaps.Question) {
	var named []intentions.Effect
	blocks := map[intentions.Effect]guard.Block{}
	for _, block := range guard.Finitize(demand.Formulas(q.Rules)...) {
		blocks[intentions.Effect(block.Term)] = block
	}
	effect := func(name intentions.Effect) string {
		identifier := x.name(fmt.Sprint("e", position), string(name))
		if !slices.Contains(named, name) {
			named = append(named, name)
			block, inFormula := blocks[name]
			if !inFormula {
				block.Domain = guard.Boolean()
			}
			x.declare("IVAR", identifier, block)
		}
		return identifier
	}
	gap := []string{x.guard(q.Guard)}
	for _, name := range q.Effects {
		if !x.Demands.HasValues(name) {
			gap = append(gap, "!"+effect(name))
		}
	}
	for _, rule := range q.Filling(x.Demands) {
		gap = append(gap, "!"+x.name("when", x.fullName(rule)))
	}
	comparison := func(term guard.Term, holds func(guard.Value) bool) string {
		name := intentions.Effect(term)
		return x.among(effect(name), blocks[name], func(cell int) bool { return holds(blocks[name].Lowest(cell)) })
	}
	for _, rule := range q.Rules {
		var met string
		if rule.Demand() == nil {
			met = effect(rule.Effect())
		} else {
			met = rule.Demand().SMV(comparison)
		}
		gap = append(gap, "("+x.name("when", x.fullName(rule))+" -> "+met+")")
	}
	for _, name := range named {
		for _, other := range x.Demands.Declared(name) {
			if name < other && slices.Contains(named, other) {
				gap = append(gap, "!("+effect(name)+" & "+effect(other)+")")
			}
		}
	}
	x.line("INVARSPEC NAME " + x.name("covered", fmt.Sprint(position+1)) + " := !(" + strings.Join(gap, " & ") + ")")
}
