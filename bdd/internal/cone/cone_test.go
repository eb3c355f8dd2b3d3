package cone_test

import (
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/bdd/input"
	"github.com/ears-sdd/ears-sdd/bdd/internal/cone"
	"github.com/ears-sdd/ears-sdd/bdd/smv"
	"github.com/ears-sdd/ears-sdd/bdd/solve"
)

// coneWatcher ends a run at its cone, by giving a schedule that fits no system.
type coneWatcher struct {
	*solve.Checker
	bits int
}

func (w *coneWatcher) FollowCone(reduced cone.System) { w.bits = len(reduced.State) }
func (w *coneWatcher) Schedule() ctl.Schedule         { return ctl.Schedule{Forward: [][]int{{-1}}} }

func bitsInCone(t *testing.T, text string) int {
	t.Helper()
	model, err := smv.Read(&input.Source{Text: text}, input.Questions{})
	if err != nil {
		t.Fatal(err)
	}
	watcher := &coneWatcher{Checker: solve.NewChecker(&model.Model, solve.Options{})}
	if _, err := ctl.Decide(&model.Model, watcher, false, &ctl.Result{}); err == nil {
		t.Fatal("the schedule was accepted")
	}
	return watcher.bits
}

func TestConeLeavesOutOnlyWhatCannotMatter(t *testing.T) {
	t.Parallel()
	const start = "MODULE main IVAR i : 0..2; VAR a : boolean; x : boolean; y : boolean; SPEC AG a "
	for rest, wantBits := range map[string]int{
		"": 1,
		"ASSIGN next(x) := y & a; next(y) := next(x) | i = 1;": 1,
		"ASSIGN init(x) := y; y := {a, FALSE};":                1,
		"ASSIGN next(a) := x;":                                 2,
		"ASSIGN init(a) := x; next(x) := y;":                   3,
		"ASSIGN next(x) := next(y); y := !x;":                  3,
		"INIT x":                                               2,
		"INVAR x":                                              2,
		"TRANS next(x) | i = 0":                                2,
		"JUSTICE x":                                            2,
		"INVARSPEC next(x)":                                    2,
		"ASSIGN init(x) := TRUE; INVAR x":                      2,
	} {
		if got := bitsInCone(t, start+rest); got != wantBits {
			t.Errorf("%s: the cone has %d bits, want %d", rest, got, wantBits)
		}
	}
}
