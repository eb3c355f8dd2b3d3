package lazy

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"
)

// Memo returns a function that gives what compute does, and remembers results in a table of a fixed size.
// All goroutines share the table without a lock, so compute must depend on its text alone, and no caller
// may change a result. One that has lost its place to another is worked out again.
func Memo[Value any](size int, compute func(string) Value) func(string) Value {
	type entry struct {
		text  string
		value Value
	}
	seed := maphash.MakeSeed()
	table := sync.OnceValue(func() []atomic.Pointer[entry] { return make([]atomic.Pointer[entry], size) })
	return func(text string) Value {
		// A text has two places. The first stays with whichever came first, as the common ones do.
		hash, places := maphash.String(seed, text), table()
		var place *atomic.Pointer[entry]
		for _, half := range [...]uint32{uint32(hash), uint32(hash >> 32)} {
			place = &places[half%uint32(size)]
			known := place.Load()
			if known == nil {
				break
			}
			if known.text == text {
				return known.value
			}
		}
		own := strings.Clone(text) // a part of a document would keep all of it in memory
		made := &entry{own, compute(own)}
		place.Store(made)
		return made.value
	}
}
