package oracle

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// layered writes a model whose variables mostly read only earlier ones, so that the later ones often do not matter.
type layered struct {
	generator
	// sizes has the number of values of v0, v1 and so on.
	sizes []int
}

// RandomLayeredSMV returns the SMV model that the seed stands for. Its properties name only its first variables. The
// others may still bear on them, by a constraint, justice or a cycle of assignments, or be assigned out of range.
func RandomLayeredSMV(seed uint64) string {
	g := layered{generator: generator{Rand: rand.New(rand.NewPCG(seed, 9))}}
	lines := []string{"MODULE main", "IVAR i : 0..2;"}
	for v := range 3 + g.IntN(3) {
		g.sizes = append(g.sizes, pick(g.generator, 2, 2, 3, 3, 4))
		if g.IntN(30) == 0 {
			g.sizes[v] = 9 // wide enough to be split into bits
		}
		lines = append(lines, g.variable(v)...)
	}
	all, named := len(g.sizes), 1+g.IntN(len(g.sizes)-1)
	for range g.IntN(3) {
		lines = append(lines, g.constraint(pick(g.generator, named, all)))
	}
	if g.IntN(4) == 0 { // a constraint on every variable
		var tests []string
		for v := range all {
			tests = append(tests, fmt.Sprintf("v%d != %d", v, g.IntN(g.sizes[v])))
		}
		lines = append(lines, pick(g.generator, "INIT ", "INVAR ", "TRANS ", "JUSTICE ")+strings.Join(tests, " | "))
	}
	if g.IntN(8) == 0 { // a cycle through the next state, which may leave no step
		lines = append(lines, "VAR x : boolean; y : boolean;", "ASSIGN next(x) := next(y); y := x xor "+g.test(all)+";")
	}
	onlyInvariants := g.IntN(3) == 0
	for range 2 {
		formula := fmt.Sprintf("AG (%s | %s)", g.test(named), g.test(named))
		if !onlyInvariants {
			formula = g.formula(named, 2)
		}
		lines = append(lines, "SPEC "+formula)
	}
	lines = append(lines, "INVARSPEC "+g.test(named)+" | "+pick(g.generator, g.test(named), g.nextTest(named), "i != 1"))
	return fmt.Sprintf("%s\nMODULE setter(v, value)\nASSIGN next(v) := value;\n%s\n",
		strings.Join(lines, "\n"), pick(g.generator, "", "FAIRNESS running"))
}

func (g layered) variable(v int) []string {
	declared := fmt.Sprintf("VAR v%d : 0..%d;", v, g.sizes[v]-1)
	initial := fmt.Sprintf("ASSIGN init(v%d) := %s;", v, g.value(v, v))
	condition := pick(g.generator, g.test(v+1), g.test(v+1), "i = 1")
	step := fmt.Sprintf("%s ? %s : %s", condition, g.value(v, v+1), g.value(v, v+1))
	switch g.IntN(10) {
	case 0:
		return []string{declared}
	case 1:
		return []string{"FROZEN" + declared, initial}
	case 2:
		return []string{declared, fmt.Sprintf("ASSIGN v%d := %s;", v, g.value(v, v))}
	case 3:
		return []string{declared, initial, fmt.Sprintf("VAR p%d : process setter(v%[1]d, %s);", v, step)}
	case 4:
		step = fmt.Sprintf("%s ? %s : v%d", g.nextTest(v), g.value(v, v+1), v)
	}
	return []string{declared, initial, fmt.Sprintf("ASSIGN next(v%d) := %s;", v, step)}
}

// value returns a value for v that reads only the first variables.
func (g layered) value(v, first int) string {
	size := g.sizes[v]
	switch kind := g.IntN(100); {
	case first == 0 || kind < 20:
		return fmt.Sprint(g.IntN(size))
	case kind < 40:
		return fmt.Sprintf("{%d, %d}", g.IntN(size), g.IntN(size))
	case kind < 42:
		return fmt.Sprintf("v%d", g.IntN(first)) // it may not fit
	default:
		return fmt.Sprintf("(v%d + %d) mod %d", max(g.IntN(first), g.IntN(first)), g.IntN(2), size)
	}
}

// test compares one of the first variables with a value.
func (g layered) test(first int) string {
	v := g.IntN(first)
	return fmt.Sprintf("v%d %s %d", v, pick(g.generator, "=", "!=", "!=", "<="), g.IntN(g.sizes[v]))
}

func (g layered) nextTest(first int) string {
	if first == 0 {
		return "i = 0"
	}
	return "next(" + g.test(first) + ")"
}

func (g layered) constraint(first int) string {
	return pick(g.generator,
		"INIT "+g.test(first), "INVAR "+g.test(first)+" | "+g.test(first), "TRANS "+g.test(first),
		"TRANS "+g.test(first)+" | "+g.nextTest(first), "TRANS i = 2 & "+g.nextTest(first),
		"JUSTICE "+g.test(first), "JUSTICE i = 0 & "+g.test(first))
}

func (g layered) formula(first, depth int) string {
	if depth == 0 {
		return g.test(first)
	}
	text := pick(g.generator, "AG (_)", "AG (_)", "AF (_)", "AX (_)", "EG (_)", "EF (_)", "EX (_)", "!(_)",
		"E[_ U _]", "A[_ U _]", "(_) & (_)", "(_) -> (_)", "ABF 1..2 (_)")
	for strings.Contains(text, "_") {
		text = strings.Replace(text, "_", g.formula(first, depth-1), 1)
	}
	return text
}
