package smvexport

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/conflict/internal/describe"
	"github.com/ears-sdd/ears-sdd/conflict/internal/gaps"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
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
	byEffect := map[intentions.Effect][]int{}
	x.laterClauses = map[*spec.Rule]int{}
	for rank, rule := range x.Rules {
		if rank > 0 && x.Rules[rank-1].Subject() == rule.Subject() {
			x.laterClauses[rule] = x.laterClauses[x.Rules[rank-1]] + 1
		}
		x.line("DEFINE " + x.name("when", x.fullName(rule)) + " := " + x.guard(rule.Guard()) + ";")
		byEffect[rule.Effect()] = append(byEffect[rule.Effect()], rank)
	}
	written := 0
	var pick func(ranks []int, effects []intentions.Effect)
	pick = func(ranks []int, effects []intentions.Effect) {
		if len(effects) == 0 {
			x.writeApart(slices.Sorted(slices.Values(ranks)))
			written++
			return
		}
		for _, rank := range byEffect[effects[0]] {
			if rank > ranks[0] && written <= maxExportedQuestions {
				pick(append(ranks, rank), effects[1:])
			}
		}
	}
	for rank, rule := range x.Rules {
		for _, other := range x.Demands.Clashes(rule.Effect()) {
			pick([]int{rank}, []intentions.Effect{other})
		}
		for _, set := range x.Demands.Sets[rule.Effect()] {
			pick([]int{rank}, slices.DeleteFunc(slices.Clone(set), func(e intentions.Effect) bool { return e == rule.Effect() }))
		}
	}
	if written > maxExportedQuestions {
		return errors.New("there are more than the limit of 1,000,000 sets of requirements that could clash")
	}
	for i, question := range gaps.Questions(x.Problem) {
		x.writeCovered(i, question)
	}
	return nil
}

func (x *exporter) writeApart(ranks []int) {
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
	effect := func(name intentions.Effect) string {
		identifier := x.name(fmt.Sprint("e", position), string(name))
		if !slices.Contains(named, name) {
			named = append(named, name)
			x.line("IVAR " + identifier + " : boolean;")
		}
		return identifier
	}
	gap := []string{x.guard(q.Guard)}
	for _, name := range q.Effects {
		gap = append(gap, "!"+effect(name))
	}
	for _, rule := range q.Rules {
		var demand string
		if rule.Demand() == nil {
			demand = effect(rule.Effect())
		} else {
			demand = rule.Demand().SMV(func(name guard.Term, _ func(guard.Value) bool) string { return effect(intentions.Effect(name)) })
		}
		gap = append(gap, "("+x.name("when", x.fullName(rule))+" -> "+demand+")")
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
