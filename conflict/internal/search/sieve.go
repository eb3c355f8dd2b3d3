package search

import (
	"math/bits"
	"slices"

	"github.com/ears-sdd/ears-sdd/guard"
)

// mostSieved bounds the clusters whose pairs are all tried. No search of so few rules uses up its [patience],
// so where one stops does not depend on the sieve.
const mostSieved = 500

// sieve leaves out the rules whose bounds show that a search would report nothing of them: they can hold, and
// neither meet a rule of another effect nor imply or follow from one of their own. Most clusters then need no solver.
//
// It does so only where no question could be refused or left undecided, so the outcomes are the same under any budget.
// A proof and a behaviour are put every question.
func (s *Settings) sieve(rules []*Rule, pairing Pairing) []*Rule {
	if len(rules) > mostSieved || s.InOrder {
		return rules
	}
	boxes, terms, isFree := s.boxesOf(rules)
	if !isFree || !s.decidesEveryPair(boxes, terms) {
		return rules
	}
	var rest []*Rule
	for i := range boxes {
		a := &boxes[i]
		a.spreadOver(terms)
		// Missing is mutual, so earlier rules need a second look only if one was met.
		first := i + 1
		if a.met {
			first = 0
		}
		for j := first; j < len(boxes); j++ {
			b := &boxes[j]
			if i == j || a.suspect && b.suspect || b.misses(terms) || pairing.acrossFeatures && a.Feature == b.Feature {
				continue
			}
			b.met = true
			if a.Effect != b.Effect || a.clashesWithItself || a.Inner == nil || b.mayEnclose(terms) {
				a.suspect, b.suspect = true, true
			}
		}
		a.withdrawFrom(terms)
	}
	for _, b := range boxes {
		if b.suspect {
			rest = append(rest, b.Rule)
		}
	}
	return rest
}

// boxed is a rule with its guard's bounds.
type boxed struct {
	*Rule
	guard.Bounds
	// terms holds the number of each range's term.
	terms             []int
	clashesWithItself bool
	// suspect is true when the bounds leave some question on the rule open.
	suspect bool
	// met is true when another rule's outer box was found to overlap its own.
	met bool
}

// sievedTerm is a term of a cluster.
type sievedTerm struct {
	domain *guard.Domain
	// width bounds its variables in a question on two guards.
	width int
	// outer and inner are the ranges of the rule that the others are being compared with.
	outer, inner guard.Range
}

func (t *sievedTerm) reset() {
	t.outer.Low, t.outer.High = t.domain.Bounds()
	t.inner = t.outer
}

// boxesOf numbers the rules' terms, and reports whether each takes its values freely, whatever the others have.
func (s *Settings) boxesOf(rules []*Rule) (boxes []boxed, terms []sievedTerm, isFree bool) {
	boxes = make([]boxed, len(rules))
	numbers := map[guard.Term]int{}
	for i, rule := range rules {
		blocks := guard.Finitize(rule.Guard)
		if rule.bounds.Outer == nil {
			rule.bounds = rule.Guard.Bounds()
		}
		b := boxed{Rule: rule, Bounds: rule.bounds, terms: make([]int, len(blocks))}
		b.suspect, b.clashesWithItself = b.Inner == nil, slices.Contains(s.Demands.Declared(rule.Effect), rule.Effect)
		for j, block := range blocks {
			number, isKnown := numbers[block.Term]
			if !isKnown {
				if s.World.binds(block.Term) {
					return nil, nil, false
				}
				number, numbers[block.Term] = len(terms), len(terms)
				terms = append(terms, sievedTerm{domain: block.Domain})
				terms[number].reset()
			}
			b.terms[j], terms[number].width = number, max(terms[number].width, widthOf(cellsInPair(block)))
		}
		boxes[i] = b
	}
	return boxes, terms, true
}

func widthOf(cells count) int { return bits.Len64(uint64(cells - 1)) }

// decidesEveryPair tells whether both budgets cover the worst that a question on two of the guards can take:
// an operation for each of their gates, and in each a step for every assignment.
func (s *Settings) decidesEveryPair(boxes []boxed, terms []sievedTerm) bool {
	var ofAll, widest, comparisons int
	for _, t := range terms {
		ofAll += t.width
	}
	for _, b := range boxes {
		width := 0
		for _, block := range guard.Finitize(b.Guard) {
			width += widthOf(count(block.Cells()))
		}
		widest, comparisons = max(widest, width), max(comparisons, b.Comparisons)
	}
	variables := min(ofAll, 2*widest)
	if variables >= 64 {
		return false
	}
	// A comparison has at most two gates for each variable, one that joins those, and one that joins it to the next.
	assignments, operations := count(1)<<variables, count(2*comparisons*(2*variables+2)+1)
	return assignments <= count(s.States) && assignments.times(operations) < count(s.Steps)
}

func (b *boxed) spreadOver(terms []sievedTerm) {
	for i, number := range b.terms {
		terms[number].outer = b.Outer[i]
		if b.Inner != nil {
			terms[number].inner = b.Inner[i]
		}
	}
}

func (b *boxed) withdrawFrom(terms []sievedTerm) {
	for _, number := range b.terms {
		terms[number].reset()
	}
}

// misses tells whether b never holds together with the rule that is spread over the terms.
func (b *boxed) misses(terms []sievedTerm) bool {
	for i, number := range b.terms {
		if own, other := b.Outer[i], terms[number].outer; own.High < other.Low || other.High < own.Low {
			return true
		}
	}
	return false
}

// mayEnclose is false when the rule that is spread over the terms holds somewhere that b does not.
func (b *boxed) mayEnclose(terms []sievedTerm) bool {
	for i, number := range b.terms {
		if own, other := b.Outer[i], terms[number].inner; other.Low < own.Low || own.High < other.High {
			return false
		}
	}
	return true
}
