// Package smv reads the finite-state part of the NuSMV language, with NuSMV's
// meaning, into a transition system and its properties.
package smv

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/bdd/input"
)

// Model is a model as read. Its properties are every CTL one and then every
// invariant, each kind in text order, and then the formulas given beside it.
type Model struct {
	ctl.Model
	// Statements holds each property as it is written.
	Statements []Statement
	// Unchecked holds the properties in other logics.
	Unchecked []Statement

	variables []*variable
	owners    []use // by circuit variable
	selector  *variable
	failures  []*failure // by fault
}

// Statement is a property as it is written.
type Statement struct {
	// Section is its keyword, such as SPEC or INVARSPEC.
	Section string
	// Name is what NAME calls it, and Instance the module instance that states it. Either may be empty.
	Name, Instance string
	Text           string
	// Line is 0 for a formula given beside the model.
	Line int
}

// Binding is a variable and its value.
type Binding struct {
	Name  string
	Value Constant
}

// Describe returns the values at a point of a trace, in the order they are
// declared, and the process that takes the step from it, if the model has processes.
func (m *Model) Describe(point circuit.Point) (state, inputs []Binding, process string) {
	for _, v := range m.variables {
		switch binding := (Binding{v.name, v.valueAt(point, false)}); {
		case v == m.selector:
			process = binding.Value.Symbol
		case v.isInput():
			inputs = append(inputs, binding)
		default:
			state = append(state, binding)
		}
	}
	return state, inputs, process
}

// translator holds what is known while a model is read.
type translator struct {
	arithmetic
	untangler
	model   *Model
	modules map[word]*module

	expanding map[*module]bool
	entities  map[string]*entity
	declared  []*entity
	serials   map[string]int64 // of the enumerations' symbols
	processes []*instance
	items     []placed

	assignments map[*variable][]assignment
	// meetings holds each pair of wide variables that are copied, compared or added.
	meetings    map[[2]use]bool
	reads       reads
	depth, work int
	// reading is the place that was reached last.
	reading token
}

// Read reads a model, with further questions about its main module. An error is
// an [*input.Error] or [circuit.ErrTooLarge].
func Read(source *input.Source, questions input.Questions) (*Model, error) {
	c := circuit.New()
	t := &translator{
		arithmetic: arithmetic{c}, model: &Model{Model: ctl.Model{System: &circuit.System{Circuit: c}}},
		entities: map[string]*entity{}, serials: map[string]int64{}, assignments: map[*variable][]assignment{},
		expanding: map[*module]bool{},
		meetings:  map[[2]use]bool{}, untangler: untangler{untangled: map[circuit.Gate]circuit.Gate{}},
	}
	if err := circuit.Bounded(func() error { return input.Catch(func() { t.translate(source, questions) }) }); err != nil {
		return nil, err
	}
	return t.model, nil
}

func (t *translator) translate(source *input.Source, questions input.Questions) {
	t.modules = parseModules(source)
	main, _ := t.enter(token{tokenName, "main", 0, source})
	t.flatten(main)
	t.checkDefines()
	root := t.processes[0]
	for _, justice := range questions.Justice {
		t.items = append(t.items, placed{parseQuestion(justice, "JUSTICE"), root})
	}

	var formulas, invariants []placed
	for _, d := range t.items {
		switch d.section.text {
		case "DEFINE":
		case "ASSIGN":
			t.assign(d)
		case "SPEC", "CTLSPEC":
			formulas = append(formulas, d)
		case "INVARSPEC":
			invariants = append(invariants, d)
		case "LTLSPEC", "PSLSPEC", "COMPUTE":
			t.model.Unchecked = append(t.model.Unchecked, d.statement())
		default:
			t.restrict(d)
		}
	}
	t.refuseCycles()
	t.untangleConstraints()
	for _, v := range t.model.variables {
		t.constrain(v)
	}
	properties := slices.Concat(formulas, invariants)
	for _, formula := range questions.Formulas {
		properties = append(properties, placed{parseQuestion(formula, "SPEC"), root})
	}
	for _, d := range properties {
		if d.target != nil {
			d.in = &instance{name: t.nameOf(d.target, d.in)}
		}
		t.model.Properties = append(t.model.Properties, t.property(d))
		t.model.Statements = append(t.model.Statements, d.statement())
	}
	t.model.System.Blocks = t.blocks()
}

// checkDefines checks the names and types in every define, used or not.
func (t *translator) checkDefines() {
	known := map[*entity]bool{}
	for _, e := range t.declared {
		if e.kind == entityDefine && !t.namesAggregate(e, e.body, known) {
			t.valueOf(e, e.body, false)
		}
	}
}

// namesAggregate reports whether an entity is an array or an instance, or another name for one.
func (t *translator) namesAggregate(e *entity, from *expr, known map[*entity]bool) bool {
	if e == nil || e.body == nil || !e.body.isReference() {
		return e != nil && (e.kind == entityArray || e.kind == entityInstance)
	}
	if _, done := known[e]; !done {
		defer t.nest(e.body)()
		defer t.beginDefinition(e, from)()
		candidates, _ := t.locate(e.body, scope{instance: e.instance})
		known[e] = t.namesAggregate(t.entities[candidates[0].name], e.body, known)
	}
	return known[e]
}

func (d placed) statement() Statement {
	return Statement{Section: string(d.section.text), Name: d.name, Instance: d.in.name, Text: d.text, Line: d.line}
}
