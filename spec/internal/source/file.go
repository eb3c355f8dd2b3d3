// Package source reads a project's files safely, and turns byte offsets in them into positions.
package source

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// File is a file's text in UTF-8, with no byte order mark and "\n" ending each line.
type File struct {
	Path string
	Text string

	// pieces is set by [Join].
	pieces []piece

	indexOnce  sync.Once
	lineStarts []int
	// runesBefore counts code points up to each multiple of runeStride, so that
	// many findings on one huge line do not each count it from its start.
	runesBefore []int
}

const runeStride = 256

// Locate returns the position of the bytes from start to end, cut at the end of the first line.
func (f *File) Locate(start, end int) report.Location {
	if f.pieces != nil {
		return f.locateInPiece(start, end)
	}
	f.indexOnce.Do(f.index)
	start = min(max(start, 0), len(f.Text))
	line, _ := slices.BinarySearch(f.lineStarts, start+1)
	lineStart, lineEnd := f.lineStarts[line-1], len(f.Text)
	if line < len(f.lineStarts) {
		lineEnd = f.lineStarts[line] - 1
	}
	end = min(max(end, start), lineEnd)
	base := f.runesUpTo(lineStart)
	return report.Location{
		Path:      f.Path,
		Line:      line,
		Column:    f.runesUpTo(start) - base + 1,
		EndColumn: f.runesUpTo(end) - base + 1,
		LineText:  f.Text[lineStart:lineEnd],
	}
}

// LineStart returns the offset of a line, counted from 1, or of the nearest that there is.
func (f *File) LineStart(line int) int {
	f.indexOnce.Do(f.index)
	return f.lineStarts[min(max(line, 1), len(f.lineStarts))-1]
}

// Fault returns a fault at an offset.
func (f *File) Fault(offset int, message string) *Fault {
	return &Fault{At: f.Locate(offset, offset+1), Message: message}
}

func (f *File) index() {
	f.lineStarts = []int{0}
	offset := 0
	for line := range strings.Lines(f.Text) {
		offset += len(line)
		if strings.HasSuffix(line, "\n") {
			f.lineStarts = append(f.lineStarts, offset)
		}
	}
	f.runesBefore = []int{0}
	for end := runeStride; end <= len(f.Text); end += runeStride {
		f.runesBefore = append(f.runesBefore, f.runesBefore[len(f.runesBefore)-1]+runeStarts(f.Text[end-runeStride:end]))
	}
}

func (f *File) runesUpTo(offset int) int {
	return f.runesBefore[offset/runeStride] + runeStarts(f.Text[offset-offset%runeStride:offset])
}

// runeStarts adds up over pieces that split a code point, which counting whole runes would not.
func runeStarts(text string) (count int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			count++
		}
	}
	return count
}

// Fault is a reason why a file, or part of it, cannot be used.
type Fault struct {
	At      report.Location
	Message string
	// Text is whatever could be read of a file that is refused whole.
	Text string
}
