package history

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// newDecisions returns the dismissals and overrides of findings that their counterparts did not have.
func (e *Earlier) newDecisions(findings []report.Finding, counterparts []*report.Finding) (decisions []report.Decision) {
	overrode := e.overridesSeen()
	positions := map[report.Location]int{}
	for i := range findings {
		finding, old := &findings[i], counterparts[i]
		c := finding.Detail.Conflict
		if c == nil {
			continue
		}
		var before report.Conflict
		if old != nil && old.Detail.Conflict != nil {
			before = *old.Detail.Conflict
		}
		if c.Dismissed != "" && before.Dismissed == "" {
			decisions = append(decisions, report.Decision{
				Kind: report.ByDismissal, Location: dismissalPlace(finding),
				Requirements: slices.Sorted(slices.Values(c.Requirements)), Reason: c.Dismissed,
			})
		}
		for _, side := range overridingSides(finding) {
			if !e.isNewOverride(side, finding, old, overrode) {
				continue
			}
			at := entryPlace(finding, side)
			if _, seen := positions[at]; !seen {
				positions[at] = len(decisions)
				override := report.Decision{Kind: report.ByOverride, Location: at, By: []string{nameOf(side)}}
				decisions = append(decisions, override)
			}
			own := &decisions[positions[at]]
			own.Requirements = slices.Compact(slices.Sorted(slices.Values(append(own.Requirements, c.Requirements...))))
		}
	}
	return decisions
}

// overrideUse is a sentence that overrode others on an effect.
type overrideUse struct{ sentence, effect string }

func useOf(side report.Related, finding *report.Finding) overrideUse {
	use := overrideUse{sentence: side.Sentence}
	if clash := finding.Detail.Clash; clash != nil {
		use.effect = clash.Effect
	}
	return use
}

func (e *Earlier) overridesSeen() map[overrideUse]bool {
	seen := map[overrideUse]bool{}
	for i := range e.Findings {
		for _, side := range overridingSides(&e.Findings[i]) {
			seen[useOf(side, &e.Findings[i])] = true
		}
	}
	return seen
}

// isNewOverride goes by the conflict's earlier verdict. For a new conflict it goes by the earlier
// model or, where there is only a report, by whether the sentence was seen to override on that effect.
func (e *Earlier) isNewOverride(side report.Related, finding, old *report.Finding, seen map[overrideUse]bool) bool {
	switch {
	case old != nil:
		isSame := func(other report.Related) bool {
			return other.Sentence == side.Sentence || nameOf(other) == nameOf(side)
		}
		return !slices.ContainsFunc(overridingSides(old), isSame)
	case e.keptOverrides != nil && e.keptOverrides(side):
		return false
	}
	return !seen[useOf(side, finding)]
}

func overridingSides(finding *report.Finding) []report.Related {
	c := finding.Detail.Conflict
	if c == nil || c.Overriding == nil {
		return nil
	}
	return slices.DeleteFunc(sides(finding), func(side report.Related) bool {
		return !slices.Contains(c.Overriding, nameOf(side))
	})
}

// entryPlace returns the model entry of one side of a conflict. Only a sentence's place quotes the sentence.
func entryPlace(finding *report.Finding, side report.Related) report.Location {
	for _, related := range finding.Related {
		if nameOf(related) == nameOf(side) && related.Sentence == "" {
			return related.Location
		}
	}
	return side.Location
}

// AddSupersessions lists in a subtracted report those that retire something which was not superseded before.
func (e *Earlier) AddSupersessions(result *report.Report, supersessions []spec.Supersession) {
	isNew := e.newlySuperseded()
	var decisions []report.Decision
	for _, s := range supersessions {
		decision := report.Decision{Kind: report.BySupersession, Location: s.At, By: []string{s.By}, Reason: s.Reason}
		for _, retired := range s.Retired {
			decision.Requirements = append(decision.Requirements, nameOf(report.Related{Subject: retired}))
		}
		if slices.ContainsFunc(s.Retired, isNew) {
			decisions = append(decisions, decision)
		}
	}
	addDecisions(result.Comparison, decisions)
}

// newlySuperseded asks the earlier project. A saved report only tells which sentences were in force.
func (e *Earlier) newlySuperseded() func(report.Subject) bool {
	if e.project == nil {
		inForce := map[placedSentence]bool{}
		for _, feature := range e.Features {
			for digest := range strings.FieldsSeq(feature.Digests) {
				inForce[sentenceIn(feature.Feature, digest)] = true
			}
		}
		return func(s report.Subject) bool { return inForce[sentenceIn(s.Feature, s.Digest())] }
	}
	sentences, names := map[string]bool{}, map[report.Subject]bool{}
	for _, supersession := range e.project.Supersessions() {
		for _, s := range supersession.Retired {
			sentences[s.Sentence], names[report.Subject{Feature: s.Feature, Requirement: s.Requirement}] = true, true
		}
	}
	return func(s report.Subject) bool {
		return !sentences[s.Sentence] && !names[report.Subject{Feature: s.Feature, Requirement: s.Requirement}]
	}
}

func addDecisions(comparison *report.Comparison, decisions []report.Decision) {
	if len(decisions) == 0 {
		return
	}
	all := slices.Concat(comparison.Decided(), decisions)
	slices.SortStableFunc(all, func(a, b report.Decision) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column)
	})
	comparison.Decisions = &all
}
