package oracle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// family is a type, and the ending of the names that have it. A pattern for it then matches no other type.
type family string

const (
	booleans family = "on"
	enums    family = "store"
	integers family = "limit"
	decimals family = "rate"
)

var families = []family{booleans, booleans, enums, enums, integers, decimals}

func (f family) term(prefix string, inferred bool) *Term {
	t := &Term{Name: prefix + "-" + string(f), Inferred: inferred || f == decimals}
	switch {
	case f == booleans:
		t.High, t.IsBool = 1, true
	case f == enums && inferred:
		t.High, t.Names = 3, []string{"Tape", "disk", "memory", "(other)"}
	case f == enums:
		t.High, t.Names = 2, []string{"memory", "Tape", "disk"}
	case f == decimals:
		t.Low, t.High, t.IsDecimal = -1, 5, true
	case inferred:
		t.Low, t.High = -2, 2
	default:
		t.Low, t.High = -1, 1
	}
	return t
}

// constants returns the values that a condition may mention.
func (t *Term) constants() []int64 {
	switch {
	case t.IsDecimal:
		return []int64{0, 2, 4}
	case t.isInt():
		return []int64{-1, 0, 1}
	case t.IsBool:
		return []int64{0, 1}
	}
	return []int64{0, 1, 2}
}

func join(operator Operator, a, b *Condition) *Condition {
	return &Condition{Operator: operator, Operands: []*Condition{a, b}}
}

func negation(c *Condition) *Condition { return &Condition{Operator: "not", Operands: []*Condition{c}} }

// RandomValued returns the project that the seed stands for.
func RandomValued(seed uint64) *Valued {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 12))}
	v := &Valued{World: &World{Project: &Project{Intentions: []string{"i0", "i1", "i2"}}}}
	v.HasBehavior = g.IntN(6) == 0
	// The graph of a behaviour takes time in the square of its states.
	prefixes := []string{"t1", "T2", "t0"}
	if v.HasBehavior {
		prefixes = prefixes[:2]
	}
	for _, prefix := range prefixes {
		v.Terms = append(v.Terms, pick(g, families...).term(prefix, g.IntN(4) > 0))
	}
	for _, prefix := range []string{"b", "a", "C", "a-b"}[:2+g.IntN(3)] {
		v.EffectTerms = append(v.EffectTerms, pick(g, families...).term(prefix, g.IntN(3) > 0))
	}
	if declared := slices.DeleteFunc(onlyDeclared(v.EffectTerms), func(t *Term) bool { return !t.IsBool }); len(declared) > 1 {
		v.Clashes = [][2]string{{declared[0].Name, declared[1].Name}}
	}
	g.addFeatures(v)
	v.dropUnusedEffects()
	g.addOverrides(v)
	g.addPrecedence(v)
	g.addSurroundings(v)
	v.infer()
	return v
}

func onlyDeclared(terms []*Term) []*Term {
	return slices.DeleteFunc(slices.Clone(terms), func(t *Term) bool { return t.Inferred })
}

func (g generator) addFeatures(v *Valued) {
	things := strings.Fields("apple bridge candle desk engine fence garden harbour island")
	for n := range 1 + g.IntN(3) {
		f := &Feature{Name: fmt.Sprintf(".kiro/specs/f%d", n), number: 1}
		terms, effects := v.Terms, v.EffectTerms
		if n > 0 && len(onlyDeclared(effects)) > 0 && g.IntN(3) == 0 {
			f.Strict, terms, effects = true, onlyDeclared(terms), onlyDeclared(effects)
		}
		for i := range 2 + g.IntN(2) {
			e := &Entry{Sentence: fmt.Sprintf("THE system SHALL paint the %s", things[3*n+i])}
			f.Entries = append(f.Entries, e)
			// The very first entry always has a reading, so that some effect exists.
			if n+i > 0 && g.IntN(10) == 0 {
				e.Skip = g.IntN(2) == 0
				e.Unclear = !e.Skip
				continue
			}
			e.Unclear, e.Intent = g.IntN(20) == 0, pick(g, "", "i0", "i0", "i1", "i1", "i2")
			for range pick(g, 1, 1, 1, 1, 1, 2) {
				parts := g.parts(effects, n+i > 0)
				// Subsumption needs equal demands, which chance seldom gives.
				if earlier := pick(g, v.entriesWith(f)...); !f.Strict && len(earlier.Clauses) > 0 && g.IntN(6) == 0 {
					parts = slices.Clone(earlier.Clauses[0].Parts)
					slices.Reverse(parts)
				}
				e.Clauses = append(e.Clauses, &Clause{When: g.situation(terms, g.IntN(3)), Parts: parts})
			}
		}
		v.Features = append(v.Features, f)
	}
}

func (v *Valued) entriesWith(unfinished *Feature) []*Entry {
	return append(v.entries(), unfinished.Entries...)
}

// test returns a comparison of a term, or a list of its values, or the negation of either.
func (g generator) test(t *Term) *Condition {
	constants := t.constants()
	order := g.Perm(len(constants))
	first, second := equation(t, constants[order[0]]), equation(t, constants[order[1]])
	switch {
	case t.IsBool:
		return pick(g, equation(t, 1), negation(equation(t, 1)))
	case g.IntN(5) == 0:
		listed := join("or", first, second)
		listed.Listed = true
		return pick(g, listed, negation(listed))
	case t.isInt():
		first.Operator = pick[Operator](g, "==", "!=", "<", "<=", ">", ">=")
	default:
		first.Operator = pick[Operator](g, "==", "==", "!=")
	}
	return first
}

func (g generator) situation(terms []*Term, depth int) *Condition {
	switch {
	case len(terms) == 0 || g.IntN(12) == 0:
		return &Condition{Operator: "true"}
	case depth == 0:
		return g.test(pick(g, terms...))
	}
	return join(pick[Operator](g, "and", "and", "or"), g.situation(terms, depth-1), g.situation(terms, 0))
}

func (g generator) parts(effects []*Term, withPatterns bool) (parts []*Condition) {
	for range pick(g, 1, 1, 2, 2, 3) {
		effect, other := pick(g, effects...), pick(g, effects...)
		part := g.test(effect)
		switch shape := g.IntN(10); {
		case shape < 3 && other != effect:
			part = join("or", part, g.test(other))
		case shape == 3 && withPatterns:
			part = g.test(pick(g, families...).term(pick(g, "*", "*", "a*"), true))
		}
		if !slices.ContainsFunc(parts, func(c *Condition) bool { return normalForm(c) == normalForm(part) }) {
			parts = append(parts, part)
		}
	}
	return parts
}

// dropUnusedEffects leaves the effects that exist: those that are declared, or that a demand names in full.
func (v *Valued) dropUnusedEffects() {
	var named []string
	for _, e := range v.entries() {
		for _, clause := range e.Clauses {
			named = append(named, namesIn(clause.Parts...)...)
		}
	}
	v.EffectTerms = slices.DeleteFunc(v.EffectTerms, func(t *Term) bool {
		return t.Inferred && !slices.Contains(named, t.Name)
	})
	for _, effect := range v.EffectTerms {
		v.Effects = append(v.Effects, effect.Name)
	}
}

func (g generator) addOverrides(v *Valued) {
	for _, f := range v.Features {
		effects := v.EffectTerms
		if f.Strict {
			effects = onlyDeclared(effects)
		}
		for _, e := range f.Entries {
			if len(e.Clauses) == 0 {
				continue
			}
			for range pick(g, 0, 0, 0, 1, 1, 2) {
				name := pick(g, effects...).Name
				e.Overrides = append(e.Overrides, pick(g, name, name, name, name[:1]+"*", "*"+name[strings.LastIndex(name, "-"):]))
			}
			if other := pick(g, v.entries()...); other != e && !slices.Contains(e.Beats, other) && g.IntN(3) == 0 {
				e.Beats = append(e.Beats, other)
				if len(other.Clauses) > 0 && !slices.Contains(other.Beats, e) && g.IntN(4) == 0 {
					other.Beats = append(other.Beats, e)
				}
			}
		}
	}
}

func (g generator) addPrecedence(v *Valued) {
	for range g.IntN(4) {
		order := g.Perm(len(v.Intentions))
		entry := Precedence{Over: v.Intentions[order[0]], Under: v.Intentions[order[1]]}
		if g.IntN(3) == 0 {
			entry.Effects = v.Effects[g.IntN(len(v.Effects)):]
		}
		v.Precedence = append(v.Precedence, entry)
	}
}

// addSurroundings adds assumptions, covers and the behaviour.
func (g generator) addSurroundings(v *Valued) {
	for range pick(g, 0, 0, 1, 2) {
		v.Assumptions = append(v.Assumptions, join("or", g.test(pick(g, v.Terms...)), g.test(pick(g, v.Terms...))))
	}
	if g.IntN(4) == 0 {
		v.Covers = []Cover{{g.situation(v.Terms, 0), []*Term{pick(g, v.EffectTerms...), pick(g, v.EffectTerms...)}}}
	}
	if !v.HasBehavior {
		return
	}
	stateTerm := v.Terms[0]
	v.Initial = equation(stateTerm, pick(g, stateTerm.constants()...))
	for range 1 + g.IntN(3) {
		set := equation(stateTerm, pick(g, stateTerm.constants()...))
		v.Transitions = append(v.Transitions, Transition{g.situation(v.Terms, 0), []*Condition{set}})
	}
}

// infer cuts each inferred name down to what its uses make of it.
func (v *Valued) infer() {
	conditions := slices.Concat(v.Assumptions, v.behaviorConditions())
	for _, cover := range v.Covers {
		conditions = append(conditions, cover.When)
	}
	for _, e := range v.entries() {
		for _, clause := range e.Clauses {
			conditions = append(append(conditions, clause.When), v.expand(clause.Parts)...)
		}
	}
	used := map[*Term][]int64{}
	for _, comparison := range comparisonsIn(conditions...) {
		used[comparison.Term] = append(used[comparison.Term], comparison.Value)
	}
	v.Terms = slices.DeleteFunc(v.Terms, func(t *Term) bool { return t.Inferred && used[t] == nil })
	for t, values := range used {
		t.hasFraction = t.IsDecimal && slices.Contains(values, 2)
		if t.Inferred && t.Names != nil {
			t.unused = slices.DeleteFunc(t.constants(), func(value int64) bool { return slices.Contains(values, value) })
		}
	}
}

func (w *World) behaviorConditions() (conditions []*Condition) {
	if w.Initial != nil {
		conditions = append(conditions, w.Initial)
	}
	for _, t := range w.Transitions {
		conditions = append(append(conditions, t.When), t.Set...)
	}
	return conditions
}
