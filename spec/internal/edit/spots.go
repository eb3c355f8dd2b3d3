package edit

import (
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// spot ties a place in a revised model to the input that it was written from.
type spot struct {
	place *tomlfile.Place
	field
}

type fileLine struct {
	path string
	line int
}

func (r *Revision) findSpots() {
	r.input.spots = map[fileLine][]spot{}
	add := func(place *tomlfile.Place, from field) {
		if place != nil && from.line != nil {
			at := fileLine{place.At().Path, place.At().Line}
			r.input.spots[at] = append(r.input.spots[at], spot{place, from})
		}
	}
	for _, e := range r.input.entries {
		written := r.after.corpus.Named(e.Feature).Model.Entry(e.Subject.Requirement)
		if written == nil || textOf(written).tables("") != e.text.tables("") {
			continue // its file is too large to be written
		}
		add(written.Place, e.lines[0].id)
		add(written.Intent.Place, e.intent)
		for i, l := range e.clauses {
			add(written.Clauses[i].When.Place, l.when)
			add(written.Clauses[i].Then.Place, l.then)
		}
		for i, override := range e.overrides {
			add(written.Overrides[i].Place, override)
		}
		for _, l := range e.lines {
			if written.Temporal && l.holds.text == e.text.holds {
				add(written.Clauses[0].When.Place, l.holds)
			}
		}
	}
	for _, a := range r.input.assumptions {
		if written := r.written(a); written != nil {
			add(written.Place, a.assume)
		}
	}
}

// spotAt returns nil unless the input gave what stands at a location.
func (r *Revision) spotAt(at report.Location) *spot {
	if r.input == nil {
		return nil
	}
	for _, s := range r.input.spots[fileLine{at.Path, at.Line}] {
		if extent := s.place.At(); extent.Column <= at.Column && at.Column < extent.EndColumn {
			return &s
		}
	}
	return nil
}

// faultAt places a fault where the input has what stands at a location.
func (s *spot) faultAt(at report.Location, message string) Fault {
	if at.Column > s.place.At().Column {
		for offset := range len(s.text) + 1 {
			if s.place.Within(offset, offset).Column >= at.Column {
				return s.faultWithin(offset, message)
			}
		}
	}
	return s.fault(message)
}
