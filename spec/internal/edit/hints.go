package edit

import (
	"cmp"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
)

const (
	// Two names are alike when the words that they share have this percentage of their weight.
	alikePercent = 60
	mostAlike    = 2
)

// demanded returns the effects and patterns in the entry's `then`s.
func (e entryText) demanded() (names []guard.Term) {
	for _, c := range e.clauses {
		if syntax, _ := guard.ParseDemand(c.then); syntax != nil {
			names = append(names, syntax.Terms()...)
		}
	}
	return names
}

// noteRefusedModels keeps "no new conflict" from being taken for a check against every entry.
func (r *Revision) noteRefusedModels() {
	for _, f := range r.corpus.Features {
		if f.Model.Refused {
			r.note("%s cannot be read, so these lines were not compared with its entries; "+
				"`ears-sdd lint --all` says why", f.Model.Path)
		}
	}
}

// noteIdlePatterns tells of each pattern in the input that matches no effect, which may be a slip.
func (r *Revision) noteIdlePatterns() {
	effects := slices.Collect(maps.Keys(r.after.domains(effectSpace)))
	for _, e := range r.input.entries {
		names := slices.Clone(e.text.overrides)
		for _, name := range e.text.demanded() {
			names = append(names, string(name))
		}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			isMatch := func(effect guard.Term) bool { return matches(name, string(effect)) }
			if guard.Term(name).IsPattern() && !slices.ContainsFunc(effects, isMatch) {
				r.note("the pattern %s of %s matches no effect, so it does nothing until an entry names one",
					finding.Quote(name), fullID(e.Requirement))
			}
		}
	}
}

// hintAtEffects tells of each new effect that shares its rare words with an old one.
// It leaves out the old ones that the input uses too, whose writer knows both.
func (r *Revision) hintAtEffects() {
	before, after := r.domains(effectSpace), r.after.domains(effectSpace)
	sent, examples := map[guard.Term]bool{}, map[guard.Term]string{}
	for _, e := range r.input.entries {
		for _, name := range e.text.demanded() {
			sent[name] = true
		}
	}
	for _, rule := range r.after.Rules {
		for _, effect := range rule.Effects() {
			if name := guard.Term(effect); examples[name] == "" {
				examples[name] = fullID(rule.Requirement.Requirement)
			}
		}
	}
	names, users := slices.Sorted(maps.Keys(after)), map[string][]guard.Term{}
	for _, name := range names {
		for _, word := range wordsOf(name) {
			users[word] = append(users[word], name)
		}
	}
	weigh := func(word string) int { return bits.Len(uint(2 * len(names) / len(users[word]))) }
	weights := map[guard.Term]int{}
	for word, named := range users {
		for _, name := range named {
			weights[name] += weigh(word)
		}
	}
	for _, name := range names {
		if _, isOld := before[name]; isOld {
			continue
		}
		shared := map[guard.Term]int{}
		for _, word := range wordsOf(name) {
			for _, other := range users[word] {
				if _, isOld := before[other]; isOld && !sent[other] && examples[other] != "" {
					shared[other] += weigh(word)
				}
			}
		}
		percent := func(other guard.Term) int { return 200 * shared[other] / (weights[name] + weights[other]) }
		others := slices.SortedFunc(maps.Keys(shared), func(a, b guard.Term) int {
			return cmp.Or(percent(b)-percent(a), cmp.Compare(a, b))
		})
		var alike []string
		for _, other := range others[:min(len(others), mostAlike)] {
			if percent(other) >= alikePercent {
				alike = append(alike, fmt.Sprintf("%s (%s)", finding.Quote(other), examples[other]))
			}
		}
		if alike != nil {
			r.Hints = append(r.Hints, "the new effect "+finding.Quote(name)+" is like "+strings.Join(alike, " and "))
		}
	}
}

// wordsOf returns a name's distinct words, with plurals as singulars.
func wordsOf(name guard.Term) []string {
	words := strings.FieldsFunc(strings.ToLower(string(name)), func(r rune) bool {
		return strings.ContainsRune("-_. ", r)
	})
	for i, word := range words {
		words[i] = strings.TrimSuffix(word, "s")
	}
	slices.Sort(words)
	return slices.Compact(words)
}
