package corpus

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// withSentences returns the feature itself or, for one out of scope, a stand-in that has read its specification.
func (c *Corpus) withSentences(tree source.Tree, f *Feature) *Feature {
	if f.InScope {
		return f
	}
	read := &Feature{Feature: f.Feature, delta: f.delta}
	read.take(f.Document(tree, c.Config), c.Config.Conventions)
	return read
}

// takeOthers adds the statements and the retired requirements. A live requirement keeps any id that it shares.
func (f *Feature) takeOthers(doc *document.Document) {
	add := func(written document.Requirement) *Requirement {
		r := f.newSentence(doc, written)
		f.Sentences = append(f.Sentences, r)
		if f.ByID[written.ID] == nil {
			f.ByID[written.ID] = r
		}
		return r
	}
	for _, written := range doc.Statements {
		add(written).Statement = true
	}
	for _, written := range doc.Retired {
		add(written).Retired = true
	}
}

// sortSentences derives from Sentences all that depends on which of them are live requirements.
func (f *Feature) sortSentences() {
	f.Requirements, f.Retired = make([]*Requirement, 0, len(f.Sentences)), nil
	digests := make([]string, 0, len(f.Sentences))
	for i, r := range f.Sentences {
		r.Index = i
		switch {
		case r.Statement:
		case r.Retired:
			f.Retired = append(f.Retired, r)
		default:
			f.Requirements, digests = append(f.Requirements, r), append(digests, r.Digest())
		}
	}
	f.Digests = strings.Join(digests, " ")
}

// dropFormFindings drops what was found on the text of some ids. What a change does is another matter.
func (f *Feature) dropFormFindings(isLeftOut func(id string) bool) {
	f.Findings = slices.DeleteFunc(f.Findings, func(found report.Finding) bool {
		return isLeftOut(found.Requirement) && found.Code != report.ChangeCollision &&
			found.Code != report.ChangeTargetUnknown
	})
}

// IsDormant reports whether an entry of the feature's model is kept only as history.
func (f *Feature) IsDormant(entry *modelfile.Entry) bool { return f.dormant[entry] }

func (f *Feature) markDormant(entry *modelfile.Entry) {
	if f.dormant == nil {
		f.dormant = map[*modelfile.Entry]bool{}
	}
	f.dormant[entry] = true
}

// restRetired sets aside the entries of retired sentences.
func (f *Feature) restRetired() {
	f.Bindings = slices.DeleteFunc(f.Bindings, func(b Binding) bool {
		if b.Requirement.Retired {
			f.Resting = append(f.Resting, b)
			b.Home.markDormant(b.Entry)
		}
		return b.Requirement.Retired
	})
	if f.Retired == nil {
		return
	}
	// A reader leaves out the statements of what is retired.
	f.Strays = slices.DeleteFunc(f.Strays, func(stray *modelfile.Entry) bool {
		isRetired := len(f.Requirements) == 0 || f.hasRetiredOwner(stray.Place.Key)
		if !isRetired || f.ByID[stray.Place.Key] != nil {
			return false
		}
		f.markDormant(stray)
		return true
	})
}

// RetiredDemands returns each `then` in its model that belongs to a retired sentence, in no order.
func (f *Feature) RetiredDemands() (demands []string) {
	for entry := range f.dormant {
		for _, clause := range entry.Clauses {
			demands = append(demands, clause.Then.Text)
		}
	}
	return demands
}

// hasRetiredOwner reports whether an id is that of a retired requirement, a dot and more.
func (f *Feature) hasRetiredOwner(id string) bool {
	for end, mark := range id {
		if owner := f.ByID[id[:end]]; mark == '.' && owner != nil && owner.Retired {
			return true
		}
	}
	return false
}

func (f *Feature) newSentence(doc *document.Document, written document.Requirement) *Requirement {
	sentence := finding.Clip(written.Sentence, finding.LongestSentence)
	r := &Requirement{
		Subject: report.Subject{Feature: f.Name, Requirement: written.ID, Sentence: sentence},
		Text:    written.Sentence, Owner: written.Owner, file: doc.File, span: written.Span,
	}
	if f.delta.isOpen() {
		r.Change = f.delta.change
	}
	return r
}

// IsInForce is false of a feature whose requirements are all retired, and of a change that brings none.
func (f *Feature) IsInForce() bool {
	return len(f.Requirements) > 0 || len(f.Retired) == 0 && len(f.blocks) == 0
}
