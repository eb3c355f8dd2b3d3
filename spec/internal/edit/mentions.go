package edit

import (
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
)

// mention is the name of a term or an effect, or a pattern, where it stands in a revised model.
type mention struct {
	name       string
	column     int
	isOverride bool
}

func (m mention) means(name string) bool { return m.name == name || matches(m.name, name) }

// mentionAt returns the name that a finding is about, or none. That is the last to begin at or before the
// finding's place, since a fault may lie in the operator or the value after it.
func (r *Revision) mentionAt(at report.Location) (last mention) {
	if r.mentions == nil {
		r.mentions = map[fileLine][]mention{}
		for _, f := range r.after.corpus.Features {
			r.noteMentions(f.Model)
		}
	}
	for _, m := range r.mentions[fileLine{at.Path, at.Line}] {
		if last.column < m.column && m.column <= at.Column {
			last = m
		}
	}
	return last
}

func (r *Revision) noteMentions(model *modelfile.Model) {
	note := func(name string, at report.Location, isOverride bool) {
		line := fileLine{at.Path, at.Line}
		r.mentions[line] = append(r.mentions[line], mention{name, at.Column, isOverride})
	}
	guards := model.World.Guards()
	for _, entry := range model.Entries {
		for _, clause := range entry.Clauses {
			guards = append(guards, clause.When, clause.Then)
		}
		for _, override := range entry.Overrides {
			note(override.Text, override.Place.At(), true)
		}
	}
	for _, written := range guards {
		for _, use := range usesOf(written) {
			note(string(use.Term), written.Place.Within(use.Start, use.End), false)
		}
	}
	for _, effect := range model.Effects {
		for _, other := range effect.ConflictsWith {
			note(other.Text, other.Place.At(), false)
		}
	}
	for _, cover := range model.World.Covers {
		for _, effect := range cover.Effects {
			note(effect.Text, effect.Place.At(), false)
		}
	}
	for _, transition := range model.World.Transitions {
		for _, setting := range transition.Set {
			note(setting.Place.Key, setting.Place.AtKey(), false)
		}
	}
}
