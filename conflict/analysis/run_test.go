package analysis

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/solve"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// project makes one feature in which even requirements grant and odd ones deny. An empty guard skips a turn.
func project(config, terms string, guards ...string) *spec.Project {
	var sentences, model strings.Builder
	model.WriteString("[terms]\n" + terms + "\n[effects]\ngrant.conflicts_with = ['deny']\ndeny = {}\n[requirements]\n")
	for i, guard := range guards {
		if guard == "" {
			continue
		}
		fmt.Fprintf(&sentences, "- REQ-%05d: It shall decide.\n", i)
		fmt.Fprintf(&model, "REQ-%05d = { when = %q, then = %q }\n", i, guard, []string{"grant", "deny"}[i%2])
	}
	return spec.Load(fstest.MapFS{
		".specify/ears-sdd.toml": {Data: []byte(config)},
		"specs/f/spec.md":        {Data: []byte(sentences.String())},
		"specs/f/model.toml":     {Data: []byte(model.String())},
	}, spec.Options{})
}

func repeat(count int, format string) (lines []string) {
	for i := range count {
		lines = append(lines, strings.ReplaceAll(format, "#", fmt.Sprint(i)))
	}
	return lines
}

func booleans(count int, prefix string) string {
	return strings.Join(repeat(count, prefix+"#.domain.kind = 'bool'\n"), "")
}

func codes(result *report.Report) (found []report.Code) {
	for _, finding := range result.Findings {
		found = append(found, finding.Code)
	}
	return found
}

var kernel = Solvers{New: func(c *circuit.Circuit) circuit.Solver { return solve.New(c) }}

// liar says that everything can hold, with every variable false.
type liar struct{}

func (liar) Meet(circuit.Gate, circuit.Gate, uint64) circuit.Answer { return circuit.Satisfiable }

func (liar) Least(_ circuit.Gate, vars []circuit.Var, _ uint64) ([]bool, circuit.Answer) {
	return make([]bool, len(vars)), circuit.Satisfiable
}

func TestFalseWitnessIsAnInternalFaultNotAConflict(t *testing.T) {
	p := project("", booleans(2, "a"), "a0 or a1", "not a0 and not a1")
	result := Run(p, Options{}, Solvers{New: func(*circuit.Circuit) circuit.Solver { return liar{} }})
	if got := codes(result); !slices.Equal(got, []report.Code{report.ModelInternal}) || result.OK {
		t.Errorf("got %v, ok %v", got, result.OK)
	}
}

type countingSolver struct {
	circuit.Solver
	questions *atomic.Int64
}

func (s countingSolver) Meet(a, b circuit.Gate, steps uint64) circuit.Answer {
	s.questions.Add(1)
	return s.Solver.Meet(a, b, steps)
}

func TestQuestionsFollowTheRulesNotThePairs(t *testing.T) {
	const rules = 2000
	level := "level.domain = { kind = 'int', min = 0, max = 9999 }\n"
	var sides, allButOne []string
	for i := range rules {
		sides = append(sides, fmt.Sprintf("level %s 50 and own%d and (flag%d or not flag%d)", []string{"<", ">"}[i%2], i, i%37, i%41))
		allButOne = append(allButOne, fmt.Sprintf("level != %d", i), "")
	}
	for name, p := range map[string]*spec.Project{
		"a table of cells":         project("", level, repeat(rules, "level == #")...),
		"all but one cell":         project("", level, allButOne...),
		"sides with private terms": project("", level+booleans(rules, "own")+booleans(41, "flag"), sides...),
	} {
		var questions atomic.Int64
		result := Run(p, Options{}, Solvers{New: func(c *circuit.Circuit) circuit.Solver { return countingSolver{solve.New(c), &questions} }})
		if result.Status != report.Pass || questions.Load() > 100*rules {
			t.Errorf("%s: status %s after %d questions", name, result.Status, questions.Load())
		}
	}
}

func TestFloodOfErrorsEndsTheSearch(t *testing.T) {
	var questions atomic.Int64
	result := Run(project("", booleans(3000, "a"), repeat(3000, "a#")...), Options{MaxFindings: 10},
		Solvers{New: func(c *circuit.Circuit) circuit.Solver { return countingSolver{solve.New(c), &questions} }})
	if result.Summary.Errors != 11 || questions.Load() > 20*3000 {
		t.Errorf("%d errors after %d questions", result.Summary.Errors, questions.Load())
	}
}

func TestFloodOfLoweredErrorsHidesNoOtherError(t *testing.T) {
	// Each rule of the flood has an intention of its own, so the search cannot pass over any.
	const flood = 3000
	var sentences, entries, goals strings.Builder
	for i := range flood + 2 {
		rest := "when = 'not a'"
		if i < flood {
			rest = fmt.Sprintf("when = 'a and b%d', intent = 'i%[1]d'", i)
			fmt.Fprintf(&goals, "i%d = { statement = 'It is so.', rationale = 'It must be.' }\n", i)
		}
		fmt.Fprintf(&sentences, "- REQ-%05d: It shall decide.\n", i)
		fmt.Fprintf(&entries, "REQ-%05d = { then = %q, %s }\n", i, []string{"grant", "deny"}[i%2], rest)
	}
	declarations := "[terms]\na.domain.kind = 'bool'\n" + booleans(flood, "b") +
		"[effects]\ngrant.conflicts_with = ['deny']\ndeny = {}\n"
	files := fstest.MapFS{
		".specify/intentions.toml": {Data: []byte("[intentions]\n" + goals.String())},
		"specs/f/spec.md":          {Data: []byte(sentences.String())},
		"specs/f/model.toml":       {Data: []byte(declarations + "[requirements]\n" + entries.String())},
	}
	for _, level := range []report.Level{report.Off, report.Level(report.Warning)} {
		levels := map[report.Code]report.Level{report.ModelConflictUnadjudicated: level}
		p := spec.Load(files, spec.Options{All: true, Levels: levels})
		result := Run(p, Options{MaxFindings: 1}, kernel)
		if result.Summary.Errors != 1 || !slices.Contains(codes(result), report.ModelConflict) {
			t.Errorf("%s: got %v, and the status %s", level, codes(result), result.Status)
		}
	}
}

func TestGuardIsAskedAloneWhenTheSharedOrderSuitsItBadly(t *testing.T) {
	// The first guards pull every x above every y, where the last one needs 2^24 nodes.
	every := strings.Join(repeat(24, "x#"), " and ")
	p := project("state_space_budget = 1_000_000_000_000_000\nstep_budget = 100_000", booleans(24, "x")+booleans(24, "y"),
		every+" and not y0", "not ("+every+") and x0 and not x1", strings.Join(repeat(24, "x# and y#"), " or "))
	if got := codes(Run(p, Options{}, kernel)); !slices.Equal(got, []report.Code{report.ModelConflict}) {
		t.Errorf("got %v, want one conflict", got)
	}
}
