package corpus

import (
	"cmp"
	"path"

	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// readAbandoned adds a feature for each model that a moved specification left behind.
// It has no sentences and is out of scope, but its stamped entries follow theirs.
func (c *Corpus) readAbandoned(tree source.Tree) {
	var unclaimed map[string]*Feature
	var abandoned []*Feature
	for i := range c.Orphans {
		orphan := &c.Orphans[i]
		name := path.Dir(orphan.At.Path)
		if !orphan.Alone || c.Named(name) != nil {
			continue
		}
		if unclaimed == nil {
			unclaimed = c.unclaimedStamps(tree)
		}
		f := readFeature(tree, c.Config, unlistedFeature(name).Feature)
		for _, entry := range f.Model.Entries {
			if heir := unclaimed[entry.Sentence.Text]; heir != nil {
				orphan.Heir = cmp.Or(orphan.Heir, heir.SpecPath)
			}
		}
		if orphan.Heir != "" {
			// Entries that left would lose what the model declares, which is read only while one of them is there.
			orphan.Declares = f.declares()
			f.Abandoned, f.Read = true, !orphan.Declares
			abandoned = append(abandoned, f)
		}
	}
	c.add(abandoned)
}

// unclaimedStamps returns, by stamp, a feature that has the sentence and no entry for it.
func (c *Corpus) unclaimedStamps(tree source.Tree) map[string]*Feature {
	unclaimed := map[string]*Feature{}
	for _, f := range c.Features {
		if f.Archived {
			continue
		}
		for _, r := range c.withSentences(tree, f).Sentences {
			own := f.Model.Entry(r.Requirement)
			if own == nil || own.Sentence.Place != nil && own.Sentence.Text != r.Stamp() {
				unclaimed[r.Stamp()] = f
			}
		}
	}
	return unclaimed
}

// declares reports whether the feature's files hold more than entries.
func (f *Feature) declares() bool {
	m, w := f.Model, f.Model.World
	count := len(m.Terms) + len(m.Effects) + len(w.Assumptions) + len(w.Covers) + len(w.Transitions)
	return count > 0 || w.Behavior != nil || m.Faulty || f.Vocabulary.Exists
}
