package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// Sync gives each entry the key and the file of its sentence, and drops the entries that have none.
func Sync(tree source.Tree) (*Revision, error) {
	r := revise(tree, nil)
	if err := cmp.Or(r.unusable(), r.refusedModels()); err != nil {
		return nil, err
	}
	m := r.newMover(r.corpus.Features)
	m.dropsAll = true
	if err := m.move(); err != nil {
		return nil, err
	}
	r.renameTiedDismissals()
	for _, orphan := range r.corpus.Orphans {
		switch {
		case orphan.Declares:
			r.note("kept %s, whose entries follow their sentences to %s; %s", orphan.At.Path, orphan.Heir, orphan.Remedy())
		case orphan.Heir != "":
			r.note("%s has no specification; remove it once it holds nothing that you need", orphan.At.Path)
		}
	}
	return r, r.finish()
}

// mover makes the keys of some features' entries the ids of their sentences.
type mover struct {
	*Revision
	chosen map[*corpus.Feature]bool
	// replaced holds the entries that the caller removes.
	replaced map[*modelfile.Entry]bool
	// dropsAll also drops the strays that are in nobody's way.
	dropsAll bool
	// fates has the sentence of each key that is given up, or nil where its entry is dropped.
	fates map[entryKey]*corpus.Requirement
	// unreachable keeps [unreachableIn] of each feature, which every stray asks.
	unreachable map[*corpus.Feature]map[string]string
}

type entryKey struct {
	feature *corpus.Feature
	id      string
}

// movable leaves out the entry of an unreadable specification, whose own sentence may well be there.
func movable(b corpus.Binding) bool { return b.Moved() && b.Home.Read }

// newMover takes some features, and all that have exchanged sentences with them.
func (r *Revision) newMover(features []*corpus.Feature) *mover {
	partners := map[*corpus.Feature][]*corpus.Feature{}
	for _, f := range r.corpus.Features {
		for _, b := range slices.Concat(f.Bindings, f.Resting) {
			if movable(b) && b.Home != f {
				partners[f], partners[b.Home] = append(partners[f], b.Home), append(partners[b.Home], f)
			}
		}
	}
	m := &mover{
		Revision: r, chosen: map[*corpus.Feature]bool{}, replaced: map[*modelfile.Entry]bool{},
		fates: map[entryKey]*corpus.Requirement{}, unreachable: map[*corpus.Feature]map[string]string{},
	}
	for waiting := slices.Clone(features); len(waiting) > 0; waiting = waiting[1:] {
		if f := waiting[0]; !m.chosen[f] {
			m.chosen[f], waiting = true, append(waiting, partners[f]...)
		}
	}
	return m
}

func (m *mover) move() error {
	var moved []corpus.Binding
	for _, f := range m.corpus.Features {
		if !m.chosen[f] {
			continue
		}
		for _, stray := range f.Strays {
			if err := m.dropStray(f, stray); err != nil {
				return err
			}
		}
		for _, b := range slices.Concat(f.Bindings, f.Resting) {
			if movable(b) {
				moved = append(moved, b)
				m.fates[entryKey{b.Home, b.Entry.Place.Key}] = b.Requirement
			}
		}
	}
	for _, b := range moved {
		if err := m.moveEntry(b); err != nil {
			return err
		}
	}
	if len(m.fates) == 0 {
		return nil
	}
	m.redirectOverrides()
	m.redirectDismissals()
	return m.redirectSupersessions()
}

func (m *mover) dropStray(f *corpus.Feature, stray *modelfile.Entry) error {
	id := stray.Place.Key
	inTheWay := f.ByID[id] != nil
	if !inTheWay && !m.dropsAll {
		return nil
	}
	switch doubt := m.doubtAbout(f, stray); {
	case doubt != "" && inTheWay:
		return fmt.Errorf("%s: the key %s is needed for another sentence, but %s; mend that, or remove the entry",
			position(stray.Place.AtKey()), id, doubt)
	case doubt != "":
		m.note("kept %s:%s, whose sentence was not found, since %s", f.Name, id, doubt)
		return nil
	}
	if !f.IsDormant(stray) { // otherwise the id still means the same requirement
		m.fates[entryKey{f, id}] = nil
	}
	model, quotation := m.model(f), ""
	model.EditComments(id, func(line string) string {
		if quotes(line, stray, nil) {
			quotation = " (" + strings.TrimSpace(strings.TrimPrefix(line, "# "+id+": ")) + ")"
		}
		return line
	})
	model.remove(stray, nil)
	model.entries++
	reason := "is gone or reworded"
	switch {
	case f.IsDormant(stray):
		reason = "was modified by an archived change"
	case f.Superseded(stray) && inTheWay:
		reason = "has an entry besides this draft"
	}
	m.note("dropped %s:%s, whose sentence%s %s: %s", f.Name, id, quotation, reason, textOf(stray).summary())
	return nil
}

// doubtAbout returns why a stray's sentence may still be there, or "".
func (m *mover) doubtAbout(home *corpus.Feature, stray *modelfile.Entry) string {
	for _, f := range m.corpus.Features {
		if (!f.Read || f.HasGaps) && (f == home || stray.Sentence.Place != nil) {
			return f.SpecPath + " cannot be read"
		}
		if m.unreachable[f] == nil {
			m.unreachable[f] = unreachableIn(f)
		}
		if why := m.unreachable[f][stray.Sentence.Text]; why != "" {
			return why
		}
	}
	for _, found := range home.Findings {
		switch {
		case found.Code == report.ReqNone:
			return home.SpecPath + " holds no requirement at all"
		case found.Code == report.ReqUnread && home.ByID[stray.Place.Key] == nil:
			return position(found.Location) + " has text that was not read"
		}
	}
	return ""
}

// unreachableIn says, by stamp, where a feature has a sentence that no entry can follow.
func unreachableIn(f *corpus.Feature) map[string]string {
	places := map[string]string{}
	note := func(r *corpus.Requirement, why string) {
		if stamp := r.Stamp(); places[stamp] == "" {
			places[stamp] = position(r.At()) + " has it under an id " + why
		}
	}
	for _, r := range f.Sentences {
		if f.ByID[r.Requirement] != r {
			note(r, "that is used twice")
		}
	}
	for _, b := range f.Bindings {
		if b.Entry.Sentence.Place == nil {
			note(b.Requirement, "whose entry has no stamp")
		}
	}
	return places
}

func (m *mover) moveEntry(b corpus.Binding) error {
	entry, to := b.Entry, m.corpus.Named(b.Requirement.Feature)
	switch {
	case m.replaced[entry]:
		return nil
	case b.Home == to:
		m.model(to).rekey(entry, b.Requirement)
	case entry.Faulty:
		return fmt.Errorf("%s: this entry must move to %s, and has a fault to mend first; `ears-sdd lint --all` shows it",
			position(entry.Place.AtKey()), modelPath(to))
	case to.Model.Refused:
		return to.Model.Findings.AsError(report.ModelInvalid)
	default:
		m.moveAcross(b, to)
	}
	m.note("moved %s:%s to %s", b.Home.Name, entry.Place.Key, fullID(b.Requirement))
	return nil
}

func (m *mover) moveAcross(b corpus.Binding, to *corpus.Feature) {
	text, home := textOf(b.Entry), m.model(b.Home)
	text.overrides = nil
	for _, override := range b.Entry.Overrides {
		if name := m.redirect(override); name != "" {
			text.overrides = append(text.overrides, name)
		}
	}
	home.gone[b.Entry] = true
	home.entries++
	var comments strings.Builder
	for line := range strings.Lines(home.Cut(b.Entry.Place.Key)) {
		if !quotes(line, b.Entry, b.Requirement) {
			comments.WriteString(line)
		}
	}
	m.model(to).write(b.Requirement, text, comments.String(), nil)
}

// redirect returns what a reference must become, or "" if what it meant is dropped.
func (m *mover) redirect(reference tomlfile.String) string {
	feature, id, found := corpus.CutID(reference.Text)
	if _, isEffect := m.Effects.Domains[intentions.Effect(reference.Text)]; !found || isEffect {
		return reference.Text
	}
	f := m.featureCalled(feature)
	switch target, changes := m.fates[entryKey{f, id}]; {
	case !changes:
		return reference.Text
	case target == nil:
		m.note("dropped what %s said of %s", position(reference.Place.At()), reference.Text)
		return ""
	case target.Feature == f.Name:
		return feature + ":" + target.Requirement
	default:
		return m.corpus.Reference(target)
	}
}

func (m *mover) redirectOverrides() {
	for _, f := range m.corpus.Features {
		for i := range f.Model.Entries {
			entry := &f.Model.Entries[i]
			if m.replaced[entry] || m.isGone(f, entry) {
				continue
			}
			for _, override := range entry.Overrides {
				switch name := m.redirect(override); name {
				case override.Text:
				case "":
					m.model(f).Change(override.Place.Drop())
				default:
					m.model(f).Change(override.Place.Set(tomlfile.Quote(name)))
				}
			}
		}
	}
}

// redirectDismissals leaves a dismissal of a sentence that is gone, whose reason is a person's to delete.
func (m *mover) redirectDismissals() {
	for _, dismissal := range m.Dismissals {
		if dismissal.Stamps != nil {
			continue // it finds its own sentences
		}
		for _, name := range dismissal.Names {
			feature, id, _ := corpus.CutID(name.Text)
			switch target, changes := m.fates[entryKey{m.corpus.NamedWithin(feature), id}]; {
			case !changes:
			case target == nil:
				m.note("%s dismisses a conflict of %s, whose sentence is gone; remove that dismissal",
					position(name.Place.At()), name.Text)
			default:
				m.repoint(name, target)
			}
		}
	}
}

// redirectSupersessions keeps each [[supersede]] with the sentences that it meant. Once an entry is dropped, nothing
// shows that its id meant another sentence, and the one that has the id now would be retired unseen.
func (m *mover) redirectSupersessions() error {
	arrived := map[*corpus.Requirement]bool{}
	for _, target := range m.fates {
		arrived[target] = target != nil
	}
	for _, supersession := range m.corpus.Intentions.Supersessions {
		for _, name := range []tomlfile.String{supersession.Old, supersession.By} {
			feature, id, found := corpus.CutID(name.Text)
			f := m.featureCalled(feature)
			switch target, changes := m.fates[entryKey{f, id}]; {
			case !found || f == nil:
			case target != nil:
				m.repoint(name, target)
			case !changes && arrived[f.ByID[id]]:
				m.note("%s names %s, whose sentence had another id; check that the [[supersede]] means that sentence",
					position(name.Place.At()), name.Text)
			case changes && f.ByID[id] != nil:
				return fmt.Errorf("%s: the sentence that was %s is gone or reworded, and another has its id; "+
					"nothing was written. Remove this [[supersede]] or, to keep it, the old entry in %s",
					position(name.Place.At()), name.Text, f.Model.Path)
			}
		}
	}
	return nil
}

// repoint makes a name in the intentions file that of a sentence.
func (r *Revision) repoint(name tomlfile.String, to *corpus.Requirement) {
	path := r.corpus.Intentions.Path
	r.others[path] = append(r.others[path], name.Place.Set(tomlfile.Quote(r.corpus.Reference(to))))
}
