package source

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// piece is one of the files that a joined file is made of.
type piece struct {
	*File
	start int
}

// Join makes one text of several files, and returns where each starts in it. Its positions are those of the pieces.
func Join(path string, files []*File) (joined *File, starts []int) {
	joined = &File{Path: path}
	var text strings.Builder
	for _, file := range files {
		starts = append(starts, text.Len())
		joined.pieces = append(joined.pieces, piece{file, text.Len()})
		text.WriteString(file.Text)
		text.WriteByte('\n')
	}
	joined.Text = text.String()
	return joined, starts
}

func (f *File) locateInPiece(start, end int) report.Location {
	after, _ := slices.BinarySearchFunc(f.pieces, start+1, func(p piece, offset int) int { return p.start - offset })
	p := f.pieces[max(after-1, 0)]
	return p.Locate(start-p.start, end-p.start)
}
