package oracle

import (
	"math/big"
	"slices"
	"strings"
)

func comparisonsIn(conditions ...*Condition) (found []*Condition) {
	for _, c := range conditions {
		found = append(found, c.comparisons()...)
	}
	return found
}

// namesIn returns the names that some conditions test, in byte order.
func namesIn(conditions ...*Condition) (names []string) {
	for _, comparison := range comparisonsIn(conditions...) {
		names = append(names, comparison.Term.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

// normalForm is the same for conditions that differ only in order, in grouping, or by `in`.
func normalForm(c *Condition) string {
	if c.Operands == nil {
		return c.String()
	}
	var operands []string
	for pending := slices.Clone(c.Operands); len(pending) > 0; pending = pending[1:] {
		if next := pending[0]; next.Operator == c.Operator && c.Operator != "not" {
			pending = append(pending, next.Operands...)
		} else {
			operands = append(operands, normalForm(next))
		}
	}
	slices.Sort(operands)
	return string(c.Operator) + "(" + strings.Join(operands, ", ") + ")"
}

func normalForms(parts []*Condition) (forms []string) {
	for _, part := range parts {
		forms = append(forms, normalForm(part))
	}
	slices.Sort(forms)
	return forms
}

// expand repeats each part with a pattern for every effect that matches.
func (v *Valued) expand(parts []*Condition) (expanded []*Condition) {
	for _, part := range parts {
		name := namesIn(part)[0]
		if !strings.Contains(name, "*") {
			expanded = append(expanded, part)
			continue
		}
		for _, effect := range v.EffectTerms {
			if matches(name, effect.Name) {
				expanded = append(expanded, part.about(effect))
			}
		}
	}
	return expanded
}

// about returns a condition on one term as the same condition on another.
func (c *Condition) about(t *Term) *Condition {
	copied := &Condition{Operator: c.Operator, Value: c.Value, Listed: c.Listed}
	if c.Term != nil {
		copied.Term = t
		if t.Names != nil {
			copied.Value = int64(slices.Index(t.Names, c.Term.Names[c.Value]))
		}
	}
	for _, operand := range c.Operands {
		copied.Operands = append(copied.Operands, operand.about(t))
	}
	return copied
}

// table is a list of states, and remembers in which of them each condition holds.
type table struct {
	states []state
	known  map[*Condition]*big.Int
}

func newTable(states []state) table { return table{states, map[*Condition]*big.Int{}} }

// where returns a bit for each state, set where all the conditions hold.
func (t table) where(conditions ...*Condition) *big.Int {
	all := new(big.Int).Lsh(big.NewInt(1), uint(len(t.states)))
	all.Sub(all, big.NewInt(1))
	for _, c := range conditions {
		if t.known[c] == nil {
			t.known[c] = new(big.Int)
			for i, s := range t.states {
				if c.holds(s) {
					t.known[c].SetBit(t.known[c], i, 1)
				}
			}
		}
		all.And(all, t.known[c])
	}
	return all
}

func (t table) allows(conditions ...*Condition) bool { return t.where(conditions...).Sign() != 0 }

// choices returns every way to give the effects values, with no two true that are declared to clash.
func (v *Valued) choices() table {
	return newTable(everyState(v.EffectTerms, func(s state) bool {
		chosen := func(name string) bool { return s[v.EffectTerms[slices.Index(v.Effects, name)]] == 1 }
		return !slices.ContainsFunc(v.Clashes, func(clash [2]string) bool { return chosen(clash[0]) && chosen(clash[1]) })
	}))
}

// connected returns, in byte order, the names that chains of links tie to the given ones.
func connected(names []string, links [][]string) []string {
	names = slices.Clone(names)
	for range links {
		for _, link := range links {
			if overlap(link, names) {
				names = slices.Compact(slices.Sorted(slices.Values(append(names, link...))))
			}
		}
	}
	return names
}

func (p *Project) clashLinks() (links [][]string) {
	for _, clash := range p.Clashes {
		links = append(links, clash[:])
	}
	return links
}
