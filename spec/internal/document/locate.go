package document

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// Locate returns where some words of a requirement's sentence stand in the file. It returns the requirement's
// own span for no words, for a sentence that is all on that line, and for words that the file spells otherwise.
//
// A sentence is its parts without their markup, so its words are looked for there in order.
func (d *Document) Locate(r Requirement, words english.Span) Span {
	if len(r.Parts) == 0 || words.Start == words.End {
		return r.Span
	}
	said := wordsIn(r.Sentence, Span{0, len(r.Sentence)})
	written := wordsIn(d.File.Text, r.Parts...)
	places := map[string][]int{}
	for i, word := range written {
		places[word.Text] = append(places[word.Text], i)
	}
	var found []english.Token
	next := 0
	for i, word := range said {
		if word.Start >= words.End {
			break
		}
		passed, _ := slices.BinarySearch(places[word.Text], next)
		candidates := places[word.Text][passed:]
		isWanted := word.End > words.Start
		switch {
		case len(candidates) > 0 && isWanted:
			// The same word may come first in a link's target or a comment. The word after it tells them apart.
			fitting := slices.IndexFunc(candidates, func(at int) bool { return textAt(written, at+1) == textAt(said, i+1) })
			at := candidates[max(fitting, 0)]
			found, next = append(found, written[at]), at+1
		case len(candidates) > 0:
			next = candidates[0] + 1
		case isWanted:
			return r.Span
		}
	}
	if len(found) == 0 {
		return r.Span
	}
	return Span{found[0].Start, found[len(found)-1].End}
}

func wordsIn(text string, parts ...Span) (words []english.Token) {
	for _, part := range parts {
		for t := range english.Plain.Tokens(text[part.Start:part.End]) {
			if t.IsWord {
				t.Start, t.End = part.Start+t.Start, part.Start+t.End
				words = append(words, t)
			}
		}
	}
	return words
}

func textAt(words []english.Token, i int) string {
	if i >= len(words) {
		return ""
	}
	return words[i].Text
}
