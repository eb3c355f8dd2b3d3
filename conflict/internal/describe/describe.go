// Package describe holds the parts that findings are made of: names, places, witnesses, verdicts and budgets.
package describe

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Case is the rules that a finding is about, in the order that it names them.
type Case struct {
	Rules []*spec.Rule
	// Twins has a number for each rule, which tells it from those of its feature with the same guard and effect.
	Twins     []int
	Component int
}

// Finding returns a finding about the case.
func (c Case) Finding(code report.Code, at report.Location, message, fingerprint string) report.Finding {
	finding := report.NewFinding(code, at, message)
	finding.Subject, finding.Fingerprint, finding.Detail.Component = c.Rules[0].Subject(), fingerprint, &c.Component
	if len(c.Rules) > 1 {
		second := c.Rules[1].Subject()
		finding.Detail.With, finding.Detail.WithFeature = second.Requirement, second.Feature
	}
	return finding
}

// Fingerprint stays the same when the rules are renumbered, or come in another order.
func (c Case) Fingerprint(family string) string {
	identities := make([]string, len(c.Rules))
	for i := range c.Rules {
		identities[i] = c.identity(i)
	}
	slices.Sort(identities)
	return report.Fingerprint(append(identities, family)...)
}

// identity tells a rule from all others without its id or position.
func (c Case) identity(i int) string {
	rule := c.Rules[i]
	return report.Fingerprint(rule.Subject().Feature, rule.Guard().String(), string(rule.Effect()), strconv.Itoa(c.Twins[i]))
}

// Names returns the rules' ids, each with its feature if they do not all have the same.
func (c Case) Names() []string {
	across := c.Rules[0].Subject().Feature != c.Rules[len(c.Rules)-1].Subject().Feature
	names := make([]string, len(c.Rules))
	for i, rule := range c.Rules {
		names[i] = rule.Subject().Requirement
		if across {
			names[i] = FullName(rule)
		}
	}
	return names
}

// FullName returns a rule's FEATURE:ID.
func FullName(rule *spec.Rule) string {
	return rule.Subject().Feature + ":" + rule.Subject().Requirement
}

// nameFrom returns a rule's id, with its feature when that is not the other rule's.
func nameFrom(rule, seenFrom *spec.Rule) string {
	if rule.Subject().Feature == seenFrom.Subject().Feature {
		return rule.Subject().Requirement
	}
	return FullName(rule)
}

// Sentence points at a rule's sentence.
func Sentence(rule *spec.Rule, name string) report.Related {
	return report.Related{Location: rule.SentenceAt(), Subject: rule.Subject(), Message: "the sentence of " + name}
}

// Entry points at a rule's model entry.
func Entry(rule *spec.Rule, name string) report.Related {
	subject := rule.Subject()
	subject.Sentence = ""
	return report.Related{Location: rule.EntryAt(), Subject: subject, Message: "the model entry of " + name}
}

// OnEntry returns a finding that sits on the first rule's model entry. Its fingerprint is of the given family.
func (c Case) OnEntry(code, family report.Code, message string) report.Finding {
	first := c.Rules[0]
	finding := c.Finding(code, first.EntryAt(), message, c.Fingerprint(string(family)))
	if len(c.Rules) > 1 {
		name := nameFrom(c.Rules[1], first)
		finding.Related = []report.Related{Sentence(c.Rules[1], name), Entry(c.Rules[1], name)}
	}
	finding.Related = append(finding.Related, Sentence(first, first.Subject().Requirement))
	return finding
}

// Subsumed reports that the second rule makes the first needless.
func (c Case) Subsumed(code report.Code) report.Finding {
	narrow, wide := c.Rules[0], c.Rules[1]
	finding := c.OnEntry(code, code, fmt.Sprintf("%s adds nothing: %s demands `%.80s` wherever it does",
		narrow.Subject().Requirement, nameFrom(wide, narrow), narrow.Effect()))
	// Such a model has a line for each sentence, which says what could clash and not all that the sentence adds.
	if narrow.Infers() {
		finding.Severity = report.Advisory
		finding.Message = fmt.Sprintf("%s agrees with %s, which demands `%.80s` wherever it does",
			narrow.Subject().Requirement, nameFrom(wide, narrow), narrow.Effect())
	}
	finding.Detail.With, finding.Detail.WithFeature = "", ""
	finding.Detail.SubsumedBy, finding.Detail.SubsumedByFeature = wide.Subject().Requirement, wide.Subject().Feature
	return finding
}

// Torn reports two rules that the search found to clash across the given components.
func (c Case) Torn(first, second int) report.Finding {
	return c.fault(fmt.Sprintf("their effects clash, but they fell into components %d and %d", first, second))
}

func (c Case) fault(cause string) report.Finding {
	first := c.Rules[0]
	message := fmt.Sprintf("a self-check failed on %s and %s: %s", first.Subject().Requirement, nameFrom(c.Rules[1], first), cause)
	finding := report.NewFinding(report.ModelInternal, first.EntryAt(), message, c.identity(0), c.identity(1))
	finding.Subject = first.Subject()
	return finding
}

// UnsatisfiableDemand reports a `then` that clashes with itself.
func UnsatisfiableDemand(rule *spec.Rule) report.Finding {
	message := fmt.Sprintf("nothing can satisfy what %s demands", rule.Subject().Requirement)
	finding := report.NewFinding(report.ModelEffectUnsatisfiable, rule.DemandAt(), message, string(rule.Effect()), rule.Guard().String())
	finding.Subject = rule.Subject()
	return finding
}
