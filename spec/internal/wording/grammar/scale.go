package grammar

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// scale holds an integer term for each dimension in which a quantity is measured.
type scale map[string]axis

// axis is an integer term that counts a unit, or a tenth, hundredth or thousandth of it.
type axis struct {
	term   *Term
	unit   *english.Unit
	factor int64
	// binary is true when a megabyte is 1,024 kilobytes.
	binary bool
	// coarser holds the declared terms of the same quantity that could not hold its amounts. A guard bounds those too.
	coarser []axis
}

const (
	finestFactor = 1000
	// largestCount keeps every bound exact in any JSON reader.
	largestCount = 1_000_000_000_000_000
)

func (x axis) count(a english.Amount) (count int64, exact bool) {
	unit := x.unit
	if x.binary {
		a, unit = inBinary(a), inBinary(english.Amount{Unit: unit}).Unit
	}
	scaled := new(big.Rat).Mul(a.In(unit), big.NewRat(x.factor, 1))
	whole := new(big.Int).Div(scaled.Num(), scaled.Denom())
	if whole.CmpAbs(big.NewInt(largestCount)) >= 0 {
		return int64(whole.Sign()) * (largestCount - 1), false
	}
	return whole.Int64(), scaled.IsInt()
}

func (s scale) formulaOf(b english.Bound) formula {
	x := s[b.Dimension()]
	parts := []formula{x.formulaOf(b)}
	for _, coarse := range x.coarser {
		if b.Unit != nil && b.Relation != english.Unequal {
			parts = append(parts, coarse.formulaOf(b))
		}
	}
	return and(parts...)
}

// formulaOf widens a bound that falls between two counts, so that no overlap is lost.
func (x axis) formulaOf(b english.Bound) formula {
	count, exact := x.count(b.Amount)
	floor := compares(x.term, english.AtLeast, guard.Value(count))
	ceiling := compares(x.term, english.AtMost, guard.Value(count+1))
	switch {
	case exact || b.Relation == english.Unequal:
		return compares(x.term, b.Relation, guard.Value(count))
	case b.Relation == english.Above || b.Relation == english.AtLeast:
		return floor
	case b.Relation == english.Equal:
		return and(floor, ceiling)
	}
	return ceiling
}

func (m *termMaker) makeQuantity(quantity string, f *facet) {
	bounds := map[string][]english.Bound{}
	var dimensions []string
	for _, t := range f.tests {
		dimension := t.bound.Dimension()
		if bounds[dimension] == nil && dimension != "" {
			dimensions = append(dimensions, dimension)
		}
		bounds[dimension] = append(bounds[dimension], t.bound)
	}
	slices.Sort(dimensions)
	// A bare number is in the unit that the other sentences use.
	if len(dimensions) == 0 {
		dimensions = []string{""}
	} else {
		bounds[dimensions[0]] = append(bounds[dimensions[0]], bounds[""]...)
	}
	f.scale = scale{}
	for _, dimension := range dimensions {
		f.scale[dimension] = m.makeAxis(quantity, bounds[dimension])
	}
	f.scale[""] = f.scale[dimensions[0]]
}

func (m *termMaker) makeAxis(quantity string, bounds []english.Bound) axis {
	x := axis{factor: 1, binary: slices.ContainsFunc(bounds, countsInBinary)}
	for _, a := range bounds {
		if a.Unit != nil && (x.unit == nil || a.Unit.Size.Cmp(x.unit.Size) < 0) {
			x.unit = a.Unit
		}
	}
	var own, coarser []axis
	for _, declared := range m.ints[m.gist(quantity)] {
		switch tied := m.axisOf(declared, x); {
		case !tied.spans(bounds, declared.Domain):
		case slices.ContainsFunc(bounds, tied.rounds) || tied.losesGap(bounds):
			coarser = append(coarser, tied)
		default:
			own = append(own, tied)
		}
	}
	if own != nil {
		own[0].coarser = slices.Concat(coarser, own[1:])
		return own[0]
	}
	for x.coarser = coarser; x.factor < finestFactor && slices.ContainsFunc(bounds, x.rounds); {
		x.factor *= 10
	}
	if x.factor < finestFactor && x.losesGap(bounds) {
		x.factor *= 10
	}
	low, high := int64(0), int64(1_000_000)
	for _, a := range bounds {
		count, _ := x.count(a.Amount)
		if count <= 0 || a.Dimension() == "temperature" {
			low = -1
		}
		for high < largestCount && high <= 10*max(count, -count) {
			high *= 1000
		}
	}
	name := quantity
	if x.unit != nil && x.unit.Dimension != "repeats" {
		name += " " + x.unit.Name
	}
	if x.factor > 1 {
		name += fmt.Sprintf(" x%d", x.factor)
	}
	domain, _ := guard.Integers(low*high, high) // low is never above high
	x.term = m.declare(name, domain, quantity)
	return x
}

// losesGap reports whether the axis has no count between "above 3.3" and "below 3.4".
// Only what is measured, not counted, has one.
func (x axis) losesGap(bounds []english.Bound) bool {
	if x.factor == 1 && (x.unit == nil || x.unit.Dimension == "repeats") {
		return false
	}
	floors := map[int64]bool{}
	for _, b := range bounds {
		if count, _ := x.count(b.Amount); b.Relation == english.Above {
			floors[count] = true
		}
	}
	return slices.ContainsFunc(bounds, func(b english.Bound) bool {
		count, _ := x.count(b.Amount)
		return b.Relation == english.Below && floors[count-1]
	})
}

// axisOf takes a declared term's unit from the end of its name, as in idle-time-ms or dose-mg-x10.
func (m *termMaker) axisOf(declared *Term, written axis) axis {
	x := axis{term: declared, unit: written.unit, factor: 1, binary: written.binary}
	parts := tokenize(strings.NewReplacer("-", " ", "_", " ").Replace(string(declared.Name)))
	digits, marked := strings.CutPrefix(parts.last().text, "x")
	if factor, err := strconv.ParseInt(digits, 10, 16); marked && err == nil && factor > 0 && len(parts) > 1 {
		x.factor, parts = factor, parts[:len(parts)-1]
	}
	if named, n := m.readUnit(parts[max(len(parts)-1, 0):]); n > 0 && named.Dimension != "repeats" {
		x.unit = named
	}
	return x
}

func (x axis) rounds(b english.Bound) bool {
	_, exact := x.count(b.Amount)
	return !exact
}

// spans reports whether each amount is of the axis's dimension, and within the domain.
func (x axis) spans(bounds []english.Bound, domain *guard.Domain) bool {
	low, high := domain.Bounds()
	return !slices.ContainsFunc(bounds, func(b english.Bound) bool {
		count, exact := x.count(b.Amount)
		outside := count < int64(low) || count > int64(high) || count == int64(high) && !exact
		return outside || b.Unit != nil && b.Unit.Dimension != x.unit.Dimension
	})
}
