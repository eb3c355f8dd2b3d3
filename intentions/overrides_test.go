package intentions_test

import (
	"reflect"
	"testing"

	"github.com/ears-sdd/ears-sdd/intentions"
)

func TestOverridesDecideUnlessPrecedenceOpposes(t *testing.T) {
	type overrides = intentions.Overrides
	ranking := intentions.NewOrder([]intentions.Precedence{{Over: "safety", Under: "cost"}}).Among()
	layout, onlyB := overrides{Effects: effects{"layout"}}, []string{"f:b"}
	for _, test := range []struct {
		name    string
		a, b    overrides
		intents [2]intentions.ID
		want    intentions.Ruling
	}{
		{name: "by effect", b: layout, want: intentions.Ruling{Verdict: intentions.Adjudicated, Overriding: onlyB}},
		{
			name: "by requirement", b: overrides{Requirements: []string{"f:a"}},
			want: intentions.Ruling{Verdict: intentions.Adjudicated, Overriding: onlyB},
		},
		{name: "another effect", b: overrides{Effects: effects{"sound"}}},
		{name: "both override the effect", a: layout, b: layout},
		{name: "each names the other", a: overrides{Requirements: onlyB}, b: overrides{Requirements: []string{"f:a"}}},
		{
			name: "precedence agrees", b: layout, intents: [2]intentions.ID{"cost", "safety"},
			want: intentions.Ruling{Verdict: intentions.Adjudicated, Winner: "safety", Overriding: onlyB},
		},
		{
			name: "precedence opposes", b: layout, intents: [2]intentions.ID{"safety", "cost"},
			want: intentions.Ruling{Verdict: intentions.Unadjudicated, Winner: "safety", Overriding: onlyB},
		},
	} {
		parties := []intentions.Party{
			{Requirement: "f:a", Intent: test.intents[0], Overrides: test.a},
			{Requirement: "f:b", Intent: test.intents[1], Overrides: test.b},
		}
		givesWay := func(party int, to intentions.Party) bool { return parties[party].GivesWay(effects{"layout"}, to) }
		if got := ranking.Decide(parties, givesWay, func() bool { return true }); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: got %+v, want %+v", test.name, got, test.want)
		}
		if got := ranking.Decide(parties, givesWay, func() bool { return false }); got.Overriding != nil {
			t.Errorf("%s: overrides decided a conflict whose other parts still clash", test.name)
		}
	}
}
