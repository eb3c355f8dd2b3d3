package grammar

import (
	_ "embed"
	"math/big"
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
	articles, universals, pronouns, anySubject, anyActor, prepositions, fillers set
	copulas, auxiliaries, particles, attributes, measures, refusalDetails       set
	stative, capacity, setting, limiting, marking, keeping, asking, ergative    set
	continuing, ceasing, drifting, lastingParticiples, contents, phases         set

	negations, emphasis             phrases[bool]
	keywords                        phrases[role]
	comparisons, trailingComparison phrases[english.Relation]
	units                           phrases[*english.Unit]

	// synonyms leads from a verb to the first of its group, and opposites from that to other groups.
	synonyms  map[string]string
	opposites map[string][]string
	states    map[string]stateWord
	// otherSides leads from a state's value to the name of its opposite.
	otherSides map[string]string
	// scales leads from a value to the name of its scale.
	scales, causes, eventNouns map[string]string
	numbers, repeats           map[string]*big.Rat
	classes                    map[string]wordClasses

	// Only conditions use these.
	falsePrefixes, lifeStages, momentary, showing, pressing, pressedThings set
	relatives, objectFacets, perfectEvents, abbreviations, faults          set
	// positives leads from a word such as "ineligible" to the one that it denies.
	positives map[string]string
	// These lead from an entry to the key of its line.
	impliedStates, contraryStatives map[string]string

	// These tell when two demands leave room for each other.
	hedges, insisting, undoable, roundTrips, disguises, warning, people, groups, outsiders set

	// These tell subjects, facts and slots.
	wholes, localSubjects, manners, controls, describing, withholding              set
	vague, quantities, idleAdjectives, numbered, presenting, rendering             set
	stating, answering, codeWords, outcomes, singleKinds, details, forms, openEnds set
	looseFillers, examples, restricting, excepting, reasons, switchPositions       set
	// These lead from an entry to the key of its line.
	slotSynonyms, notations, sameFillers, families map[string]string
	// valueLabels leads from a word to "default", "minimum", "maximum" or "range".
	valueLabels map[string]string
	// slots leads from a verb and a preposition to the first preposition of their line.
	slots map[string]string
}

// stateWord places a word on one side of a value of a facet.
type stateWord struct {
	facet, value string
	// opposite is the name of the other side, for a word on that side.
	opposite string
}

// builtIn is built on first use, so that a fully modelled project never pays for it.
var builtIn = sync.OnceValue(readLexicon)

func readLexicon() *lexicon {
	lists := splitSections(wordLists)
	l := &lexicon{
		Verbs: english.NewVerbs(), units: phrases[*english.Unit]{},
		negations: phrases[bool]{}, emphasis: phrases[bool]{}, keywords: phrases[role]{},
		comparisons: phrases[english.Relation]{}, trailingComparison: phrases[english.Relation]{},
		synonyms: map[string]string{}, opposites: map[string][]string{}, states: map[string]stateWord{},
		otherSides: map[string]string{}, causes: map[string]string{}, eventNouns: map[string]string{},
		positives: map[string]string{}, slots: map[string]string{},
		numbers: map[string]*big.Rat{}, repeats: map[string]*big.Rat{},
		scales: lists.keys("scales"), valueLabels: lists.keys("value labels"), families: lists.keys("families"),
		slotSynonyms: lists.keys("slot synonyms"), notations: lists.keys("notations"),
		sameFillers: lists.keys("same fillers"), impliedStates: lists.keys("implied states"),
		contraryStatives: lists.keys("contrary statives"),
	}
	l.readSets(lists)
	lists.each("negations", func(_, entry string) { l.negations.add(entry, true) })
	lists.each("emphasis", func(_, entry string) { l.emphasis.add(entry, true) })
	lists.each("keywords", func(key, entry string) { l.keywords.add(entry, role(key)) })
	lists.each("comparisons", func(key, entry string) { l.comparisons.add(entry, english.Relation(key)) })
	lists.each("trailing comparisons", func(key, entry string) { l.trailingComparison.add(entry, english.Relation(key)) })
	lists.each("numbers", func(key, entry string) { l.numbers[entry] = rational(key) })
	lists.each("repeats", func(key, entry string) { l.repeats[entry] = rational(key) })
	lists.each("event nouns", func(key, entry string) { l.eventNouns[key] = entry })
	lists.each("causes", func(key, entry string) { l.causes[key] = entry })
	lists.each("participles", func(key, entry string) { l.AddIrregular(entry, key) })
	lists.each("denials", func(prefix, entry string) { l.positives[prefix+entry] = entry })
	l.readUnits(lists)
	l.readSlots(lists["slots"])
	l.readActions(lists["actions"])
	l.readStates(lists["states"])
	l.classes = l.classify()
	return l
}

// readSets also makes known the verbs of each section whose name ends in "verbs".
func (l *lexicon) readSets(lists sections) {
	for name, into := range map[string]*set{
		"articles": &l.articles, "universals": &l.universals, "pronouns": &l.pronouns, "fillers": &l.fillers,
		"any subject": &l.anySubject, "any actor": &l.anyActor, "prepositions": &l.prepositions,
		"copulas": &l.copulas, "auxiliaries": &l.auxiliaries, "particles": &l.particles, "attributes": &l.attributes,
		"lasting participles": &l.lastingParticiples, "contents": &l.contents, "phases": &l.phases,
		"measures": &l.measures, "refusal details": &l.refusalDetails,

		"verbs": new(set), "stative verbs": &l.stative, "capacity verbs": &l.capacity, "setting verbs": &l.setting,
		"limiting verbs": &l.limiting, "marking verbs": &l.marking, "keeping verbs": &l.keeping, "asking verbs": &l.asking,
		"continuing verbs": &l.continuing, "ceasing verbs": &l.ceasing, "drifting verbs": &l.drifting,
		"ergative verbs": &l.ergative,

		"false prefixes": &l.falsePrefixes, "life stages": &l.lifeStages, "momentary participles": &l.momentary,
		"showing": &l.showing, "pressing": &l.pressing, "pressed things": &l.pressedThings,
		"relative pronouns": &l.relatives, "facets of objects": &l.objectFacets,
		"perfect events": &l.perfectEvents, "abbreviations": &l.abbreviations, "faults": &l.faults,

		"wholes": &l.wholes, "local subjects": &l.localSubjects, "manners": &l.manners, "controls": &l.controls,
		"describing": &l.describing, "withholding": &l.withholding, "vague": &l.vague,
		"quantities": &l.quantities, "idle adjectives": &l.idleAdjectives, "numbered": &l.numbered,
		"outcomes": &l.outcomes, "details": &l.details, "forms": &l.forms, "single kinds": &l.singleKinds,
		"stating": &l.stating, "answering": &l.answering, "code words": &l.codeWords,
		"presenting": &l.presenting, "rendering": &l.rendering, "loose fillers": &l.looseFillers,
		"examples": &l.examples, "restricting": &l.restricting, "excepting": &l.excepting, "reasons": &l.reasons,
		"switch positions": &l.switchPositions, "open ends": &l.openEnds,

		"hedges": &l.hedges, "insisting": &l.insisting, "undoable": &l.undoable, "round trips": &l.roundTrips,
		"disguises": &l.disguises, "warning": &l.warning, "groups": &l.groups, "outsiders": &l.outsiders,
		"people": &l.people,
	} {
		*into = set{}
		lists.each(name, func(_, entry string) {
			(*into)[entry] = true
			if strings.HasSuffix(name, "verbs") {
				l.AddVerb(entry)
			}
		})
	}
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

// keys leads from each entry of a section to the key of its line.
func (s sections) keys(name string) map[string]string {
	keys := map[string]string{}
	s.each(name, func(key, entry string) { keys[entry] = key })
	return keys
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

func (l *lexicon) readSlots(lines []string) {
	for _, line := range lines {
		verbs, prepositions, _ := strings.Cut(line, ": ")
		for _, verb := range entries(verbs) {
			for _, preposition := range entries(prepositions) {
				l.slots[join(verb, preposition)] = entries(prepositions)[0]
			}
		}
	}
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
