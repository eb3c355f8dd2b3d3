package solve_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/bdd/input"
	"github.com/ears-sdd/ears-sdd/bdd/smv"
	"github.com/ears-sdd/ears-sdd/bdd/solve"
)

func readModel(t *testing.T, body string) *ctl.Model {
	t.Helper()
	model, err := smv.Read(input.Decode("m", []byte("MODULE main\n"+body)), input.Questions{})
	if err != nil {
		t.Fatal(err)
	}
	return &model.Model
}

// unrolled writes out each step of the bounded operators.
func unrolled(f *ctl.Formula) *ctl.Formula {
	if f == nil {
		return nil
	}
	left, right := unrolled(f.Left), unrolled(f.Right)
	switch f.Op {
	case ctl.OpBoundedEU:
		return ctl.BoundedUntil(ctl.EX, left, right, f.From, f.To)
	case ctl.OpBoundedAU:
		return ctl.BoundedUntil(ctl.AX, left, right, f.From, f.To)
	default:
		return &ctl.Formula{Op: f.Op, Gate: f.Gate, Left: left, Right: right}
	}
}

// randomGraph has mostly one successor a state, for long periods, and some forks, deadlocks and justice.
type randomGraph struct {
	*rand.Rand
	states int
}

func (g randomGraph) set() string {
	members, tenths := fmt.Sprint(g.IntN(g.states)), g.IntN(11)
	for state := range g.states {
		if g.IntN(10) < tenths {
			members += fmt.Sprint(", ", state)
		}
	}
	return "x in {" + members + "}"
}

func (g randomGraph) system() string {
	var text strings.Builder
	fmt.Fprintf(&text, "VAR x : 0..%d; IVAR fork : boolean; INIT %s\n", g.states-1, g.set())
	for from, to := range g.Perm(g.states) {
		step := fmt.Sprint("next(x) = ", to)
		switch g.IntN(16) {
		case 0:
			step = "FALSE"
		case 1, 2, 3:
			step = fmt.Sprintf("next(x) = (fork ? %d : %d)", to, g.IntN(g.states))
		}
		fmt.Fprintf(&text, "TRANS x = %d -> %s\n", from, step)
	}
	for range g.IntN(3) {
		fmt.Fprintf(&text, "JUSTICE %s%s\n", g.set(), []string{"", " & fork"}[g.IntN(2)])
	}
	return text.String()
}

func (g randomGraph) bounded(operand func() string) string {
	from := g.IntN(1 << g.IntN(7))
	steps := fmt.Sprintf("%d..%d", from, from+g.IntN(1<<g.IntN(6)))
	operator := []string{"EBF", "ABF", "EBG", "ABG", "E", "A"}[g.IntN(6)]
	if len(operator) == 1 {
		return fmt.Sprintf("%s[%s BU %s %s]", operator, operand(), steps, operand())
	}
	return fmt.Sprintf("(%s %s %s)", operator, steps, operand())
}

func (g randomGraph) nested() string {
	return "(" + []string{"", "!", "AG ", "AF ", "EX "}[g.IntN(5)] + g.bounded(g.set) + ")"
}

func TestBoundedOperatorsAgreeWithTheirUnrolling(t *testing.T) {
	seen := map[ctl.Verdict]int{}
	for seed := range uint64(3000) {
		g := randomGraph{rand.New(rand.NewPCG(seed, 1)), 2 + int(seed%13)}
		flat := g.bounded(g.set)
		body := fmt.Sprintf("%sSPEC %s SPEC !%[2]s SPEC %s", g.system(), flat, g.bounded(g.nested))
		model, plain := readModel(t, body), readModel(t, body)
		for i, p := range plain.Properties {
			plain.Properties[i].Formula = unrolled(p.Formula)
		}
		got, want := solve.Check(model, solve.Options{Steps: plenty}), solve.Check(plain, solve.Options{Steps: plenty})
		if got.Stopped != nil || want.Stopped != nil {
			t.Fatalf("%s\nstopped: %v, %v", body, got.Stopped, want.Stopped)
		}
		for i, outcome := range got.Properties {
			seen[outcome.Verdict]++
			if outcome.Verdict != want.Properties[i].Verdict {
				t.Fatalf("%s\nproperty %d: the verdict is not that of the unrolling", body, i)
			}
			if outcome.Trace == nil || i == 2 {
				continue
			}
			if len(outcome.Trace.Points) != len(want.Properties[i].Trace.Points) {
				t.Fatalf("%s\nproperty %d: the trace has another length than that of the unrolling", body, i)
			}
			if len(outcome.Trace.Points) == 1 {
				continue
			}
			if !witnesses(model, model.Properties[i].Formula, outcome.Trace) {
				t.Fatalf("%s\nproperty %d: the trace does not refute it", body, i)
			}
			if !strings.Contains(flat, "BU") && !reflect.DeepEqual(outcome.Trace, want.Properties[i].Trace) {
				t.Fatalf("%s\nproperty %d: the trace is not that of the unrolling", body, i)
			}
		}
	}
	if seen[ctl.Holds] < 1000 || seen[ctl.Fails] < 1000 {
		t.Errorf("the verdicts are one-sided: %v", seen)
	}
}

// witnesses reads a path against a bounded until of conditions. The path must settle it: as true for an
// existential one, and as false for a universal one.
func witnesses(model *ctl.Model, f *ctl.Formula, trace *ctl.Trace) bool {
	for f.Op == ctl.OpNot {
		f = f.Left
	}
	holds := func(condition *ctl.Formula, step int) bool {
		if condition.Op == ctl.OpNot {
			return !model.System.Circuit.HoldsAt(condition.Left.Gate, trace.Points[step])
		}
		return model.System.Circuit.HoldsAt(condition.Gate, trace.Points[step])
	}
	for step := range trace.Points {
		if step >= f.From && holds(f.Right, step) {
			return f.Op == ctl.OpBoundedEU
		}
		if step == f.To || !holds(f.Left, step) {
			return f.Op == ctl.OpBoundedAU
		}
	}
	return false
}

func TestLongBoundsCostOnlyTheirPeriod(t *testing.T) {
	for _, period := range []int{1, 2, 7, 8, 97} {
		body := fmt.Sprintf("VAR x : 0..%d; ASSIGN init(x) := 0; next(x) := (x + 1) mod %d;", period-1, period)
		for _, bound := range []int{99_999, 100_000} {
			body += fmt.Sprintf(" SPEC ABG %d..%[1]d x = %d SPEC EBG %[1]d..%[1]d x = %[2]d SPEC ABF 5..%[1]d x = 0"+
				" SPEC !EBF 0..%[1]d x < 0 SPEC A[x >= 0 BU %[1]d..%[1]d x = %[2]d]", bound, bound%period)
		}
		result := solve.Check(readModel(t, body), solve.Options{Steps: 100_000})
		for i, outcome := range result.Properties {
			if outcome.Verdict != ctl.Holds {
				t.Errorf("period %d, property %d: verdict %d (%v)", period, i, outcome.Verdict, result.Stopped)
			}
		}
	}
}

func TestLongCounterexampleHasEveryStep(t *testing.T) {
	model := readModel(t, "VAR x : 0..7; ASSIGN init(x) := 0; next(x) := (x + 1) mod 8; SPEC ABG 100000..100000 x = 1")
	result := solve.Check(model, solve.Options{Steps: plenty})
	if trace := result.Properties[0].Trace; trace == nil || len(trace.Points) != 100_001 {
		t.Errorf("no trace of 100,001 states (%v)", result.Stopped)
	}
}
