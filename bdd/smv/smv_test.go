package smv_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/bdd/input"
	"github.com/ears-sdd/ears-sdd/bdd/smv"
	"github.com/ears-sdd/ears-sdd/bdd/solve"
)

// check returns the verdicts as letters and the reachable count, or the error.
func check(body string) string {
	model, err := smv.Read(input.Decode("m", []byte("MODULE main\n"+body)), input.Questions{})
	if err != nil {
		return err.Error()
	}
	result := solve.Check(&model.Model, solve.Options{Steps: 5_000_000, CountReachable: true})
	switch {
	case result.Fault != nil:
		return model.Explain(result.Fault).Error()
	case result.Stopped != nil:
		return result.Stopped.Error()
	}
	var verdicts strings.Builder
	for _, outcome := range result.Properties {
		verdicts.WriteString(map[ctl.Verdict]string{ctl.Holds: "T", ctl.Fails: "F"}[outcome.Verdict])
	}
	if result.Vacuous {
		verdicts.WriteString(" vacuous")
	}
	return fmt.Sprint(verdicts.String(), " ", result.Reachable)
}

func TestMeaning(t *testing.T) {
	const toggle = "\nMODULE toggle VAR on : boolean; ASSIGN init(on) := FALSE; next(on) := !on;"
	for body, want := range map[string]string{
		"VAR n : 1..5; ASSIGN init(n) := 1; next(n) := n mod 5 + 1; SPEC AG AF n = 5 SPEC EBF 0..3 n = 5 SPEC A[n < 3 BU 2..2 n = 3]": "TFT 5",
		"VAR a : process toggle; b : process toggle; SPEC EX (a.on & b.on) SPEC AF a.on" + toggle:                                     "FF 4",
		"VAR a : process toggle; b : toggle; FAIRNESS a.running SPEC AF a.on SPEC AF b.on" + toggle:                                   "TF 4",
		"VAR n : 0..2; INIT n = 0 TRANS next(n) = n + 1 INVARSPEC n < 2 SPEC FALSE":                                                   "TF vacuous 3",
		"VAR n : 0..2; INIT n = 0 TRANS next(n) = n + 1 INVARSPEC next(n) > n":                                                        "T 3",
		"IVAR go : boolean; VAR b : boolean; ASSIGN next(b) := go; JUSTICE go SPEC AF b INVARSPEC next(b) = go INVARSPEC go":          "TTF 2",
		"VAR v : {idle, 3, 7}; w : 2..4; ASSIGN v := {idle, 3}; SPEC AG (v = w -> w = 3) SPEC 2..4 in {4, 2} union w":                 "TF 6",
		"VAR a : array 0..top of 0..1; i : 0..3; DEFINE top := 2; SPEC AG (i < 3 -> a[i] < 2) SPEC AG (i > 0 ? 6 / i : 1) > 0":        "TT 32",
		"VAR a : array 0..1 of boolean; b : array 0..1 of boolean; ASSIGN a := b; DEFINE t := [5, 6]; SPEC a[1] = b[t[0] - 4]":        "T 4",
		"VAR x : reader(self); /-- a\nnote --/ DEFINE x.wanted := TRUE; SPEC seen\nMODULE reader(up) DEFINE up.seen := wanted;":       "T 1",
		"VAR x : 0..1000000000; y : 0..1000000000; ASSIGN y := x; SPEC AG x - y = 0":                                                  "T 1000000001",
		"VAR a : toggle; SPEC AF on IN a" + toggle:                                                                                    "T 2",
		"VAR b : boolean; PSLSPEC always {b ; b[*]} |=> b! LTLSPEC G b SPEC NAME p := AG (b xnor b);":                                 "T 2",
	} {
		if got := check(body); got != want {
			t.Errorf("%s\ngot %s, want %s", body, got, want)
		}
	}
}

func TestBadInputIsPlaced(t *testing.T) {
	for body, want := range map[string]string{
		"VAR w : word[8];":                                         "m:2:9: `word` is not supported",
		"VAR n : integer;":                                         "m:2:9: `integer` is not supported",
		"VAR b : boolean; COMPASSION (b, b)":                       "m:2:18: `COMPASSION` is not supported",
		"VAR b : boolean SPEC b":                                   "m:2:17: expected `;`",
		"VAR b : boolean; b : 0..1;":                               "m:2:18: `b` is declared twice",
		"VAR b : missing;":                                         "m:2:9: module `missing` is not declared",
		"VAR b : main;":                                            "m:2:9: module `main` contains itself",
		"VAR s : {a, b}; a : boolean;":                             "m:2:17: `a` is also a value",
		"DEFINE a := b; b := !a;":                                  "defined in terms of itself",
		"VAR n : 0..3; SPEC n":                                     "m:2:20: type error: this is integer, where boolean",
		"VAR n : 0..3; TRANS next(n) = {0, 1}":                     "m:2:29: type error",
		"VAR n : 0..3; INIT next(n) = 0":                           "m:2:20: `next` is not allowed in INIT",
		"VAR n : 0..3; INVAR EF n = 0":                             "m:2:21: the temporal operator",
		"IVAR i : boolean; DEFINE d := i; SPEC AG d":               "m:2:42: input variables",
		"VAR n : 0..3; ASSIGN n := 1; init(n) := 1;":               "m:2:35: `n` is already assigned",
		"VAR n : 0..3; ASSIGN next(n) := 2..4;":                    "m:2:27: `n` is assigned a value outside its type",
		"VAR n : {0, 1, 3}; ASSIGN next(n) := 0..3;":               "outside its type",
		"VAR n : 0..3; SPEC case n < 2 : TRUE; n = 3 : TRUE; esac": "m:2:20: the case conditions are not exhaustive: none holds when n = 2",
		"VAR n : 0..3; SPEC n != 0 -> EF 4 / n = 1":                "m:2:35: division by zero when n = 0",
		"VAR a : array 0..99999999 of boolean;":                    "limit of 200,000",
		"SPEC " + strings.Repeat("(", 1e6):                         "limit of 10,000",
		"SPEC 0 = 0" + strings.Repeat(" + 0", 2e5):                 "limit of 100,000",
	} {
		if got := check(body); !strings.Contains(got, want) {
			t.Errorf("%.60s\ngot %s, want %s", body, got, want)
		}
	}
}

// TestArithmeticIsGos checks every operator on every pair of values from ranges of both signs.
func TestArithmeticIsGos(t *testing.T) {
	operators := map[string]func(x, y int) int{
		"x + y": func(x, y int) int { return x + y }, "x - y": func(x, y int) int { return x - y },
		"x * y": func(x, y int) int { return x * y }, "x / y": func(x, y int) int { return x / y },
		"x mod y": func(x, y int) int { return x % y }, "abs(-x) - max(x, y) * min(x, y)": func(x, y int) int { return max(x, -x) - x*y },
		"count(x < y, x <= y, x = y)": func(x, y int) int { return map[bool]int{true: 2}[x <= y] },
	}
	ranges := [][2]int{{-9, 6}, {0, 7}, {3, 17}, {-8, -1}, {-4, -4}}
	for text, operator := range operators {
		for _, xs := range ranges {
			for _, ys := range ranges {
				var body strings.Builder
				fmt.Fprintf(&body, "VAR x : %d..%d; y : %d..%d; DEFINE r := y = 0 ? 0 : %s; INVARSPEC TRUE", xs[0], xs[1], ys[0], ys[1], text)
				for x := xs[0]; x <= xs[1]; x++ {
					for y := ys[0]; y <= ys[1]; y++ {
						if y != 0 {
							fmt.Fprintf(&body, " & (x = %d & y = %d -> r = %d)", x, y, operator(x, y))
						}
					}
				}
				if got, want := check(body.String()), fmt.Sprint("T ", (xs[1]-xs[0]+1)*(ys[1]-ys[0]+1)); got != want {
					t.Errorf("%s over %v and %v: %s", text, xs, ys, got)
				}
			}
		}
	}
}

// TestBadDeclaredOrderIsRepaired needs 2^30 nodes in the order that it declares.
func TestBadDeclaredOrderIsRepaired(t *testing.T) {
	var body strings.Builder
	body.WriteString("VAR a : array 0..29 of boolean; b : array 0..29 of boolean; ASSIGN\n")
	for i := range 30 {
		fmt.Fprintf(&body, "init(b[%d]) := a[%[1]d]; next(b[%[1]d]) := next(a[%[1]d]);\n", i)
	}
	if got, want := check(body.String()+"SPEC AG a[7] = b[7]"), fmt.Sprint("T ", 1<<30); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("VAR a : array 0..1 of {x, 2}; p : process m(a[0]); FAIRNESS running SPEC A[a[1] = x U EBF 1..2 p.n / 2 > 0]\n" +
		"MODULE m(v) VAR n : 0..3; ASSIGN next(v) := case n < 2 : {x, 2}; TRUE : v; esac; INVARSPEC next(n) in 0..2")
	f.Fuzz(func(t *testing.T, body string) {
		if got := check(body); strings.Contains(got, "failed its replay") {
			t.Error(got)
		}
	})
}
