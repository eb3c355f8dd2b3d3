package corpus

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
)

// releaseShiftedTwins loosens the entries whose id may fit only by chance. Twins are sentences that read alike, and
// whose entries may still differ, as their headings do. Renumbering can give one the id that another had, and
// it is then between other sentences than that entry was.
func (b *binder) releaseShiftedTwins() {
	if !slices.ContainsFunc(b.loose, func(entry *modelfile.Entry) bool { return entry.Sentence.Place != nil }) {
		return
	}
	var entries []*modelfile.Entry
	for i := range b.Model.Entries {
		if entry := &b.Model.Entries[i]; entry.Sentence.Place != nil {
			entries = append(entries, entry)
		}
	}
	slices.SortStableFunc(entries, func(x, y *modelfile.Entry) int { return compareIDs(x.Place.Key, y.Place.Key) })
	var was, now sequence
	entryAt := map[*modelfile.Entry]int{}
	for _, entry := range entries {
		entryAt[entry] = was.add(entry.Sentence.Text)
	}
	var sentences []*Requirement
	for _, r := range b.sentences.Sentences {
		if stamp := r.Stamp(); was.counts[stamp] > 0 && b.sentences.ByID[r.Requirement] == r {
			sentences = append(sentences, r)
			now.add(stamp)
		}
	}
	hasLoose := map[string]bool{}
	for _, entry := range b.loose {
		hasLoose[entry.Sentence.Text] = true
	}
	for i, r := range sentences {
		entry, stamp := b.bound[r].Entry, now.stamps[i]
		// Where a twin came or went, the ids are all that there is to go by.
		if entry == nil || !hasLoose[stamp] || was.counts[stamp] != now.counts[stamp] {
			continue
		}
		if at := entryAt[entry]; was.at(at-1) != now.at(i-1) && was.at(at+1) != now.at(i+1) {
			delete(b.bound, r)
			b.loose = append(b.loose, entry)
		}
	}
}

// sequence is some stamps in order, and how often each occurs.
type sequence struct {
	stamps []string
	counts map[string]int
}

func (s *sequence) add(stamp string) (index int) {
	if s.counts == nil {
		s.counts = map[string]int{}
	}
	s.counts[stamp]++
	s.stamps = append(s.stamps, stamp)
	return len(s.stamps) - 1
}

// at returns "" beyond either end.
func (s *sequence) at(index int) string {
	if index < 0 || index >= len(s.stamps) {
		return ""
	}
	return s.stamps[index]
}
