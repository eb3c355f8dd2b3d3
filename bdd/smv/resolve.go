package smv

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// scope is where, and at what moment, an expression is read.
type scope struct {
	*instance
	next bool
}

// candidate is a full name that a reference stands for when a condition holds.
// Only an index that is not constant gives a reference more than one.
type candidate struct {
	name string
	when circuit.Gate
}

// locate returns the names that a reference may stand for, which need not be declared.
func (t *translator) locate(e *expr, in scope) ([]candidate, *failure) {
	t.reading = e.token
	switch {
	case e.kind == tokenName:
		return []candidate{{qualify(in.name, e.text), circuit.True}}, nil
	case e.text == "self":
		return []candidate{{in.name, circuit.True}}, nil
	}
	containers, failed := t.locateThrough(e.operands[0], in, true)
	if e.text == "." {
		for i := range containers {
			containers[i].name = qualify(containers[i].name, e.operands[1].text)
		}
		return containers, failed
	}
	index := t.typed(e.operands[1], in, kindInteger)
	failures := []*failure{failed, index.failure}
	var elements []candidate
	for _, container := range containers {
		low, high := index.low, index.high
		if array := t.entities[container.name]; array != nil && array.kind == entityArray {
			outside := t.And(container.when, t.between(index.number, array.low, array.high).Not())
			failures = append(failures, newFailure(outside, e.operands[1].start(),
				fmt.Sprintf("the index is out of the bounds of %s (%d..%d)", quote(array.name), array.low, array.high)))
			// An index that is always outside still needs an element, to have a type.
			low, high = min(max(low, array.low), array.high), max(min(high, array.high), array.low)
		} else if low != high {
			e.fail(fmt.Sprintf("%s is not an array", quote(container.name)))
		}
		t.charge(int(high-low+1) * (1 + len(container.name)/bytesPerUnit))
		for i := low; i <= high; i++ {
			when := t.And(container.when, t.equal(index.number, constantNumber(i)))
			elements = append(elements, candidate{elementName(container.name, i), when})
		}
	}
	return elements, t.anyFails(failures...)
}

// locateThrough is locate that goes on through parameters, and perhaps defines, that are just other names.
func (t *translator) locateThrough(e *expr, in scope, defines bool) (found []candidate, _ *failure) {
	defer t.nest(e)()
	candidates, failed := t.locate(e, in)
	failures := []*failure{failed}
	for _, c := range candidates {
		alias := t.entities[c.name]
		if alias == nil || alias.body == nil || !alias.body.isReference() || alias.kind == entityDefine && !defines {
			found = append(found, c)
			continue
		}
		leave := t.beginDefinition(alias, e)
		targets, failed := t.locateThrough(alias.body, scope{alias.instance, in.next}, defines)
		leave()
		failures = append(failures, t.failsIf(c.when, failed))
		for _, target := range targets {
			found = append(found, candidate{target.name, t.And(c.when, target.when)})
		}
	}
	return found, t.anyFails(failures...)
}

func (t *translator) beginDefinition(e *entity, from *expr) (leave func()) {
	if e.pending {
		from.start().fail(fmt.Sprintf("%s is defined in terms of itself", quote(e.name)))
	}
	e.pending = true
	return func() { e.pending = false }
}

func (t *translator) onlyName(e *expr, candidates []candidate, failed *failure) string {
	if len(candidates) != 1 || failed != nil {
		e.start().fail("an index here must be a constant within the array's bounds")
	}
	return candidates[0].name
}

// nameOf returns the full name that a declaration introduces.
func (t *translator) nameOf(target *expr, in *instance) string {
	candidates, failed := t.locate(target, scope{instance: in})
	return t.onlyName(target, candidates, failed)
}

func (t *translator) lookUpEntity(name string, from *expr) *entity {
	e := t.entities[name]
	if e == nil {
		message := fmt.Sprintf("%s is not declared", quote(name))
		if strings.Contains(name, "--") || strings.HasSuffix(name, "-") {
			message += "; a name may contain `-`, so put a space before `->`, `--` and `-`"
		}
		from.start().fail(message)
	}
	return e
}

func (t *translator) reference(e *expr, in scope) value {
	if _, isSymbol := t.serials[string(e.text)]; isSymbol && e.kind == tokenName {
		if other := t.entities[qualify(in.name, e.text)]; other != nil && other.kind == entityParameter {
			e.fail(fmt.Sprintf("%s is both a parameter and a value of an enumeration", e.token))
		}
		return t.constant(Constant{Symbol: string(e.text)})
	}
	candidates, failed := t.locate(e, in)
	arms := make([]arm, len(candidates))
	for i, c := range candidates {
		arms[i] = arm{c.when, t.valueOf(t.lookUpEntity(c.name, e), e, in.next)}
	}
	v := t.choice(e, arms)
	v.failure = t.anyFails(failed, v.failure)
	return v
}

// meaning is a define's value and what it reads.
type meaning struct {
	value
	reads
}

// reads holds a place where an expression reads the next state, and one where it reads an input.
type reads struct{ next, input *expr }

func (t *translator) valueOf(e *entity, from *expr, next bool) value {
	switch e.kind {
	case entityInstance:
		from.start().fail(fmt.Sprintf("%s is a module instance, not a value", quote(cmp.Or(e.name, "self"))))
	case entityArray:
		from.start().fail(fmt.Sprintf("%s is an array, not a value; give it an index", quote(e.name)))
	case entityDefine, entityParameter:
		return t.valueOfDefinition(e, from, next)
	case entityVariable, entityRunning:
	}
	if e.kind == entityRunning || e.variable.isInput() {
		t.reads.input = from
		if next {
			from.start().fail(fmt.Sprintf("%s labels a step, so it has no next value", quote(e.name)))
		}
	}
	if e.kind == entityRunning {
		return truthValue(t.running(e.instance.process), nil)
	}
	return t.read(e.variable, next)
}

func (t *translator) valueOfDefinition(e *entity, from *expr, next bool) value {
	known := &e.meanings[0]
	if next {
		known = &e.meanings[1]
	}
	outer := t.reads
	if *known == nil {
		leave := t.beginDefinition(e, from)
		t.reads = reads{}
		v := t.evaluate(e.body, scope{e.instance, next})
		t.charge(unitsPerMember * len(v.members))
		*known = &meaning{v, t.reads}
		leave()
	}
	// An error about what a define reads belongs where it is used.
	t.reads = outer
	if (*known).next != nil {
		t.reads.next = from
	}
	if (*known).input != nil {
		t.reads.input = from
	}
	return (*known).value
}
