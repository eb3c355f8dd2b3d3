package smv

import (
	"cmp"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// wideBits is the width from which a number is worth interleaving with those it meets.
const wideBits = 4

func (v *variable) representative() *variable {
	if v.alignedWith == nil {
		return v
	}
	v.alignedWith = v.alignedWith.representative()
	return v.alignedWith
}

// alignWords notes that two numbers meet bit by bit, and returns the word of their result.
func (t *translator) alignWords(a, b scalar) *variable {
	if a.word == nil || b.word == nil {
		return cmp.Or(a.word, b.word)
	}
	if a.word != b.word {
		t.meetings[[2]use{{variable: a.word}, {variable: b.word}}] = true
	}
	x, y := a.word.representative(), b.word.representative()
	if y.current[0] < x.current[0] {
		x, y = y, x
	}
	if x != y {
		y.alignedWith = x
	}
	return a.word
}

// blocks lays the variables out as they are declared, after the process
// selector. Wide numbers that are copied, compared or added go last, with bits
// of equal weight together: apart, each such relation is exponential in the width.
func (t *translator) blocks() (blocks [][]circuit.Var) {
	aligned := map[*variable][]*variable{}
	variables := t.untangledVariables()
	if selector := t.model.selector; selector != nil {
		variables = slices.Insert(slices.DeleteFunc(variables, func(v *variable) bool { return v == selector }), 0, selector)
	}
	for _, v := range variables {
		aligned[v.representative()] = append(aligned[v.representative()], v)
	}
	apart := t.betterApart()
	var interleaved [][]circuit.Var
	for _, v := range variables {
		group := aligned[v.representative()]
		width := len(v.representative().current)
		switch {
		// Interleaving is in turn exponential in the number of words that are each constrained alone.
		case len(group) == 1 || len(group) > 3*width || apart[v.representative()]:
			if len(v.current) > 0 {
				blocks = append(blocks, v.block(0, len(v.current)))
			}
		case v == group[0]:
			interleaved = append(interleaved, interleave(group)...)
		}
	}
	return append(blocks, interleaved...)
}

// untangledVariables returns the variables as declared, except that those of the largest tangle take its order.
func (t *translator) untangledVariables() []*variable {
	variables := slices.Clone(t.model.variables)
	if len(t.tangles) == 0 {
		return variables
	}
	var moved []*variable
	moves := map[*variable]bool{}
	for _, u := range slices.MaxFunc(t.tangles, func(a, b tangle) int { return len(a.ties) - len(b.ties) }).order {
		if !moves[u.variable] {
			moves[u.variable], moved = true, append(moved, u.variable)
		}
	}
	for i, v := range variables {
		if moves[v] {
			variables[i], moved = moved[0], moved[1:]
		}
	}
	return variables
}

// betterApart returns the representatives of the words that are cheaper whole than interleaved. Whole, a diagram
// remembers the words that have yet to meet a later one. Interleaved, it remembers a bit for each comparison
// in a tangle.
func (t *translator) betterApart() map[*variable]bool {
	comparisons := map[*variable]int{}
	for _, found := range t.tangles {
		for group, count := range t.comparisonsIn(found) {
			comparisons[group] = max(comparisons[group], count)
		}
	}
	meetings := map[*variable][][]use{}
	for pair := range t.meetings {
		group := pair[0].variable.representative()
		meetings[group] = append(meetings[group], pair[:])
	}
	apart := map[*variable]bool{}
	for group, count := range comparisons {
		graph := newTieGraph(meetings[group])
		apart[group] = graph.width(graph.declared()) < count
	}
	return apart
}

// comparisonsIn counts, by representative, the ties of two words that span several bits.
func (t *translator) comparisonsIn(found tangle) map[*variable]int {
	// Further comparisons of the same two words are seldom independent.
	const mostPerPair = 3
	counts, perPair := map[*variable]int{}, map[[2]use]int{}
	for _, tie := range found.ties {
		group, pair := tie.uses[0].variable.representative(), [2]use(tie.uses)
		isOneBit := t.Definition(tie.gate).Op == circuit.OpXor
		if !isOneBit && len(tie.uses) == 2 && pair[1].variable.representative() == group && perPair[pair] < mostPerPair {
			perPair[pair]++
			counts[group]++
		}
	}
	return counts
}

func interleave(words []*variable) (blocks [][]circuit.Var) {
	widest := slices.MaxFunc(words, func(a, b *variable) int { return len(a.current) - len(b.current) })
	for weight := len(widest.current) - 1; weight >= 0; weight-- {
		for _, v := range words {
			if position := len(v.current) - 1 - weight; position >= 0 {
				blocks = append(blocks, v.block(position, position+1))
			}
		}
	}
	return blocks
}

// block keeps each bit beside its next self, so that renaming never changes the order.
func (v *variable) block(from, to int) (block []circuit.Var) {
	for i := from; i < to; i++ {
		block = append(block, v.current[i])
		if !v.isInput() {
			block = append(block, v.next[i])
		}
	}
	return block
}
