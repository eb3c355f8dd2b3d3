package gate

import (
	"index/suffixarray"
	"strings"
)

// searchesPerIndex is about how many plain searches cost as much as building an index.
const searchesPerIndex = 200

// Haystack is a text that may be searched for thousands of names.
type Haystack struct {
	Text     string
	searches int
	index    *suffixarray.Index
}

func (h *Haystack) contains(name string) bool {
	h.searches++
	if h.searches < searchesPerIndex || name == "" {
		return strings.Contains(h.Text, name)
	}
	if h.index == nil {
		h.index = suffixarray.New([]byte(h.Text))
	}
	return len(h.index.Lookup([]byte(name), 1)) > 0
}
