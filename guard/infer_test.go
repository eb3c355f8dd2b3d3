package guard_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/guard"
)

// inferred checks a guard whose terms all take their types from their uses in it, and from further literals.
func inferred(syntax *guard.Syntax, further ...string) (*guard.Guard, []guard.Problem) {
	kinds, literals := map[guard.Term]guard.Kind{}, map[guard.Term][]string{}
	for _, use := range syntax.Uses() {
		if _, known := kinds[use.Term]; !known {
			kinds[use.Term], literals[use.Term] = use.Kind, slices.Clone(further)
		}
		if use.Kind == kinds[use.Term] {
			literals[use.Term] = append(literals[use.Term], use.Literal)
		}
	}
	found := map[guard.Term]*guard.Domain{}
	for term, kind := range kinds {
		found[term] = guard.Infer(kind, literals[term])
	}
	return syntax.Check(func(term guard.Term) *guard.Domain { return found[term] })
}

func compileInferred(t *testing.T, text string, further ...string) *guard.Guard {
	t.Helper()
	syntax, problem := guard.Parse(text)
	if problem != nil {
		t.Fatalf("%s: %+v", text, problem)
	}
	g, problems := inferred(syntax, further...)
	if len(problems) > 0 {
		t.Fatalf("%s: %+v", text, problems)
	}
	return g
}

func TestCellsOfInferredTerms(t *testing.T) {
	for text, want := range map[string]string{
		"x > 0 and x < 8":           "x <= 0 (0); x = [1, 7] (1); x >= 8 (8)",
		"x == 1":                    "x <= 0 (0); x = 1 (1); x >= 2 (2)",
		"x == 1.0":                  "x < 1 (0); x = 1 (1); x > 1 (2)",
		"x > 0.05 and x <= 0.10":    "x <= 0.05 (0.05); x = (0.05, 0.1] (0.075); x > 0.1 (1.1)",
		"x >= -0.5 and x < 2":       "x < -0.5 (-1.5); x = [-0.5, 2) (-0.5); x >= 2 (2)",
		"x in ['b', 'B']":           "x = 'B' (B); x = 'b' (b); x = '(other)' ((other))",
		"x != '(other)'":            "x = '(other)' ((other)); x = '((other))' (((other)))",
		"x < 9223372036854775807":   "x <= 9223372036854775806 (9223372036854775806); x = 9223372036854775807 (9223372036854775807)",
		"x > 0.1 or x > 0.10000001": "x <= 0.1 (0.1); x = (0.1, 0.10000001] (0.100000005); x > 0.10000001 (1.10000001)",
	} {
		block := guard.Finitize(compileInferred(t, text))[0]
		var cells []string
		for cell := range block.Cells() {
			cells = append(cells, fmt.Sprintf("%s (%s)", block.Show(block.Lowest(cell)), block.Sample(block.Lowest(cell))))
		}
		if got := strings.Join(cells, "; "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func number(text string) *big.Rat {
	parsed, _ := new(big.Rat).SetString(text)
	return parsed
}

func compares(x *big.Rat, relation, literal string) bool {
	order := x.Cmp(number(literal))
	return order < 0 && (relation[0] == '<' || relation == "!=") ||
		order > 0 && (relation[0] == '>' || relation == "!=") ||
		order == 0 && strings.HasSuffix(relation, "=") && relation != "!="
}

// liesIn reads a cell as a person would.
func liesIn(x *big.Rat, shown string) bool {
	words := strings.Fields(shown)
	if len(words) == 3 {
		return compares(x, words[1], words[2])
	}
	from, to := words[2], words[3]
	lower, upper := map[byte]string{'[': ">=", '(': ">"}[from[0]], map[byte]string{']': "<=", ')': "<"}[to[len(to)-1]]
	return compares(x, lower, from[1:len(from)-1]) && compares(x, upper, to[:len(to)-1])
}

func TestCellsOfNumbersAgreeWithArithmetic(t *testing.T) {
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 1))
		literals, step := []string{"-3", "-1", "0", "1", "2", "5"}, big.NewRat(1, 1)
		// Constants that only other guards use must not show. One of them may be what makes the term a decimal.
		further := []string{"4", "-2"}
		if seed%2 == 0 {
			literals, step, further = []string{"-1.5", "-1", "0", "0.25", "0.50", "0.5", "2.0"}, big.NewRat(1, 8), []string{"0.3", "-2"}
		}
		var comparisons []string
		for range 1 + random.IntN(4) {
			relation := []string{"==", "!=", "<", "<=", ">", ">="}[random.IntN(6)]
			comparisons = append(comparisons, "x "+relation+" "+literals[random.IntN(len(literals))])
		}
		text := strings.Join(comparisons, " and ")
		truths := func(x *big.Rat) (all []bool) {
			for _, comparison := range comparisons {
				all = append(all, liesIn(x, comparison))
			}
			return all
		}

		g := compileInferred(t, text, further...)
		block := guard.Finitize(g)[0]
		for x := number("-6"); x.Cmp(number("7")) < 0; x.Add(x, step) {
			homes := 0
			for cell := range block.Cells() {
				value := block.Lowest(cell)
				if !liesIn(x, block.Show(value)) {
					continue
				}
				homes++
				sample := number(block.Sample(value))
				if !liesIn(sample, block.Show(value)) || !slices.Equal(truths(sample), truths(x)) {
					t.Fatalf("%s: the sample %s of %s does not stand for %s", text, sample, block.Show(value), x)
				}
				if g.Holds(guard.State{"x": value}) == slices.Contains(truths(x), false) {
					t.Fatalf("%s is wrong at %s", text, x)
				}
			}
			if homes != 1 {
				t.Fatalf("%s: %s lies in %d cells", text, x, homes)
			}
		}
	}
}

func TestListsAreEquations(t *testing.T) {
	for listed, spelt := range map[string]string{
		"mode in ['low']":                  "mode == 'low'",
		`a and mode in ["it's", 'low']`:    `a and (mode == 'low' or mode == "it's")`,
		"n not in [-2, 0, 4] or b":         "n != -2 and n != 0 and n != 4 or b",
		"not n in [1,2]":                   "n != 1 and n != 2",
		"not mode not in ['high', 'high']": "mode == 'high'",
	} {
		got, want := compile(t, listed), compile(t, spelt)
		if state := leastByEvaluation(guard.Any(guard.All(got, guard.Not(want)), guard.All(want, guard.Not(got)))); state != nil {
			t.Errorf("%s differs from %s at %v", listed, spelt, state)
		}
	}
}

func TestBadListsAndNumbersPointAtTheirCause(t *testing.T) {
	for text, at := range map[string]string{
		"mode in []":              "]",
		"mode in 'low'":           "'low'",
		"mode in ['low' 'high']":  "'high'",
		"mode in ['low'":          "",
		"mode in ['low', 'hihg']": "'hihg'",
		"mode not in ['low', 3]":  "3",
		"n in [1, wide]":          "wide",
		"n in [1, 1.5]":           "1.5",
		"a and *-shown":           "*-shown",
	} {
		if g, problems := check(text); g != nil || len(problems) != 1 || text[problems[0].Start:problems[0].End] != at {
			t.Errorf("%s: got guard %v and problems %+v, want one at %q", text, g, problems, at)
		}
	}
}

func TestPatternsAreRepeatedForEachMatch(t *testing.T) {
	names := map[guard.Term][]guard.Term{"*-on": {"fan-on", "lamp-on"}, "max-*": {"max-x", "max-y"}}
	for text, spelt := range map[string]string{
		"not *-on":                         "not fan-on and not lamp-on",
		"(a or b) and (*-on and c)":        "(a or b) and fan-on and lamp-on and c",
		"max-* < 0.5 or max-* in [2, 3.0]": "(max-x < 0.5 or max-x in [2, 3.0]) and (max-y < 0.5 or max-y in [2, 3.0])",
		"a and not *-ghost":                "a",
		"*-ghost":                          "true",
		"label == '*-on' or a":             "label == '*-on' or a",
	} {
		syntax, problem := guard.ParseDemand(text)
		if problem != nil {
			t.Fatalf("%s: %+v", text, problem)
		}
		got, problems := inferred(syntax.Expand(func(pattern guard.Term) []guard.Term { return names[pattern] }))
		if want := compileInferred(t, spelt); len(problems) > 0 || got.String() != want.String() {
			t.Errorf("%s: got %v %+v, want %s", text, got, problems, want)
		}
	}
}

func TestPatternMustBeTheOnlyNameOfItsPart(t *testing.T) {
	for _, text := range []string{"a or *-on", "not (*-on and a)", "*-on or *-off", "b and (a -> *-on)"} {
		if _, problem := guard.ParseDemand(text); problem == nil || text[problem.Start:problem.End] != "*-on" {
			t.Errorf("%s: got %+v, want a problem at the pattern", text, problem)
		}
	}
}

func FuzzParseDemand(f *testing.F) {
	f.Add("not *-animated and layout in ['grid', \"it's\"]")
	f.Add("rate > 0.05 and (max-* <= 3 or max-* not in [7, -1.0])")
	f.Add("a == 1 or a == 'x' or *")
	f.Fuzz(func(t *testing.T, text string) {
		syntax, problem := guard.ParseDemand(text)
		if problem != nil {
			expectWithin(t, text, *problem)
			return
		}
		g, problems := inferred(syntax.Expand(func(guard.Term) []guard.Term { return []guard.Term{"x", "a-longer-name"} }))
		expectWithin(t, text, problems...)
		if g == nil {
			return
		}
		for _, block := range guard.Finitize(g) {
			shown := map[string]bool{}
			for cell := range block.Cells() {
				shown[block.Show(block.Lowest(cell))] = true
				if block.Domain.Kind() == guard.Int && number(block.Sample(block.Lowest(cell))) == nil {
					t.Errorf("the sample of %s is no number", block.Show(block.Lowest(cell)))
				}
			}
			if len(shown) != block.Cells() {
				t.Errorf("%d cells are shown as %v", block.Cells(), shown)
			}
		}
	})
}

func expectWithin(t *testing.T, text string, problems ...guard.Problem) {
	t.Helper()
	for _, p := range problems {
		if p.Start < 0 || p.Start > p.End || p.End > len(text) {
			t.Errorf("problem outside the text: %+v", p)
		}
	}
}
