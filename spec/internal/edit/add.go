package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// input is the lines of one run, by what they become.
type input struct {
	lines       []*line
	entries     []*newEntry
	assumptions []*newAssumption
	// refused is the text of the lines that are left out.
	refused string
	// referred holds the features that overrides name, and replaced the entries that give way.
	referred []*corpus.Feature
	replaced map[*modelfile.Entry]bool
	// mistyped holds the names whose two types are already a fault.
	mistyped []string
	spots    map[fileLine][]spot
}

// newEntry is the lines with one id.
type newEntry struct {
	*corpus.Requirement
	feature *corpus.Feature
	lines   []*line
	text    entryText
	// old has no Entry if the sentence had none.
	old corpus.Binding
	// clauses, overrides and intent say where those parts of the text came from.
	clauses   []*line
	overrides []field
	intent    field
}

// Add turns JSON lines into stamped entries and assumptions. It goes on with the sound lines, to find every fault.
func Add(tree source.Tree, data []byte) (*Revision, error) {
	lines, refused, faults := readLines(data)
	r := revise(tree, nil)
	if paths := r.unfound(lines); paths != nil {
		r = revise(tree, paths)
	}
	if err := r.unusable(); err != nil {
		return nil, err
	}
	r.faults, r.input = faults, &input{lines: lines, refused: refused}
	r.gatherEntries()

	features := r.input.referred
	for _, e := range r.input.entries {
		features = append(features, e.feature)
	}
	m := r.newMover(features)
	r.input.replaced = m.replaced
	for _, e := range r.input.entries {
		if e.old.Entry != nil {
			m.replaced[e.old.Entry] = true
		}
	}
	if err := m.move(); err != nil {
		return nil, err
	}
	for _, e := range r.input.entries {
		r.writeEntry(e)
	}
	r.writeAssumptions()
	r.checkTypes()
	if err := r.finish(); err != nil {
		return nil, err
	}
	r.findSpots()
	r.noteAssumptions()
	r.noteRefusedModels()
	r.noteIdlePatterns()
	r.hintAtEffects()
	return r, nil
}

// unfound returns the paths of the specifications that lines name and no glob finds.
func (r *Revision) unfound(lines []*line) []string {
	var names []string
	for _, l := range lines {
		if feature, _, found := corpus.CutID(l.id.text); found && feature != "" && r.corpus.Called(feature) == nil {
			names = append(names, l.id.text)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(pathsAmong(r.tree, names))))
}

func (r *Revision) refuse(l *line, fault Fault) {
	r.faults, r.input.refused = append(r.faults, fault), r.input.refused+l.text+"\n"
}

func (r *Revision) gatherEntries() {
	in, bySentence, suggester := r.input, map[*corpus.Requirement]*newEntry{}, new(finding.Suggester)
	for _, l := range in.lines {
		if l.assume.text != "" {
			continue
		}
		f, sentence, complaint := r.sentenceNamed(l.id.text, suggester)
		switch {
		case complaint != "":
			r.refuse(l, l.id.fault(complaint))
			continue
		case f.Model.Refused:
			r.refuse(l, l.id.fault("its model must be mended first: "+f.Model.Findings.AsError(report.ModelInvalid).Error()))
			continue
		case bySentence[sentence] == nil:
			bySentence[sentence] = &newEntry{Requirement: sentence, feature: f, old: bindingOf(f, sentence)}
			in.entries = append(in.entries, bySentence[sentence])
		}
		r.join(bySentence[sentence], l, suggester)
	}
	in.entries = slices.DeleteFunc(in.entries, func(e *newEntry) bool {
		complaint := e.text.contradiction()
		if complaint != "" {
			last := e.lines[len(e.lines)-1]
			r.refuse(last, Fault{Line: last.number, Message: fullID(e.Requirement) + " " + complaint})
		}
		return complaint != ""
	})
}

// bindingOf leaves out an entry that an unreadable specification may still need.
func bindingOf(f *corpus.Feature, r *corpus.Requirement) corpus.Binding {
	i, found := slices.BinarySearchFunc(f.Bindings, r.Requirement, func(b corpus.Binding, id string) int {
		return strings.Compare(b.Requirement.Requirement, id)
	})
	if !found || !f.Bindings[i].Home.Read {
		return corpus.Binding{}
	}
	return f.Bindings[i]
}

// join adds a line to its entry.
func (r *Revision) join(e *newEntry, l *line, suggester *finding.Suggester) {
	e.lines = append(e.lines, l)
	text := &e.text
	if clause := (clauseText{l.when.text, l.then.text}); clause.then != "" && !slices.Contains(text.clauses, clause) {
		text.clauses, e.clauses = append(text.clauses, clause), append(e.clauses, l)
	}
	text.intent, text.holds = r.onlyOne("intent", text.intent, l.intent), r.onlyOne("holds", text.holds, l.holds)
	if e.intent.text == "" {
		e.intent = l.intent
	}
	text.skip, text.unclear = joinRemarks(text.skip, l.skip.text), joinRemarks(text.unclear, l.unclear.text)
	for _, override := range l.overrides {
		if name := r.overrideNamed(e, override, suggester); name != "" && !slices.Contains(text.overrides, name) {
			text.overrides, e.overrides = append(text.overrides, name), append(e.overrides, override)
		}
	}
}

// onlyOne returns the value of a key on which the lines of an entry must agree.
func (r *Revision) onlyOne(key, held string, given field) string {
	if held != "" && given.text != "" && given.text != held {
		message := fmt.Sprintf("an entry has one `%s`, and an earlier line gave it %s", key, finding.Quote(held))
		r.faults = append(r.faults, given.fault(message))
	}
	return cmp.Or(held, given.text)
}

func joinRemarks(held, given string) string {
	if strings.Contains(held, given) {
		return held
	}
	return strings.TrimSpace(held + " " + given)
}

// overrideNamed gives a requirement its feature's whole name, which no later feature can make ambiguous.
// It returns "" after a fault.
func (r *Revision) overrideNamed(e *newEntry, override field, suggester *finding.Suggester) string {
	_, isEffect := r.Effects.Domains[intentions.Effect(override.text)]
	if isEffect || !strings.Contains(override.text, ":") {
		return override.text
	}
	f, sentence, complaint := r.sentenceNamed(override.text, suggester)
	if sentence == e.Requirement {
		complaint = "a requirement cannot override itself; make the guards of its clauses exclude each other"
	}
	if complaint != "" {
		r.faults = append(r.faults, override.fault(complaint))
		return ""
	}
	r.input.referred = append(r.input.referred, f)
	return r.corpus.Reference(sentence)
}

// contradiction says why the keys cannot stand in one entry, or returns "".
func (e entryText) contradiction() string {
	switch hasClause := len(e.clauses) > 0; {
	case e.skip != "" && (hasClause || e.holds != ""):
		return "has `skip`, which says that it decides nothing, and a reading too; keep one"
	case e.holds != "" && hasClause:
		return "has both `holds` and `then`; keep one"
	case !hasClause && len(e.overrides) > 0:
		return "has `overrides`, which needs a `then`"
	case !hasClause && e.skip+e.holds+e.unclear == "":
		return "needs `then`, `holds`, `skip` or `unclear`, since its lines replace its whole entry"
	}
	return ""
}

func (r *Revision) writeEntry(e *newEntry) {
	e.text.sentence = e.Stamp()
	old, id := e.old.Entry, e.Subject.Requirement
	if old != nil {
		e.text.intent = cmp.Or(e.text.intent, old.Intent.Text)
		if !e.old.Moved() && !old.Faulty && textOf(old).tables(id) == e.text.tables(id) {
			return
		}
		if e.old.Stale && !old.Draft {
			r.note("%s had an entry for other wording: %s", fullID(e.Requirement), textOf(old).summary())
		}
		if e.old.Home != e.feature {
			r.model(e.old.Home).remove(old, e.Requirement)
			old = nil
		}
	}
	r.model(e.feature).write(e.Requirement, e.text, "", old)
}
