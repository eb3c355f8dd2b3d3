package grammar

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// test reads a condition after its keyword. With lasting, as after "while", even a verb describes a state.
func (p *parser) test(ts tokens, lasting bool) condition {
	ts = ts.trim()
	if len(ts) == 0 {
		return p.unclear(ts)
	}
	if listed, found := p.quantifiedList(ts); found {
		return listed
	}
	for _, joint := range []string{"or", "and", ","} {
		left, right, found := p.splitAt(ts, joint)
		if !found {
			continue
		}
		first, second := p.test(left, lasting), p.test(right, lasting)
		if joint == "or" {
			return anyOf(first, second)
		}
		return p.conjoin([]condition{first, second})
	}
	if ts.index("neither", "nor") >= 0 {
		return p.unclear(ts)
	}
	ts = ts.without(func(t token) bool { return t.isFiller && !t.is("still") })
	// "At least one door is open" says no more than "a door is open".
	m, found := p.measureAt(ts, 0)
	isAtLeastOne := found && m.bounds[0].Relation == english.AtLeast && english.Decimal(m.bounds[0].Number) == "1"
	if isAtLeastOne && p.findVerb(ts[m.end:]) > 0 {
		ts = ts[m.end:]
	}
	if compared, found := p.comparisonIn(ts, lasting); found {
		return p.withExistence(compared, ts)
	}
	return p.statement(ts, lasting)
}

func (p *parser) unclear(ts tokens) condition {
	name := contentName(ts)
	if name == "" {
		name = "unclear condition"
	}
	return test{kind: happening, thing: name, unclear: true, words: p.source(ts)}.condition()
}

var signs = []string{"==", "=", "!=", "<", ">", "<=", ">=", "≤", "≥"}

// splitAt parts two tests at a joining word. A second that lacks a subject, or a verb too, is given the first's.
func (p *parser) splitAt(ts tokens, joint string) (left, right tokens, found bool) {
	if ts.index(joint, "but") < 0 {
		return nil, nil, false
	}
	for i := 1; i < len(ts)-1; i++ {
		if m, measured := p.measureAt(ts, i-1); measured && m.end > i+1 {
			i = m.end - 1
			continue
		}
		_, trailing := p.trailingComparison.match(ts[i:])
		if !ts[i].is(joint) && (joint != "and" || !ts[i].is("but")) ||
			trailing > 0 && !p.startsMeasure(ts[i+1:]) || ts[i-1].is("than", "at", "to") {
			continue
		}
		left, right = ts[:i].trim(), ts[i+1:].trim()
		verb, rightVerb := p.findVerb(left), p.findVerb(right)
		own, leftMeasured := p.findMeasure(left)
		m, rightMeasured := p.findMeasure(right)
		switch {
		case len(left) == 0 || len(right) == 0:
		case left.index(signs...) > 0 && right.index(signs...) > 0:
			return left, right, true
		case verb < 0 && !leftMeasured && !p.isBareState(left) && left.index(signs...) < 0:
		case verb > 0 && (right[0].isCopula || right[0].isAuxiliary ||
			rightVerb < 0 && p.isFiniteVerb(right[0]) && len(right) > 1 && p.isFiniteVerb(left[verb])):
			return left, slices.Concat(left[:verb], right), true
		case rightVerb > 0 || rightMeasured && m.start > 0 && !m.bare || verb < 0 && p.isBareState(right):
			return left, right, true
		case verb > 0 && left[verb].isCopula && (len(right) <= 3 || rightMeasured):
			// "Is not open or locked" denies both.
			if left.at(verb+1).is("not") && joint == "or" {
				return nil, nil, false
			}
			return left, slices.Concat(left[:verb+1], right), true
		case rightMeasured && !m.bare && leftMeasured:
			return left, slices.Concat(left[:own.start], right), true
		// A comparison reads nothing after its amount, and what is joined to it must not be lost.
		case leftMeasured && !own.bare && own.end+1 >= len(left) && joint != ",":
			return left, right, true
		}
	}
	return nil, nil, false
}

func (p *parser) startsMeasure(ts tokens) bool {
	_, found := p.measureAt(ts, 0)
	return found
}

func (p *parser) isBareState(ts tokens) bool {
	_, known := p.states[ts.last().text]
	return known || p.modeLength(ts) > 0
}
