package smv_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func variables(count, values int) string {
	return "VAR " + numbered(count, fmt.Sprintf("q%%d : 0..%d;\n", values-1))
}

// numbered repeats a format, which is given each number and the one after it.
func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "%.0[1]s"+strings.ReplaceAll(format, "%d", "%[2]d"), "", i, i+1)
	}
	return text.String()
}

// pairs writes a format for every two of so many variables, given their numbers and their distance.
func pairs(count int, format string) (parts []string) {
	for i := range count {
		for j := i + 1; j < count; j++ {
			parts = append(parts, fmt.Sprintf(format, i, j, j-i))
		}
	}
	return parts
}

// The budget of these checks is far too small for the conjunctions as they are written.
func TestTanglesAreDecidedInEverySpelling(t *testing.T) {
	const withSums = "q%[1]d != q%[2]d & q%[1]d + %[3]d != q%[2]d & q%[1]d != q%[2]d + %[3]d"
	board, sums := variables(9, 9), pairs(9, withSums)
	distances := strings.Join(pairs(9, "q%[1]d != q%[2]d & abs(q%[1]d - q%[2]d) != %[3]d"), " & ")
	attacks := strings.Join(pairs(9, "q%[1]d = q%[2]d | abs(q%[1]d - q%[2]d) = %[3]d"), " | ")
	apart := strings.Join(pairs(10, "q%[1]d != q%[2]d"), " & ")
	const frozen = " TRANS FALSE INVARSPEC q0 != q1"
	for name, test := range map[string]struct{ body, want string }{
		"one INIT":   {board + "INIT " + distances + frozen, "T 352"},
		"many INITs": {board + "INIT " + strings.Join(sums, " INIT ") + frozen, "T 352"},
		"INVAR":      {board + "INVAR " + distances + " SPEC AG q0 != q1", "T 352"},
		"DEFINE":     {board + "DEFINE ok := " + distances + "; SPEC AG (ok -> q0 != q1) SPEC EF ok", "TT 387420489"},
		"attacks":    {board + "INVARSPEC " + attacks, "F 387420489"},
		"pigeons":    {variables(10, 9) + "SPEC !(" + apart + ")", "T 3486784401"},
		"far apart": {
			"VAR a : array 0..39 of boolean; b : array 0..39 of boolean; " + numbered(40, "INIT a[%d] = b[%d] ") +
				"TRANS FALSE INVARSPEC a[7] = b[7]", fmt.Sprint("T ", 1<<40),
		},
		"wide words stay interleaved": {
			variables(10, 1<<16) + numbered(9, "INIT q%d = q%[3]d ") + frozen, fmt.Sprint("F ", 1<<16),
		},
	} {
		if got := check(test.body); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestTanglesKeepTheirSolutions(t *testing.T) {
	const count, values = 7, 3
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 2))
		var constraints [][3]int
		var parts []string
		for range 8 + random.IntN(8) {
			c := [3]int{random.IntN(count), random.IntN(count), random.IntN(values)}
			constraints = append(constraints, c)
			parts = append(parts, fmt.Sprintf("q%d != q%d + %d", c[0], c[1], c[2]+1))
		}
		solutions := 0
		for code := range 3 * 3 * 3 * 3 * 3 * 3 * 3 {
			var q [count]int
			for i := range q {
				q[i], code = code%values, code/values
			}
			solved := true
			for _, c := range constraints {
				solved = solved && q[c[0]] != q[c[1]]+c[2]+1
			}
			if solved {
				solutions++
			}
		}
		all := strings.Join(parts, " & ")
		for _, body := range []string{
			"INIT " + all + " TRANS FALSE", "INVAR " + all, "INIT !!(" + all + ") | q0 > 2 TRANS next(" + all + ")",
		} {
			body = variables(count, values) + body + " INVARSPEC " + all
			if got, want := check(body), fmt.Sprint("T ", solutions); got != want {
				t.Fatalf("%s\ngot %s, want %s", body, got, want)
			}
		}
	}
}
