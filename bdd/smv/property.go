package smv

import (
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
)

// refuseReads fails if what was evaluated since t.reads was cleared reads the next state or, unless allowed, an input.
func (t *translator) refuseReads(where string, allowInputs bool) {
	switch {
	case t.reads.next != nil:
		t.reads.next.start().fail("`next` is not allowed in " + where)
	case t.reads.input != nil && !allowInputs:
		t.reads.input.start().fail("input variables and `running` label steps, so they are not allowed in " + where)
	}
}

// condition evaluates a boolean that must never fail.
func (t *translator) condition(e *expr, in *instance) circuit.Gate {
	v := t.typed(e, scope{instance: in}, kindBoolean)
	t.forbid(v.failure)
	return v.truth()
}

func (t *translator) restrict(d placed) {
	system := t.model.System
	t.reads = reads{}
	switch d.section.text {
	case "INIT":
		system.Initial = append(system.Initial, t.condition(d.body, d.in))
	case "INVAR":
		system.Invariant = append(system.Invariant, t.Conjuncts(t.condition(d.body, d.in))...)
	case "TRANS":
		t.restrictSteps(d.body, d.in)
		return
	default:
		system.Justice = append(system.Justice, t.condition(d.body, d.in))
	}
	t.refuseReads(string(d.section.text), d.section.text == "FAIRNESS" || d.section.text == "JUSTICE")
}

// restrictSteps judges each conjunct alone, as NuSMV does: one does not excuse another's failure.
func (t *translator) restrictSteps(e *expr, in *instance) {
	if e.text != "&" {
		t.model.System.Transition = append(t.model.System.Transition, t.Conjuncts(t.condition(e, in))...)
		return
	}
	for _, operand := range e.operands {
		t.restrictSteps(operand, in)
	}
}

func (t *translator) property(d placed) (p ctl.Property) {
	t.reads = reads{}
	if d.section.text == "INVARSPEC" {
		p.Invariant = t.untangle(t.condition(d.body, d.in), untanglingDepth)
		p.OverSteps = t.reads != reads{}
		return p
	}
	p.Formula = t.formula(d.body, d.in)
	t.refuseReads("a CTL property", false)
	return p
}

var unaryFormulas = map[word]func(*ctl.Formula) *ctl.Formula{
	"!": ctl.Not, "EX": ctl.EX, "AX": ctl.AX, "EF": ctl.EF, "AF": ctl.AF, "EG": ctl.EG, "AG": ctl.AG,
}

var binaryFormulas = map[word]func(f, g *ctl.Formula) *ctl.Formula{
	"&": ctl.And, "|": ctl.Or, "->": ctl.Implies, "<->": ctl.Iff, "xnor": ctl.Iff, "E": ctl.EU, "A": ctl.AU,
	"xor": func(f, g *ctl.Formula) *ctl.Formula { return ctl.Not(ctl.Iff(f, g)) },
}

func (t *translator) formula(e *expr, in *instance) *ctl.Formula {
	defer t.nest(e)()
	switch {
	case e.bounds != nil:
		return t.bounded(e, in)
	case !e.temporal || unaryFormulas[e.text] == nil && binaryFormulas[e.text] == nil:
		return ctl.Atom(t.untangle(t.condition(e, in), untanglingDepth))
	case len(e.operands) == 1:
		return unaryFormulas[e.text](t.formula(e.operands[0], in))
	}
	// Leading operands with no temporal operator are one condition, in which one may guard another.
	plain := 1
	for (e.text == "&" || e.text == "|") && !e.operands[0].temporal && !e.operands[plain].temporal {
		plain++
	}
	first := e.operands[0]
	if plain > 1 {
		first = apply(e.token, e.operands[:plain]...)
	}
	operands := []*ctl.Formula{t.formula(first, in)}
	for _, operand := range e.operands[plain:] {
		operands = append(operands, t.formula(operand, in))
	}
	return joinAll(operands, binaryFormulas[e.text])
}

// joinAll makes a balanced tree, so that a long chain is not a deep formula.
func joinAll(operands []*ctl.Formula, join func(f, g *ctl.Formula) *ctl.Formula) *ctl.Formula {
	if len(operands) == 1 {
		return operands[0]
	}
	half := (len(operands) + 1) / 2
	return join(joinAll(operands[:half], join), joinAll(operands[half:], join))
}

func (t *translator) bounded(e *expr, in *instance) *ctl.Formula {
	until := func(op ctl.Op, f, g *ctl.Formula) *ctl.Formula {
		if e.bounds[1] == 0 {
			return g
		}
		return &ctl.Formula{Op: op, Left: f, Right: g, From: e.bounds[0], To: e.bounds[1]}
	}
	always, first := ctl.Atom(circuit.True), t.formula(e.operands[0], in)
	switch e.text {
	case "EBF":
		return until(ctl.OpBoundedEU, always, first)
	case "ABF":
		return until(ctl.OpBoundedAU, always, first)
	case "EBG":
		return ctl.Not(until(ctl.OpBoundedAU, always, ctl.Not(first)))
	case "ABG":
		return ctl.Not(until(ctl.OpBoundedEU, always, ctl.Not(first)))
	case "E":
		return until(ctl.OpBoundedEU, first, t.formula(e.operands[1], in))
	default:
		return until(ctl.OpBoundedAU, first, t.formula(e.operands[1], in))
	}
}
