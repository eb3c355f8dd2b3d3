package guard_test

import (
	"math"
	"slices"
	"testing"

	"github.com/ears-sdd/ears-sdd/guard"
)

func TestBoundsEncloseTheGuard(t *testing.T) {
	for seed := range 3000 {
		text := guardText(4).Example(seed)
		g := compile(t, text)
		bounds, blocks := g.Bounds(), guard.Finitize(g)
		contains := func(box []guard.Range, state guard.State) bool {
			for i, r := range box {
				if value := state[blocks[i].Term]; value < r.Low || r.High < value {
					return false
				}
			}
			return box != nil
		}
		isInhabited := false
		for i := range guard.Value(2 * 2 * 3 * 7) {
			state := guard.State{"a": i / 42, "b": i / 21 % 2, "mode": i / 7 % 3, "n": i%7 - 2}
			holds, inInner := g.Holds(state), contains(bounds.Inner, state)
			if holds && !contains(bounds.Outer, state) || !holds && inInner {
				t.Fatalf("%s is %v at %v, against %+v", text, holds, state, bounds)
			}
			isInhabited = isInhabited || inInner
		}
		if isInhabited != (bounds.Inner != nil) {
			t.Fatalf("%s has the empty inner box %v", text, bounds.Inner)
		}
	}
}

func TestBoundsAreTightOnConjunctions(t *testing.T) {
	for text, want := range map[string][]guard.Range{
		"n > 0 and not (n >= 3 or a)":  {{0, 0}, {1, 2}},
		"mode != 'low' and n <= 4":     {{1, 2}, {-2, 4}},
		"wide != 9223372036854775807":  {{math.MinInt64, math.MaxInt64 - 1}},
		"wide <= -9223372036854775808": {{math.MinInt64, math.MinInt64}},
	} {
		if got := compile(t, text).Bounds(); !slices.Equal(got.Outer, want) || !slices.Equal(got.Inner, want) {
			t.Errorf("%s: got %+v, want %v", text, got, want)
		}
	}
	if got := compile(t, "wide > 9223372036854775807").Bounds(); got.Inner != nil {
		t.Errorf("a guard that never holds has the inner box %v", got.Inner)
	}
}
