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
	first, end := len(s.passages), 1
	for end < len(lines) && (isRow(lines[end].text) || strings.Contains(lines[end].text, "|")) {
		end++
	}
	for i, l := range lines[:end] {
		if isDelimiterRow(l.text) {
			continue
		}
		p := passage{shape: row, depth: depth, cells: cellsOf(l.text), at: l.span(), end: l.span().End}
		p.at.Start += len(l.text) - len(strings.TrimLeft(l.text, "| "))
		p.isHeader = i+1 < len(lines) && isDelimiterRow(lines[i+1].text)
		if p.isHeader {
			header.cells = p.cells
			header.tracing = slices.ContainsFunc(p.cells, isTracingColumn)
			header.hasStatus = slices.ContainsFunc(p.cells, isStatusName)
			header.statesRequirements = slices.ContainsFunc(p.cells, isRequirementColumn) &&
				!slices.ContainsFunc(p.cells, func(title string) bool { return isTracingColumn(title) && !isStatusName(title) })
		}
		p.cells, p.struck = unstruckCells(l.text, p.cells)
		p.text = rowText(p.cells, header.cells)
		p.tracing, p.hasStatus, p.statesRequirements = header.tracing, header.hasStatus, header.statesRequirements
		p.columns = header.cells
		s.add(p)
	}
	if rows := s.passages[first:]; slices.ContainsFunc(rows, namesField) {
		for _, p := range rows {
			p.isField = true
		}
	}
	return lines[end:]
}

// rowText joins the cells. In a table of scenarios, each step starts with its column's keyword.
func rowText(cells, columns []string) string {
	isThen := func(title string) bool { return strings.EqualFold(title, "then") }
	if len(cells) != len(columns) || !slices.ContainsFunc(columns, isThen) {
		return strings.Join(cells, ", ")
	}
	steps := slices.Clone(cells)
	for i, title := range columns {
		if isStepKeyword(title) && !strings.EqualFold(firstWord(cells[i]), title) {
			steps[i] = title + " " + cells[i]
		}
	}
	if strings.Trim(steps[0], digits) == "" {
		steps = steps[1:]
	}
	return strings.Join(steps, ", ")
}

// namesField is true of a row such as "Priority | high", and of a header such as "Attribute | Value".
func namesField(p *passage) bool {
	if p.isHeader {
		return hasWord(wordsOf(p.cells[0]), "field", "attribute", "property") && strings.HasSuffix(p.text, "Value")
	}
	return roleOf(p.cells[0]) != otherLabel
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

// otherObligation returns a cell that says "shall" or "MUST" besides the one that holds the row's sentence, or "".
func (p *passage) otherObligation(sentence string) string {
	for i, cell := range p.cells {
		isTalk := len(p.columns) == len(p.cells) && isTalkColumn(p.columns[i])
		if !isTalk && !strings.HasSuffix(cell, sentence) && strings.Count(cell, " ") > 2 &&
			english.FindModal(cell).Force >= english.Capital {
			return cell
		}
	}
	return ""
}

func isTalkColumn(title string) bool {
	return isTracingColumn(title) || hasWord(wordsOf(title), "rationale", "verification", "acceptance", "source")
}
