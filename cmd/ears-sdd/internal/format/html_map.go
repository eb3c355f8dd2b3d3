package format

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Lengths are whole pixels, so the picture is the same on every CPU.
const (
	mapFeatureLimit = 12
	mapTableLimit   = 200
	mapColumnWidth  = 60
	mapRowHeight    = 42
	mapAxisHeight   = 22
)

// standings runs from the most pressing down.
var standings = [...]standing{undecided, guessed, decided, dismissed, unreachable}

// clashMap is the lower half of a matrix of features. Its diagonal holds the conflicts inside one.
type clashMap struct {
	Width, Height, AxisY int
	Axes                 []mapAxis
	Cells                []mapCell
	Legend               []standing
	// Table is the text alternative, the worst first.
	Table                 []clash
	LeftOut, TableLeftOut string
}

// mapAxis is a feature's row, at Y, and its column, at X. Number counts the axes from 1.
type mapAxis struct {
	Number, Feature int
	Name, Label     string
	X, Y            int
}

// mapCell has no Clash where two features have no conflict.
type mapCell struct {
	Row, Column, X, Y int
	Clash             *clash
}

// featurePair holds two features' numbers, the lower first.
type featurePair struct{ First, Second int }

// clash is all the conflicts between two features, or inside one.
type clash struct {
	featurePair
	Name   string
	counts [len(standings)]int
}

func (c *clash) worst() int {
	return slices.IndexFunc(c.counts[:], func(count int) bool { return count > 0 })
}

// Standing is that of the most pressing conflict.
func (c *clash) Standing() standing { return standings[c.worst()] }

// Count is how many conflicts have that standing.
func (c *clash) Count() int { return c.counts[c.worst()] }

// Others is how many have another.
func (c *clash) Others() (others int) {
	for _, count := range c.counts[c.worst()+1:] {
		others += count
	}
	return others
}

// Tally gives every count in words.
func (c *clash) Tally() string {
	var parts []string
	for i, count := range c.counts {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, standings[i]))
		}
	}
	return strings.Join(parts, ", ")
}

// pairsAmong counts a conflict across three features for each two of them.
func pairsAmong(features []int) (pairs []featurePair) {
	if len(features) == 1 {
		return []featurePair{{features[0], features[0]}}
	}
	for i, second := range features {
		for _, first := range features[:i] {
			pairs = append(pairs, featurePair{first, second})
		}
	}
	return pairs
}

func clashesIn(cards []htmlCard, names []string) map[featurePair]*clash {
	clashes := map[featurePair]*clash{}
	for _, card := range cards {
		if card.Standing == "" {
			continue
		}
		var pairs []featurePair
		for _, member := range card.Members {
			pairs = append(pairs, pairsAmong(member.Features)...)
		}
		for _, pair := range pairs {
			if clashes[pair] == nil {
				clashes[pair] = &clash{featurePair: pair, Name: names[pair.First] + " and " + names[pair.Second]}
				if pair.First == pair.Second {
					clashes[pair].Name = "inside " + names[pair.First]
				}
			}
			clashes[pair].counts[slices.Index(standings[:], card.Standing)]++
		}
	}
	return clashes
}

func worstFirst(a, b *clash) int {
	return cmp.Or(slices.Compare(b.counts[:], a.counts[:]), cmp.Compare(a.First, b.First), cmp.Compare(a.Second, b.Second))
}

// featuresOf takes both features of each clash in turn, where they fit within the limit.
func featuresOf(ranked []*clash, limit int) []int {
	chosen := map[int]bool{}
	for _, c := range ranked {
		isChosen := func(feature int) bool { return chosen[feature] }
		missing := slices.DeleteFunc(slices.Compact([]int{c.First, c.Second}), isChosen)
		if len(chosen)+len(missing) <= limit {
			chosen[c.First], chosen[c.Second] = true, true
		}
	}
	return slices.Sorted(maps.Keys(chosen))
}

func newClashMap(cards []htmlCard, names []string) (m clashMap) {
	clashes := clashesIn(cards, names)
	ranked := slices.SortedFunc(maps.Values(clashes), worstFirst)
	shown := featuresOf(ranked, mapFeatureLimit)
	m.layOutAxes(shown, names)
	drawn, explained := 0, map[standing]bool{undecided: true, guessed: true, decided: true}
	for row, second := range shown {
		for column, first := range shown[:row+1] {
			c := clashes[featurePair{first, second}]
			m.Cells = append(m.Cells, mapCell{row, column, m.Axes[column].X, m.Axes[row].Y, c})
			if c != nil {
				drawn++
				explained[c.Standing()] = true
			}
		}
	}
	m.Legend = slices.DeleteFunc(slices.Clone(standings[:]), func(s standing) bool { return !explained[s] })
	if drawn < len(ranked) {
		m.LeftOut = fmt.Sprintf("Only the %d features with the worst clashes are drawn, of %d that have any. "+
			"That leaves out %d of %d filled cells.",
			len(shown), len(featuresOf(ranked, len(names))), len(ranked)-drawn, len(ranked))
	}
	for _, c := range ranked[:min(len(ranked), mapTableLimit)] {
		m.Table = append(m.Table, *c)
	}
	if len(m.Table) < len(ranked) {
		m.TableLeftOut = fmt.Sprintf("These are the worst %d of %d. The filters reach the others.",
			len(m.Table), len(ranked))
	}
	return m
}

func (m *clashMap) layOutAxes(shown []int, names []string) {
	drawn := make([]string, len(shown))
	for i, feature := range shown {
		drawn[i] = names[feature]
	}
	for i, label := range mapLabels(drawn) {
		m.Axes = append(m.Axes, mapAxis{
			Number: i + 1, Feature: shown[i], Name: drawn[i], Label: label, X: i * mapColumnWidth, Y: i * mapRowHeight,
		})
	}
	m.AxisY = len(shown) * mapRowHeight
	m.Width, m.Height = len(shown)*mapColumnWidth, m.AxisY+mapAxisHeight
}
