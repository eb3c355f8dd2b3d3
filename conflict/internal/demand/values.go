package demand

import (
	"cmp"
	"math"
	"slices"

	"github.com/ears-sdd/ears-sdd/guard"
)

// Values is some values of one effect, as ascending runs that do not touch. Nothing changes it once it is made.
type Values []run

// run is the values from low to high, both included.
type run struct{ low, high guard.Value }

var (
	onlyFalse = Values{{0, 0}}
	onlyTrue  = Values{{1, 1}}
	anyValue  = Values{{math.MinInt64, math.MaxInt64}}
)

// valuesMeeting evaluates a formula over one effect on each of its cells.
func valuesMeeting(formula *guard.Guard) (values Values) {
	block, state := guard.Finitize(formula)[0], guard.State{}
	for cell := range block.Cells() {
		low, high := block.Region(block.Lowest(cell))
		state[block.Term] = low
		switch last := len(values) - 1; {
		case !formula.Holds(state):
		case last >= 0 && values[last].high == low-1:
			values[last].high = high
		default:
			values = append(values, run{low, high})
		}
	}
	return values
}

// Intersect returns the values that are in both.
func (v Values) Intersect(other Values) (both Values) {
	if slices.Equal(v, other) {
		return v
	}
	for len(v) > 0 && len(other) > 0 {
		if low, high := max(v[0].low, other[0].low), min(v[0].high, other[0].high); low <= high {
			both = append(both, run{low, high})
		}
		if v[0].high > other[0].high {
			v, other = other, v
		}
		v = v[1:]
	}
	return both
}

// Meets reports whether some value is in both.
func (v Values) Meets(other Values) bool {
	if len(v) > len(other) {
		v, other = other, v
	}
	return slices.ContainsFunc(v, other.meetsRun)
}

func (v Values) meetsRun(r run) bool {
	at, _ := slices.BinarySearchFunc(v, r.low, func(own run, low guard.Value) int { return cmp.Compare(own.high, low) })
	return at < len(v) && v[at].low <= r.high
}

// Compare orders sets of values, so that like ones are neighbours.
func (v Values) Compare(other Values) int {
	return slices.CompareFunc(v, other, func(a, b run) int {
		return cmp.Or(cmp.Compare(a.low, b.low), cmp.Compare(a.high, b.high))
	})
}

func (v Values) isSingle() bool { return len(v) == 1 && v[0].low == v[0].high }
