package edit

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// Stamp records the present wording in the entries of the named sentences, and ends their being drafts.
func Stamp(tree source.Tree, names []string) (*Revision, error) {
	r := revise(tree, pathsAmong(tree, names))
	var chosen []corpus.Binding
	seen := map[*modelfile.Entry]bool{}
	for _, name := range names {
		bindings, err := r.bindingsNamed(name)
		if err != nil {
			return nil, err
		}
		for _, b := range bindings {
			if !seen[b.Entry] && (b.Entry.Draft || b.Entry.Sentence.Text != b.Requirement.Stamp()) {
				seen[b.Entry], chosen = true, append(chosen, b)
			}
		}
	}
	drafts := newDraftReview(r.project)
	var untouched []string
	for _, b := range chosen {
		if reason := cmp.Or(drafts.otherSentence(b), drafts.unreadPart(b)); reason != "" {
			r.note("%s %s", fullID(b.Requirement), reason)
			continue
		}
		if drafts.isUntouched(b) {
			untouched = append(untouched, fullID(b.Requirement))
		}
		model := r.model(b.Home)
		model.Change(stamp(*b.Entry, b.Requirement.Stamp())...)
		model.requote(b.Entry, b.Requirement, b.Entry.Place.Key)
		model.entries++
	}
	if untouched != nil {
		r.note("stamped as drafted, with no change: %s. A draft is only a guess, and lint now trusts it; "+
			"check each against its sentence", listed(untouched))
	}
	if err := r.finish(); err != nil {
		return nil, err
	}
	// Nobody asks a stamp for its faults, and without the file that has one it would be half done.
	if r.faults != nil {
		return nil, errors.New(r.faults[0].Message)
	}
	return r, nil
}

// listed names the first few.
func listed(names []string) string {
	const most = 5
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

// pathsAmong lets a feature that no glob finds be named by its path.
func pathsAmong(tree source.Tree, names []string) (paths []string) {
	for _, name := range names {
		feature, _, _ := corpus.CutID(name)
		name = cmp.Or(feature, name)
		if path.Ext(name) != ".md" && tree.Exists(name+".md") {
			name += ".md"
		}
		if fs.ValidPath(path.Clean(name)) && tree.Exists(path.Clean(name)) {
			paths = append(paths, name)
		}
	}
	return paths
}

func stamp(e modelfile.Entry, digest string) []source.Change {
	assignment := "sentence = " + tomlfile.Quote(digest)
	switch {
	case e.Sentence.Place != nil && e.Draft:
		return []source.Change{e.Sentence.Place.Assign(assignment), e.DraftPlace.Clear("draft = false")}
	case e.Sentence.Place != nil || e.DraftPlace != nil:
		return []source.Change{cmp.Or(e.Sentence.Place, e.DraftPlace).Assign(assignment)}
	}
	first := cmp.Or(e.Skip.Place, e.Unclear.Place)
	if len(e.Clauses) > 0 {
		first = cmp.Or(e.Clauses[0].When.Place, e.Clauses[0].Then.Place)
	}
	return []source.Change{first.Precede(assignment)}
}

// bindingsNamed takes FEATURE or FEATURE:ID, and returns the entries of those sentences, none with a fault.
func (p project) bindingsNamed(name string) ([]corpus.Binding, error) {
	f, id := p.featureCalled(name), ""
	if f == nil {
		name, id, _ = corpus.CutID(name)
		f = p.featureCalled(name)
	}
	if f == nil {
		return nil, fmt.Errorf("no feature is named %s; `ears-sdd list --all` shows them", finding.Quote(name))
	}
	err := errors.Join(f.Findings.AsError(report.SpecUnreadable), f.Model.Findings.AsError(report.ModelInvalid))
	if err != nil {
		return nil, err
	}
	if id != "" && f.ByID[id] == nil {
		return nil, fmt.Errorf("%s holds no requirement %s", f.SpecPath, finding.Quote(id))
	}
	bindings := slices.DeleteFunc(slices.Clone(f.Bindings), func(b corpus.Binding) bool {
		return !b.Home.Read || id != "" && b.Requirement.Requirement != id
	})
	for _, b := range bindings {
		if b.Entry.Faulty {
			return nil, b.Home.Model.Findings.AsError(report.ModelInvalid)
		}
	}
	if len(bindings) == 0 {
		return nil, fmt.Errorf("%s has no model entry to stamp; `ears-sdd model draft` makes one", cmp.Or(id, f.Name))
	}
	return bindings, nil
}

// featureCalled returns nil unless the name means just one.
func (p project) featureCalled(name string) *corpus.Feature {
	if matches := p.corpus.Called(name); len(matches) == 1 {
		return matches[0]
	}
	return nil
}
