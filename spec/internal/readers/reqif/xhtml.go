package reqif

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record"
)

// shown returns the words of rich text that stand. If all are struck out, it returns those, and says so.
func shown(value *element) (words string, struck bool) {
	if words = wordsOf(value, false); words != "" {
		return words, false
	}
	words = wordsOf(value, true)
	return words, words != ""
}

func wordsOf(value *element, withStruck bool) string {
	w := textWriter{withStruck: withStruck}
	w.write(value)
	return record.Words(w.String())
}

// textWriter writes a line for each block, and a bullet before each item or table row.
type textWriter struct {
	strings.Builder
	withStruck bool
	// pending goes before the next word, so that a paragraph in an item stays on the item's line.
	pending string
}

const bullet = "\n• "

func (w *textWriter) write(e *element) {
	before, after := "", ""
	switch e.name {
	case "":
		if strings.TrimSpace(e.text) != "" {
			w.WriteString(w.pending)
			w.pending = ""
		}
		w.WriteString(strings.ReplaceAll(e.text, "\n", " "))
	case "object", "style": // an object's text only stands in for an attachment
		return
	case "li", "tr":
		before, after = bullet, "\n"
	case "td", "th":
		before = " "
	case "p", "div", "br", "ul", "ol", "dt", "dd", "table", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6":
		before, after = "\n", "\n"
	}
	if isStruck(e) && !w.withStruck {
		return
	}
	if before != "" && w.pending != bullet {
		w.pending = before
	}
	for _, child := range e.children {
		w.write(child)
	}
	if after != "" {
		w.pending = after
	}
}

func isStruck(e *element) bool {
	return e.name == "del" || e.name == "s" || e.name == "strike" || strings.Contains(e.attribute("style"), "line-through")
}
