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
	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/settings"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// Stamp returns the edits that record the present wording in the named entries, and end their being drafts.
func Stamp(tree source.Tree, names []string) ([]Edit, error) {
	p := load(tree, settings.Conventions{}, discover.Request{All: true, Specs: pathsAmong(tree, names)})
	chosen := map[*tomlfile.Place]bool{}
	for _, name := range names {
		entries, err := p.entriesNamed(name)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			chosen[entry.Place] = true
		}
	}
	var edits []Edit
	for _, f := range p.corpus.Features {
		var changes []source.Change
		stamped := 0
		for _, entry := range f.Model.Entries {
			if r := f.ByID[entry.Place.Key]; chosen[entry.Place] && (entry.Draft || entry.Sentence.Text != r.Stamp()) {
				changes = append(changes, stamp(entry, r.Stamp())...)
				stamped++
			}
		}
		if stamped == 0 {
			continue
		}
		edit, err := p.apply(f.Model.Path, changes...)
		if err != nil {
			return nil, err
		}
		edit.Entries = stamped
		edits = append(edits, edit)
	}
	return edits, nil
}

// pathsAmong lets a feature that no glob finds be named by its path.
func pathsAmong(tree source.Tree, names []string) (paths []string) {
	for _, name := range names {
		if colon := strings.LastIndexByte(name, ':'); colon > 0 {
			name = name[:colon]
		}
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

// entriesNamed takes FEATURE or FEATURE:ID, and returns entries that all have a requirement and no fault.
func (p project) entriesNamed(name string) ([]modelfile.Entry, error) {
	f, id := p.featureCalled(name), ""
	if colon := strings.LastIndexByte(name, ':'); f == nil && colon >= 0 {
		name, id = name[:colon], name[colon+1:]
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
	entries := slices.DeleteFunc(slices.Clone(f.Model.Entries), func(e modelfile.Entry) bool {
		return f.ByID[e.Place.Key] == nil || id != "" && e.Place.Key != id
	})
	if len(entries) == 0 {
		return nil, fmt.Errorf("%s has no model entry to stamp; `ears-sdd model draft` makes one", cmp.Or(id, f.Name))
	}
	return entries, nil
}

// featureCalled returns nil unless the name means just one.
func (p project) featureCalled(name string) *corpus.Feature {
	if matches := p.corpus.Called(name); len(matches) == 1 {
		return matches[0]
	}
	return nil
}
