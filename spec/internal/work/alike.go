package work

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// mostVisits bounds the work for one sentence. Its words are taken rarest first, so only the commonest are passed over.
const mostVisits = 5000

// index finds the modelled items that share words with a sentence.
type index struct {
	items []*Item
	// holders has the modelled items with each stem, and weights what sharing it counts for.
	holders map[string][]int
	weights map[string]int64
	// sizes has the sum of each modelled item's weights.
	sizes []int64
}

// Nearest returns, for each of some items, up to count other modelled ones that share
// the most rare words with it, nearest first.
func (inventory *Inventory) Nearest(items []*Item, count int) [][]*Item {
	x := newIndex(inventory.Items)
	nearest := make([][]*Item, len(items))
	for i, item := range items {
		nearest[i] = x.nearest(item, count)
	}
	return nearest
}

func newIndex(items []*Item) *index {
	x := &index{items: items, holders: map[string][]int{}, weights: map[string]int64{}, sizes: make([]int64, len(items))}
	sentencesWith := map[string]int{}
	for i, item := range items {
		texts := []string{item.Text}
		if item.isModelled() {
			// An entry's names may be the words in which a later sentence says the same.
			for _, line := range item.Entry {
				texts = append(texts, line.Then)
			}
		}
		for _, stem := range stemsOf(texts...) {
			sentencesWith[stem]++
			if item.isModelled() {
				x.holders[stem] = append(x.holders[stem], i)
			}
		}
	}
	for stem, holders := range x.holders {
		rarity := 1 + logarithm(len(items)) - logarithm(sentencesWith[stem])
		x.weights[stem] = rarity * rarity
		for _, i := range holders {
			x.sizes[i] += x.weights[stem]
		}
	}
	return x
}

// logarithm is about 16 times that to base 2. It is in integers, because math.Log differs between processors.
func logarithm(n int) int64 {
	const steps = 16
	whole := bits.Len(uint(n)) - 1
	return int64(whole)*steps + int64(n)*steps>>whole - steps
}

func (x *index) nearest(item *Item, count int) (nearest []*Item) {
	stems := stemsOf(item.Text)
	slices.SortStableFunc(stems, func(a, b string) int { return len(x.holders[a]) - len(x.holders[b]) })
	shared, visits := map[int]int64{}, 0
	for _, stem := range stems {
		holders := x.holders[stem]
		if visits+len(holders) > mostVisits && visits > 0 {
			break
		}
		for _, i := range holders[:min(len(holders), mostVisits)] {
			shared[i] += x.weights[stem]
		}
		visits += len(holders)
	}
	delete(shared, item.index)

	type candidate struct {
		index  int
		cosine float64
	}
	candidates := make([]candidate, 0, len(shared))
	for i, weight := range shared {
		// IEEE 754 fixes the results of a root and a quotient, and there is no sum for a compiler to fuse.
		candidates = append(candidates, candidate{i, float64(weight) / math.Sqrt(float64(x.sizes[i]))})
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.cosine, a.cosine), a.index-b.index)
	})
	for _, c := range candidates[:min(len(candidates), count)] {
		nearest = append(nearest, x.items[c.index])
	}
	return nearest
}
