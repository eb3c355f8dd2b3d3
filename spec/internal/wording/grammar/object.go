package grammar

import (
	"maps"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// withObjects returns an action for each object of a list.
func (p *parser) withObjects(a action, ts tokens) (actions []action) {
	end := 0
	for end < len(ts) && !p.startsQualifier(ts, end) {
		end++
	}
	for start := end; start < len(ts); {
		next := start + 1
		for next < len(ts) && !p.startsQualifier(ts, next) {
			next++
		}
		q := qualifier{ts[start].text, p.nouns(ts[start+1 : next])}
		if a.verb != "reject" || q.preposition != "with" ||
			!slices.ContainsFunc(q.words, func(word string) bool { return p.refusalDetails[word] || english.IsDigit(word[0]) }) {
			a.qualifiers = append(a.qualifiers, q)
		}
		start = next
	}
	list := ts[:end].trim()
	if list.at(0).is("no") {
		a.negated, list = !a.negated, slices.Concat(synthetic("any"), list[1:])
	}
	isPronoun := len(list) == 1 && p.pronouns[list[0].word]
	a.opaque = a.opaque || isPronoun || len(list) == 0 && ts.at(0).is("that", "whether", ":")
	if list.at(0).is("only") && len(list) > 1 && !a.negated {
		list = list[1:]
		a.only = content(list)
	}
	members := p.members(list)
	// In "only the basics (name, price and stock)" the brackets hold the list.
	aside := list.last().aside()
	if a.only != nil && len(members) == 0 && aside.index(",") > 0 && !p.examples[aside[0].word] {
		members, a.only = p.members(aside), slices.Concat(a.only, content(aside))
	}
	a.opaque = a.opaque || list.at(0).is("neither")
	if list.index("or") >= 0 && !a.negated && a.verb != "reject" {
		a.object, a.listed = p.nouns(list), members
		return []action{a}
	}
	var first nouns
	for {
		if list.at(0).is("not") && len(actions) > 0 { // "show the distance, not the direction"
			a.negated, a.only, list = true, nil, list[1:]
		}
		joint := len(list.before("and", "or", "nor", ","))
		a.object = p.nouns(list[:joint]).after(first, list.at(0).word == "" || !list[0].isArticle)
		a.listed = maps.Clone(members)
		if first.words == nil {
			first = a.object
		}
		if len(a.object.words) > 0 || joint == len(list) {
			actions = append(actions, a)
		}
		if joint == len(list) {
			return actions
		}
		list = list[joint+1:]
	}
}

// members returns the names in a list, and nothing for a single name.
func (p *parser) members(list tokens) set {
	if list.index("and", "or", ",") < 0 {
		return nil
	}
	names := set{}
	for len(list) > 0 {
		var member tokens
		member, list = list.cut("and", "or", ",")
		if name := nounName(member); name != "" {
			names[name] = true
		}
	}
	return names
}

func (p *parser) startsQualifier(ts tokens, i int) bool {
	t := ts[i]
	if t.is("that") {
		return i > 0 || len(ts) > 3
	}
	endsPhrase := i > 0 && !ts[i-1].isArticle && (i == len(ts)-1 || ts[i+1].isPreposition)
	isAdverb := endsPhrase && strings.HasSuffix(t.word, "ly") &&
		!p.IsVerb(t.word) && !english.HasSuffix(t.word, "ply", "bly", "mily", "maly")
	return t.isPreposition || t.is(":") || isAdverb || p.startsDescription(ts, i)
}

// startsDescription finds the end of the name in "a selector listing every branch" and "a button below the list".
func (p *parser) startsDescription(ts tokens, i int) bool {
	if i == 0 || !p.isNameWord(ts[i-1]) || i == len(ts)-1 {
		return false
	}
	return ts[i].isDescribing && ts[i+1].number == nil
}

// after gives a bare noun of a list the adjective of the first, as in "directional arrows or indicators".
func (n nouns) after(first nouns, bare bool) nouns {
	hasAdjective := len(first.words) > 1 && english.HasSuffix(first.words[0], "al", "ed", "ive", "ic", "ous")
	if bare && len(n.words) == 1 && hasAdjective {
		n.words = []string{first.words[0], n.words[0]}
	}
	return n
}

func (p *parser) nouns(ts tokens) nouns {
	first := ts.at(0)
	return nouns{
		words:     nounPhrase(ts),
		universal: first.isUniversal,
		generic:   !first.isArticle || first.is("a", "an"),
	}
}
