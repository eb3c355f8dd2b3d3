package protocol

import (
	"encoding/binary"
	"hash/maphash"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// support is an ascending list of levels. Equal lists are one value.
type support struct{ levels []Level }

// role says what a variable is to a node.
type role uint8

const (
	inA role = 1 << iota
	inB
	// A quantified variable is in the operand of an Exists, and not in its result. So is a
	// summed one, whose cofactors never hold together.
	quantified
	summed

	inBoth = inA | inB
)

// shape is how a node's variables relate to those of its operands. Every iteration of a loop has the same few.
type shape struct {
	*support
	// spanned is the variables of the node and its operands, and roles has one entry for each.
	spanned []Level
	roles   []role
	// sources holds, for each variable of a Rename's operand, the position of its image in the support.
	sources []int32
	// chains is the number of an Exists' quantified variables.
	chains int
}

// shapeKey is all that decides a shape. The statement and argument are those of a set or a renaming.
type shapeKey struct {
	op        circuit.Op
	a, b      *support
	statement int32
	argument  uint32
	// relation is set if it determines some variables of the set.
	relation circuit.Gate
}

type shapeTable struct {
	// supports goes by a hash, since a whole list for a key would double the memory.
	supports map[uint64][]*support
	shapes   map[shapeKey]*shape
	// listed counts what the table holds, in bytes, and most is its limit.
	listed, most int
}

// What a support and a shape take beyond their lists.
const supportBytes, shapeBytes = 96, 160

func (t *shapeTable) charge(bytes int) {
	t.listed += bytes
	if t.listed > t.most {
		panic(refusal{ErrListed})
	}
}

var supportSeed = maphash.MakeSeed()

func (t *shapeTable) intern(levels []Level) *support {
	encoded := make([]byte, 0, 4*len(levels))
	for _, level := range levels {
		encoded = binary.LittleEndian.AppendUint32(encoded, level)
	}
	hash := maphash.Bytes(supportSeed, encoded)
	for _, known := range t.supports[hash] {
		if slices.Equal(known.levels, levels) {
			return known
		}
	}
	s := &support{slices.Clone(levels)}
	t.supports[hash] = append(t.supports[hash], s)
	t.charge(supportBytes + len(encoded))
	return s
}

func (t *shapeTable) once(key shapeKey, build func() *shape) *shape {
	s := t.shapes[key]
	if s == nil {
		s = build()
		t.shapes[key] = s
		t.charge(shapeBytes + len(s.roles) + 4*len(s.sources))
	}
	return s
}

func (t *shapeTable) leaf(levels ...Level) *shape {
	s := t.intern(levels)
	return t.once(shapeKey{op: circuit.OpVar, a: s}, func() *shape { return &shape{support: s, spanned: s.levels} })
}

func (t *shapeTable) binary(a, b *support) *shape {
	return t.once(shapeKey{op: circuit.OpAnd, a: a, b: b}, func() *shape {
		levels := slices.Concat(a.levels, b.levels)
		slices.Sort(levels)
		union := t.intern(slices.Compact(levels))
		roles := make([]role, len(union.levels))
		union.mark(roles, a, inA)
		union.mark(roles, b, inB)
		return &shape{support: union, spanned: union.levels, roles: roles}
	})
}

// exists takes the levels of the set, and of its determined variables, in ascending order.
func (t *shapeTable) exists(a *support, set, determined []Level) *shape {
	s := &shape{spanned: a.levels, roles: make([]role, len(a.levels))}
	var rest []Level
	for position, level := range a.levels {
		_, member := slices.BinarySearch(set, level)
		_, disjoint := slices.BinarySearch(determined, level)
		switch {
		case disjoint:
			s.roles[position] = summed
		case member:
			s.roles[position] = quantified
			s.chains++
		default:
			s.roles[position], rest = inBoth, append(rest, level)
		}
	}
	s.support = t.intern(rest)
	return s
}

// rename takes the image of each level of the operand.
func (t *shapeTable) rename(images []Level) *shape {
	s := t.intern(slices.Compact(slices.Sorted(slices.Values(images))))
	sources := make([]int32, len(images))
	for i, level := range images {
		position, _ := slices.BinarySearch(s.levels, level)
		sources[i] = int32(position)
	}
	return &shape{support: s, spanned: s.levels, sources: sources}
}

// mark adds a role at the position of each level of a subset.
func (s *support) mark(roles []role, subset *support, r role) {
	position := 0
	for _, level := range subset.levels {
		for s.levels[position] != level {
			position++
		}
		roles[position] |= r
	}
}

// rounds returns the most rounds in a node's chain. That of an Exists runs for each
// quantified variable, over the result's variables and those of the set above that one.
func (s *shape) rounds(op circuit.Op) (rounds int64) {
	if op != circuit.OpExists {
		return int64(len(s.levels))
	}
	variables := int64(len(s.levels))
	for _, r := range s.roles {
		if r == quantified {
			rounds += variables
		}
		if r != inBoth {
			variables++
		}
	}
	return rounds
}
