package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/discover"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

const (
	newestFormat   = "1.2"
	newModelHeader = "schema_version = \"" + newestFormat + "\"\ninfer = true\n"
	notUnderstood  = "Not understood: "
)

// modelEdit gathers the changes to one feature's model.
type modelEdit struct {
	*tomlfile.Editor
	feature *corpus.Feature
	// arrivals holds the entries that have no place in the file yet, and gone those that leave it.
	arrivals    []arrival
	gone        map[*modelfile.Entry]bool
	assumptions [][]string
	entries     int
	needsNewest bool
}

type arrival struct {
	*corpus.Requirement
	tables string
}

func newModelEdit(f *corpus.Feature) *modelEdit {
	return &modelEdit{
		Editor: tomlfile.NewEditor(f.Model.Text, "requirements"), feature: f, gone: map[*modelfile.Entry]bool{},
	}
}

func modelPath(f *corpus.Feature) string {
	if f.Model.Exists {
		return f.Model.Path
	}
	return f.NewCompanion(discover.ModelName)
}

// quotes reports whether a line is the comment that quotes an entry's sentence, and not one of a person's own.
func quotes(line string, e *modelfile.Entry, r *corpus.Requirement) bool {
	quoted, isKeyed := strings.CutPrefix(line, "# "+e.Place.Key+": ")
	return isKeyed && (e.Draft && e.Sentence.Place == nil ||
		(&corpus.Requirement{Text: quoted}).Stamp() == e.Sentence.Text ||
		r != nil && line == modelfile.Quotation(e.Place.Key, r.Text))
}

// unquote drops the comments that were written with an entry. Its sentence is nil if it is gone.
func (m *modelEdit) unquote(e *modelfile.Entry, r *corpus.Requirement) {
	m.EditComments(e.Place.Key, func(line string) string {
		if quotes(line, e, r) || e.Draft && strings.HasPrefix(line, "# "+notUnderstood) {
			return ""
		}
		return line
	})
}

func (m *modelEdit) remove(e *modelfile.Entry, r *corpus.Requirement) {
	m.gone[e] = true
	m.unquote(e, r)
	m.Remove(e.Place.Key)
}

// write gives a sentence an entry, in place of an old one of this file, if there is one.
func (m *modelEdit) write(r *corpus.Requirement, text entryText, comments string, old *modelfile.Entry) {
	m.entries++
	m.needsNewest = m.needsNewest || text.needsNewestFormat()
	tables := comments + modelfile.Quotation(r.Requirement, r.Text) + text.tables(r.Requirement)
	if old != nil {
		if _, hasHeader := m.Offset(old.Place.Key); hasHeader {
			m.unquote(old, r)
			m.Replace(old.Place.Key, tables)
			return
		}
		m.remove(old, r)
	}
	m.arrivals = append(m.arrivals, arrival{r, tables})
}

// rekey gives an entry of this file its sentence's id.
func (m *modelEdit) rekey(e *modelfile.Entry, r *corpus.Requirement) {
	m.entries++
	m.requote(e, r, r.Requirement)
	m.Rekey(e.Place.Key, r.Requirement)
}

// requote renews the comment that quotes an entry's sentence, if it has one.
func (m *modelEdit) requote(e *modelfile.Entry, r *corpus.Requirement, key string) {
	m.EditComments(e.Place.Key, func(line string) string {
		if quotes(line, e, r) {
			return modelfile.Quotation(key, r.Text)
		}
		return line
	})
}

// placeArrivals puts each before the entry of the next sentence that has one, or else at the end.
func (m *modelEdit) placeArrivals() {
	var anchors []corpus.Binding
	for _, b := range m.feature.Bindings {
		if _, hasHeader := m.Offset(b.Entry.Place.Key); hasHeader && b.Home == m.feature && !m.gone[b.Entry] {
			anchors = append(anchors, b)
		}
	}
	slices.SortFunc(anchors, func(a, b corpus.Binding) int {
		return cmp.Compare(a.Requirement.Index, b.Requirement.Index)
	})
	slices.SortFunc(m.arrivals, func(a, b arrival) int { return cmp.Compare(a.Index, b.Index) })
	for _, a := range m.arrivals {
		for len(anchors) > 0 && anchors[0].Requirement.Index < a.Index {
			anchors = anchors[1:]
		}
		if len(anchors) > 0 {
			m.InsertBefore(anchors[0].Entry.Place.Key, a.tables)
		} else {
			m.Append(a.tables)
		}
	}
}

// changes is called once.
func (m *modelEdit) changes() []source.Change {
	if !m.feature.Model.Exists {
		m.Change(source.Change{Text: newModelHeader})
	} else if m.needsNewest {
		root, _ := tomlfile.Decode(&source.File{Text: m.feature.Model.Text}) // it was read, so it parses
		table, _ := root.Table()
		if version := table.Get(tomlfile.VersionKey).Located(); version.Place != nil && version.Text < newestFormat {
			m.Change(version.Place.Set(tomlfile.Quote(newestFormat)))
		}
	}
	m.placeArrivals()
	for _, assignments := range m.assumptions {
		m.AddItem("assume", assignments...)
	}
	return m.Changes()
}
