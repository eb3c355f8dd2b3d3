package reqif

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

const (
	deepest      = 200
	mostElements = 1_000_000
)

// element is an XML element, known by its local name, or else a run of text, which has no name.
type element struct {
	name, text string
	attributes []xml.Attr
	children   []*element
	document.Span
}

// parse reads the XML in a part of a file. The decoder knows no entity but HTML's characters, and opens nothing.
func parse(file *source.File, part document.Span) (*element, *source.Fault) {
	decoder := xml.NewDecoder(strings.NewReader(file.Text[part.Start:part.End]))
	decoder.Entity = xml.HTMLEntity
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	offset := func() int { return part.Start + int(decoder.InputOffset()) }
	open, count := []*element{{}}, 0
	for {
		start, parent := offset(), open[len(open)-1]
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return open[0], nil
		}
		if err != nil {
			return nil, file.Fault(max(offset()-1, part.Start), "the XML cannot be read: "+causeOf(err))
		}
		switch token := token.(type) {
		case xml.StartElement:
			e := &element{name: token.Name.Local, attributes: token.Attr, Span: document.Span{Start: start}}
			parent.children, open = append(parent.children, e), append(open, e)
			if count++; count > mostElements || len(open) > deepest+1 {
				return nil, file.Fault(start, "the XML is past the limit of 1,000,000 elements, or of 200 levels")
			}
		case xml.EndElement:
			parent.End, open = offset(), open[:len(open)-1]
		case xml.CharData:
			parent.children = append(parent.children, &element{text: string(token), Span: document.Span{Start: start}})
		case xml.Directive:
			if strings.Contains(string(token), "ENTITY") {
				return nil, file.Fault(start, "the XML declares entities, which are never expanded or fetched; ReqIF needs none")
			}
		}
	}
}

func causeOf(err error) string {
	cause := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = syntax.Msg
	}
	return finding.Clip(strings.ToValidUTF8(cause, "?"), 2*finding.LongestName)
}

func (e *element) attribute(name string) string {
	for _, attribute := range e.attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// under yields the elements at the end of a path of names, in which "*" is any.
func (e *element) under(path ...string) iter.Seq[*element] {
	return func(yield func(*element) bool) { e.walk(path, yield) }
}

func (e *element) walk(path []string, yield func(*element) bool) bool {
	if len(path) == 0 {
		return yield(e)
	}
	for _, child := range e.children {
		if child.name != "" && (path[0] == "*" || path[0] == child.name) && !child.walk(path[1:], yield) {
			return false
		}
	}
	return true
}

// target returns the identifier that a reference holds.
func (e *element) target() string {
	var text strings.Builder
	for _, child := range e.children {
		text.WriteString(child.text)
	}
	return strings.TrimSpace(text.String())
}

// reference returns the target of the reference inside the child with that name.
func (e *element) reference(name string) string {
	for found := range e.under(name, "*") {
		return found.target()
	}
	return ""
}
