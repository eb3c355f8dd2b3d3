package search

// partition is a union-find forest in which a set's root is its first element.
type partition []int

func newPartition(size int) partition {
	p := make(partition, size)
	for i := range p {
		p[i] = i
	}
	return p
}

func (p partition) root(i int) int {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

func (p partition) join(i, j int) {
	i, j = p.root(i), p.root(j)
	p[max(i, j)] = min(i, j)
}

// joinByKey joins an element to the first that came with the same key.
func joinByKey[Key comparable](p partition, firstWith map[Key]int, key Key, i int) {
	if first, seen := firstWith[key]; seen {
		p.join(i, first)
	} else {
		firstWith[key] = i
	}
}

// sets returns the rules of each set, all in their given order.
func (p partition) sets(rules []*Rule) (sets [][]*Rule) {
	position := make([]int, len(p))
	for i, rule := range rules {
		root := p.root(i)
		if root == i {
			position[i] = len(sets)
			sets = append(sets, nil)
		}
		sets[position[root]] = append(sets[position[root]], rule)
	}
	return sets
}
