// Package reqif reads the Requirements Interchange Format, as a file or as an archive of them.
package reqif

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Read returns a file's requirements in the order of its specifications, and then those that none lists.
func Read(file *source.File) document.Document {
	r := newReader()
	if fault := r.add(file, document.Span{End: len(file.Text)}); fault != nil {
		return record.Refused(fault)
	}
	return r.document(file)
}

type reader struct {
	record.Builder
	objects        []object
	specifications []specification
	// byIdentifier and taken refer to objects by their index.
	byIdentifier map[string]int
	taken        map[int]bool
	// outline holds the headings, all at offset 0. Objects are written in any order, so marks
	// repeats the heading over each requirement at that requirement's own offset.
	outline, marks []document.Heading
}

type specification struct {
	*element
	title, prefix string
}

func newReader() *reader { return &reader{byIdentifier: map[string]int{}, taken: map[int]bool{}} }

// add takes the XML document in a part of the file.
func (r *reader) add(file *source.File, part document.Span) *source.Fault {
	root, fault := parse(file, part)
	if fault != nil {
		return fault
	}
	contents := slices.Collect(root.under("REQ-IF", "CORE-CONTENT", "REQ-IF-CONTENT"))
	if contents == nil {
		return file.Fault(part.Start, "this is not ReqIF: there is no `REQ-IF` element with a `REQ-IF-CONTENT`")
	}
	for _, content := range contents {
		names := definitionsIn(content)
		for e := range content.under("SPEC-OBJECTS", "SPEC-OBJECT") {
			r.byIdentifier[e.attribute("IDENTIFIER")] = len(r.objects)
			r.objects = append(r.objects, names.objectOf(e))
		}
		for e := range content.under("SPECIFICATIONS", "SPECIFICATION") {
			own := names.valuesOf(e)
			title := cmp.Or(record.Line(e.attribute("LONG-NAME")), own.first(titleNames...).text)
			r.specifications = append(r.specifications, specification{e, title, own.first("reqif prefix").text})
		}
	}
	return nil
}

func (r *reader) document(file *source.File) document.Document {
	for _, s := range r.specifications {
		// DOORS numbers each module's objects from 1.
		if s.prefix == "" && len(r.specifications) > 1 && s.title != "" {
			s.prefix = strings.ReplaceAll(record.Name(s.title), " ", "-") + "-"
		}
		r.descend(s.element, finding.Clip(s.prefix, finding.LongestName), r.heading(s.title, -1))
	}
	for i, o := range r.objects {
		if !r.taken[i] {
			r.take(o, "", -1)
		}
	}
	doc := r.Document(file)
	slices.SortStableFunc(r.marks, func(a, b document.Heading) int { return a.Start - b.Start })
	doc.Outline.Headings = slices.Concat(r.outline, r.marks)
	return doc
}

func (r *reader) descend(parent *element, prefix string, heading int) {
	for entry := range parent.under("CHILDREN", "SPEC-HIERARCHY") {
		inner := heading
		if i, exists := r.byIdentifier[entry.reference("OBJECT")]; exists && !r.taken[i] {
			r.taken[i] = true
			inner = r.take(r.objects[i], prefix, heading)
		} else if !exists {
			r.Mention(entry.Span, "the object "+finding.Quote(entry.reference("OBJECT")), "the file does not hold it",
				entry.reference("OBJECT"))
		}
		r.descend(entry, prefix, inner)
	}
}

// heading returns the index of a new heading under another, or that other's if there is no title.
func (r *reader) heading(title string, parent int) int {
	if title == "" {
		return parent
	}
	r.outline = append(r.outline, document.Heading{Text: title, Parent: parent})
	return len(r.outline) - 1
}

// take returns the heading that the object's children stand under.
func (r *reader) take(o object, prefix string, heading int) int {
	statement, chapter, title := o.statement(), o.first(headingNames...).text, o.first(titleNames...).text
	isHeading := slices.ContainsFunc(o.kinds, record.IsHeading)
	if isHeading || slices.ContainsFunc(o.kinds, record.IsProse) {
		r.Aside(statement.Span, statement.text, "its object is a heading or information")
		if isHeading {
			return r.heading(cmp.Or(chapter, title, statement.text), heading)
		}
		return heading
	}
	if statement.text == "" {
		if chapter != "" || title == "" { // a heading, a picture, or the frame of a table
			return r.heading(chapter, heading)
		}
		statement = o.first(titleNames...)
	}
	id := o.first(idNames...).text
	if id != "" && strings.Trim(id, "0123456789") == "" {
		id = prefix + id
	}
	r.Add(record.Record{
		ID: cmp.Or(id, record.Line(o.attribute("IDENTIFIER")), "object"), Text: statement.text,
		Retired: statement.struck || o.isRetired(), At: statement.Span, Field: statement.Span,
	})
	if heading >= 0 {
		mark := r.outline[heading]
		mark.Start = statement.Start
		r.marks = append(r.marks, mark)
	}
	return heading
}
