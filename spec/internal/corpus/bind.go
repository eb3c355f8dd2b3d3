package corpus

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/parallel"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Binding ties a model entry to its sentence. An entry follows the sentence that
// it was stamped with, wherever that goes, and otherwise belongs to the one with its id.
type Binding struct {
	Requirement *Requirement
	Entry       *modelfile.Entry
	// Home is the feature whose model holds the entry.
	Home *Feature
	// Stale is true when the entry was stamped with another sentence.
	Stale bool
}

// Moved reports whether the entry's key or file is no longer its sentence's.
func (b Binding) Moved() bool {
	return b.Entry.Place.Key != b.Requirement.Requirement || b.Home.Name != b.Requirement.Feature
}

// Referent returns the sentence that FEATURE:ID means in a model, or nil. Such a name
// is the key of an entry, so it follows that entry's sentence until both are written again.
func (f *Feature) Referent(id string) *Requirement {
	if r, isKey := f.follows[id]; isKey {
		return r
	}
	return f.ByID[id]
}

// IsInDoubt reports whether a renumbered sentence has taken an id, and no entry shows what the id meant before.
func (f *Feature) IsInDoubt(id string) bool {
	_, isKey := f.follows[id]
	return f.renumbered[id] && !isKey
}

// Superseded reports whether a stray needs no finding: it is only a draft of the sentence with its id,
// which another entry has followed there, or an archived change has modified or removed its sentence.
func (f *Feature) Superseded(stray *modelfile.Entry) bool { return f.superseded[stray] }

func isDraftOf(r *Requirement, entry *modelfile.Entry, quoted modelfile.Quoted) bool {
	switch {
	case r == nil || !entry.Draft:
		return false
	case entry.Sentence.Place != nil:
		return entry.Sentence.Text == r.Stamp()
	}
	return !quoted.Differ(entry.Place.Key, r.Text)
}

// binder holds one feature's sentences, in scope or not, and what has been bound to them.
type binder struct {
	*Feature
	sentences *Feature
	bound     map[*Requirement]Binding
	loose     []*modelfile.Entry
	// bequeathed holds its entries for a change that has been applied, and displaced those that such a one outdates.
	bequeathed, displaced []*modelfile.Entry
	byStamp               map[string][]*Requirement
}

// bind gives every feature its bindings and strays.
func (c *Corpus) bind(tree source.Tree) {
	isStamped := func(e modelfile.Entry) bool { return e.Sentence.Place != nil }
	follow := !c.Config.IgnoresWording && slices.ContainsFunc(c.Features, func(f *Feature) bool {
		return f.applied != nil || slices.ContainsFunc(f.Model.Entries, isStamped)
	})
	binders := make([]*binder, len(c.Features))
	parallel.Each(len(c.Features), func(i int) {
		f := c.Features[i]
		f.follows, f.renumbered = map[string]*Requirement{}, map[string]bool{}
		b := &binder{Feature: f, sentences: f, bound: make(map[*Requirement]Binding, len(f.Model.Entries))}
		if follow && !f.Archived && !f.Abandoned { // a sentence may have crossed the edge of the scope
			b.sentences = c.withSentences(tree, f)
		}
		b.bindWithin(follow)
		binders[i] = b
	})
	if follow {
		bindByStamp(binders)
		bindBequeathed(binders)
	}
	parallel.Each(len(binders), func(i int) { binders[i].bindByID(follow) })
}

// bindWithin binds the entries whose own sentence is still in their feature.
func (b *binder) bindWithin(follow bool) {
	for i := range b.Model.Entries {
		entry := &b.Model.Entries[i]
		if b.bequeaths(entry) {
			b.bequeathed = append(b.bequeathed, entry)
			continue
		}
		r := b.sentences.ByID[entry.Place.Key]
		if r != nil && (!follow || entry.Sentence.Place != nil && entry.Sentence.Text == r.Stamp()) {
			b.bound[r] = Binding{Requirement: r, Entry: entry, Home: b.Feature}
		} else {
			b.loose = append(b.loose, entry)
		}
	}
	if follow {
		b.releaseShiftedTwins()
		bindByStamp([]*binder{b})
	}
}

// bindByStamp gives loose entries the free sentences that have their stamps, among some features.
func bindByStamp(binders []*binder) {
	type holder struct {
		*binder
		entry *modelfile.Entry
	}
	waiting := map[string][]holder{}
	for _, b := range binders {
		for _, entry := range b.loose {
			if entry.Sentence.Place != nil {
				waiting[entry.Sentence.Text] = append(waiting[entry.Sentence.Text], holder{b, entry})
			}
		}
	}
	if len(waiting) == 0 {
		return
	}
	// Sentences that read alike keep their order when they are renumbered.
	for _, holders := range waiting {
		slices.SortStableFunc(holders, func(x, y holder) int {
			return cmp.Or(strings.Compare(x.Name, y.Name), compareIDs(x.entry.Place.Key, y.entry.Place.Key))
		})
	}
	placed := map[*modelfile.Entry]bool{}
	for _, b := range binders {
		for _, r := range b.sentences.Sentences {
			if b.bound[r].Entry != nil || b.sentences.ByID[r.Requirement] != r {
				continue
			}
			// Somebody wrote that entry for this sentence, and it has no stamp to say so.
			if own := b.Model.Entry(r.Requirement); len(binders) > 1 && own != nil && own.Sentence.Place == nil {
				continue
			}
			if stamp := r.Stamp(); len(waiting[stamp]) > 0 {
				first := waiting[stamp][0]
				waiting[stamp] = waiting[stamp][1:]
				b.bound[r], placed[first.entry] = Binding{Requirement: r, Entry: first.entry, Home: first.Feature}, true
				first.follows[first.entry.Place.Key] = r
				b.renumbered[r.Requirement] = first.binder == b
			}
		}
	}
	for _, b := range binders {
		b.loose = slices.DeleteFunc(b.loose, func(entry *modelfile.Entry) bool { return placed[entry] })
	}
}

// bindByID gives each entry that is still loose the sentence with its id, if that is free.
func (b *binder) bindByID(follow bool) {
	if !b.InScope {
		return
	}
	for _, entry := range b.loose {
		if r := b.ByID[entry.Place.Key]; r != nil && b.bound[r].Entry == nil && !slices.Contains(b.displaced, entry) {
			b.bound[r] = Binding{Requirement: r, Entry: entry, Home: b.Feature, Stale: follow && entry.Sentence.Place != nil}
		} else if r := b.renamed(entry.Place.Key); r != nil && b.bound[r].Entry == nil && entry.Sentence.Place == nil {
			b.bound[r], b.follows[entry.Place.Key] = Binding{Requirement: r, Entry: entry, Home: b.Feature}, r
		} else {
			b.Strays = append(b.Strays, entry)
			b.follows[entry.Place.Key] = nil
		}
	}
	if b.Strays != nil {
		quoted := b.Model.QuotedSentences()
		b.superseded = map[*modelfile.Entry]bool{}
		for _, stray := range b.Strays {
			b.superseded[stray] = isDraftOf(b.ByID[stray.Place.Key], stray, quoted) || b.wasRemoved(stray.Place.Key)
			if slices.Contains(b.displaced, stray) {
				// With no stamp, it may be somebody's work on the new sentence.
				b.superseded[stray] = stray.Sentence.Place != nil
				b.markDormant(stray)
				delete(b.follows, stray.Place.Key)
			}
		}
	}
	b.Bindings = slices.SortedFunc(maps.Values(b.bound), func(x, y Binding) int {
		return strings.Compare(x.Requirement.Requirement, y.Requirement.Requirement)
	})
}

var digits = regexp.MustCompile(`[0-9]+`)

// compareIDs puts 2.9 before 2.10.
func compareIDs(a, b string) int {
	pad := func(number string) string { return fmt.Sprintf("%020s", number) }
	return strings.Compare(digits.ReplaceAllStringFunc(a, pad), digits.ReplaceAllStringFunc(b, pad))
}
