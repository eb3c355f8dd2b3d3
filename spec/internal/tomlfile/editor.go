package tomlfile

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Editor changes the members of one top-level table, however the file spells them, and keeps all other bytes.
type Editor struct {
	text, table string
	statements  []*statement
	// members holds the statements of each key of the table.
	members map[string][]*statement
	// inline is the statement `table = { ... }`, if there is one.
	inline   *statement
	reshaped bool
	// inserted comes before any of changes that starts at the same place.
	inserted, changes []source.Change
	appended          string
}

// NewEditor takes the text of a file that parses.
func NewEditor(text, table string) *Editor {
	e := &Editor{text: text, table: table, statements: statementsOf(text), members: map[string][]*statement{}}
	for _, s := range e.statements {
		switch {
		case s.path[0] != table:
		case s.inline:
			e.inline = s
			for _, member := range s.members {
				e.members[member.path[1]] = append(e.members[member.path[1]], member)
			}
		case len(s.path) > 1:
			e.members[s.path[1]] = append(e.members[s.path[1]], s)
		}
	}
	return e
}

// Change adds changes that were worked out from places.
func (e *Editor) Change(changes ...source.Change) { e.changes = append(e.changes, changes...) }

func (e *Editor) put(at span, text string) {
	e.Change(source.Change{Start: at.start, End: at.end, Text: text})
}

// Offset returns where a member starts, and whether it has a header, before which another table may stand.
func (e *Editor) Offset(key string) (offset int, hasHeader bool) {
	if len(e.members[key]) == 0 {
		return 0, false
	}
	return e.members[key][0].start, e.members[key][0].header
}

func (e *Editor) above(key string) []span {
	if len(e.members[key]) == 0 || e.inline != nil {
		return nil
	}
	return e.members[key][0].commentsAbove(e.text)
}

// EditComments passes each line of comment above a member through a function.
func (e *Editor) EditComments(key string, edit func(line string) string) {
	for _, line := range e.above(key) {
		if edited := edit(e.text[line.start:line.end]); edited != e.text[line.start:line.end] {
			e.put(line, edited)
		}
	}
}

// Rekey gives a member another key.
func (e *Editor) Rekey(key, to string) {
	for _, s := range e.members[key] {
		if part := 1 - (len(s.path) - len(s.keys)); part >= 0 {
			e.put(s.keys[part], QuoteKey(to))
		}
	}
}

// Replace puts tables in place of a member that has a header. The member's comments stay.
func (e *Editor) Replace(key, tables string) {
	start := e.members[key][0].start
	e.put(span{start, start}, tables)
	e.remove(key, func(comments string) string { return comments })
}

// Remove drops a member, and leaves its comments.
func (e *Editor) Remove(key string) {
	e.closeGap(key)
	e.remove(key, func(comments string) string { return comments })
}

// Cut drops a member, and returns the comments above and within it.
func (e *Editor) Cut(key string) (comments string) {
	e.closeGap(key)
	e.EditComments(key, func(line string) string {
		comments += line
		return ""
	})
	e.remove(key, func(within string) string {
		comments += within
		return ""
	})
	return comments
}

// closeGap drops the blank line before a member that has a header.
func (e *Editor) closeGap(key string) {
	if _, hasHeader := e.Offset(key); hasHeader {
		if top := e.top(key); strings.HasSuffix(e.text[:top], "\n\n") {
			e.put(span{top - 1, top}, "")
		}
	}
}

func (e *Editor) top(key string) int {
	if comments := e.above(key); comments != nil {
		return comments[0].start
	}
	return e.members[key][0].start
}

// remove leaves what a function makes of the comments within a member.
func (e *Editor) remove(key string, leave func(comments string) string) {
	e.reshaped = true
	previousEnd := -1
	for _, s := range e.members[key] {
		s.removed = true
		if e.inline != nil {
			e.put(s.span, "")
			continue
		}
		start, end := lineStart(e.text, s.start), lineEnd(e.text, s.end)
		if s.floor == previousEnd {
			start = s.floor
		}
		e.put(span{start, end}, leave(commentsIn(e.text[start:s.start])+commentsIn(e.text[s.end:end])))
		previousEnd = end
	}
}

// InsertBefore puts tables before a member that has a header, and before its comments.
func (e *Editor) InsertBefore(key, tables string) {
	top := e.top(key)
	e.inserted = append(e.inserted, source.Change{Start: top, End: top, Text: tables + "\n"})
}

// Append puts tables of the edited table at the end of the file.
func (e *Editor) Append(tables string) {
	e.reshaped = true
	e.appended += "\n" + tables
}

// AddItem adds a table of some assignments to a top-level array.
func (e *Editor) AddItem(array string, assignments ...string) {
	for _, s := range e.statements {
		if !s.header && slices.Equal(s.path, []string{array}) {
			inside := s.keys[0].end + strings.IndexByte(e.text[s.keys[0].end:], '[') + 1
			e.put(span{inside, inside}, "{ "+strings.Join(assignments, ", ")+" }, ")
			return
		}
	}
	e.appended += "\n[[" + array + "]]\n" + strings.Join(assignments, "\n") + "\n"
}

// Changes returns all that was asked for. It is called once.
func (e *Editor) Changes() []source.Change {
	if e.inline != nil && e.reshaped {
		e.unfold()
	}
	if e.appended != "" {
		if e.text != "" && !strings.HasSuffix(e.text, "\n") {
			e.appended = "\n" + e.appended
		}
		e.put(span{len(e.text), len(e.text)}, e.appended)
	}
	return slices.Concat(e.inserted, e.changes)
}

// unfold gives each member of an inline table a line with a dotted key,
// since TOML lets nothing be added to such a table.
func (e *Editor) unfold() {
	from, separator := e.inline.start, ""
	for _, member := range e.inline.members {
		lead := commentsIn(e.text[from:member.start])
		if lead != "" || !member.removed {
			lead, separator = separator+lead, ""
		}
		if !member.removed {
			lead, separator = lead+e.table+".", "\n"
		}
		e.put(span{from, member.start}, lead)
		from = member.end
	}
	last := commentsIn(e.text[from:e.inline.end])
	if last != "" {
		last = separator + last
	}
	e.put(span{from, e.inline.end}, last)
}
