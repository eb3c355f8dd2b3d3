package conformance

import (
	"reflect"
	"slices"
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/bdd/certify/prover"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/bdd/input"
	"github.com/ears-sdd/ears-sdd/bdd/smv"
	"github.com/ears-sdd/ears-sdd/bdd/solve"
	"github.com/ears-sdd/ears-sdd/conformance/internal/oracle"
)

func readSymbolic(t *testing.T, text string) *ctl.Model {
	t.Helper()
	model, err := smv.Read(&input.Source{Text: text}, input.Questions{})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return &model.Model
}

// unreduced decides a model by the definitions: on the whole system, with every formula evaluated backwards.
func unreduced(t *testing.T, model *ctl.Model, options solve.Options) (result *ctl.Result, deadlocks bool) {
	t.Helper()
	checker := solve.NewChecker(model, options)
	result = &ctl.Result{Properties: make([]ctl.Outcome, len(model.Properties))}
	for i, fault := range model.Faults {
		if point, occurs := checker.Find(fault); occurs {
			result.Fault = &ctl.Fault{Index: i, Point: point}
			return result, false
		}
	}
	builder, err := ctl.NewBuilder(model, checker.Schedule(), checker)
	if err != nil {
		t.Fatal(err)
	}
	if options.CountReachable {
		result.Reachable = checker.Count(builder.Reachable())
	}
	result.Vacuous = !checker.Meet(builder.Judged(), circuit.True)
	for i, p := range model.Properties {
		result.Properties[i].Verdict = ctl.Holds
		if checker.Meet(builder.Violations(p), circuit.True) {
			trace, err := builder.Refute(checker, p)
			if err != nil {
				t.Fatal(err)
			}
			result.Properties[i] = ctl.Outcome{Verdict: ctl.Fails, Trace: trace}
		}
	}
	stuck := ctl.Property{Invariant: circuit.False, OverSteps: true} // broken wherever there is a step
	return result, checker.Meet(builder.Reachable(), builder.Violations(stuck).Not())
}

// sameResult takes no notice of where the loop would start in a trace that has none.
func sameResult(a, b *ctl.Result) bool {
	for _, outcome := range slices.Concat(a.Properties, b.Properties) {
		if outcome.Trace != nil && !outcome.Trace.Loops {
			outcome.Trace.LoopStart = 0
		}
	}
	return reflect.DeepEqual(a.Properties, b.Properties) && reflect.DeepEqual(a.Fault, b.Fault) &&
		a.Vacuous == b.Vacuous && a.Reachable.String() == b.Reachable.String() && a.Stopped == nil && b.Stopped == nil
}

// scheduleCounter finds nothing, so that no fault ends a run before its schedules.
type scheduleCounter struct {
	*solve.Checker
	schedules int
}

func (*scheduleCounter) Find(circuit.Gate) (circuit.Point, bool) { return nil, false }

func (c *scheduleCounter) Schedule() ctl.Schedule {
	c.schedules++
	return c.Checker.Schedule()
}

// isReduced reports whether a model's cone is smaller than the whole, which a count then schedules apart.
func isReduced(model *ctl.Model) bool {
	counter := &scheduleCounter{Checker: solve.NewChecker(model, solve.Options{Steps: 1 << 30, CountReachable: true})}
	counter.Run(counter)
	return counter.schedules > 1
}

func TestReducedRunGivesTheUnreducedResult(t *testing.T) {
	t.Parallel()
	const models, certifyEvery = 3000, 10
	seen := map[string]int{}
	for seed := range uint64(models) {
		text, options := oracle.RandomLayeredSMV(seed), solve.Options{Steps: 1 << 30, CountReachable: seed%3 == 0}
		want, deadlocks := unreduced(t, readSymbolic(t, text), options)
		model := readSymbolic(t, text)
		if got := solve.Check(model, options); !sameResult(got, want) {
			t.Fatalf("seed %d: got %+v, want %+v\n%s", seed, got, want, text)
		}
		if seed%certifyEvery == 0 {
			honest := prover.ForModel(readSymbolic(t, text), options)
			got, _, err := certify.Model(readSymbolic(t, text), options.CountReachable, honest, 1e-9)
			if err != nil || !sameResult(got, want) {
				t.Fatalf("seed %d: certified %+v (%v), want %+v\n%s", seed, got, err, want, text)
			}
		}

		kind := "whole"
		if isReduced(readSymbolic(t, text)) {
			kind = "reduced"
		}
		loops := func(o ctl.Outcome) bool { return o.Trace != nil && o.Trace.Loops }
		for feature, present := range map[string]bool{
			"": true, " with a deadlock": deadlocks, " with justice": len(model.System.Justice) > 0,
			" with a fault": want.Fault != nil, " and vacuous": want.Vacuous,
			" with a loop":                        slices.ContainsFunc(want.Properties, loops),
			" with a deadlock beside a fair path": deadlocks && !want.Vacuous,
		} {
			if present {
				seen[kind+feature]++
			}
		}
	}
	t.Log(seen)
	const kinds = 14
	rarest := models
	for _, count := range seen {
		rarest = min(rarest, count)
	}
	if len(seen) < kinds || rarest < 10 || min(seen["whole"], seen["reduced"]) < models/4 {
		t.Errorf("the models are too much alike: %v", seen)
	}
}

func TestVerdictNeedsNoStepsForWhatIsLeftOut(t *testing.T) {
	t.Parallel()
	const text = `MODULE main VAR a : boolean; n : 0..1000000000;
		ASSIGN next(a) := !a; init(n) := 0; next(n) := n < 1000000000 ? n + 1 : 0; SPEC AG AF a`
	options := solve.Options{Steps: 100_000}
	if got := solve.Check(readSymbolic(t, text), options); got.Stopped != nil || got.Properties[0].Verdict != ctl.Holds {
		t.Errorf("got %+v", got)
	}
	options.CountReachable = true
	if got := solve.Check(readSymbolic(t, text), options); got.Stopped == nil || got.Reachable != nil {
		t.Errorf("a billion steps were counted within the budget: %+v", got)
	}
}

// The only loop lies beyond where a short walk ends, or past a dead end that the walk takes first.
func TestInvariantIsVacuousOnlyWithoutAnyLoop(t *testing.T) {
	t.Parallel()
	const start = "MODULE main VAR n : 0..99; INIT n = 0 SPEC AG n != 1 TRANS "
	for steps, want := range map[string]ctl.Result{
		"next(n) = n + 1":          {Vacuous: true, Properties: []ctl.Outcome{{Verdict: ctl.Holds}}},
		"next(n) = min(n + 2, 98)": {Properties: []ctl.Outcome{{Verdict: ctl.Holds}}},
		"n != 1 & next(n) in 1..2": {Properties: []ctl.Outcome{{Verdict: ctl.Holds}}},
	} {
		if got := solve.Check(readSymbolic(t, start+steps), solve.Options{Steps: 1 << 30}); !reflect.DeepEqual(*got, want) {
			t.Errorf("%s: got %+v", steps, got)
		}
	}
}
