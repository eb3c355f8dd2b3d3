// Package search poses the questions of a lint run as circuits, and leaves the
// answers to a [circuit.Solver]. It does not import the BDD kernel.
//
// One search covers a cluster: rules whose effects are equal or tied by clashes, or whose claims have one topic.
// It finds pairs through an [index], not by trying each.
package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/conflict/internal/demand"
	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
)

// Rank is a rule's place in the project, by feature and then id.
type Rank int32

// Ranks is the ranks from First to Last, both included.
type Ranks struct{ First, Last Rank }

func (r Ranks) covers(other Ranks) bool { return r.First <= other.First && other.Last <= r.Last }

// Rule is a modelled requirement.
type Rule struct {
	Rank Rank
	// Feature holds the ranks of all the rules of this one's feature.
	Feature Ranks
	Guard   *guard.Guard
	Effect  intentions.Effect
	Intent  intentions.ID
	// Overrides is nil unless the rule's requirement is an exception to something.
	Overrides *intentions.Overrides
	Version   Version
	// Statement is true of a scenario or the like, which is there to repeat what a requirement says.
	Statement bool

	// bounds is kept from its feature's sieve for the merge's, where the guards lie all over memory.
	bounds guard.Bounds
}

// ByRank orders rules.
func ByRank(a, b *Rule) int { return cmp.Compare(a.Rank, b.Rank) }

// Kind is what an [Outcome] says.
type Kind uint8

const (
	// Dead means that First's guard never holds.
	Dead Kind = iota
	// Conflict means that First and Second apply together and clash.
	Conflict
	// Subsumed means that Second has First's effect, and applies wherever First does.
	Subsumed
	// Unreachable is a conflict that no reachable state shows.
	Unreachable
	// NeverApplies means that no reachable state satisfies First's guard.
	NeverApplies
	// TooManyStates refuses a question on First alone, or on both, before it is asked.
	TooManyStates
	// TooManySteps means that the solver gave up on one.
	TooManySteps
)

// Outcome is an answer that is worth reporting. Second is nil when it is about one rule.
type Outcome struct {
	Kind          Kind
	Verdict       intentions.Verdict // of a conflict
	First, Second *Rule
	// More holds the rules after the second, when three or more clash.
	More *[]*Rule
}

// Rules returns all of the outcome's rules.
func (o Outcome) Rules() []*Rule {
	switch {
	case o.Second == nil:
		return []*Rule{o.First}
	case o.More == nil:
		return []*Rule{o.First, o.Second}
	}
	return append([]*Rule{o.First, o.Second}, *o.More...)
}

// Equal reports whether two outcomes say the same of the same rules. Several searches may find one conflict.
func (o Outcome) Equal(other Outcome) bool {
	return o == other || o.Kind == other.Kind && o.First == other.First && slices.Equal(o.Rules(), other.Rules())
}

// Guards returns the guards of some rules.
func Guards(rules ...*Rule) []*guard.Guard {
	guards := make([]*guard.Guard, len(rules))
	for i, rule := range rules {
		guards[i] = rule.Guard
	}
	return guards
}

// Class groups the outcomes that are reported under one code.
type Class struct {
	Kind    Kind
	Verdict intentions.Verdict
}

// Class returns the outcome's class.
func (o Outcome) Class() Class {
	if o.Kind == TooManySteps {
		return Class{Kind: TooManyStates}
	}
	return Class{o.Kind, o.Verdict}
}

// Settings holds what every search of a run shares.
type Settings struct {
	// States and Steps bound one question.
	States, Steps uint64
	// Cap is how many outcomes of a class are wanted. A search finds the first
	// Cap+1 at least, by the rank of First, so that the caller can tell it has more.
	Cap int
	// Tolerated holds the classes that may not fail the run, whatever their kind. No number of those ends a search.
	Tolerated map[Class]bool
	Demands   *demand.Table
	// Judge returns the verdict on rules that conflict.
	Judge func(...*Rule) intentions.Verdict
	World *World
	// Reachable tells whether guards hold together in a state that can be reached. It is nil when all can.
	Reachable func(...*guard.Guard) bool
	NewSolver func(*circuit.Circuit) circuit.Solver
	// InOrder keeps all work on the calling goroutine.
	InOrder bool
}

// Pairing says which rules of a scope are compared.
type Pairing struct {
	acrossFeatures bool
	// Every rule after lastAsked asks nothing.
	lastAsked Rank
}

// The pairings of [Settings.Within] and of [Settings.Across].
var (
	AllPairs       = Pairing{lastAsked: math.MaxInt32}
	AcrossFeatures = Pairing{acrossFeatures: true, lastAsked: math.MaxInt32}
)

// Guessed returns the pairing of [Settings.Guess].
func Guessed(last Rank) Pairing { return Pairing{acrossFeatures: true, lastAsked: last} }

// Within asks about each rule's own guard, and about every pair whose effects are equal or
// declared to clash. The rules must be in rank order.
func (s *Settings) Within(rules []*Rule) []Outcome {
	rules = s.sieve(rules, AllPairs)
	if len(rules) == 0 {
		return nil
	}
	c := s.newCluster(rules, AllPairs)
	c.askGuards()
	c.askPairs()
	return c.outcomes
}

// Across asks about every such pair from two features. The rules must be in rank
// order, and be those on whose own guards [Settings.Within] had nothing to report.
func (s *Settings) Across(rules []*Rule) []Outcome {
	if len(rules) == 0 || rules[0].Feature == rules[len(rules)-1].Feature {
		return nil
	}
	rules = s.sieve(rules, AcrossFeatures)
	if len(rules) == 0 {
		return nil
	}
	c := s.newCluster(rules, AcrossFeatures)
	c.buildAll()
	c.askPairs()
	return c.outcomes
}

// Guess asks only for conflicts, and only those of the rules up to the last guessed
// one with rules outside their own Feature. The rules must be in rank order.
func (s *Settings) Guess(rules []*Rule, lastGuessed Rank) []Outcome {
	if len(rules) < 2 || rules[0].Rank > lastGuessed {
		return nil
	}
	c := s.newCluster(rules, Guessed(lastGuessed))
	c.conflictsOnly = true
	c.buildAll()
	c.askPairs()
	return c.outcomes
}
