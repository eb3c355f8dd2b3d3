package markdown

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

func isRow(text string) bool {
	return strings.HasPrefix(text, "|") || strings.HasPrefix(text, "<tr") && strings.Contains(text, "</td>")
}

func isDelimiterRow(text string) bool {
	return strings.Trim(text, "|-: \t") == "" && strings.Contains(text, "|") && strings.Contains(text, "-")
}

func startsTable(lines []line) bool {
	return isRow(lines[0].text) || len(lines) > 1 && isDelimiterRow(lines[1].text)
}

// splitTable adds a passage for each row, and returns the lines after the table.
func (s *splitter) splitTable(lines []line, depth int) []line {
	var header passage
	for i, l := range lines {
		if i > 0 && !isRow(l.text) && !strings.Contains(l.text, "|") {
			return lines[i:]
		}
		if isDelimiterRow(l.text) {
			continue
		}
		p := passage{shape: row, depth: depth, cells: cellsOf(l.text), at: l.span(), end: l.span().End}
		p.at.Start += len(l.text) - len(strings.TrimLeft(l.text, "| "))
		p.isHeader = i+1 < len(lines) && isDelimiterRow(lines[i+1].text)
		if p.isHeader {
			header.tracing = slices.ContainsFunc(p.cells, isTracingColumn)
			header.hasStatus = slices.ContainsFunc(p.cells, isStatusName)
			header.statesRequirements = slices.ContainsFunc(p.cells, isRequirementColumn) &&
				!slices.ContainsFunc(p.cells, func(title string) bool { return isTracingColumn(title) && !isStatusName(title) })
		}
		p.cells, p.struck = unstruckCells(l.text, p.cells)
		p.text = strings.Join(p.cells, ", ")
		p.tracing, p.hasStatus, p.statesRequirements = header.tracing, header.hasStatus, header.statesRequirements
		s.add(p)
	}
	return nil
}

func isRequirementColumn(title string) bool {
	words := wordsOf(title)
	return hasWord(words, "requirement", "requirements") && !hasWord(words, "id", "ids", "related", "linked", "parent")
}

// unstruckCells returns all of a row's cells if its id or its sentence is struck out, and else the live ones.
func unstruckCells(written string, live []string) (cells []string, struck bool) {
	if written = strikeTags.Replace(written); !strings.Contains(written, "~~") {
		return live, false
	}
	live, whole := cellsOf(written), cellsOf(strikeMarks.Replace(written))
	was, opened := rowOpening(whole)
	is, opens := rowOpening(live)
	lostID := (!opens || is.id != was.id) && !strings.Contains(strings.Join(live, " "), was.id)
	lostSentence := len(live) < len(whole) && is.rest != was.rest && english.FindModal(is.rest).Force < english.Graded
	if opened && (lostID || lostSentence) {
		return whole, true
	}
	return live, false
}

// cellsOf returns the cells that are not empty. A "|" in a code span does not end one.
func cellsOf(text string) (cells []string) {
	if strings.HasPrefix(text, "<") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "<td>", ""), "</td>", "|")
	}
	for start, i := 0, 0; i <= len(text); i++ {
		switch {
		case i == len(text) || text[i] == '|':
			if cell := plain(strings.TrimSpace(strings.ReplaceAll(text[start:i], `\|`, "|"))).text; cell != "" {
				cells = append(cells, cell)
			}
			start = i + 1
		case text[i] == '\\' && i+1 < len(text):
			i++
		case text[i] == '`':
			i += codeSpanLength(text[i:]) - 1
		}
	}
	return cells
}

// rowOpening finds the row's id, and its sentence in any other column.
func rowOpening(cells []string) (opening, bool) {
	for i, cell := range cells {
		o, opens := parseOpening(wording{text: cell})
		if !opens {
			continue
		}
		others := slices.Concat([]string{o.rest}, cells[i+1:], cells[:i])
		sentence, binds := sentenceCell(others)
		if !binds && i > 1 {
			break // a late column cites
		}
		o.rest, o.separator = sentence, cellBorder
		return o, true
	}
	return opening{}, false
}

// sentenceCell picks the cell that binds most firmly, or else the longest. A lone "Must have" is a priority.
func sentenceCell(cells []string) (sentence string, binds bool) {
	firmest := english.None
	for _, cell := range cells {
		force := english.None
		if strings.Count(cell, " ") >= 2 {
			force = english.FindModal(cell).Force
		}
		if force > firmest || firmest == english.None && len(cell) > len(sentence) {
			sentence, firmest = cell, force
		}
	}
	return sentence, firmest > english.None
}
