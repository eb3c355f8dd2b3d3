package edit

import (
	"fmt"
	"path"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
)

// sentenceNamed looks up FEATURE:ID by the ids of the specification, or says what would be right.
func (p project) sentenceNamed(
	name string, suggester *finding.Suggester,
) (f *corpus.Feature, r *corpus.Requirement, complaint string) {
	feature, id, found := corpus.CutID(name)
	if !found {
		return nil, nil, finding.Quote(name) + " must be FEATURE:ID" + p.featureWith(name)
	}
	switch matches := p.corpus.Called(feature); len(matches) {
	case 0:
		return nil, nil, "no feature is named " + finding.Quote(feature) + p.nearestFeature(feature, suggester)
	case 1:
		f = matches[0]
	default:
		return nil, nil, eitherFeature(feature, matches[0].Name, matches[1].Name)
	}
	switch unreadable := f.Findings.AsError(report.SpecUnreadable); {
	case !f.Read && unreadable != nil:
		return nil, nil, unreadable.Error()
	case f.ByID[id] == nil:
		return nil, nil, f.SpecPath + " holds no requirement " + finding.Quote(id) + nearestID(f, id, suggester)
	case f.ByID[id].Retired:
		return nil, nil, finding.Quote(name) + " is retired, so it needs no entry"
	}
	return f, f.ByID[id], ""
}

func (p project) featureWith(id string) string {
	for _, f := range p.corpus.Features {
		if f.ByID[id] != nil {
			return ", such as " + finding.Quote(fullID(f.ByID[id]))
		}
	}
	return ", as `ears-sdd model next` shows it"
}

func (p project) nearestFeature(name string, suggester *finding.Suggester) string {
	var names []string
	for _, f := range p.corpus.Features {
		names = append(names, f.Name, path.Base(f.Name))
	}
	if nearest := suggester.Nearest(name, names); nearest != "" {
		return "; did you mean " + finding.Quote(nearest) + "?"
	}
	return "; `ears-sdd list --all` shows them"
}

func nearestID(f *corpus.Feature, id string, suggester *finding.Suggester) string {
	if len(f.Requirements) == 0 {
		return ""
	}
	ids := make([]string, len(f.Requirements))
	for i, r := range f.Requirements {
		ids[i] = r.Requirement
	}
	advice := "; its ids run from " + finding.Quote(ids[0]) + " to " + finding.Quote(ids[len(ids)-1])
	if nearest := suggester.Nearest(id, ids); nearest != "" {
		advice += ", and the nearest is " + finding.Quote(nearest)
	}
	return advice
}

// eitherFeature is the complaint about a name that two features end in.
func eitherFeature(name, first, second string) string {
	return fmt.Sprintf("%s may be %s or %s; give more of its path",
		finding.Quote(name), finding.Quote(first), finding.Quote(second))
}
