package prover

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sort"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/certify"
	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
)

func TestExhaustedBudgetIsRefusedByName(t *testing.T) {
	for name, set := range map[string]func(*budget, int){
		"units of work": func(b *budget, n int) { b.work = uint64(n) },
		"1,200 MiB":     func(b *budget, n int) { b.memory = n },
	} {
		within := func(n int) error {
			p := counterProver(t, honest)
			set(&p.budget, n)
			return verifyCounter(t, p)
		}
		const ample = 1 << 22
		least := sort.Search(ample, func(n int) bool { return within(n) == nil })
		if least == 0 || least == ample {
			t.Fatalf("%s: the least budget is %d", name, least)
		}
		for _, n := range []int{0, least / 100, least / 2, least * 9 / 10, least - 1} {
			if err := within(n); err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%s: with %d of %d: %v", name, n, least, err)
			}
		}
	}
}

func TestProverStopsAtTheLimitOfGates(t *testing.T) {
	p := ForQuestions(func(newSolver func(*circuit.Circuit) circuit.Solver, _ func(*ctl.Model, uint64) ctl.Session) {
		c := circuit.New()
		for v := range circuit.Var(1 << 16) {
			c.Var(v)
		}
		for range 1000 {
			newSolver(c).Meet(circuit.True, circuit.False, plenty.Steps)
		}
	})
	if _, err := p.Hints(); !errors.Is(err, protocol.ErrGates) {
		t.Errorf("got %v", err)
	}
}

// hintsUntilLoop notes how many bytes of hints come before the first loop.
type hintsUntilLoop struct {
	ctl.Oracle
	note func()
}

func (h hintsUntilLoop) Stop(changed circuit.Gate) bool {
	h.note()
	return h.Oracle.Stop(changed)
}

func TestVerifierEndsALoopThatNeverStops(t *testing.T) {
	var p *Prover
	var endless []byte
	p = counterProver(t, func(o ctl.Oracle) ctl.Oracle {
		return hintsUntilLoop{o, func() {
			if endless == nil {
				endless = slices.Concat(p.hints, make([]byte, 32<<20))
			}
		}}
	})
	err := verifyCounter(t, tampering{Prover: p, hints: func([]byte) []byte { return endless }})
	if !errors.Is(err, protocol.ErrGates) {
		t.Errorf("got %v", err)
	}
}

func TestHintsOverAPipeAreLimited(t *testing.T) {
	const limit = 64 << 20
	for size, want := range map[int]string{limit: "", limit + 1: "limit of 64 MiB"} {
		toProver, fromVerifier := io.Pipe()
		toVerifier, fromProver := io.Pipe()
		go func() {
			start := func([]byte) (certify.Prover, error) { return &recording{hints: make([]byte, size)}, nil }
			fromProver.CloseWithError(certify.Serve(toProver, fromProver, start))
		}()
		hints, err := certify.NewRemote(toVerifier, fromVerifier, nil).Hints()
		fromVerifier.CloseWithError(io.EOF)
		if want == "" && len(hints) != size || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%d bytes: got %d, %v", size, len(hints), err)
		}
	}
}

func TestInputOverAPipeIsLimited(t *testing.T) {
	_, err := certify.NewRemote(bytes.NewReader(nil), io.Discard, make([]byte, 1<<30+1)).Hints()
	if err == nil || !strings.Contains(err.Error(), "limit of 1 GiB") {
		t.Errorf("got %v", err)
	}
}

func TestLeastErrorBoundIsReached(t *testing.T) {
	_, reached, err := certify.Model(readSMV(t, counter), false, counterProver(t, honest), 1e-290)
	if err != nil || reached <= 0 || reached > 1e-290 {
		t.Errorf("got %g, %v", reached, err)
	}
	if _, _, err := certify.Model(readSMV(t, counter), false, counterProver(t, honest), 1e-291); err == nil {
		t.Error("a bound below the least was taken")
	}
}
