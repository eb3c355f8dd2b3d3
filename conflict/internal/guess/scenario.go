package guess

import (
	"regexp"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// isBeyondScenario reports whether two rules meet only under a condition that a scenario among them does not mention.
// A scenario is one example, and its wording says nothing of the cases that it leaves out.
func isBeyondScenario(a, b *spec.Rule) bool {
	switch {
	case isScenario(a) && isScenario(b):
		return !mentionsAll(a, b) && !mentionsAll(b, a)
	case isScenario(a):
		return !mentionsAll(a, b)
	default:
		return isScenario(b) && !mentionsAll(b, a)
	}
}

func isScenario(rule *spec.Rule) bool {
	reading := rule.Reading()
	return rule.IsStatement() && reading.Basis == report.FromProse && scenarioOpening.MatchString(rule.Subject().Sentence)
}

var scenarioOpening = regexp.MustCompile(`(?i)^(given|when)\b`)

// mentionsAll reports whether a rule's guard names every term that another's does.
func mentionsAll(rule, other *spec.Rule) bool {
	own := guard.Finitize(rule.Guard())
	return len(guard.Finitize(rule.Guard(), other.Guard())) == len(own)
}
