package oracle

import (
	"math/rand/v2"
	"slices"
)

// Edit is a change to the documents that rewords nothing.
type Edit string

// The edits.
const (
	Insert    Edit = "insert"
	Renumber  Edit = "renumber"
	Swap      Edit = "swap"
	Move      Edit = "move"
	Duplicate Edit = "duplicate"
)

// Rearrange makes up to three edits, and returns them. New sentences have no model entry.
func (v *Valued) Rearrange(seed uint64) (made []Edit) {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 13))}
	insert := func(f *Feature, e *Entry) { f.Entries = slices.Insert(f.Entries, g.IntN(len(f.Entries)+1), e) }
	for _, thing := range []string{"jacket", "kettle", "ladder"}[:1+g.IntN(3)] {
		f, other := pick(g, v.Features...), pick(g, v.Features...)
		at, otherAt := g.IntN(len(f.Entries)), g.IntN(len(other.Entries))
		e := f.Entries[at]
		switch edit := pick(g, Insert, Renumber, Swap, Move, Move, Duplicate); {
		case edit == Insert:
			insert(f, &Entry{Sentence: "THE system SHALL paint the " + thing})
			made = append(made, edit)
		case edit == Renumber:
			f.number++
			made = append(made, edit)
		case edit == Swap && e != other.Entries[otherAt]:
			f.Entries[at], other.Entries[otherAt] = other.Entries[otherAt], e
			made = append(made, edit)
		case edit == Move && f != other && len(f.Entries) > 1:
			f.Entries = slices.Delete(f.Entries, at, at+1)
			insert(other, e)
			made = append(made, edit)
		case edit == Duplicate:
			// Once a sentence may have left home, nothing tells which of two features holds the original.
			if slices.Contains(made, Move) || slices.Contains(made, Swap) {
				other = f
			}
			insert(other, &Entry{Sentence: e.Sentence})
			return append(made, edit)
		}
	}
	return made
}
