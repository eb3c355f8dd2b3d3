package prover

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
)

// clock asks whether a counter has a value after so many steps, in one of the four ways that mean the same for it.
func clock(period, steps, value, way int) string {
	return fmt.Sprintf("MODULE main VAR x : 0..%d; ASSIGN init(x) := 0; next(x) := (x + 1) mod %d; JUSTICE x = 0 "+
		"SPEC %s %d..%[4]d x = %d", period-1, period, []string{"EBF", "ABF", "EBG", "ABG"}[way], steps, value)
}

func TestSkippedPeriodsAreProved(t *testing.T) {
	for seed := range uint64(100) {
		rng := rand.New(rand.NewPCG(seed, 7))
		period, steps := 2+rng.IntN(12), 1+rng.IntN(1<<rng.IntN(17))
		value := (steps + rng.IntN(2)) % period
		text := clock(period, steps, value, rng.IntN(4))
		prover := forModel(readSMV(t, text), plenty, func(o ctl.Oracle) ctl.Oracle { return whimsical{o, rng} })
		result, _, err := certify.Model(readSMV(t, text), false, prover, bound)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if holds := result.Properties[0].Verdict == ctl.Holds; holds != (steps%period == value) {
			t.Errorf("%s: holds is %t", text, holds)
		}
	}
}

// earlyRepetition says that two sets are equal as soon as it has denied that so many times.
type earlyRepetition struct {
	ctl.Oracle
	circuit *circuit.Circuit
	denials *int
}

func (o earlyRepetition) Stop(changed circuit.Gate) bool {
	stop := o.Oracle.Stop(changed)
	if stop || o.circuit.Definition(changed).Op != circuit.OpXor {
		return stop
	}
	*o.denials--
	return *o.denials == -1
}

func TestFalsePeriodIsRejected(t *testing.T) {
	// The property holds whatever the period, so only the proof can expose the lie.
	text := clock(7, 100_000, 0, 3) + " | TRUE"
	for denials := range 8 {
		model := readSMV(t, text)
		prover := forModel(model, plenty, func(o ctl.Oracle) ctl.Oracle {
			return earlyRepetition{o, model.System.Circuit, &denials}
		})
		_, _, err := certify.Model(readSMV(t, text), false, prover, bound)
		mustReject(t, err, "a period that the sets do not have")
	}
}
