package english

import "strings"

// Singular also takes the -s from a verb.
func Singular(word string) string {
	n := len(word)
	if n < 3 || word[n-1] != 's' {
		return word
	}
	lastPart := strings.LastIndexAny(word, "/.") + 1
	if singular, isListed := listed().singulars[word[lastPart:]]; isListed {
		return word[:lastPart] + singular
	}
	switch {
	case n < 4 || HasSuffix(word, "ss", "us", "is", "ways", "js", "dns"):
		return word
	case n > 4 && HasSuffix(word, "ies") && !HasSuffix(word, "okies", "ovies"):
		return word[:n-3] + "y"
	case HasSuffix(word, "izzes"):
		return word[:n-3]
	case HasSuffix(word, "sses", "shes", "xes", "tuses", "goes", "does"),
		HasSuffix(word, "ches") && !HasSuffix(word, "caches"):
		return word[:n-2]
	}
	return word[:n-1]
}

// HasSuffix reports whether a word has one of some endings.
func HasSuffix(word string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(word, suffix) {
			return true
		}
	}
	return false
}

func isVowel(letter byte) bool { return strings.IndexByte("aeiou", letter) >= 0 }

// Verbs leads between the forms of a verb. Those that it knows settle what the spelling leaves open.
type Verbs struct {
	known                  map[string]bool
	irregular, ofIrregular map[string]string
}

// NewVerbs returns Verbs that know none yet.
func NewVerbs() *Verbs {
	return &Verbs{map[string]bool{}, map[string]string{}, map[string]string{}}
}

// AddVerb makes a verb known.
func (v *Verbs) AddVerb(verb string) { v.known[verb] = true }

// AddIrregular makes a verb known with its past participle.
func (v *Verbs) AddIrregular(verb, participle string) {
	v.known[verb], v.irregular[verb], v.ofIrregular[participle] = true, participle, verb
}

// IsVerb reports whether a word is the plain form of a known verb.
func (v *Verbs) IsVerb(word string) bool { return v.known[word] }

// VerbOfParticiple returns "" for a word that is no past participle.
func (v *Verbs) VerbOfParticiple(word string) string {
	if verb := v.ofIrregular[word]; verb != "" {
		return verb
	}
	if stem, cut := strings.CutSuffix(word, "ied"); cut && len(stem) > 1 {
		return stem + "y"
	}
	stem, cut := strings.CutSuffix(word, "ed")
	if cut && len(stem) > 1 && (v.known[stem+"e"] || len(stem) > 2 && !HasSuffix(stem, "e")) {
		return v.restore(stem)
	}
	return ""
}

// VerbOfGerund returns "" for a word that is no -ing form.
func (v *Verbs) VerbOfGerund(word string) string {
	if stem, cut := strings.CutSuffix(word, "ing"); cut && len(stem) > 1 && strings.ContainsAny(stem, "aeiouy") {
		return v.restore(stem)
	}
	return ""
}

// restore undoes what an ending did to a verb's spelling.
func (v *Verbs) restore(stem string) string {
	n := len(stem)
	switch {
	case v.known[stem]:
		return stem
	case v.known[stem+"e"]:
		return stem + "e"
	case stem[n-1] == stem[n-2] && (v.known[stem[:n-1]] || !HasSuffix(stem, "l", "s", "f", "z")):
		return stem[:n-1]
	case HasSuffix(stem, "sum", "rob", "rib", "yl", "eus", "fus", "aus", "chang",
		"rrang", "pil", "fil", "par", "let", "ns", "rs"):
		return stem + "e"
	case HasSuffix(stem, "at", "iz", "is", "ys", "yz", "ur", "ut", "v", "c", "g", "u", "bl",
		"pl", "dl", "tl", "os", "as", "id", "od", "ud", "in", "ir", "ok") &&
		!HasSuffix(stem, "eat", "oat", "ng", "ain", "oin", "air", "our", "out", "oid", "ood", "ook"):
		return stem + "e"
	}
	return stem
}

// ParticipleOf returns a verb's past participle.
func (v *Verbs) ParticipleOf(verb string) string {
	n := len(verb)
	switch {
	case v.irregular[verb] != "":
		return v.irregular[verb]
	case n > 2 && verb[n-1] == 'y' && !isVowel(verb[n-2]):
		return verb[:n-1] + "ied"
	}
	return beforeEnding(verb) + "ed"
}

// GerundOf returns a verb's -ing form.
func GerundOf(verb string) string { return beforeEnding(verb) + "ing" }

func beforeEnding(verb string) string {
	n := len(verb)
	isShort := n > 2 && strings.IndexAny(verb, "aeiou") == n-2 && !isVowel(verb[n-1]) && !HasSuffix(verb, "w", "x", "y")
	stressesEnd := HasSuffix(verb, "ccur", "ecur", "efer", "nfer", "sfer", "bmit", "smit", "rmit", "mmit", "dmit") ||
		HasSuffix(verb, "bug", "put", "plug", "trol", "wrap", "zip", "begin")
	if isShort || stressesEnd {
		return verb + verb[n-1:]
	}
	return strings.TrimSuffix(verb, "e")
}
