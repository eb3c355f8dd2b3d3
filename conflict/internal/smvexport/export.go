// Package smvexport writes a project as a model for other checkers.
package smvexport

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/conflict/internal/behavior"
	"github.com/ears-sdd/ears-sdd/conflict/internal/problem"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Write returns a problem's behaviour and questions in the SMV language.
func Write(p *problem.Problem) (text string, err error) {
	if len(p.QuestionGuards()) == 0 {
		return "", errors.New("the project has no model to export")
	}
	err = circuit.Bounded(func() error {
		x := &exporter{
			Problem: p, machine: behavior.NewMachine(p),
			names: map[string]string{}, taken: map[string]bool{}, defined: map[circuit.Gate]bool{},
		}
		x.writeMachine()
		err := x.writeQuestions()
		text = x.out.String()
		return err
	})
	return text, err
}

type exporter struct {
	*problem.Problem
	machine *behavior.Machine
	// laterClauses numbers the rules after the first of each requirement.
	laterClauses map[*spec.Rule]int
	out          strings.Builder
	blocks       map[guard.Term]guard.Block
	names        map[string]string
	taken        map[string]bool
	defined      map[circuit.Gate]bool
}

// line ends a line. A user's text reaches it only through name, so it is always plain ASCII.
func (x *exporter) line(text string) { x.out.WriteString(text + "\n") }

var notInName = regexp.MustCompile(`[^A-Za-z0-9]+`)

// name returns an identifier of its own for each prefix and text. The prefix keeps it clear of SMV's keywords.
func (x *exporter) name(prefix, text string) string {
	key := prefix + " " + text
	if x.names[key] == "" {
		base := prefix + "_" + notInName.ReplaceAllString(text, "_")
		name := base
		for n := 2; x.taken[name]; n++ {
			name = fmt.Sprintf("%s_%d", base, n)
		}
		x.names[key], x.taken[name] = name, true
	}
	return x.names[key]
}

func (x *exporter) term(term guard.Term) string { return x.name("t", string(term)) }

// cell returns a term's value. An integer's is the number of its region, since its range may not fit SMV's.
func (x *exporter) cell(block guard.Block, cell int) string {
	switch block.Domain.Kind() {
	case guard.Bool:
		return [2]string{"FALSE", "TRUE"}[cell]
	case guard.Enum:
		return x.name("v", block.Domain.Name(block.Lowest(cell)))
	default:
		return fmt.Sprint(cell)
	}
}

func (x *exporter) cells(block guard.Block, chosen func(cell int) bool) (values []string) {
	for cell := range block.Cells() {
		if chosen(cell) {
			values = append(values, x.cell(block, cell))
		}
	}
	return values
}

// among says that a variable, which holds a block's cell, has one of the chosen.
func (x *exporter) among(variable string, block guard.Block, chosen func(cell int) bool) string {
	switch values := x.cells(block, chosen); {
	case len(values) == 0:
		return "FALSE"
	case len(values) == block.Cells():
		return "TRUE"
	case block.Domain.Kind() == guard.Bool:
		return map[string]string{"FALSE": "!"}[values[0]] + variable
	case len(values) == 1:
		return variable + " = " + values[0]
	default:
		return variable + " in {" + strings.Join(values, ", ") + "}"
	}
}

func (x *exporter) guard(g *guard.Guard) string {
	return g.SMV(func(term guard.Term, holds func(guard.Value) bool) string {
		block := x.blocks[term]
		return x.among(x.term(term), block, func(cell int) bool { return holds(block.Lowest(cell)) })
	})
}

func (x *exporter) declare(section, variable string, block guard.Block) {
	start := section + " " + variable + " : "
	switch domain := block.Domain; {
	case domain.Kind() == guard.Bool:
		x.line(start + "boolean;")
	case domain.Kind() == guard.Enum:
		x.line(start + "{" + strings.Join(x.cells(block, func(int) bool { return true }), ", ") + "};")
	case domain.IsInferred():
		block.Term = "x"
		regions := make([]string, block.Cells())
		for cell := range regions {
			regions[cell] = block.Show(block.Lowest(cell))
		}
		x.line(fmt.Sprintf("%s0..%d; -- the regions %s", start, len(regions)-1, strings.Join(regions, "; ")))
	default:
		starts := make([]guard.Value, block.Cells())
		for cell := range starts {
			starts[cell] = block.Lowest(cell)
		}
		x.line(fmt.Sprintf("%s0..%d; -- regions that start at %v", start, len(starts)-1, starts))
	}
}

func (x *exporter) writeVariables() {
	x.blocks = map[guard.Term]guard.Block{}
	var events []string
	for _, block := range x.machine.Encoding.Blocks() {
		x.blocks[block.Term] = block
		x.declare("VAR", x.term(block.Term), block)
		if block.Domain.IsEvent() {
			events = append(events, x.term(block.Term))
		}
	}
	if len(events) > 1 {
		x.line("INVAR count(" + strings.Join(events, ", ") + ") <= 1")
	}
}

func (x *exporter) writeMachine() {
	x.line("-- Written by ears-sdd export smv.\nMODULE main")
	x.writeVariables()
	for _, group := range []struct {
		section    string
		conditions []spec.Condition
	}{{"INVAR", x.World.Assumptions}, {"INIT", x.machine.Behavior.Initial}, {"JUSTICE", x.machine.Behavior.Justice}} {
		for _, condition := range group.conditions {
			x.line(group.section + " " + x.guard(condition.Guard))
		}
	}
	if len(x.machine.Transitions) == 0 {
		return
	}

	var steps, enabled []string
	arms := map[guard.Term]string{}
	for i, t := range x.machine.Transitions {
		label := fmt.Sprint(i, " ", t.Name)
		steps, enabled = append(steps, x.name("do", label)), append(enabled, x.name("can", label))
		condition := x.guard(t.When)
		if keeps := x.machine.KeepsAssumptions(t); keeps != circuit.True {
			condition += " & " + x.gate(keeps)
		}
		x.line("DEFINE " + enabled[i] + " := " + condition + ";")
		for _, s := range t.Set {
			arms[s.Term] += "step = " + steps[i] + " : " + x.cell(x.blocks[s.Term], x.blocks[s.Term].CellOf(s.Value)) + "; "
		}
	}
	x.line("IVAR step : {" + strings.Join(steps, ", ") + ", none_enabled};")
	for i := range steps {
		x.line("TRANS step = " + steps[i] + " -> " + enabled[i])
	}
	x.line("TRANS step = none_enabled -> !(" + strings.Join(enabled, " | ") + ")")
	for _, block := range x.machine.Encoding.Blocks() {
		if name := x.term(block.Term); arms[block.Term] != "" && block.Cells() > 1 {
			x.line("ASSIGN next(" + name + ") := case " + arms[block.Term] + "TRUE : " + name + "; esac;")
		}
	}
}

// gate defines a propositional gate over the current state, part by part, and returns its name.
func (x *exporter) gate(g circuit.Gate) string {
	switch {
	case g.Negated():
		return "!" + x.gate(g.Not())
	case g == circuit.False:
		return "FALSE"
	}
	name, d := fmt.Sprint("keeps_", g.Index()), x.machine.Circuit.Definition(g)
	if x.defined[g] {
		return name
	}
	x.defined[g] = true
	if d.Op != circuit.OpVar {
		operator := map[circuit.Op]string{circuit.OpAnd: " & ", circuit.OpXor: " xor "}[d.Op]
		x.line("DEFINE " + name + " := " + x.gate(d.Left) + operator + x.gate(d.Right) + ";")
		return name
	}
	for term := range x.machine.StateTerms {
		if block := x.blocks[term]; slices.Contains(x.machine.Vars(term), d.Var()) {
			hasBit := func(cell int) bool { return x.machine.Spell(term, block.Lowest(cell))[d.Var()] }
			x.line("DEFINE " + name + " := " + x.among(x.term(term), block, hasBit) + ";")
		}
	}
	return name
}
