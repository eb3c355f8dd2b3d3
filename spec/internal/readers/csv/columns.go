package csv

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record"
)

// Columns holds the headers that a project has chosen. A table has to have one of each list that is not empty.
type Columns struct{ ID, Text []string }

// idHeaders are tried in order, on a header in lower case with no spaces.
var idHeaders = []func() *regexp.Regexp{
	lazy.Regexp(`^(issue|workitem)key$`),
	lazy.Regexp(`^((req|reqt|requirements?|object|item|unique)?(id|identifier|uid|key)|` +
		`(req|reqt|requirements?)(no|nr|num|number|#|ref|code)|reqifforeignid)$`),
	lazy.Regexp(`^(absolutenumber|puid|ref|reference|code|tag)$`),
	lazy.Regexp(`^(no|nr|num|number|#|issueid)$`),
}

var (
	textHeader = lazy.Regexp(`^(req|requirements?|object|primary|ears|shall|reqif)?` +
		`(requirements?|text|statement|description|desc|sentence|wording)$`)
	titleHeader = lazy.Regexp(`^(req|requirement|object)?(summary|title|name|heading)$`)
	idShape     = lazy.Regexp(`^\pL[\pL\pN_.-]*[0-9]\pL?$`)
)

func compact(header string) string {
	return strings.ReplaceAll(record.Name(record.Line(header)), " ", "")
}

func isNamed(header string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.EqualFold(record.Line(header), record.Line(name))
	})
}

func knownNames(r row, chosen Columns) (count int) {
	for _, c := range r {
		if len(c.text) > 2*finding.LongestName {
			continue
		}
		name := compact(c.text)
		isID := slices.ContainsFunc(idHeaders, func(pattern func() *regexp.Regexp) bool {
			return pattern().MatchString(name)
		})
		isChosen := isNamed(c.text, chosen.ID) || isNamed(c.text, chosen.Text)
		if isID || isChosen || textHeader().MatchString(name) || titleHeader().MatchString(name) {
			count++
		}
	}
	return count
}

// column is a header, and what the cells under it look like.
type column struct {
	index int
	// header is "column 2" for a second column with none. name is the same as [record.Name] gives it.
	header, name           string
	filled, sentences, ids int
}

func (c column) matches(pattern func() *regexp.Regexp) bool {
	return pattern().MatchString(compact(c.header))
}
func (c column) holdsIDs() bool { return c.filled > 0 && c.ids == c.filled }

type columns []column

func columnsOf(header row, body []row) columns {
	width := len(header)
	for _, r := range body {
		if header == nil {
			width = max(width, len(r))
		}
	}
	all := make(columns, width)
	for i := range all {
		all[i] = column{index: i, header: record.Line(header.at(i).text)}
		if all[i].header == "" {
			all[i].header = fmt.Sprint("column ", i+1)
		}
		all[i].name = record.Name(all[i].header)
	}
	for _, r := range body {
		for i, c := range r[:min(len(r), width)] {
			switch {
			case c.text == "":
				continue
			case isSentence(c.text):
				all[i].sentences++
			case idShape().MatchString(c.text):
				all[i].ids++
			}
			all[i].filled++
		}
	}
	return all
}

func (all columns) where(test func(column) bool) columns {
	return slices.DeleteFunc(slices.Clone(all), func(c column) bool { return !test(c) })
}

func (all columns) String() string {
	const mostShown = 12
	var headers []string
	for _, c := range all[:min(len(all), mostShown)] {
		headers = append(headers, finding.Quote(c.header))
	}
	if len(all) > mostShown {
		headers = append(headers, "…")
	}
	return strings.Join(headers, ", ")
}

// noColumn is the index of a column that the table lacks.
const noColumn = -1

// choose returns the one column that passes the first test that any passes.
func (all columns) choose(what, key string, chosen []string, tests ...func(column) bool) (int, error) {
	for _, name := range chosen {
		for _, c := range all {
			if isNamed(c.header, []string{name}) || name == fmt.Sprint("column ", c.index+1) {
				return c.index, nil
			}
		}
	}
	if chosen != nil {
		return noColumn, fmt.Errorf("`%s` names none of this table's columns, which are %v", key, all)
	}
	for _, test := range tests {
		switch candidates := all.where(test); {
		case len(candidates) == 1:
			return candidates[0].index, nil
		case len(candidates) > 1:
			return noColumn, fmt.Errorf("the %s could be in any of the columns %v; name one as `%s` in .specify/ears-sdd.toml",
				what, candidates, key)
		}
	}
	return noColumn, nil
}

func (all columns) text(chosen []string) (int, error) {
	index, err := all.choose("text", "text_column", chosen,
		func(c column) bool { return c.matches(textHeader) && c.sentences > 0 },
		func(c column) bool {
			return 2*c.sentences > c.filled && !record.IsCommentary(c.name) && !c.matches(titleHeader)
		},
		func(c column) bool { return c.matches(textHeader) && c.filled > 0 && !c.holdsIDs() },
		func(c column) bool { return c.matches(titleHeader) && c.filled > 0 },
		func(c column) bool { return c.sentences > 0 && !record.IsCommentary(c.name) },
		func(c column) bool { return c.matches(textHeader) },
	)
	if err == nil && index == noColumn {
		err = fmt.Errorf("none of the columns %v is known to hold the text; "+
			"name one as `text_column` in .specify/ears-sdd.toml", all)
	}
	return index, err
}

func (all columns) id(chosen []string) (int, error) {
	var tests []func(column) bool
	for _, pattern := range idHeaders {
		tests = append(tests, func(c column) bool { return c.matches(pattern) && c.filled > 0 })
	}
	byShape := func(c column) bool { return c.holdsIDs() && c.name != "priority" && !record.IsCommentary(c.name) }
	tests = append(tests, func(c column) bool { return c.index == 0 && byShape(c) }, byShape)
	return all.choose("ids", "id_column", chosen, tests...)
}
