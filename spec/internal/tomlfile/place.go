package tomlfile

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// Place is the path to a value. It does not keep the decoded file alive, and is safe for concurrent use.
type Place struct {
	// Key is the last key of the path, or "" for an array's element.
	Key      string
	item     int // from 1, in an array
	parent   *Place
	document *document
}

// Name returns the dotted path in backticks.
func (p *Place) Name() string { return "`" + p.path() + "`" }

func (p *Place) path() string {
	switch {
	case p.parent == nil:
		return ""
	case p.item > 0:
		return fmt.Sprintf("%s[%d]", p.parent.path(), p.item-1)
	}
	return strings.TrimPrefix(fmt.Sprintf("%s.%.80s", p.parent.path(), p.Key), ".")
}

// spans returns the place's extents, or those of the nearest enclosing place that has any.
func (p *Place) spans() *spanTree {
	if p.parent == nil {
		p.document.indexOnce.Do(func() { p.document.spans = indexSpans(p.document.file.Text) })
		return p.document.spans
	}
	parent := p.parent.spans()
	switch {
	case p.item > 0 && p.item <= len(parent.items):
		return parent.items[p.item-1]
	case p.item == 0 && parent.fields[p.Key] != nil:
		return parent.fields[p.Key]
	}
	return &spanTree{key: parent.key, value: parent.key}
}

// AtKey returns the position of the key.
func (p *Place) AtKey() report.Location {
	key := p.spans().key
	return p.document.file.Locate(key.start, key.end)
}

// At returns the position of the value or, for a table or array, of its key.
func (p *Place) At() report.Location {
	value := p.spans().value
	return p.document.file.Locate(value.start, value.end)
}

// Within returns the position of part of a string, given by offsets into its decoded text.
func (p *Place) Within(start, end int) report.Location {
	value := p.spans().value
	raw := p.document.file.Text[value.start:value.end]
	if !strings.HasPrefix(raw, `"`) && !strings.HasPrefix(raw, "'") {
		return p.At()
	}
	return p.document.file.Locate(value.start+rawOffset(raw, start), value.start+rawOffset(raw, end))
}

// rawOffset finds the byte of a written string that gives the decoded byte at offset.
func rawOffset(raw string, offset int) int {
	at := len(openingQuotes(raw))
	if at == 3 && strings.HasPrefix(raw[at:], "\n") {
		at++
	}
	if raw[0] == '\'' {
		return at + offset
	}
	for at < len(raw) {
		plain := strings.IndexByte(raw[at:min(at+offset+1, len(raw))], '\\')
		if plain < 0 {
			return at + offset
		}
		at, offset = at+plain, offset-plain
		written, decoded := escapeLengths(raw[at:])
		if decoded > offset {
			break
		}
		at, offset = at+written, offset-decoded
	}
	return at
}

var hexDigits = map[byte]int{'x': 2, 'u': 4, 'U': 8}

func escapeLengths(escape string) (written, decoded int) {
	if rest := strings.TrimLeft(escape[1:], " \t\n"); len(rest) < len(escape)-1 {
		return len(escape) - len(rest), 0
	}
	if digits := hexDigits[escape[1]]; digits > 0 {
		if point, err := strconv.ParseInt(escape[2:2+digits], 16, 32); err == nil {
			return 2 + digits, utf8.RuneLen(rune(point))
		}
	}
	return 2, 1
}
