package resolve

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
)

// reportSimilar warns of the inferred names, and the values of each, that may be one thing spelt twice.
func (all inferences) reportSimilar(l *log, what string) {
	warn := func(a, b string, at, other site, subject string, identity ...string) {
		if !at.feature.InScope {
			at, other = other, at
		}
		if at.feature.InScope {
			added := l.Add(report.ModelNameSimilar, at.at(),
				fmt.Sprintf("%s %s and %s look alike; if they mean the same, use one", subject, finding.Quote(a), finding.Quote(b)))
			identity = append(identity, string(report.ModelNameSimilar), what, min(a, b), max(a, b))
			added.Fingerprint = report.Fingerprint(identity...)
			added.Feature, added.Detail.Suggestion = at.feature.Name, b
			added.Related = other.asRelated("the other")
		}
	}
	names := slices.Sorted(maps.Keys(all))
	for _, pair := range lookalikes(names) {
		usual, rare := pair[0], pair[1]
		if all[rare].uses().count > all[usual].uses().count {
			usual, rare = rare, usual
		}
		warn(rare, usual, all[rare].uses().first, all[usual].uses().first, "the "+what+"s")
	}
	for _, name := range names {
		if literals := all[name].uses().literals; all[name].kind == guard.Enum {
			for _, pair := range lookalikes(slices.Sorted(maps.Keys(literals))) {
				first, later := pair[0], pair[1]
				if literals[later].order < literals[first].order {
					first, later = later, first
				}
				warn(later, first, literals[later], literals[first], "in "+finding.Quote(name)+", the values", name)
			}
		}
	}
}

// shortestSlipped is the shortest word in which one letter more, less or other is likelier a slip than another word.
const shortestSlipped = 4

// lookalikes pairs each name with the first before it that has the same words in any order, or the same but for a slip.
// Two words that differ by a slip become equal when at most one letter is dropped from each,
// so no two names are compared.
func lookalikes(names []string) (pairs [][2]string) {
	firstWith := map[string]string{}
	for _, name := range names {
		if len(name) > finding.LongestName {
			continue
		}
		words := wordsOf(name)
		sorted := slices.Sorted(slices.Values(words))
		// "a-to-b" is not "b-to-a", and "1-2" not "2-1".
		if slices.ContainsFunc(words, func(word string) bool { return word == "to" || word == "from" || hasDigit(word) }) {
			sorted = words
		}
		other := ""
		for _, key := range append(slips(words), strings.Join(sorted, " ")+"!", strings.Join(words, "")+"!") {
			first, taken := firstWith[key]
			if !taken {
				firstWith[key] = name
			} else if other == "" && first != name && (strings.HasSuffix(key, "!") || isSlip(wordsOf(first), words)) {
				other = first
			}
		}
		if other != "" && len(words) > 0 {
			pairs = append(pairs, [2]string{other, name})
		}
	}
	return pairs
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("-_ ", r) })
}

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }

// slips returns the words as they are, and with each letter dropped but the first of a word.
func slips(words []string) []string {
	whole := strings.Join(words, " ")
	variants, start := []string{whole}, 0
	for _, word := range words {
		for i := 1; i < len(word) && len(word) > shortestSlipped && !hasDigit(word); i++ {
			variants = append(variants, whole[:start+i]+whole[start+i+1:])
		}
		start += len(word) + 1
	}
	return variants
}

// isSlip reports whether two names differ in one letter, or in the order of two neighbours.
func isSlip(a, b []string) bool {
	x, y := strings.Join(a, " "), strings.Join(b, " ")
	if levenshtein.ComputeDistance(x, y) == 1 {
		return true
	}
	for i := 0; len(x) == len(y) && i+1 < len(x); i++ {
		if x[i] != y[i] {
			return x[i] == y[i+1] && x[i+1] == y[i] && x[i+2:] == y[i+2:]
		}
	}
	return false
}
