// Package strictdoc reads StrictDoc's SDoc files, in the older grammar and the newer.
package strictdoc

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Read returns a file's requirements in the order they are written.
func Read(file *source.File) document.Document {
	nodes, fault := parse(file)
	if fault != nil {
		return record.Refused(fault)
	}
	r := reader{unnamed: map[string]int{}}
	for _, n := range nodes {
		r.take(n)
	}
	return r.Document(file)
}

type reader struct {
	record.Builder
	// unnamed counts the uses of each id that was made up for a requirement.
	unnamed map[string]int
	// retired says of each node around the next whether its status retires all within it.
	retired []bool
}

func (r *reader) take(n *node) {
	title := record.Line(n.first("TITLE").value)
	retired := record.Retires(n.first("STATUS").value) || n.depth > 0 && r.retired[n.depth-1]
	r.retired = append(r.retired[:n.depth], retired && n.tag == "SECTION")
	if n.tag == "DOCUMENT" {
		r.Heading(-1, title, n.at.Start)
		return
	}
	r.Close(n.depth, n.at.Start)

	content := n.first("STATEMENT", "DESCRIPTION", "CONTENT")
	if content.value == "" && record.Binds(title) {
		content = n.first("TITLE")
	}
	text := words(content.value)
	switch {
	case n.tag == "TEXT" || n.tag == "FREETEXT" || n.tag == "SECTION":
		r.Aside(content.Span, text, "it is in a "+finding.Quote(n.tag)+" node")
	case n.composite && text == "":
	// A grammar may name its elements as it likes. Those of tests or risks have text too, which seldom binds.
	case strings.Contains(n.tag, "REQ") || record.Binds(text):
		r.Add(record.Record{ID: r.idOf(n, title), Text: text, Retired: retired, At: n.at, Field: content.Span})
	}
	if n.composite && title != "" {
		r.Heading(n.depth, title, n.at.End)
	}
}

func (r *reader) idOf(n *node, title string) string {
	if id := record.Line(n.first("UID", "MID").value); id != "" {
		return id
	}
	id := cmp.Or(strings.ReplaceAll(record.Name(title), " ", "-"), "requirement")
	r.unnamed[id]++
	if title == "" || r.unnamed[id] > 1 {
		return id + "-" + strconv.Itoa(r.unnamed[id])
	}
	return id
}

var (
	link      = lazy.Regexp(`\[LINK: ([^\]\n]+)\]`)
	hyperlink = lazy.Regexp("`([^`<]+?)(?:\\s+<[^`>]+>)?`__?|\\b([A-Za-z0-9]+)_( |\\n|[.,]\\s)")
	// unspoken is an anchor, a link's target, or a picture or block of code with the lines indented under it.
	unspoken = lazy.Regexp(
		`(?m)^\[ANCHOR: .*\]$|^\.\. (?:_.*|(?:image|figure|raw|code|code-block)::.*)(?:\n+ .*)*`)
)

// words takes reStructuredText, whose emphasis is Markdown's.
func words(text string) string {
	hasTargets := strings.Contains(text, "\n.. _") || strings.Contains(text, "`_")
	text = link().ReplaceAllString(unspoken().ReplaceAllString(text, ""), "$1")
	if hasTargets {
		text = hyperlink().ReplaceAllString(text, "$1$2$3")
	}
	return record.Marked(strings.ReplaceAll(text, "``", "`"))
}
