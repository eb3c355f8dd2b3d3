package demand

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Claim is all the top-level parts of a demand that name just one same effect, or else
// one part that names several. Demands that say the same share the claim.
type Claim struct {
	// Effects is in byte order. If there is one, Values holds those that meet the claim.
	Effects []intentions.Effect
	Values  Values
	// Class stands for the claim in sets. It is the claim itself, or one for which no set could tell them apart.
	Class *Claim
	// Sets holds the sets of classes, this among them, that clash though no part of them does.
	// It leaves out the pairs that [Table.Allows] shows.
	Sets [][]*Claim

	formula *guard.Guard
	number  int
	topic   Topic
	// maker is the first rule with the claim, and inCompound is true if some compound demand has it.
	maker      *spec.Rule
	inCompound bool
}

// Topic numbers effects that are tied by claims or declared clashes. No clash spans two.
type Topic int

// ties reports whether the claim names several effects.
func (c *Claim) ties() bool { return len(c.Effects) > 1 }

func plainClaim(effect intentions.Effect) *Claim {
	claim := &Claim{
		Effects: []intentions.Effect{effect}, Values: onlyTrue,
		formula: guard.Is(guard.Term(effect), guard.Boolean(), 1),
	}
	claim.Class = claim
	return claim
}

// claimsOf returns a demand's claims, by topic.
func (d *Table) claimsOf(demand intentions.Effect) []*Claim {
	if d.claims == nil {
		return []*Claim{plainClaim(demand)}
	}
	return d.claims[demand]
}

// Topics returns the topics of a demand's claims, but for those that no compound demand bears on.
func (d *Table) Topics(demand intentions.Effect) []Topic { return d.topics[demand] }

// ClaimsOn returns a demand's claims on one of its topics.
func (d *Table) ClaimsOn(demand intentions.Effect, topic Topic) []*Claim {
	claims := d.claims[demand]
	byTopic := func(claim *Claim, topic Topic) int { return cmp.Compare(claim.topic, topic) }
	first, _ := slices.BinarySearchFunc(claims, topic, byTopic)
	end, _ := slices.BinarySearchFunc(claims, topic+1, byTopic)
	return claims[first:end]
}

// Allows yields the values that a claim on one effect leaves to that effect, and to each that it rules out.
func (d *Table) Allows(claim *Claim) iter.Seq2[intentions.Effect, Values] {
	return func(yield func(intentions.Effect, Values) bool) {
		if len(claim.Effects) != 1 {
			return
		}
		effect := claim.Effects[0]
		if !yield(effect, claim.Values) || !slices.Equal(claim.Values, onlyTrue) {
			return
		}
		for _, rival := range d.Declared(effect) {
			if rival != effect && !yield(rival, onlyFalse) {
				return
			}
		}
	}
}

// takeApart gives each demand its claims, and returns all the different ones.
func (d *Table) takeApart(distinct []*spec.Rule) (all []*Claim) {
	type meaning struct {
		effect guard.Term
		text   string
	}
	known := map[meaning]*Claim{}
	d.claims = make(map[intentions.Effect][]*Claim, len(distinct))
	for _, rule := range distinct {
		formulas, possible := formulasOfClaims(rule)
		if !possible {
			d.Unsatisfiable[rule.Effect()] = true
			continue
		}
		claims := make([]*Claim, len(formulas))
		for i, formula := range formulas {
			key := meaning{guard.Finitize(formula)[0].Term, formula.String()}
			claim := known[key]
			if claim == nil {
				claim = &Claim{Effects: effectsIn(formula), formula: formula, number: len(all), maker: rule}
				if !claim.ties() {
					claim.Values = valuesMeeting(formula)
				}
				claim.Class, known[key], all = claim, claim, append(all, claim)
			}
			claims[i], claim.inCompound = claim, claim.inCompound || rule.Demand() != nil
		}
		d.claims[rule.Effect()] = claims
	}
	return all
}

// formulasOfClaims also reports whether the parts that name no effect hold.
func formulasOfClaims(rule *spec.Rule) (formulas []*guard.Guard, possible bool) {
	if rule.Demand() == nil {
		return []*guard.Guard{plainClaim(rule.Effect()).formula}, true
	}
	var single []*guard.Guard
	for _, conjunct := range rule.Demand().Conjuncts() {
		switch part := conjunct.Guard(); len(guard.Finitize(part)) {
		case 0:
			if !part.Holds(nil) {
				return nil, false
			}
		case 1:
			single = append(single, part)
		default:
			formulas = append(formulas, part)
		}
	}
	effectOf := func(part *guard.Guard) guard.Term { return guard.Finitize(part)[0].Term }
	slices.SortFunc(single, func(a, b *guard.Guard) int { return cmp.Compare(effectOf(a), effectOf(b)) })
	for first, end := 0, 0; first < len(single); first = end {
		for end < len(single) && effectOf(single[end]) == effectOf(single[first]) {
			end++
		}
		formulas = append(formulas, guard.All(single[first:end]...))
	}
	return formulas, true
}

func (d *Table) assignTopics(claims []*Claim) {
	topics, naming := joinByEffect(claims)
	for effect, i := range naming {
		for _, rival := range d.Declared(effect) {
			if other, isNamed := naming[rival]; isNamed {
				topics.Join(i, other)
			}
		}
	}
	searched := make([]bool, len(claims))
	for i, claim := range claims {
		claim.topic = Topic(topics.Root(i))
		searched[claim.topic] = searched[claim.topic] || claim.inCompound
	}

	d.topics = make(map[intentions.Effect][]Topic, len(d.claims))
	for demand, own := range d.claims {
		slices.SortFunc(own, func(a, b *Claim) int { return cmp.Or(cmp.Compare(a.topic, b.topic), a.number-b.number) })
		d.claims[demand] = slices.Compact(own)
		var ownTopics []Topic
		for _, claim := range d.claims[demand] {
			if searched[claim.topic] {
				ownTopics = append(ownTopics, claim.topic)
			}
		}
		d.topics[demand] = slices.Compact(ownTopics)
	}
}

// addSet puts the claims on several effects first. Few rules make those, so a search that starts there ends soonest.
func addSet(set []*Claim) {
	slices.SortStableFunc(set, func(a, b *Claim) int { return len(b.Effects) - len(a.Effects) })
	for _, claim := range set {
		claim.Sets = append(claim.Sets, set)
	}
}
