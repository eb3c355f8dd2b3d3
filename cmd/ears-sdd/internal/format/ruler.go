package format

import (
	"unicode/utf16"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// distance is how far a place is from the start of its line, in each unit.
type distance struct{ runes, bytes, utf16Units int }

// rulerStride is the number of code points between a ruler's marks.
const rulerStride = 256

type lineKey struct {
	path         string
	line, length int
}

// rulers marks off long lines, so that many findings on one do not each count it from its start.
type rulers map[lineKey][]distance

// measure returns the distance of a column, or of the line's end if that comes first.
func (r rulers) measure(at report.Location, column int) distance {
	var from distance
	if column > rulerStride {
		key := lineKey{at.Path, at.Line, len(at.LineText)}
		marks := r[key]
		if marks == nil {
			marks = []distance{{}}
		}
		last := marks[len(marks)-1]
		for last.runes+rulerStride < column && last.bytes < len(at.LineText) {
			last = last.advanced(at.LineText, rulerStride)
			marks = append(marks, last)
		}
		r[key], from = marks, marks[min((column-1)/rulerStride, len(marks)-1)]
	}
	return from.advanced(at.LineText, column-1-from.runes)
}

func (d distance) advanced(line string, runes int) distance {
	passed, _ := cutRunes(line[d.bytes:], max(runes, 0))
	d.bytes += len(passed)
	for _, r := range passed {
		d.runes, d.utf16Units = d.runes+1, d.utf16Units+utf16.RuneLen(r)
	}
	return d
}
