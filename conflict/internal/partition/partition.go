// Package partition divides numbered things into sets.
package partition

// Partition is a union-find forest in which a set's root is its first element.
type Partition []int

// New returns a set for each number below size.
func New(size int) Partition {
	p := make(Partition, size)
	for i := range p {
		p[i] = i
	}
	return p
}

// Root returns the first element of i's set.
func (p Partition) Root(i int) int {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

// Join unites the sets of i and j.
func (p Partition) Join(i, j int) {
	i, j = p.Root(i), p.Root(j)
	p[max(i, j)] = min(i, j)
}

// JoinByKey joins an element to the first that came with the same key.
func JoinByKey[Key comparable](p Partition, firstWith map[Key]int, key Key, i int) {
	if first, seen := firstWith[key]; seen {
		p.Join(i, first)
	} else {
		firstWith[key] = i
	}
}

// Sets returns the elements of each set, all in their given order.
func Sets[T any](p Partition, elements []T) (sets [][]T) {
	position := make([]int, len(p))
	for i, element := range elements {
		root := p.Root(i)
		if root == i {
			position[i] = len(sets)
			sets = append(sets, nil)
		}
		sets[position[root]] = append(sets[position[root]], element)
	}
	return sets
}
