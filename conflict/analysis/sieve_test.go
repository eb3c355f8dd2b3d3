package analysis

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/solve"
	"github.com/ears-sdd/ears-sdd/spec"
)

// randomGuard names declared terms, and `rate`, `size` and `tier`, whose types are inferred.
func randomGuard(random *rand.Rand, depth int) string {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	relation := pick("==", "==", "!=", "<", "<=", ">", ">=")
	switch random.IntN(8 + 8*min(depth, 1)) {
	case 0, 1:
		return pick("a", "b", "not a", "not b", "a", "b", "true", "false", "start", "stop")
	case 2:
		return pick("mode", "tier") + pick(" == ", " == ", " != ") + pick("'x'", "'y'", "'z'")
	case 3:
		return pick("mode", "tier") + pick(" in ", " not in ") + pick("['x', 'y']", "['z', 'x']", "['x', 'y', 'z']")
	case 4, 5:
		return fmt.Sprint("n ", relation, random.IntN(10))
	case 6:
		return "rate " + relation + pick("-0.5", "0.0", "0.25", "1.0")
	case 7:
		return "size " + relation + pick("-9223372036854775808", "0", "1", "9223372036854775807")
	}
	join := pick(" and ", " and ", " and ", " and ", " or ", " or ", " -> ")
	return pick("(", "(", "(", "not (") + randomGuard(random, depth-1) + join + randomGuard(random, depth-1) + ")"
}

func randomProject(random *rand.Rand) *spec.Project {
	budgets := []string{
		"", "", "", "step_budget = 3", "step_budget = 20", "step_budget = 5000", "state_space_budget = 12",
	}
	files := fstest.MapFS{".specify/ears-sdd.toml": {Data: []byte(budgets[random.IntN(len(budgets))])}}
	for feature := range 3 {
		var sentences, model strings.Builder
		model.WriteString(`infer = true
[terms]
a.domain.kind = 'bool'
b.domain.kind = 'bool'
start.domain.kind = 'event'
stop.domain.kind = 'event'
mode.domain = { kind = 'enum', values = ['x', 'y', 'z'] }
n.domain = { kind = 'int', min = 0, max = 9 }
[effects]
grant.conflicts_with = ['deny']
deny = {}
once.conflicts_with = ['once']
[requirements]
`)
		for i := range 1 + random.IntN(4) {
			effect := []string{"grant", "grant", "deny", "once"}[random.IntN(4)]
			fmt.Fprintf(&sentences, "- REQ-%03d: It shall decide.\n", i)
			fmt.Fprintf(&model, "REQ-%03d = { when = %q, then = %q }\n", i, randomGuard(random, 2), effect)
		}
		if random.IntN(12) == 0 {
			model.WriteString("[[assume]]\nthat = 'a -> n < 5'\nreason = 'So it is.'\n")
		}
		files[fmt.Sprintf("specs/f%d/spec.md", feature)] = &fstest.MapFile{Data: []byte(sentences.String())}
		files[fmt.Sprintf("specs/f%d/model.toml", feature)] = &fstest.MapFile{Data: []byte(model.String())}
	}
	return spec.Load(files, spec.Options{All: true})
}

// Solvers that ask in order are put every question.
func TestSieveSavesQuestionsAndChangesNoReport(t *testing.T) {
	var sieved, all atomic.Int64
	counting := func(questions *atomic.Int64) func(*circuit.Circuit) circuit.Solver {
		return func(c *circuit.Circuit) circuit.Solver { return countingSolver{solve.New(c), questions} }
	}
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 0))
		p, options := randomProject(random), Options{MaxFindings: 2 * random.IntN(2)}
		for _, f := range p.Findings() {
			if strings.HasPrefix(string(f.Code), "CONFIG") || strings.HasSuffix(string(f.Code), "INVALID") {
				t.Fatalf("seed %d: %s", seed, f.Message)
			}
		}
		got := Run(p, options, Solvers{New: counting(&sieved)})
		want := Run(p, options, Solvers{New: counting(&all), InOrder: true})
		if !reflect.DeepEqual(got.Findings, want.Findings) {
			t.Fatalf("seed %d: got %v, want %v", seed, codes(got), codes(want))
		}
	}
	if sieved.Load() >= all.Load() {
		t.Errorf("%d questions with the sieve, and %d without", sieved.Load(), all.Load())
	}
}
