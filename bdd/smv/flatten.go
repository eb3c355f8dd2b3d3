package smv

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// instance is one use of a module.
type instance struct {
	// name is the full dotted name, and "" for main.
	name string
	// process is the position among the model's processes of the one that it moves with.
	process int
}

func qualify(container string, name word) string {
	if container == "" {
		return string(name)
	}
	return container + "." + string(name)
}

type entityKind uint8

const (
	entityVariable entityKind = iota
	entityDefine
	entityParameter
	entityRunning
	entityInstance
	entityArray
)

// entity is what a full name stands for.
type entity struct {
	kind     entityKind
	name     string
	at       token
	variable *variable
	// body is a define's or parameter's expression, to be read in instance.
	body     *expr
	instance *instance
	// low and high are an array's bounds.
	low, high int64

	meanings [2]*meaning // now and next
	pending  bool
}

// placed is a declaration in an instance.
type placed struct {
	declaration
	in *instance
}

func (t *translator) declare(e *entity) {
	if t.entities[e.name] != nil {
		e.at.fail(fmt.Sprintf("%s is declared twice", quote(e.name)))
	}
	if len(t.entities) == maxNames {
		e.at.fail("the model declares more than the limit of 1,000,000 names")
	}
	t.reading = e.at
	t.charge(len(e.name) / bytesPerUnit)
	t.entities[e.name], t.declared = e, append(t.declared, e)
}

// flatten declares every name of the model, and lists all other declarations in
// text order, with an instance's own where it is declared.
func (t *translator) flatten(main *module) {
	if len(main.parameters) > 0 {
		main.parameters[0].fail("module `main` cannot have parameters")
	}
	root := &instance{}
	t.processes = []*instance{root}
	t.declare(&entity{kind: entityInstance, at: main.name})
	t.instantiate(main, root)

	// A dotted name may lead through any instance, so these wait until all exist.
	for _, d := range t.items {
		if d.section.text == "DEFINE" {
			t.define(t.nameOf(d.target, d.in), d.target.start(), d.body, d.in)
		}
	}
	if len(t.processes) > 1 {
		t.declareProcesses(main.name)
	}
	for _, e := range t.declared {
		_, isSymbol := t.serials[string(e.at.text)]
		if isSymbol && (e.kind == entityVariable || e.kind == entityDefine) && lastPart(e.name) == string(e.at.text) {
			e.at.fail(fmt.Sprintf("%s is also a value of an enumeration", e.at))
		}
	}
}

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// enter returns a module that is not already being expanded, and the function that ends its expansion.
func (t *translator) enter(name token) (*module, func()) {
	m := t.modules[name.text]
	switch {
	case m == nil:
		name.fail(fmt.Sprintf("module %s is not declared", name))
	case len(t.expanding) > maxModuleDepth:
		name.fail("modules are within each other deeper than the limit of 500,000")
	case t.expanding[m]:
		name.fail(fmt.Sprintf("module %s contains itself", name))
	}
	t.expanding[m] = true
	return m, func() { delete(t.expanding, m) }
}

// withIncluded replaces each ISA by the declarations of its module.
func (t *translator) withIncluded(m *module) (declarations []declaration) {
	for _, d := range m.declarations {
		if d.section.text != "ISA" {
			declarations = append(declarations, d)
			continue
		}
		t.reading = d.target.token
		t.charge(10)
		included, leave := t.enter(d.target.token)
		if len(included.parameters) > 0 {
			d.target.fail(fmt.Sprintf("module %s has parameters, so it cannot be included", d.target.token))
		}
		declarations = append(declarations, t.withIncluded(included)...)
		if len(declarations) > maxNames {
			d.target.fail("the module has more than the limit of 1,000,000 declarations")
		}
		leave()
	}
	t.reading = m.name
	t.charge(len(declarations))
	return declarations
}

func (t *translator) instantiate(m *module, in *instance) {
	// Defines go first, since a type may use one as a bound.
	declarations := slices.DeleteFunc(t.withIncluded(m), func(d declaration) bool {
		isLocal := d.section.text == "DEFINE" && d.target.kind == tokenName
		if isLocal {
			t.define(qualify(in.name, d.target.text), d.target.token, d.body, in)
		}
		return isLocal
	})
	for _, d := range declarations {
		switch {
		case d.declared != nil:
			t.declareTyped(t.nameOf(d.target, in), d.declared, placed{d, in})
		case d.section.text == "CONSTANTS":
			t.declareSymbol(d.target.token)
		case len(t.items) == maxNames:
			d.section.fail("the model has more than the limit of 1,000,000 declarations")
		default:
			t.items = append(t.items, placed{d, in})
		}
	}
}

func (t *translator) define(name string, at token, body *expr, in *instance) {
	if body.text != arrayLiteral {
		t.declare(&entity{kind: entityDefine, name: name, at: at, body: body, instance: in})
		return
	}
	t.declare(&entity{kind: entityArray, name: name, at: at, high: int64(len(body.operands) - 1)})
	for i, element := range body.operands {
		t.define(elementName(name, int64(i)), at, element, in)
	}
}

func elementName(array string, index int64) string { return fmt.Sprintf("%s[%d]", array, index) }

func (t *translator) declareTyped(name string, syntax *typeSyntax, d placed) {
	at := d.target.start()
	switch {
	case syntax.element != nil:
		low, high := t.rangeOf(syntax.operands, scope{instance: d.in})
		t.declare(&entity{kind: entityArray, name: name, at: at, low: low, high: high})
		for index := low; index <= high; index++ {
			t.declareTyped(elementName(name, index), syntax.element, d)
		}
	case syntax.kind == tokenName:
		if d.section.text != "VAR" {
			syntax.fail("a module can be instantiated only under VAR")
		}
		t.declare(&entity{kind: entityInstance, name: name, at: at})
		t.declareInstance(name, syntax, d.in)
	default:
		v := t.newVariable(name, d.section.text, t.domainOf(syntax, d.in), at)
		t.declare(&entity{kind: entityVariable, name: name, at: at, variable: v})
	}
}

func (t *translator) declareInstance(name string, syntax *typeSyntax, parent *instance) {
	m, leave := t.enter(syntax.token)
	defer leave()
	if len(syntax.operands) != len(m.parameters) {
		syntax.fail(fmt.Sprintf("module %s has %d parameters, and is given %d", syntax.token, len(m.parameters), len(syntax.operands)))
	}
	in := &instance{name: name, process: parent.process}
	if syntax.process {
		in.process, t.processes = len(t.processes), append(t.processes, in)
	}
	for i, parameter := range m.parameters {
		t.declare(&entity{
			kind: entityParameter, name: qualify(name, parameter.text), at: parameter,
			body: syntax.operands[i], instance: parent,
		})
	}
	t.instantiate(m, in)
}

// declareProcesses adds the input that chooses which process takes a step, and each one's "running".
func (t *translator) declareProcesses(at token) {
	choices := domain{kind: kindSymbol}
	for _, process := range t.processes {
		choices.listed = append(choices.listed, Constant{Symbol: cmp.Or(process.name, "main")})
		t.declare(&entity{kind: entityRunning, name: qualify(process.name, "running"), at: at, instance: process})
	}
	t.model.selector = t.newVariable("the running process", "IVAR", choices, at)
}

func (t *translator) running(process int) circuit.Gate {
	if t.model.selector == nil {
		return circuit.True
	}
	return t.equal(t.model.selector.position(t.arithmetic, false), constantNumber(int64(process)))
}
