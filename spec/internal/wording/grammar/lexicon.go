package grammar

import (
	_ "embed"
	"math/big"
	"slices"
	"strings"
	"sync"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

//go:embed words.txt
var wordLists string

// set holds words, or phrases with single spaces between their words.
type set map[string]bool

// lexicon is words.txt, ready for look-up.
type lexicon struct {
	*english.Verbs
	factWords
	articles, universals, pronouns, anySubject, anyActor, prepositions, fillers set
	copulas, auxiliaries, particles, attributes, measures, refusalDetails       set
	stative, capacity, setting, limiting, marking, keeping, asking              set
	continuing, ceasing, drifting, lastingParticiples, contents, phases         set

	negations, emphasis             phrases[bool]
	keywords                        phrases[role]
	comparisons, trailingComparison phrases[english.Relation]
	units                           phrases[*english.Unit]

	// synonyms leads from a verb to the first of its group, and opposites from that to other groups.
	synonyms  map[string]string
	opposites map[string][]string
	states    map[string]stateWord
	conditionWords
	// otherSides leads from a state's value to the name of its opposite.
	otherSides map[string]string
	// scales leads from a value to the name of its scale.
	scales, causes, eventNouns map[string]string
	numbers, repeats           map[string]*big.Rat
	classes                    map[string]wordClasses
}

// stateWord places a word on one side of a value of a facet.
type stateWord struct {
	facet, value string
	// opposite is the name of the other side, for a word on that side.
	opposite string
}

// phrases finds the longest listed phrase that some tokens start with.
type phrases[Meaning any] map[string][]phrase[Meaning]

type phrase[Meaning any] struct {
	words   []string
	meaning Meaning
}

func (p phrases[Meaning]) add(text string, meaning Meaning) {
	parts := strings.Fields(text)
	p[parts[0]] = append(p[parts[0]], phrase[Meaning]{parts, meaning})
}

func (p phrases[Meaning]) matchBy(ts tokens, spelling func(token) string) (meaning Meaning, length int) {
	if len(ts) == 0 {
		return meaning, 0
	}
	for _, candidate := range p[spelling(ts[0])] {
		if n := len(candidate.words); n > length && n <= len(ts) &&
			slices.EqualFunc(candidate.words, ts[:n], func(word string, t token) bool { return word == spelling(t) }) {
			meaning, length = candidate.meaning, n
		}
	}
	return meaning, length
}

// match is for the lists that [wordClasses] knows the first words of.
func (p phrases[Meaning]) match(ts tokens) (none Meaning, length int) {
	if len(ts) == 0 || !ts[0].opensPhrase {
		return none, 0
	}
	return p.matchBy(ts, func(t token) string { return t.word })
}

// builtIn is built on first use, so that a fully modelled project never pays for it.
var builtIn = sync.OnceValue(readLexicon)

func readLexicon() *lexicon {
	lists := splitSections(wordLists)
	l := &lexicon{
		negations: phrases[bool]{}, emphasis: phrases[bool]{}, keywords: phrases[role]{}, units: phrases[*english.Unit]{},
		comparisons: phrases[english.Relation]{}, trailingComparison: phrases[english.Relation]{},
		synonyms: map[string]string{}, opposites: map[string][]string{}, states: map[string]stateWord{},
		otherSides: map[string]string{}, scales: map[string]string{}, causes: map[string]string{},
		eventNouns: map[string]string{}, numbers: map[string]*big.Rat{}, repeats: map[string]*big.Rat{},
		Verbs: english.NewVerbs(),
	}
	for name, into := range map[string]*set{
		"articles": &l.articles, "universals": &l.universals, "pronouns": &l.pronouns, "fillers": &l.fillers,
		"any subject": &l.anySubject, "any actor": &l.anyActor, "prepositions": &l.prepositions,
		"copulas": &l.copulas, "auxiliaries": &l.auxiliaries, "particles": &l.particles, "attributes": &l.attributes,
		"lasting participles": &l.lastingParticiples, "contents": &l.contents, "phases": &l.phases,
		"measures": &l.measures, "refusal details": &l.refusalDetails, "verbs": new(set),
		"stative verbs": &l.stative, "capacity verbs": &l.capacity, "setting verbs": &l.setting,
		"limiting verbs": &l.limiting, "marking verbs": &l.marking, "keeping verbs": &l.keeping, "asking verbs": &l.asking,
		"continuing verbs": &l.continuing, "ceasing verbs": &l.ceasing, "drifting verbs": &l.drifting,
	} {
		*into = set{}
		lists.each(name, func(_, entry string) {
			(*into)[entry] = true
			if strings.HasSuffix(name, "verbs") {
				l.AddVerb(entry)
			}
		})
	}
	lists.each("negations", func(_, entry string) { l.negations.add(entry, true) })
	lists.each("emphasis", func(_, entry string) { l.emphasis.add(entry, true) })
	lists.each("keywords", func(key, entry string) { l.keywords.add(entry, role(key)) })
	lists.each("comparisons", func(key, entry string) { l.comparisons.add(entry, english.Relation(key)) })
	lists.each("trailing comparisons", func(key, entry string) { l.trailingComparison.add(entry, english.Relation(key)) })
	lists.each("numbers", func(key, entry string) { l.numbers[entry] = rational(key) })
	lists.each("repeats", func(key, entry string) { l.repeats[entry] = rational(key) })
	lists.each("scales", func(key, entry string) { l.scales[entry] = key })
	lists.each("event nouns", func(key, entry string) { l.eventNouns[key] = entry })
	lists.each("causes", func(key, entry string) { l.causes[key] = entry })
	lists.each("participles", func(key, entry string) { l.AddIrregular(entry, key) })
	l.readFactWords(lists)
	l.conditionWords = readConditionWords(lists)
	l.readUnits(lists)
	l.readActions(lists["actions"])
	l.readStates(lists["states"])
	l.classes = l.classify()
	return l
}

type sections map[string][]string

func splitSections(text string) sections {
	lists, name := sections{}, ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			name = strings.Trim(line, "[]")
		default:
			lists[name] = append(lists[name], line)
		}
	}
	return lists
}

// each visits a section's entries, with the key that their line starts with, if any.
func (s sections) each(name string, visit func(key, entry string)) {
	for _, line := range s[name] {
		key, rest, keyed := strings.Cut(line, ": ")
		if !keyed {
			key, rest = "", line
		}
		for _, entry := range entries(rest) {
			visit(key, entry)
		}
	}
}

func entries(list string) []string {
	list = strings.TrimSpace(list)
	if list == "" {
		return nil
	}
	return strings.Split(list, ", ")
}

func (l *lexicon) readUnits(lists sections) {
	byKey := map[string]*english.Unit{}
	lists.each("units", func(key, name string) {
		if byKey[key] == nil {
			fields := append(strings.Fields(key), "0")
			byKey[key] = &english.Unit{Name: name, Dimension: fields[0], Size: rational(fields[1]), Zero: rational(fields[2])}
		}
		l.units.add(name, byKey[key])
	})
}

func (l *lexicon) readActions(lines []string) {
	group := func(list string) string {
		verbs := entries(list)
		for _, verb := range verbs {
			if l.synonyms[verb] == "" {
				l.synonyms[verb] = verbs[0]
			}
			l.AddVerb(strings.Fields(verb)[0])
		}
		return l.synonyms[verbs[0]]
	}
	for _, line := range lines {
		left, right, _ := strings.Cut(line, "|")
		a, b := group(left), group(right)
		l.opposites[a], l.opposites[b] = append(l.opposites[a], b), append(l.opposites[b], a)
	}
}

func (l *lexicon) readStates(lines []string) {
	for _, line := range lines {
		facet, sides, _ := strings.Cut(line, ": ")
		left, right, _ := strings.Cut(sides, "|")
		for _, word := range entries(left) {
			l.states[word] = stateWord{facet, entries(left)[0], ""}
		}
		for _, word := range entries(right) {
			l.states[word] = stateWord{facet, entries(left)[0], entries(right)[0]}
			l.otherSides[entries(left)[0]] = entries(right)[0]
		}
	}
}

func rational(text string) *big.Rat {
	number, _ := new(big.Rat).SetString(text)
	return number
}
