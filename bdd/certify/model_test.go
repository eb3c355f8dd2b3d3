package certify

import (
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/certify/internal/protocol"
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
)

func TestTraceIsLimited(t *testing.T) {
	const variables = 4096 - pointOverhead
	const most, bytesEach = maxTraceBytes / 4096, variables/8 + 1
	model := &ctl.Model{System: &circuit.System{Inputs: make([]circuit.Var, variables)}}
	for length, fits := range map[int]bool{most: true, most + 1: false, 100 * most: false} {
		var hints protocol.Hints
		hints.Number(uint64(length))
		hints = append(hints, make([]byte, most*bytesEach+1)...)
		err := protocol.ReadHints(hints, func(r *protocol.HintReader) {
			hintedOracle{r, model}.Counterexample(nil, ctl.Property{})
		})
		if fits != (err == nil) || !fits && !strings.Contains(err.Error(), "limit of 256 MiB") {
			t.Errorf("%d states: %v", length, err)
		}
	}
}
