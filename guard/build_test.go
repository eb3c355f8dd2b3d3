package guard_test

import (
	"testing"

	"github.com/ears-sdd/ears-sdd/guard"
)

func TestBuiltGuardKeepsEachComparisonInItsPlace(t *testing.T) {
	digit, _ := guard.Integers(0, 9)
	deep, _ := guard.Compare("depth", digit, ">", 5)
	open := guard.Is("open", guard.Boolean(), 1)
	built := guard.All(guard.Not(deep), guard.Any(open, guard.Is("depth", digit, 2)), guard.All())
	if want := "(depth == 2 or open) and not depth > 5"; built.String() != want {
		t.Errorf("got %s", built)
	}
	for depth := range guard.Value(10) {
		for isOpen := range guard.Value(2) {
			want := depth <= 5 && (isOpen == 1 || depth == 2)
			if state := (guard.State{"depth": depth, "open": isOpen}); built.Holds(state) != want {
				t.Errorf("wrong on %v", state)
			}
		}
	}
}

func TestCompareRefusesWhatCheckDoes(t *testing.T) {
	digit, _ := guard.Integers(0, 9)
	for _, c := range []struct {
		domain     *guard.Domain
		comparison string
		value      guard.Value
	}{{digit, "=", 1}, {digit, "<", 10}, {digit, "==", -1}, {guard.Boolean(), "<", 1}} {
		if built, err := guard.Compare("x", c.domain, c.comparison, c.value); err == nil {
			t.Errorf("built %s", built)
		}
	}
}
