package reqif

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record"
)

// The names of attributes, in order of preference. Those of the ReqIF Implementation Guide come first.
var (
	idNames = []string{
		"reqif foreignid", "id", "uid", "requirement id", "req id", "identifier", "object identifier", "object id",
		"document key", "ie puid", "puid", "absolute number",
	}
	textNames = []string{
		"reqif text", "object text", "primary text", "text", "statement", "requirement text", "reqif description",
		"description",
	}
	headingNames = []string{"reqif chaptername", "object heading"}
	titleNames   = []string{"reqif name", "name", "title"}
)

// value is what an object has for one attribute.
type value struct {
	// name is the attribute's, as [record.Name] gives it.
	name, text string
	struck     bool
	document.Span
}

type values []value

func (all values) first(names ...string) value {
	for _, name := range names {
		if i := slices.IndexFunc(all, func(v value) bool { return v.name == name }); i >= 0 {
			return all[i]
		}
	}
	return value{}
}

// definitions has the name of each type, attribute and enumerated value, by its identifier.
type definitions map[string]string

func definitionsIn(content *element) definitions {
	names := definitions{}
	for _, path := range [][]string{
		{"SPEC-TYPES", "*"}, {"SPEC-TYPES", "*", "SPEC-ATTRIBUTES", "*"}, {"DATATYPES", "*", "SPECIFIED-VALUES", "*"},
	} {
		for e := range content.under(path...) {
			names[e.attribute("IDENTIFIER")] = finding.Clip(record.Line(e.attribute("LONG-NAME")), finding.LongestName)
		}
	}
	return names
}

// valuesOf leaves out those that are empty.
func (names definitions) valuesOf(owner *element) (all values) {
	for e := range owner.under("VALUES", "*") {
		v := value{name: record.Name(names[e.reference("DEFINITION")]), Span: e.Span}
		v.text = record.Field(e.attribute("THE-VALUE"))
		for rich := range e.under("THE-VALUE") {
			v.text, v.struck = shown(rich)
			v.Span = document.Span{Start: firstWordOf(rich), End: rich.End}
		}
		var chosen []string
		for choice := range e.under("VALUES", "ENUM-VALUE-REF") {
			chosen = append(chosen, names[choice.target()])
		}
		if v.text += strings.Join(chosen, ", "); v.text != "" {
			all = append(all, v)
		}
	}
	return all
}

// firstWordOf returns the offset of an element's first word, or 0.
func firstWordOf(e *element) int {
	if words := strings.TrimLeft(e.text, " \t\n"); words != "" {
		return e.Start + len(e.text) - len(words)
	}
	for _, child := range e.children {
		if offset := firstWordOf(child); offset > 0 {
			return offset
		}
	}
	return 0
}

// object is a SPEC-OBJECT.
type object struct {
	*element
	values
	// kinds holds the name of its type, and what any attribute says of its kind.
	kinds []string
}

func (names definitions) objectOf(e *element) object {
	o := object{e, names.valuesOf(e), []string{names[e.reference("TYPE")]}}
	// Some tools use the element's own attributes.
	for _, own := range [][2]string{{"description", "DESC"}, {"name", "LONG-NAME"}} {
		if text := record.Words(e.attribute(own[1])); text != "" {
			o.values = append(o.values, value{name: own[0], text: text, Span: e.Span})
		}
	}
	for _, v := range o.values {
		if record.IsKind(v.name) {
			o.kinds = append(o.kinds, v.text)
		}
	}
	return o
}

// statement prefers an obligation in an attribute of the project's own naming to a text that has none.
func (o object) statement() value {
	named := o.first(textNames...)
	if record.Binds(named.text) {
		return named
	}
	for _, v := range o.values {
		if record.Obliges(v.text) && !record.IsCommentary(v.name) {
			return v
		}
	}
	return named
}

func (o object) isRetired() bool {
	return slices.ContainsFunc(o.values, func(v value) bool {
		return record.IsStatus(v.name) && record.Retires(v.text) ||
			v.name == "reqif foreigndeleted" && (v.text == "true" || v.text == "1")
	})
}
