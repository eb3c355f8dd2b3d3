package grammar

import "strings"

// singular also takes the -s from a verb. It need only give both forms of a word one spelling.
func singular(word string) string {
	n := len(word)
	switch {
	case n < 4 || word[n-1] != 's' || hasSuffix(word, "ss", "us", "is", "ways", "less"):
		return word
	case n > 4 && hasSuffix(word, "ies") && !hasSuffix(word, "okies", "ovies", "ories") || hasSuffix(word, "tories", "gories", "mories"):
		return word[:n-3] + "y"
	case hasSuffix(word, "izzes"):
		return word[:n-3]
	case hasSuffix(word, "sses", "shes", "xes", "tuses", "goes", "does") || hasSuffix(word, "ches") && !hasSuffix(word, "caches"):
		return word[:n-2]
	}
	return word[:n-1]
}

func hasSuffix(word string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(word, suffix) {
			return true
		}
	}
	return false
}

func isVowel(letter byte) bool { return strings.IndexByte("aeiou", letter) >= 0 }

// verbOfParticiple returns "" for a word that is no past participle.
func (l *lexicon) verbOfParticiple(word string) string {
	if verb := l.verbOfOdd[word]; verb != "" {
		return verb
	}
	if stem, cut := strings.CutSuffix(word, "ied"); cut && len(stem) > 1 {
		return stem + "y"
	}
	if stem, cut := strings.CutSuffix(word, "ed"); cut && len(stem) > 1 && (l.verbs[stem+"e"] || len(stem) > 2 && !hasSuffix(stem, "e")) {
		return l.restore(stem)
	}
	return ""
}

// verbOfGerund returns "" for a word that is no -ing form.
func (l *lexicon) verbOfGerund(word string) string {
	if stem, cut := strings.CutSuffix(word, "ing"); cut && len(stem) > 1 && strings.ContainsAny(stem, "aeiouy") {
		return l.restore(stem)
	}
	return ""
}

// restore undoes what an ending did to a verb's spelling.
func (l *lexicon) restore(stem string) string {
	n := len(stem)
	switch {
	case l.verbs[stem]:
		return stem
	case l.verbs[stem+"e"]:
		return stem + "e"
	case stem[n-1] == stem[n-2] && (l.verbs[stem[:n-1]] || !hasSuffix(stem, "l", "s", "f", "z")):
		return stem[:n-1]
	case hasSuffix(stem, "at", "iz", "is", "ys", "yz", "ur", "ut", "v", "c", "g", "u", "bl", "pl", "dl", "tl", "os", "as", "id", "od", "ud", "in", "ir", "ok") &&
		!hasSuffix(stem, "eat", "oat", "ng", "ain", "oin", "air", "our", "out", "oid", "ood", "ook"):
		return stem + "e"
	}
	return stem
}

func (l *lexicon) participleOf(verb string) string {
	n := len(verb)
	switch {
	case l.participle[verb] != "":
		return l.participle[verb]
	case n > 2 && verb[n-1] == 'y' && !isVowel(verb[n-2]):
		return verb[:n-1] + "ied"
	}
	return beforeEnding(verb) + "ed"
}

func gerundOf(verb string) string { return beforeEnding(verb) + "ing" }

func beforeEnding(verb string) string {
	n := len(verb)
	if n > 2 && strings.IndexAny(verb, "aeiou") == n-2 && !isVowel(verb[n-1]) && !hasSuffix(verb, "w", "x", "y") {
		return verb + verb[n-1:]
	}
	return strings.TrimSuffix(verb, "e")
}
