package csv

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

const (
	// headerReach is how many rows may stand above the header.
	headerReach = 50
	mostCells   = 4_000_000
	mostColumns = 16_384
)

type cell struct {
	text string
	document.Span
}

// row has no empty cell at its end, and is never empty.
type row []cell

func (r row) at(column int) cell {
	if column < 0 || column >= len(r) {
		return cell{}
	}
	return r[column]
}

// split returns up to most rows, and those before any fault.
func split(file *source.File, separator rune, most int) (rows []row, fault *source.Fault) {
	reader := csv.NewReader(strings.NewReader(file.Text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	// A quotation mark inside a cell, as in 5" screen, is text. Being lazy, the reader has no error but the end.
	reader.LazyQuotes, reader.TrimLeadingSpace = true, separator != '\t'
	for count := 0; len(rows) < most; {
		fields, err := reader.Read()
		if err != nil {
			break
		}
		if count += len(fields); count > mostCells || len(fields) > mostColumns {
			return rows, file.Fault(int(reader.InputOffset())-1,
				"the table is past the limit of 4,000,000 cells, or of 16,384 columns")
		}
		var cells row
		for i, text := range fields {
			line, column := reader.FieldPos(i)
			start, written := min(file.LineStart(line)+column-1, len(file.Text)), text
			if strings.HasPrefix(file.Text[start:], `"`) {
				written = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
			}
			if !strings.HasPrefix(file.Text[start:], written) {
				return rows, file.Fault(start, "this cell's quotation mark is not closed at its end; write one inside a cell twice")
			}
			cells = append(cells, cell{strings.TrimSpace(text), document.Span{Start: start, End: start + len(written)}})
		}
		for len(cells) > 0 && cells[len(cells)-1].text == "" {
			cells = cells[:len(cells)-1]
		}
		if len(cells) > 0 {
			rows = append(rows, cells)
		}
	}
	return rows, nil
}

var separatorLine = lazy.Regexp(`(?i)\A"?sep=([^"\n\x00\x{FFFD}])"?[,;\t]*\n`)

// separatorOf takes the separator that the file states,
// or else the one under which its first rows look most like a table.
func separatorOf(file *source.File, chosen Columns) rune {
	if stated := separatorLine().FindStringSubmatch(file.Text); stated != nil {
		return []rune(stated[1])[0]
	}
	best, bestMerit := ',', []int{}
	for _, separator := range ",;\t|" {
		rows, _ := split(file, separator, headerReach) // under the wrong separator, a fault means nothing
		header, _ := headerOf(rows, chosen)
		fitting, overlong := 0, 0
		for _, r := range rows {
			switch {
			case len(r) == 1:
			case len(r) <= len(header) || header == nil && len(r) == len(rows[0]):
				fitting++
			default:
				overlong++
			}
		}
		merit := []int{knownNames(header, chosen), fitting, len(header), -overlong}
		if slices.Compare(merit, bestMerit) > 0 {
			best, bestMerit = separator, merit
		}
	}
	return best
}

// headerOf returns the row above the data that has most names of columns, or else most cells, and the rows under it.
func headerOf(rows []row, chosen Columns) (header row, body []row) {
	body = rows
	var bestMerit []int
	mayBeData := false
	for i, r := range rows[:min(len(rows), headerReach)] {
		known := knownNames(r, chosen)
		// A sentence is data, or else a remark above the table. Only known names can tell that it was a remark.
		hasSentence := slices.ContainsFunc(r, func(c cell) bool { return isSentence(c.text) })
		mayBeData = mayBeData || hasSentence && (len(r) > 1 || header != nil)
		if known < 2 && (hasSentence || mayBeData) || mayBeData && len(header) > 1 && bestMerit[1] >= 2 {
			continue
		}
		if merit := []int{min(len(r), 2), known, len(r)}; slices.Compare(merit, bestMerit) > 0 {
			header, body, bestMerit = r, rows[i+1:], merit
		}
	}
	if len(header) == 1 && len(body) > 0 && len(body[0]) > 1 && knownNames(header, chosen) == 0 {
		return nil, body // only a title
	}
	return header, body
}

// isSentence is false of a priority such as "Must have".
func isSentence(text string) bool { return strings.Count(text, " ") >= 2 && record.Binds(text) }
