package grammar

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
)

// Term is something that a guard can test, declared by the project or inferred from its sentences.
type Term struct {
	Name   guard.Term
	Domain *guard.Domain
	// Labels are the wordings that mean it, the preferred one first.
	Labels []string
}

// glossary ties wordings to the terms that a project declares.
type glossary struct {
	*lexicon
	declared map[guard.Term]*Term
	// rewordings lead from each alternative label to the preferred one.
	rewordings phrases[tokens]
	// These are keyed by the gist of a label.
	flags, events map[string]flag
	enums, ints   map[string][]*Term
}

// flag is a boolean term, or its negation.
type flag struct {
	*Term
	negated bool
}

func newGlossary(l *lexicon, terms []Term) *glossary {
	g := &glossary{
		lexicon: l, declared: map[guard.Term]*Term{}, rewordings: phrases[tokens]{},
		flags: map[string]flag{}, events: map[string]flag{}, enums: map[string][]*Term{}, ints: map[string][]*Term{},
	}
	for i := range terms {
		term := &terms[i]
		g.declared[term.Name] = term
		if term.Domain == nil {
			continue
		}
		for j, label := range append(slices.Clone(term.Labels), nameInWords.Replace(string(term.Name))) {
			ts := tokenize(label)
			if len(ts) == 0 || len(ts) > longestLabel {
				continue
			}
			g.addLabel(term, label, ts)
			isAlternative := j > 0 && j < len(term.Labels)
			if words := g.significant(ts); isAlternative && len(words) > 0 && len(term.Labels[0]) < longestLabel*8 {
				g.rewordings.add(words.nounsSpelt(), tokenize(term.Labels[0]))
			}
		}
	}
	return g
}

const longestLabel = 40

var nameInWords = strings.NewReplacer("-", " ", "_", " ", ".", " ")

func (g *glossary) addLabel(term *Term, label string, ts tokens) {
	p := parser{lexicon: g.lexicon, text: label}
	switch term.Domain.Kind() {
	case guard.Enum:
		// "The mode" may be the operating mode.
		for words := content(ts); len(words) > 0; words = words[1:] {
			if key := g.gist(join(words...)); !slices.Contains(g.enums[key], term) {
				g.enums[key] = append(g.enums[key], term)
			}
		}
	case guard.Int:
		if len(ts) > 2 && strings.HasPrefix(ts.last().text, "x10") {
			ts = ts[:len(ts)-1]
		}
		if _, n := g.readUnit(ts[len(ts)-1:]); n > 0 && len(ts) > 1 && ts.last().text != "time" {
			ts = ts[:len(ts)-1]
		}
		if key := g.gist(p.quantityName(ts)); !slices.Contains(g.ints[key], term) {
			g.ints[key] = append(g.ints[key], term)
		}
	case guard.Bool:
		read, into := p.test(ts, !term.Domain.IsEvent()), g.flags
		if term.Domain.IsEvent() {
			into = g.events
		}
		negated := read.connective == negation
		if t := read.negatedIf(negated).test; t != nil && t.kind != comparison && into[g.gistOf(t)].Term == nil {
			into[g.gistOf(t)] = flag{term, negated != (t.opposite != "")}
		}
	}
}

// gist is what two wordings of one thing share: their words, in any order and without endings.
func (g *glossary) gist(phrase string) string {
	words := strings.Fields(phrase)
	for i, word := range words {
		if verb := g.VerbOfParticiple(word) + g.VerbOfGerund(word); verb != "" {
			words[i] = verb
		}
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

func (g *glossary) gistOf(t *test) string {
	if t.value == enabledValue {
		return g.gist(t.thing)
	}
	return g.gist(join(t.thing, t.value))
}

func (g *glossary) significant(ts tokens) tokens {
	return ts.without(func(t token) bool { return t.noun == "" || t.isArticle })
}

func (ts tokens) nounsSpelt() string {
	nouns := make([]string, len(ts))
	for i, t := range ts {
		nouns[i] = t.noun
	}
	return join(nouns...)
}

// reword puts the preferred label in place of each alternative one.
func (g *glossary) reword(ts tokens) (reworded tokens) {
	if len(g.rewordings) == 0 {
		return ts
	}
	for i := 0; i < len(ts); i++ {
		var window tokens
		var ends []int
		for j := i; g.rewordings[ts[i].noun] != nil && j < len(ts) && len(window) < longestLabel; j++ {
			if !ts[j].isArticle {
				window, ends = append(window, ts[j]), append(ends, j)
			}
		}
		preferred, n := g.rewordings.matchBy(window, func(t token) string { return t.noun })
		if n == 0 {
			reworded = append(reworded, ts[i])
			continue
		}
		for _, t := range preferred {
			t.start, t.end = ts[i].start, ts[ends[n-1]].end
			reworded = append(reworded, t)
		}
		i = ends[n-1]
	}
	return reworded
}

// enumFor returns the declared enum that a state is about, or nil.
func (g *glossary) enumFor(t *test) *Term {
	if len(g.enums) == 0 {
		return nil
	}
	for _, name := range []string{join(t.thing, t.facet), t.thing, join(t.thing, "status")} {
		candidates := g.enums[g.gist(name)]
		if len(candidates) == 0 {
			continue
		}
		own := g.declared[guard.Term(identifier(name, '-'))]
		if slices.Contains(candidates, own) && (name != t.thing || t.facet == defaultFacet) {
			if _, isOpen := own.Domain.ValueNamed(otherValue); isOpen {
				return own
			}
		}
		listing := slices.DeleteFunc(slices.Clone(candidates), func(term *Term) bool {
			_, listed := g.declaredValue(term, t)
			return !listed
		})
		if len(listing) == 1 {
			return listing[0]
		}
	}
	return nil
}

// declaredValue returns the enum's value that a state names.
func (g *glossary) declaredValue(term *Term, t *test) (value guard.Value, listed bool) {
	wanted := pick(t.opposite != "", t.opposite, t.value)
	if value, listed := term.Domain.ValueNamed(slug(wanted, '-')); listed {
		return value, true
	}
	names := term.Domain.Names()
	for value, name := range names[:min(len(names), mostValuesSearched)] {
		ts := tokenize(name)
		word, known := g.states[ts.spelling()]
		isSynonym := known && word.value == t.value && word.opposite == t.opposite
		if (isSynonym || contentName(ts) == wanted) && !strings.ContainsAny(name, "'\"\n") {
			return guard.Value(value), true
		}
	}
	return 0, false
}

// mostValuesSearched bounds the search for a value that is spelt otherwise than its name.
const mostValuesSearched = 100
