package tomlfile

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Assign returns the change that puts `key = value` in place of this key and its value.
func (p *Place) Assign(assignment string) source.Change {
	spans := p.spans()
	return source.Change{Start: spans.key.start, End: spans.value.end, Text: assignment}
}

// Clear returns the change that drops this key's line or, where the line holds more, makes the given assignment.
func (p *Place) Clear(assignment string) source.Change {
	text, change := p.document.file.Text, p.Assign(assignment)
	start := lineStart(text, change.Start)
	rest, _, _ := strings.Cut(text[change.End:], "\n")
	if strings.TrimSpace(text[start:change.Start]+rest) != "" {
		return change
	}
	return source.Change{Start: start, End: change.End + len(rest) + 1}
}

// Precede returns the change that adds `key = value` to this key's table, just before it.
func (p *Place) Precede(assignment string) source.Change {
	text, start := p.document.file.Text, p.spans().key.start
	lead := text[lineStart(text, start):start]
	if strings.Contains(lead, "{") {
		return source.Change{Start: start, End: start, Text: assignment + ", "}
	}
	return source.Change{Start: start, End: start, Text: assignment + "\n" + lead}
}

// Set returns the change that puts other TOML in place of a value that is no table or array.
func (p *Place) Set(value string) source.Change {
	at := p.spans().value
	return source.Change{Start: at.start, End: at.end, Text: value}
}

// Drop returns the change that takes a string out of its array.
func (p *Place) Drop() source.Change {
	change, text := p.Set(""), p.document.file.Text
	rest := text[change.End:]
	for {
		rest = strings.TrimLeft(rest, " \t\n")
		if !strings.HasPrefix(rest, "#") {
			break
		}
		rest = rest[lineEnd(rest, 0):]
	}
	if after, hasComma := strings.CutPrefix(rest, ","); hasComma {
		change.Text = commentsIn(text[change.End : len(text)-len(rest)])
		change.End = len(text) - len(strings.TrimLeft(after, " "))
	}
	return change
}

// Rewrite returns the change that puts text which needs no escape in place of part of a string.
// The part is given by offsets into the decoded text.
func (p *Place) Rewrite(start, end int, text string) source.Change {
	at := p.spans().value
	raw := p.document.file.Text[at.start:at.end]
	return source.Change{Start: at.start + rawOffset(raw, start), End: at.start + rawOffset(raw, end), Text: text}
}

// Rename returns the change that gives a value, which is no table, another key.
func (p *Place) Rename(key string) source.Change {
	at := p.spans().key
	return source.Change{Start: at.start, End: at.end, Text: QuoteKey(key)}
}
