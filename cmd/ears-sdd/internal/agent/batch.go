package agent

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/spec"
)

// DefaultLimit is how many sentences a batch has unless another number is asked for.
const DefaultLimit = 40

const (
	// Each sentence of a batch brings this many modelled ones. The closest come before the names, and the others after.
	alikeEach, closestEach = 20, 2
	// These bound, in bytes of text, the alike requirements for each sentence of a batch, the further examples,
	// and the names that no alike requirement uses: first in full, and then bare.
	alikeBytesEach, exampleBytes, fullNameBytes, bareNameBytes = 2500, 50_000, 60_000, 25_000
)

type (
	item = spec.InventoryItem
	name = spec.InventoryName
)

// Batch is some sentences to model, and what must be known of the model to do so.
type Batch struct {
	// Remaining counts the chosen features' sentences that need an entry, and Total all of them.
	Remaining, Total int
	// Elsewhere counts those that need one in other features.
	Elsewhere int
	Items     []*item
	// statements counts those among Total.
	statements int

	inventory *spec.Inventory
	// chosen holds the features that were asked for, or none for all.
	chosen map[string]bool
	// closest and further are the alike requirements, and examples others that show a name in use.
	closest, further, examples []*item
	alikeLeftOut               int
	terms, effects, patterns   nameList
}

// Next returns the first sentences that need an entry, in the given features or else in all.
func Next(inventory *spec.Inventory, features []string, limit int) (*Batch, error) {
	chosen := map[string]bool{}
	for _, argument := range features {
		names, err := inventory.Features(argument)
		if err != nil {
			return nil, err
		}
		for _, feature := range names {
			chosen[feature] = true
		}
	}
	b := &Batch{inventory: inventory, chosen: chosen}
	for _, it := range inventory.Items {
		isChosen := b.isChosen(it)
		if isChosen {
			b.Total++
			if it.Statement {
				b.statements++
			}
		}
		switch {
		case it.Need == "":
		case !isChosen:
			b.Elsewhere++
		default:
			b.Remaining++
			if len(b.Items) < limit {
				b.Items = append(b.Items, it)
			}
		}
	}
	if len(b.Items) > 0 {
		b.chooseAlike()
	}
	b.chooseNames()
	return b, nil
}

func (b *Batch) isChosen(it *item) bool { return len(b.chosen) == 0 || b.chosen[it.Feature] }

// chooseAlike takes every sentence's nearest, then every sentence's second, and so on, so a bound costs the least alike.
func (b *Batch) chooseAlike() {
	nearest := b.inventory.Nearest(b.Items, alikeEach)
	room, seen := alikeBytesEach*max(len(b.Items), DefaultLimit), map[*item]bool{}
	for rank := range alikeEach {
		for _, list := range nearest {
			if rank >= len(list) || seen[list[rank]] {
				continue
			}
			it := list[rank]
			seen[it] = true
			size := len(modelledText(it))
			switch {
			case size > room:
				b.alikeLeftOut++
				continue
			case rank < closestEach:
				b.closest = append(b.closest, it)
			default:
				b.further = append(b.further, it)
			}
			room -= size
		}
	}
}

// nameList is as much of a namespace as a batch has room for.
type nameList struct {
	full    []shownName
	bare    []string
	leftOut int
}

type shownName struct {
	*name
	// example is nil when no current entry uses the name.
	example *item
}

// nameChooser shares the room for names among the namespaces.
type nameChooser struct {
	// alike and shown hold the items that the text has as alike ones, and for any reason.
	alike, shown                    map[*item]bool
	examples                        []*item
	fullRoom, bareRoom, exampleRoom int
}

func (b *Batch) chooseNames() {
	c := nameChooser{
		alike: map[*item]bool{}, shown: map[*item]bool{},
		fullRoom: fullNameBytes, bareRoom: bareNameBytes, exampleRoom: exampleBytes,
	}
	for _, it := range slices.Concat(b.closest, b.further) {
		c.alike[it], c.shown[it] = true, true
	}
	// A pattern reaches names that nobody has coined yet, and a term that is missed hides no conflict.
	b.patterns = c.choose(b.inventory.Patterns)
	b.effects = c.choose(b.inventory.Effects)
	b.terms = c.choose(b.inventory.Terms)
	b.examples = c.examples
}

func (c *nameChooser) choose(names []*name) (list nameList) {
	for _, n := range names {
		shown := shownName{n, c.exampleOf(n)}
		size := len(shown.text())
		switch {
		case c.alike[shown.example]:
			list.full = append(list.full, shown)
		case size <= c.fullRoom:
			c.fullRoom -= size
			list.full = append(list.full, shown)
			c.showExample(shown.example)
		case len(n.Name) < c.bareRoom:
			c.bareRoom -= len(n.Name) + len(" ")
			list.bare = append(list.bare, n.Name)
		default:
			list.leftOut++
		}
	}
	return list
}

// exampleOf prefers an entry that the text has anyway.
func (c *nameChooser) exampleOf(n *name) (example *item) {
	for _, use := range n.Uses {
		switch it := use.Item; {
		case use.ByPattern || it.Need != "":
		case c.alike[it]:
			return it
		case example == nil || c.shown[it] && !c.shown[example]:
			example = it
		}
	}
	return example
}

func (c *nameChooser) showExample(it *item) {
	if it == nil || c.shown[it] {
		return
	}
	if size := len(modelledText(it)); size <= c.exampleRoom {
		c.exampleRoom -= size
		c.shown[it], c.examples = true, append(c.examples, it)
	}
}

// features returns those of the batch's sentences, in order.
func (b *Batch) features() (features []string) {
	for _, it := range b.Items {
		features = append(features, it.Feature)
	}
	return slices.Compact(features)
}
