package guard

import (
	"cmp"
	"slices"
)

// Block is a term's domain cut into cells, so that the guards it was made for
// cannot tell two values of one cell apart. A boolean or a declared enum has one cell
// for each value. A number or an inferred enum is cut only where a comparison changes its result.
type Block struct {
	Term   Term
	Domain *Domain
	// cuts holds the lowest value of each integer cell but the first, ascending.
	cuts []Value
}

// Cells returns the number of cells.
func (b Block) Cells() int {
	if b.Domain.isCut() {
		return len(b.cuts) + 1
	}
	return int(b.Domain.max) + 1
}

// Region returns the lowest and highest values of the cell that holds v.
func (b Block) Region(v Value) (low, high Value) {
	cell := b.CellOf(v)
	if cell == b.Cells()-1 {
		return b.Lowest(cell), b.Domain.max
	}
	return b.Lowest(cell), b.Lowest(cell+1) - 1
}

// CellOf returns the number of the cell that holds v, from 0.
func (b Block) CellOf(v Value) int {
	if !b.Domain.isCut() {
		return int(v)
	}
	cell, startsCell := slices.BinarySearch(b.cuts, v)
	if startsCell {
		cell++
	}
	return cell
}

// Lowest returns the lowest value of a cell.
func (b Block) Lowest(cell int) Value {
	switch {
	case !b.Domain.isCut():
		return Value(cell)
	case cell == 0:
		return b.Domain.min
	default:
		return b.cuts[cell-1]
	}
}

// Finitize returns a block for each term that the guards name, in byte order,
// cut at these guards' constants only. The caller must not change the result.
func Finitize(guards ...*Guard) []Block {
	if len(guards) == 1 {
		return guards[0].blocks
	}
	var blocks []Block
	if len(guards) <= fewGuards {
		for _, g := range guards {
			blocks = append(blocks, g.blocks...)
		}
		return unite(blocks)
	}
	positions := map[Term]int{}
	for _, g := range guards {
		for _, b := range g.blocks {
			at, seen := positions[b.Term]
			if !seen {
				at, positions[b.Term] = len(blocks), len(blocks)
				blocks = append(blocks, Block{Term: b.Term, Domain: b.Domain})
			}
			blocks[at].cuts = append(blocks[at].cuts, b.cuts...)
		}
	}
	return unite(blocks)
}

// fewGuards is how many are quicker to sort whole than to gather by term first.
const fewGuards = 8

func cut(atoms []atom) []Block {
	blocks := make([]Block, len(atoms))
	for i, a := range atoms {
		blocks[i] = Block{a.term, a.domain, a.cuts()}
	}
	return unite(blocks)
}

// cuts returns the values at which the atom's result differs from that at the
// value before. Testing the domain's ends first keeps the 64-bit extremes safe.
func (a atom) cuts() (cuts []Value) {
	if !a.domain.isCut() {
		return nil
	}
	if a.relation != atMost && a.relation != above && a.value > a.domain.min {
		cuts = append(cuts, a.value)
	}
	if a.relation != below && a.relation != atLeast && a.value < a.domain.max {
		cuts = append(cuts, a.value+1)
	}
	return cuts
}

// unite sorts blocks in place and joins those of one term.
func unite(blocks []Block) []Block {
	slices.SortFunc(blocks, func(a, b Block) int { return cmp.Compare(a.Term, b.Term) })
	united := blocks[:0]
	for next := 0; next < len(blocks); {
		block := Block{Term: blocks[next].Term, Domain: blocks[next].Domain}
		for ; next < len(blocks) && blocks[next].Term == block.Term; next++ {
			block.cuts = append(block.cuts, blocks[next].cuts...)
		}
		slices.Sort(block.cuts)
		block.cuts = slices.Compact(block.cuts)
		united = append(united, block)
	}
	return united
}
