package lazy

import (
	"strings"
	"sync"
)

// mostRemembered bounds the entries of one memo, which starts afresh when it is full.
const mostRemembered = 1 << 15

// Memo remembers the results of a function that depends on its text alone. It serves one goroutine at a time.
type Memo[Value any] struct {
	compute func(string) Value
	known   map[string]Value
}

// Get returns the function's result, which the caller must not change.
func (m *Memo[Value]) Get(text string) Value {
	value, isKnown := m.known[text]
	if !isKnown {
		if len(m.known) >= mostRemembered {
			clear(m.known)
		}
		text = strings.Clone(text) // or it would keep its whole document in memory
		value = m.compute(text)
		m.known[text] = value
	}
	return value
}

// Memos lends a memo to each goroutine that needs one, so that look-ups take no lock.
type Memos[Value any] struct{ idle sync.Pool }

// NewMemos returns memos of a function.
func NewMemos[Value any](compute func(string) Value) *Memos[Value] {
	return &Memos[Value]{sync.Pool{New: func() any { return &Memo[Value]{compute, map[string]Value{}} }}}
}

// Borrow returns a memo, for the caller alone until it calls Return.
func (m *Memos[Value]) Borrow() *Memo[Value] {
	memo, _ := m.idle.Get().(*Memo[Value])
	return memo
}

// Return takes a memo back.
func (m *Memos[Value]) Return(memo *Memo[Value]) { m.idle.Put(memo) }

// Get borrows a memo for one look-up.
func (m *Memos[Value]) Get(text string) Value {
	memo := m.Borrow()
	defer m.Return(memo)
	return memo.Get(text)
}
