package search

import (
	"testing"

	"github.com/ears-sdd/ears-sdd/intentions"
)

func TestTornPairIsNoticed(t *testing.T) {
	rules := []*Rule{{Rank: 0, Effect: "grant"}, {Rank: 1, Effect: "deny"}, {Rank: 2, Effect: "deny"}}
	clashes := clashesAmong(rules, func(effect intentions.Effect) []intentions.Effect {
		return map[intentions.Effect][]intentions.Effect{"grant": {"deny"}, "deny": {"grant"}}[effect]
	})
	for numbers, split := range map[[3]int]bool{{0, 0, 0}: false, {0, 1, 1}: true, {0, 0, 1}: true} {
		if torn := findTornPair(rules, clashes, numbers[:]); (torn != nil) != split {
			t.Errorf("components %v: split is %v, want %v", numbers, torn != nil, split)
		}
	}
}
