package guard_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/solve"
	"github.com/ears-sdd/ears-sdd/guard"
)

func must(d *guard.Domain, err error) *guard.Domain {
	if err != nil {
		panic(err)
	}
	return d
}

var domains = map[guard.Term]*guard.Domain{
	"a":    guard.Boolean(),
	"b":    guard.Boolean(),
	"mode": must(guard.Enumeration([]string{"low", "high", "it's"})),
	"n":    must(guard.Integers(-2, 4)),
	"wide": must(guard.Integers(math.MinInt64, math.MaxInt64)),
}

func check(text string) (*guard.Guard, []guard.Problem) {
	syntax, problem := guard.Parse(text)
	if problem != nil {
		return nil, []guard.Problem{*problem}
	}
	return syntax.Check(func(term guard.Term) *guard.Domain { return domains[term] })
}

func compile(t *testing.T, text string) *guard.Guard {
	t.Helper()
	g, problems := check(text)
	if len(problems) > 0 {
		t.Fatalf("%s: %+v", text, problems)
	}
	return g
}

func TestProblemsPointAtTheirCause(t *testing.T) {
	for _, c := range []struct {
		text    string
		fault   guard.Fault
		at, say string
	}{
		{"a and", guard.Malformed, "", "found the end"},
		{"(a or b", guard.Malformed, "", "`)`"},
		{"a)", guard.Malformed, ")", "expected `and`"},
		{"a AND b", guard.Malformed, "AND", "lower case"},
		{"a && b", guard.Malformed, "&", "write `and`"},
		{"mode = 'low'", guard.Malformed, "=", "`==`"},
		{"mode == ‘low’", guard.Malformed, "‘", "straight"},
		{"mode == 'low", guard.Malformed, "'", "never closed"},
		{"n == wide", guard.Malformed, "wide", "only with a literal"},
		{"n < 1.5", guard.Mistyped, "1.5", "whole number"},
		{"wide < 9223372036854775808", guard.Malformed, "9223372036854775808", "64 bits"},
		{"a or mode < 'high'", guard.Mistyped, "<", "no order"},
		{"a >= true", guard.Mistyped, ">=", "no order"},
		{"mode", guard.Mistyped, "mode", "mode == 'low'"},
		{"n == 'low'", guard.Mistyped, "'low'", "an integer"},
		{"a == 1", guard.Mistyped, "1", "a boolean"},
		{"mode != 'hihg'", guard.Mistyped, "'hihg'", "no value"},
		{"n < 5", guard.Mistyped, "5", "-2 to 4"},
		{"a and nod == 1 or nod == 2", guard.Undeclared, "nod", "not declared"},
	} {
		g, problems := check(c.text)
		if g != nil || len(problems) != 1 {
			t.Errorf("%s: got guard %v and problems %+v, want one problem", c.text, g, problems)
			continue
		}
		if p := problems[0]; p.Fault != c.fault || c.text[p.Start:p.End] != c.at || !strings.Contains(p.Message, c.say) {
			t.Errorf("%s: got %+v, want fault %d at %q saying %q", c.text, p, c.fault, c.at, c.say)
		}
	}
}

func TestBareUndeclaredTermIsAFreeBoolean(t *testing.T) {
	g, problems := check("a and not ghost")
	if len(problems) != 1 || problems[0].Name != "ghost" || g == nil || !g.Holds(guard.State{"a": 1, "ghost": 0}) {
		t.Errorf("got guard %v and problems %+v", g, problems)
	}
}

func TestNestingLimit(t *testing.T) {
	for depth, allowed := range map[int]bool{200: true, 201: false, 100_000: false} {
		for _, text := range []string{
			strings.Repeat("(", depth) + "a" + strings.Repeat(")", depth),
			strings.Repeat("not ", depth) + "a",
		} {
			if _, problem := guard.Parse(text); (problem == nil) != allowed {
				t.Errorf("%.8s… %d deep: problem %+v", text, depth, problem)
			}
		}
	}
}

func TestEnumLimit(t *testing.T) {
	var names []string
	for i := range guard.MaxEnumValues + 1 {
		names = append(names, fmt.Sprint(i))
	}
	if _, err := guard.Enumeration(names[1:]); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := guard.Enumeration(names); err == nil {
		t.Error("over the limit: no error")
	}
}

func TestNormalForm(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "true",
		`((b)) and (n>1 and mode=="low")`:      "b and mode == 'low' and n > 1",
		"b or not a and n <= -1":               "(n <= -1 and not a) or b",
		`not (b or a == true) or mode!="it's"`: `mode != "it's" or not (a or b)`,
	} {
		if got := compile(t, text).String(); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestIntegersAreCutAtTheExtremes(t *testing.T) {
	g := compile(t, "wide <= 9223372036854775807 and wide != -9223372036854775808 and wide < 10 or wide == 9223372036854775807")
	block := guard.Finitize(g)[0]
	var regions [][2]guard.Value
	for _, v := range []guard.Value{math.MinInt64, 0, 10, math.MaxInt64} {
		low, high := block.Region(v)
		regions = append(regions, [2]guard.Value{low, high})
	}
	want := [][2]guard.Value{{math.MinInt64, math.MinInt64}, {math.MinInt64 + 1, 9}, {10, math.MaxInt64 - 1}, {math.MaxInt64, math.MaxInt64}}
	if block.Cells() != 4 || !slices.Equal(regions, want) {
		t.Errorf("%d cells with regions %v, want %v", block.Cells(), regions, want)
	}
}

func guardText(depth int) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "word") }
		switch rapid.IntRange(0, 2+3*min(depth, 1)).Draw(t, "shape") {
		case 0:
			return pick("a", "b", "a == false", "b != true", "true", "false")
		case 1:
			value := pick("'low'", "'high'", `"it's"`)
			return "mode " + pick("== "+value, "!= "+value, "in ['high', "+value+"]", "not in ["+value+", 'low']")
		case 2:
			return fmt.Sprint("n ", pick("==", "!=", "<", "<=", ">", ">="), rapid.IntRange(-2, 4).Draw(t, "n"))
		case 3:
			return "not " + guardText(depth-1).Draw(t, "operand")
		default:
			return "(" + guardText(depth-1).Draw(t, "left") + pick(" and ", " or ") + guardText(depth-1).Draw(t, "right") + ")"
		}
	})
}

// leastByEvaluation counts through every state, the last term fastest.
func leastByEvaluation(g *guard.Guard) guard.State {
	for i := range guard.Value(2 * 2 * 3 * 7) {
		state := guard.State{"a": i / 42, "b": i / 21 % 2, "mode": i / 7 % 3, "n": i%7 - 2}
		if g.Holds(state) {
			maps.DeleteFunc(state, func(term guard.Term, _ guard.Value) bool {
				return !slices.ContainsFunc(guard.Finitize(g), func(b guard.Block) bool { return b.Term == term })
			})
			return state
		}
	}
	return nil
}

func TestEncodingAgreesWithTheEvaluator(t *testing.T) {
	for seed := range 2000 {
		text := guardText(4).Example(seed)
		g, c := compile(t, text), circuit.New()
		encoding := guard.NewEncoding(c, []*guard.Guard{g})
		got, answer := encoding.Least(solve.New(c), encoding.Gate(g), 1<<20)
		want := leastByEvaluation(g)
		if !maps.Equal(got, want) || (answer == circuit.Satisfiable) != (want != nil) {
			t.Fatalf("%s: got %v (%v), want %v", text, got, answer, want)
		}
		if again := leastByEvaluation(compile(t, g.String())); (again == nil) != (want == nil) {
			t.Fatalf("%s means something else as %s", text, g)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("not (a or n >= -1) and mode == 'low'")
	f.Add(`mode != "it's" or (`)
	f.Add("mode not in ['low', 'high'] or n in [1, 2.5,")
	f.Fuzz(func(t *testing.T, text string) {
		g, problems := check(text)
		expectWithin(t, text, problems...)
		if g == nil && len(problems) == 0 {
			t.Error("neither a guard nor a problem")
		}
	})
}

func FuzzParseTemporal(f *testing.F) {
	f.Add("AG (a -> AF not b) and E[a U n >= 2]")
	f.Add("E[a in [true] U b not in [false, true]]")
	f.Add("A[a U EX (mode == 'low' or")
	f.Fuzz(func(t *testing.T, text string) {
		syntax, problem := guard.ParseTemporal(text)
		if problem != nil {
			expectWithin(t, text, *problem)
			return
		}
		booleans := func(guard.Term) *guard.Domain { return guard.Boolean() }
		if formula, _ := syntax.Check(booleans); formula != nil {
			if _, problem := guard.ParseTemporal(formula.String()); problem != nil && !strings.Contains(problem.Message, "200") {
				t.Errorf("%s is printed as %s: %s", text, formula, problem.Message)
			}
		}
	})
}
