package corpus

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// side is what `old` or `by` names: one sentence of a feature or, with no id, all of it.
type side struct{ feature, id string }

func (s side) String() string { return strings.TrimSuffix(s.feature+":"+s.id, ":") }

// supersession is a [[supersede]] table with its names looked up.
type supersession struct {
	modelfile.Supersession
	old, by side
	// visiting and judged are the marks of the search for cycles.
	visiting, judged, endless bool
}

type superseder struct {
	*Corpus
	tree  source.Tree
	byOld map[side][]*supersession
	// peeked holds the features out of scope whose ids had to be read.
	peeked    map[*Feature]*Feature
	findings  finding.List
	suggester finding.Suggester
}

// supersede retires what the [[supersede]] tables name. A table with a fault retires nothing.
func (c *Corpus) supersede(tree source.Tree) finding.List {
	s := superseder{Corpus: c, tree: tree, byOld: map[side][]*supersession{}, peeked: map[*Feature]*Feature{}}
	var all []*supersession
	for _, written := range c.Intentions.Supersessions {
		old, oldIsKnown := s.lookUp(written.Old)
		by, byIsKnown := s.lookUp(written.By)
		if oldIsKnown && byIsKnown {
			one := &supersession{Supersession: written, old: old, by: by}
			all, s.byOld[old] = append(all, one), append(s.byOld[old], one)
		}
	}
	retiring := map[side]*supersession{}
	for _, one := range all {
		if s.isEndless(one) {
			s.reject(one.By, "what supersedes "+finding.Quote(one.old.String())+
				" leads into a cycle, so nothing would be left in force")
		} else {
			retiring[one.old] = one
		}
	}
	if len(retiring) > 0 {
		for _, f := range c.Features {
			f.retire(retiring)
		}
	}
	return s.findings
}

func (s *superseder) reject(name tomlfile.String, fault string) *report.Finding {
	return s.findings.Add(report.SupersedeInvalid, name.Place.At(), "this table retires nothing: "+fault, name.Text)
}

// lookUp takes FEATURE:ID as a model does, so that it follows an entry's sentence until `model sync` writes it again.
func (s *superseder) lookUp(name tomlfile.String) (found side, isKnown bool) {
	feature, id := name.Text, ""
	if len(s.Called(feature)) == 0 {
		feature, id, _ = CutID(name.Text)
	}
	matches := s.Called(feature)
	switch {
	case len(matches) == 0:
		names := make([]string, len(s.Features))
		for i, f := range s.Features {
			names[i] = f.Name
		}
		finding.Suggest(s.reject(name, "no feature is named "+finding.Quote(feature)), s.suggester.Nearest(feature, names))
		return side{}, false
	case len(matches) > 1:
		s.reject(name, finding.Quote(feature)+" may be "+finding.Quote(matches[0].Name)+" or "+finding.Quote(matches[1].Name))
		return side{}, false
	case feature == name.Text:
		return side{feature: matches[0].Name}, true
	}
	f := matches[0]
	if f.IsInDoubt(id) {
		s.reject(name, "sentences were renumbered, so "+finding.Quote(name.Text)+
			" may have meant another; check it, and then run `ears-sdd model sync`")
		return side{}, false
	}
	if r := f.Referent(id); r != nil {
		return side{r.Feature, r.Requirement}, true
	}
	if s.peeked[f] == nil {
		s.peeked[f] = s.withSentences(s.tree, f)
	}
	read := s.peeked[f]
	if id != "" && (!read.Read || read.ByID[id] != nil) { // an unreadable specification has its own finding
		return side{f.Name, id}, true
	}
	ids := make([]string, len(read.Sentences))
	for i, r := range read.Sentences {
		ids[i] = r.Requirement
	}
	finding.Suggest(s.reject(name, f.SpecPath+" holds no requirement "+finding.Quote(id)), s.suggester.Nearest(id, ids))
	return side{}, false
}

// isEndless reports whether following `by` from table to table comes to one of them a second time.
func (s *superseder) isEndless(one *supersession) bool {
	if one.visiting || one.judged {
		return one.visiting || one.endless
	}
	one.visiting = true
	for _, covering := range []side{one.by, {feature: one.by.feature}} {
		for _, next := range s.byOld[covering] {
			one.endless = s.isEndless(next) || one.endless
		}
	}
	one.visiting, one.judged = false, true
	return one.endless
}

// retire takes the feature's sentences that are named, themselves or by their owner or feature, out of force.
func (f *Feature) retire(retiring map[side]*supersession) {
	retired := map[string]bool{}
	for _, r := range f.Sentences {
		for _, id := range []string{r.Requirement, r.Owner, ""} {
			if one := retiring[side{f.Name, id}]; one != nil && !r.Retired {
				r.Retired, r.SupersededBy, retired[r.Requirement] = true, one.by.String(), true
				r.Supersession = &one.Supersession
			}
		}
	}
	if len(retired) == 0 {
		return
	}
	f.dropFormFindings(func(id string) bool { return retired[id] || retiring[side{feature: f.Name}] != nil })
	f.sortSentences()
}
