package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// unseen holds what pasted text carries along and no editor shows: the soft hyphen, the zero-width
// space, the direction marks, the word joiner and the byte order mark. The two joiners have a meaning, and stay.
const unseen = "\u00ad\u200b\u200e\u200f\u2060\ufeff"

// evened is a text as its reader sees it, with one spelling of each space, line end, digit and accent.
type evened struct {
	text string
	// anchors pairs the offsets after each change.
	anchors []anchor
}

type anchor struct{ evened, written int }

// mayNeedEvening holds the line end, and every byte beyond ASCII.
var mayNeedEvening = func() (set english.ByteSet) {
	for c := range set {
		set[c] = c == '\n' || c >= utf8.RuneSelf
	}
	return set
}()

func even(written string) (e evened) {
	var out []byte
	copied, lineStart := 0, 0
	replace := func(start, end int, with string) {
		out, copied = append(append(out, written[copied:start]...), with...), end
		e.anchors = append(e.anchors, anchor{len(out), end})
	}
	for at := 0; at < len(written); {
		if written[at] < utf8.RuneSelf {
			if written[at] == '\n' {
				lineStart = at + 1
			} else if at == lineStart && written[at] == '#' && isUnspacedRequirement(written[at:]) {
				replace(at+len("###"), at+len("###"), " ")
			}
			at++
			if at > lineStart {
				at = mayNeedEvening.Skip(written, at)
			}
			continue
		}
		r, size := utf8.DecodeRuneInString(written[at:])
		previous, previousSize := utf8.DecodeLastRuneInString(written[copied:at])
		if previousSize == 0 {
			previous, _ = utf8.DecodeLastRune(out)
		}
		switch {
		case strings.ContainsRune(unseen, r):
			replace(at, at+size, "")
		// In a table's row, these only break the text of a cell.
		case (r == '\u0085' || r == '\u2028' || r == '\u2029') && written[lineStart] != '|':
			replace(at, at+size, "\n")
		// As plain spaces, a run of these would indent its text into a code block.
		case unicode.IsSpace(r) && (at == 0 || unicode.IsSpace(previous)):
		case unicode.IsSpace(r):
			replace(at, at+size, " ")
		case '０' <= r && r <= '９':
			replace(at, at+size, string('0'+r-'０'))
		case unicode.Is(unicode.Mn, r):
			start := at - previousSize
			size = max(size, start+norm.NFC.NextBoundaryInString(written[start:], true)-at)
			replace(start, at+size, norm.NFC.String(written[start:at+size]))
		}
		at += size
	}
	e.text = written
	if e.anchors != nil {
		e.text = string(append(out, written[copied:]...))
	}
	return e
}

// AsSeen returns a text as its reader sees it.
func AsSeen(written string) string { return even(written).text }

// written returns where an offset of the evened text is in the file.
func (e evened) written(offset int) int {
	after, _ := slices.BinarySearchFunc(e.anchors, offset+1, func(a anchor, offset int) int { return a.evened - offset })
	if after == 0 {
		return offset
	}
	return e.anchors[after-1].written + offset - e.anchors[after-1].evened
}

func (e evened) writtenSpan(s document.Span) document.Span {
	return document.Span{Start: e.written(s.Start), End: e.written(s.End)}
}
