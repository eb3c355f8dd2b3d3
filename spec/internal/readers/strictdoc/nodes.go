package strictdoc

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

const deepest = 200

var (
	tagLine   = lazy.Regexp(`^(\[\[?)(/?)([A-Z][A-Z0-9_]*)\]\]?$`)
	fieldLine = lazy.Regexp(`^([A-Z][A-Za-z0-9_.-]*):(?: +|$)`)
)

// node is a tag and the fields under it.
type node struct {
	tag string
	at  document.Span
	// depth counts the nodes around it.
	depth     int
	composite bool
	fields    []field
}

type field struct {
	name, value string
	document.Span
}

// first returns the first of some fields that the node has.
func (n *node) first(names ...string) field {
	for _, name := range names {
		for _, f := range n.fields {
			if f.name == name {
				return f
			}
		}
	}
	return field{}
}

type parser struct {
	file *source.File
	// line is the line last taken, and next the offset of the one after it.
	line document.Span
	next int
	open []*node
	// current takes the fields that follow. It is nil after a closing tag.
	current *node
	nodes   []*node
}

func parse(file *source.File) ([]*node, *source.Fault) {
	p := parser{file: file}
	for p.next < len(file.Text) {
		if fault := p.take(p.nextLine()); fault != nil {
			return nil, fault
		}
	}
	if len(p.open) > 0 {
		last := p.open[len(p.open)-1]
		return nil, file.Fault(last.at.Start, "this "+finding.Quote(last.tag)+" is never closed")
	}
	return p.nodes, nil
}

func (p *parser) nextLine() string {
	line, _, _ := strings.Cut(p.file.Text[p.next:], "\n")
	start := p.next
	p.next = min(start+len(line)+1, len(p.file.Text))
	line = strings.TrimRight(line, " \t")
	p.line = document.Span{Start: start, End: start + len(line)}
	return line
}

func (p *parser) take(line string) *source.Fault {
	if line == "" {
		return nil
	}
	if parts := tagLine().FindStringSubmatch(line); parts != nil {
		if parts[2] == "/" {
			return p.closeNode(parts[3])
		}
		return p.openNode(parts[3], parts[1] == "[[")
	}
	if p.current == nil {
		return p.file.Fault(p.line.Start, "a tag such as `[DOCUMENT]` or `[REQUIREMENT]` is expected here")
	}
	if parts := fieldLine().FindStringSubmatch(line); parts != nil {
		return p.addField(parts[1], line[len(parts[0]):])
	}
	// Relations, options and the grammar are nested under a field that has no value. They declare nothing.
	fields := p.current.fields
	if isNested := line[0] == ' ' || line[0] == '-'; isNested && len(fields) > 0 && fields[len(fields)-1].value == "" {
		return nil
	}
	return p.file.Fault(p.line.Start,
		"this is neither a tag nor a field; put text of several lines between `>>>` and `<<<`")
}

func (p *parser) openNode(tag string, doubled bool) *source.Fault {
	n := &node{tag: tag, at: p.line, depth: len(p.open)}
	p.nodes, p.current = append(p.nodes, n), n
	if tag == "FREETEXT" {
		p.current = nil
		return p.addBlock(n, "STATEMENT", "[/FREETEXT]")
	}
	// The older grammar nests under single brackets.
	if n.composite = doubled || tag == "SECTION" || strings.HasPrefix(tag, "COMPOSITE_"); n.composite {
		p.open = append(p.open, n)
	}
	if len(p.open) > deepest {
		return p.file.Fault(p.line.Start, "this is nested past the limit of 200 levels")
	}
	return nil
}

func (p *parser) closeNode(tag string) *source.Fault {
	if len(p.open) == 0 || p.open[len(p.open)-1].tag != tag {
		return p.file.Fault(p.line.Start, "this closes "+finding.Quote(tag)+", which is not the innermost open node")
	}
	p.open, p.current = p.open[:len(p.open)-1], nil
	return nil
}

func (p *parser) addField(name, value string) *source.Fault {
	// A lost tag would otherwise hide a requirement inside the one before it.
	if (name == "UID" || name == "STATEMENT") && p.current.first(name).name != "" {
		return p.file.Fault(p.line.Start, "this node already has a `"+name+"`; is a tag missing above?")
	}
	if value == ">>>" {
		return p.addBlock(p.current, name, "<<<")
	}
	at := document.Span{Start: p.line.End - len(value), End: p.line.End}
	p.current.fields = append(p.current.fields, field{name, value, at})
	return nil
}

func (p *parser) addBlock(n *node, name, closing string) *source.Fault {
	opening, start := p.line.Start, p.next
	for p.next < len(p.file.Text) {
		line := p.nextLine()
		if line == closing {
			at := document.Span{Start: start, End: p.line.Start}
			n.fields = append(n.fields, field{name, p.file.Text[at.Start:at.End], at})
			return nil
		}
		// The closing mark of the next requirement's statement is not this one's.
		if closing == "<<<" && line == "STATEMENT: >>>" {
			break
		}
	}
	return p.file.Fault(opening, "this text is never closed by `"+closing+"`")
}
