// Package csv reads a table of requirements, as spreadsheets and issue trackers save it.
package csv

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Read returns a requirement for each row.
func Read(file *source.File, chosen Columns) document.Document {
	rows, fault := split(file, separatorOf(file, chosen), math.MaxInt)
	if len(rows) > 0 && separatorLine().MatchString(file.Text) {
		rows = rows[1:]
	}
	header, body := headerOf(rows, chosen)
	t := table{header: header, columns: columnsOf(header, body), mentioned: map[int]bool{}}
	if fault == nil && len(body) > 0 {
		if err := t.assign(chosen); err != nil {
			fault = file.Fault(header.at(0).Start, err.Error())
		}
	}
	doc := record.Refused(fault)
	if fault == nil {
		for _, r := range body {
			t.take(file, r)
		}
		doc = t.Document(file)
	}
	// A table of other data may have a specification's name, as a list of packages does.
	hasSentences := len(t.where(func(c column) bool { return c.sentences > 0 })) > 0 || record.Obliges(file.Text)
	hasHeaders := knownNames(header, chosen) >= 2 && len(t.where(func(c column) bool { return c.matches(textHeader) })) > 0
	if !hasSentences && !hasHeaders {
		doc.Standing = document.Cites
		if fault != nil {
			fault.Text = file.Text // it was looked into, and holds no obligation
		}
	}
	return doc
}

type table struct {
	record.Builder
	columns
	header           row
	idAt, textAt     int
	titles, statuses columns
	kinds, others    columns
	// wiki is true of Jira's export, whose descriptions have its markup.
	wiki bool
	// unnamed counts the rows that have no id, and mentioned marks the columns said to be unread.
	unnamed   int
	mentioned map[int]bool
}

func (t *table) assign(chosen Columns) (err error) {
	if t.textAt, err = t.text(chosen.Text); err != nil {
		return err
	}
	rest := t.where(func(c column) bool { return c.index != t.textAt })
	if t.idAt, err = rest.id(chosen.ID); err != nil {
		return err
	}
	t.wiki = t.idAt != noColumn && t.columns[t.idAt].matches(idHeaders[0])
	t.statuses = rest.where(func(c column) bool { return record.IsStatus(c.name) })
	t.kinds = rest.where(func(c column) bool { return record.IsKind(c.name) })
	if chosen.Text == nil {
		t.titles = rest.where(func(c column) bool { return c.matches(titleHeader) })
		t.others = rest.where(func(c column) bool { return !c.matches(titleHeader) && !record.IsCommentary(c.name) })
	}
	return nil
}

func (t *table) take(file *source.File, r row) {
	if slices.EqualFunc(r, t.header, func(a, b cell) bool { return a.text == b.text }) {
		return // the header again, as on each printed page
	}
	if len(r) > len(t.columns) {
		t.Gap(file.Fault(r[len(t.columns)].Start, fmt.Sprintf(
			"this row has %d cells and the header has %d; put quotation marks around a cell that holds the separator",
			len(r), len(t.columns))))
		return
	}
	id, field := record.Line(r.at(t.idAt).text), r.at(t.textAt)
	text, title := t.words(field.text), cell{}
	for _, c := range t.titles.within(r) {
		if title.text == "" || isSentence(r[c.index].text) {
			title = r[c.index]
		}
	}
	if said := t.words(title.text); isSentence(said) && !strings.Contains(text, strings.TrimSuffix(said, ".")) {
		field, text = title, joinSentences(said, text)
	}
	at := document.Span{Start: r[0].Start, End: r[len(r)-1].End}
	t.mentionOthers(r)
	switch {
	case t.kinds.say(r, record.IsHeading):
		t.Heading(0, cmp.Or(t.words(title.text), text), at.Start)
		t.Aside(field.Span, text, "its row is a heading")
	case t.kinds.say(r, record.IsProse):
		t.Aside(field.Span, text, "its row is marked as information")
	case text == "" && title.text != "" && !t.wiki:
		t.Heading(0, t.words(title.text), at.Start)
	case len(r) == 1 && t.textAt > 0 && !idShape().MatchString(id):
		t.Heading(0, record.Line(r[0].text), at.Start)
		t.Aside(at, record.Line(r[0].text), "its row has only one cell")
	case text == "" && strings.HasSuffix(record.Name(id), "total"):
	case id == "" && (text == "" || t.idAt != noColumn && !isSentence(text)):
	default:
		if id == "" {
			t.unnamed++
			id = fmt.Sprint("row-", t.unnamed)
		}
		t.Add(record.Record{
			ID: id, Text: cmp.Or(text, t.words(title.text)), Retired: t.statuses.say(r, record.Retires),
			At: at, Field: field.Span,
		})
	}
}

// within returns the columns that a row reaches.
func (all columns) within(r row) columns {
	end, _ := slices.BinarySearchFunc(all, len(r), func(c column, index int) int { return c.index - index })
	return all[:end]
}

func (all columns) say(r row, test func(string) bool) bool {
	return slices.ContainsFunc(all.within(r), func(c column) bool { return test(r[c.index].text) })
}

// mentionOthers names, once, each further column that holds an obligation.
func (t *table) mentionOthers(r row) {
	for _, c := range t.others.within(r) {
		other := r[c.index]
		if c.index != t.idAt && !t.mentioned[c.index] && isSentence(other.text) && record.Obliges(other.text) {
			t.mentioned[c.index] = true
			t.Mention(other.Span, "the column "+finding.Quote(c.header),
				"the text is taken from "+finding.Quote(t.columns[t.textAt].header)+"; `text_column` settles it", c.header)
		}
	}
}

func joinSentences(first, second string) string {
	if second != "" && !strings.HasSuffix(first, ".") {
		first += "."
	}
	return strings.TrimSpace(first + " " + second)
}

var (
	wikiMarks = lazy.Regexp(`(?m)^(?:h[1-6]|bq)\. |\{(?:color|quote|panel|noformat|code)(?::[^}]*)?\}`)
	wikiLink  = lazy.Regexp(`\[([^|\]\n]+)\|[^\]\n]+\]`)
	wikiCode  = strings.NewReplacer("{{", "`", "}}", "`")
)

func (t *table) words(text string) string {
	if t.wiki {
		return record.Marked(wikiCode.Replace(wikiLink().ReplaceAllString(wikiMarks().ReplaceAllString(text, ""), "$1")))
	}
	return record.Field(text)
}
