package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
)

// faultCodes are the findings that say a model is wrong, whatever the sentences say.
var faultCodes = []report.Code{
	report.ModelInvalid, report.ModelUnknownReq, report.ModelEffectUndeclared, report.ModelGuardInvalid,
	report.ModelTypeMismatch, report.ModelDeadGuard, report.ModelEffectUnsatisfiable,
	report.ModelAssumptionsUnsatisfiable, report.ModelBehaviorVacuous, report.TermUndeclared, report.TermCollision,
	report.TermBroaderUndeclared, report.VocabInvalid, report.VocabCycle, report.IntentInvalid,
	report.IntentUndeclared, report.IntentMismatch, report.TraceInvalid,
}

func isFault(f report.Finding) bool {
	if c := f.Detail.Conflict; c != nil {
		return f.Code != report.ModelConflictUnreachable && len(slices.Compact(slices.Clone(c.Requirements))) == 1
	}
	return slices.Contains(faultCodes, f.Code)
}

// Faults returns, by line, why the revision must not be written, given all findings without it and with it.
// A fault that the project had before counts only if the input repeats it.
func (r *Revision) Faults(before, after []report.Finding) []Fault {
	faults := slices.Clone(r.faults)
	isCause := func(f report.Finding) bool { return isFault(f) && r.spotOf(f) != nil && !r.follows(f) }
	hasCause := len(faults) > 0 || slices.ContainsFunc(after, isCause)
	var elsewhere []report.Finding
	for _, f := range after {
		switch s := r.spotOf(f); {
		case !isFault(f) || hasCause && r.follows(f):
		case s != nil:
			faults = append(faults, s.faultAt(f.Location, r.explain(f)))
		default:
			elsewhere = append(elsewhere, f)
		}
	}
	for _, f := range unmatched(elsewhere, before) {
		message := fmt.Sprintf("this would break %s: %s", r.where(f.Location), r.explain(f))
		if f.Requirement != "" && r.input != nil {
			message += fmt.Sprintf("; change this, or send %s:%s again with it", f.Feature, f.Requirement)
		}
		faults = append(faults, Fault{Line: r.culprit(f), Message: message})
	}
	slices.SortFunc(faults, func(a, b Fault) int {
		return cmp.Or(a.Line-b.Line, a.Column-b.Column, strings.Compare(a.Message, b.Message))
	})
	return slices.Compact(faults)
}

// spotOf returns the input that a finding is about, or nil. Of several clauses or assumptions, it is the last.
func (r *Revision) spotOf(f report.Finding) *spot {
	last := r.spotAt(f.Location)
	if f.Detail.Conflict == nil && f.Code != report.ModelAssumptionsUnsatisfiable {
		return last
	}
	for _, related := range f.Related {
		if s := r.spotAt(related.Location); s != nil && (last == nil || s.line.number > last.line.number) {
			last = &spot{s.place, field{line: s.line, offset: s.offset}}
		}
	}
	return last
}

// follows reports whether a finding may only be the result of another fault in the input.
func (r *Revision) follows(f report.Finding) bool {
	if r.input == nil {
		return false
	}
	named := r.mentionAt(f.Location)
	return f.Code == report.ModelTypeMismatch && slices.ContainsFunc(r.input.mistyped, named.means) ||
		f.Code == report.ModelEffectUndeclared && named.isOverride && strings.Contains(r.input.refused, named.name)
}

// unmatched returns the findings that have no counterpart among some earlier ones.
// Names, ids and files may have changed, so the same code on the same sentence will do.
func unmatched(findings, earlier []report.Finding) []report.Finding {
	type identity struct {
		code           report.Code
		about, message string
	}
	for _, exactly := range []bool{true, false} {
		identify := func(f report.Finding) identity {
			id := identity{code: f.Code, about: cmp.Or(f.Sentence, f.Path)}
			if exactly {
				id.message = f.Message
			}
			return id
		}
		without := func(some, others []report.Finding) []report.Finding {
			counts := map[identity]int{}
			for _, f := range others {
				counts[identify(f)]++
			}
			return slices.DeleteFunc(slices.Clone(some), func(f report.Finding) bool {
				counts[identify(f)]--
				return counts[identify(f)] >= 0
			})
		}
		findings, earlier = without(findings, earlier), without(earlier, findings)
	}
	return findings
}

// explain adds to a finding's message what would be right.
func (r *Revision) explain(f report.Finding) string {
	message := f.Message
	feature := r.after.corpus.Named(f.Feature)
	isUndeclared := f.Code == report.TermUndeclared || f.Code == report.ModelEffectUndeclared
	switch {
	case f.Detail.Conflict != nil:
		message = fmt.Sprintf("clauses of %s contradict each other: `%s`",
			f.Detail.Requirements[0], strings.Join(f.Detail.Effects, "` and `"))
		if f.Detail.Evidence != nil && f.Detail.Witness != "" {
			message += " where " + f.Detail.Witness
		}
		return message + "; make their guards exclude each other, or give the steps of a sequence different effects"
	case f.Code == report.ModelDeadGuard:
		return message + r.assumptionsOn(f)
	case f.Code == report.ModelEffectUnsatisfiable:
		return message + "; an effect has one value at a time, so join alternatives with `or`, " +
			"and give separate things separate names"
	case isUndeclared && feature != nil && !feature.Model.Infer && !r.mentionAt(f.Location).isOverride:
		return fmt.Sprintf("%s (%s is strict: declare the name, or put `infer = true` at its top)",
			message, feature.Model.Path)
	}
	for _, related := range f.Related {
		message += "; " + related.Message + ": " + r.where(related.Location)
	}
	return message
}

func (r *Revision) where(at report.Location) string {
	if s := r.spotAt(at); s != nil {
		return fmt.Sprintf("line %d", s.line.number)
	}
	// The lines of a revised file are not those on disk.
	if slices.ContainsFunc(r.Edits, func(e Edit) bool { return e.Path == at.Path }) {
		return fmt.Sprintf("%s (%s)", at.Path, finding.Clip(strings.TrimSpace(at.LineText), finding.LongestSentence))
	}
	return position(at)
}

// assumptionsAbout returns the places of the assumptions that share a term with a dead guard.
func (r *Revision) assumptionsAbout(dead report.Finding) (places []report.Location) {
	var terms []guard.Term
	for _, rule := range r.after.Rules {
		if rule.Requirement.Subject == dead.Subject && rule.Entry.At() == dead.Location {
			terms = termsIn(rule.Guard.String())
		}
	}
	for _, assumption := range r.after.World.Assumptions {
		if testsAny(assumption.Guard.String(), terms) {
			places = append(places, assumption.Place.At())
		}
	}
	return places
}

func (r *Revision) assumptionsOn(dead report.Finding) string {
	var places []string
	for _, at := range r.assumptionsAbout(dead) {
		places = append(places, r.where(at))
	}
	if places == nil {
		return "; a term has one value at a time, so join alternatives with `or` or `in [...]`"
	}
	return ", alone or with what is assumed at " + strings.Join(places, ", ")
}

// culprit returns the line that is likeliest to cause a finding outside the input, or 0.
func (r *Revision) culprit(f report.Finding) int {
	if r.input == nil {
		return 0
	}
	var causes []report.Location
	for _, related := range f.Related {
		causes = append(causes, related.Location)
	}
	if f.Code == report.ModelDeadGuard {
		causes = r.assumptionsAbout(f)
	}
	for _, at := range causes {
		if s := r.spotAt(at); s != nil {
			return s.line.number
		}
	}
	name := r.mentionAt(f.Location).name
	for _, e := range r.input.entries {
		if name != "" && (strings.Contains(e.text.summary(), name) ||
			e.old.Entry != nil && strings.Contains(textOf(e.old.Entry).summary(), name)) {
			return e.lines[0].number
		}
	}
	return 0
}
