package record

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/markdown"
)

var itemMark = lazy.Regexp(`^(?:[-+•–]|[*#]+|#\.|[0-9]{1,2}[.)]|\(?[a-z]\)) `)

// Line returns a text as it is seen, on one line.
func Line(text string) string { return strings.Join(strings.Fields(markdown.AsSeen(text)), " ") }

// Words puts a field on one line. As in a Markdown document, the items of a list are joined with "; ".
func Words(field string) string {
	var words strings.Builder
	inList := false
	for line := range strings.Lines(markdown.AsSeen(field)) {
		if line = Line(line); line == "" {
			continue
		}
		mark, joint := itemMark().FindString(line), " "
		last := words.String()[max(words.Len()-1, 0):]
		// A wrapped line may start with a minus or a number, in the middle of a sentence.
		isItem := mark != "" && (inList || last == "" || strings.ContainsAny(last, ":.") || strings.ContainsAny(mark, "*•"))
		if isItem {
			if inList && !strings.ContainsAny(last, ".,;:") {
				joint = "; "
			}
			line, inList = line[len(mark):], true
		}
		if last != "" {
			words.WriteString(joint)
		}
		words.WriteString(line)
	}
	return words.String()
}

// Marked is Words for a field with Markdown's inline markup, or markup near enough to it.
func Marked(field string) string { return Line(markdown.Inline(Words(field))) }

var (
	htmlStart = lazy.Regexp(`^<(?:p|div|span)[ >]`)
	htmlBlock = strings.NewReplacer("<li>", "\n• ", "</p>", "\n", "</div>", "\n")
)

// Field is Words for a field of plain text, in which some tools export HTML all the same.
func Field(text string) string {
	if htmlStart().MatchString(text) {
		return Marked(htmlBlock.Replace(text))
	}
	return Words(text)
}
