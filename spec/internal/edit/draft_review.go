package edit

import (
	"slices"
	"sync"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
	"github.com/ears-sdd/ears-sdd/spec/internal/wording"
)

// draftReview holds entries against what would be drafted for their sentences.
type draftReview struct {
	project
	index map[*corpus.Requirement]int
	// drafters read the sentences with the project's terms and without: a draft
	// declares terms, and its sentence may read otherwise once it has.
	drafters func() []*drafter
	quoted   map[*corpus.Feature]modelfile.Quoted
	// repeated has the sentences whose id is used twice, by stamp. They can have no entry.
	repeated map[string]*corpus.Requirement
}

func newDraftReview(p project) draftReview {
	review := draftReview{
		project: p, index: map[*corpus.Requirement]int{}, quoted: map[*corpus.Feature]modelfile.Quoted{},
		repeated: map[string]*corpus.Requirement{},
	}
	for i, r := range p.Requirements {
		review.index[r.Requirement] = i
	}
	for _, f := range p.corpus.Features {
		review.quoted[f] = f.Model.QuotedSentences()
		for _, r := range f.Requirements {
			if f.ByID[r.Requirement] != r {
				review.repeated[r.Stamp()] = r
			}
		}
	}
	review.drafters = sync.OnceValue(func() []*drafter {
		bare := &resolve.Project{Requirements: p.Requirements}
		return []*drafter{{Model: wording.Read(p.Project).Model}, {Model: wording.Read(bare).Model}}
	})
	return review
}

// otherSentence says why an entry is not stamped, if it was written for a sentence that is still there.
func (v draftReview) otherSentence(b corpus.Binding) string {
	own := v.repeated[b.Entry.Sentence.Text]
	quoted, key := v.quoted[b.Home], b.Entry.Place.Key
	if b.Entry.Draft && b.Entry.Sentence.Place == nil && quoted.Differ(key, b.Requirement.Text) {
		for _, r := range b.Home.Requirements {
			if !quoted.Differ(key, r.Text) {
				own = r
			}
		}
	}
	if own == nil || own.Stamp() == b.Requirement.Stamp() {
		return ""
	}
	return "is not stamped: its entry was written for the sentence at " + position(own.At())
}

// unreadPart says why an entry stays a draft, if its guard has a term for words that were not understood.
func (v draftReview) unreadPart(b corpus.Binding) string {
	var unclear []guard.Term
	if b.Entry.Draft {
		for _, d := range v.drafters() {
			for _, c := range d.Requirements[v.index[b.Requirement]].Clauses {
				unclear = append(unclear, d.UnclearTerms(c)...)
			}
		}
	}
	for _, use := range usesIn(b.Entry.Clauses, termSpace) {
		switch {
		case use.Term == resolve.UnreadCondition:
			return "stays a draft: " + finding.Quote(use.Term) +
				" stands for a sentence that was not read; write its guard and demand"
		case slices.Contains(unclear, use.Term):
			return "stays a draft: " + finding.Quote(use.Term) + " stands for a condition that was not understood; " +
				"correct the guard or, if it is right, remove `draft = true`"
		}
	}
	return ""
}

// isUntouched reports whether an entry is a draft that says just what would be drafted.
func (v draftReview) isUntouched(b corpus.Binding) bool {
	return b.Entry.Draft && slices.ContainsFunc(v.drafters(), func(d *drafter) bool {
		var drafted entryText
		for _, c := range d.entryFor(b.Requirement, d.Requirements[v.index[b.Requirement]].Clauses).clauses {
			drafted.clauses = append(drafted.clauses, clauseText{c.when, wording.Conjunction(c.effects)})
		}
		return drafted.summary() == textOf(b.Entry).summary()
	})
}
