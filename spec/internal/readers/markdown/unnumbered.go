package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// chapter is a section of a specification that has no ids.
type chapter struct {
	level   int
	purpose purpose
	// name is its section number if isNumbered, and else its heading's slug.
	name       string
	isNumbered bool
	// isBackground is true of motives and plans, where only a "shall" or a "MUST" is an obligation.
	isBackground bool
	// isDelta is true under "ADDED Requirements", where each subsection is one.
	isDelta bool
}

// normative is a normative sentence, or an item with all that is under it.
type normative struct {
	chapter chapter
	// number is its own section number, if it has one.
	number, text string
	unit         []*passage
	at           document.Span
}

// unnumberedReader finds the requirements of a specification that gives them no ids.
type unnumberedReader struct {
	source   string
	chapters []chapter
	// labelled is the purpose that a label gives to the list under it.
	labelled purpose
	found    []normative
}

// readUnnumbered adds each normative sentence to a document, and takes back the warnings about them.
func readUnnumbered(read *document.Document, passages []*passage, source string) {
	if slices.ContainsFunc(passages, func(p *passage) bool { return p.binds() && HasMisspeltID(p.text) }) {
		return // it has ids, and the warnings say how to mend them
	}
	u := unnumberedReader{source: source, chapters: []chapter{{name: "requirements"}}}
	for len(passages) > 0 {
		passages = passages[u.read(passages):]
	}
	ids, sizes, taken := newNamer(), map[string]int{}, map[int]bool{}
	for _, n := range u.found {
		sizes[n.chapter.name]++
	}
	for _, n := range u.found {
		id := n.chapter.name + "." + strconv.Itoa(ids.next(n.chapter.name))
		if n.number != "" {
			id = n.number
		} else if n.chapter.isNumbered && sizes[n.chapter.name] == 1 {
			id = n.chapter.name
		}
		r := requirementOf(ids.unique(id), n.text, n.unit)
		r.Span, read.Unnumbered = n.at, true
		if n.unit[0].isRetired() || hasRetiringTag(n.unit[0]) {
			read.Retired = append(read.Retired, r)
		} else {
			read.Requirements = append(read.Requirements, r)
		}
		for _, p := range n.unit {
			p.draft, taken[p.at.Start] = &draft{opening: opening{id: r.ID}, kept: true}, true
		}
		read.Standing = max(read.Standing, document.Describes)
		if english.FindModal(n.text).Force >= english.Capital {
			read.Standing = document.States
		}
	}
	read.Unread = slices.DeleteFunc(read.Unread, func(warning document.Unread) bool { return taken[warning.Start] })
}

// read returns how many passages it has dealt with, which is at least one.
func (u *unnumberedReader) read(passages []*passage) int {
	p := passages[0]
	if p.shape == heading {
		u.enter(passages[:1])
		return 1
	}
	in := u.chapters[len(u.chapters)-1]
	if p.shape != item && p.depth == 0 {
		u.labelled = general
	}
	if l, labelled := p.label(); labelled && l.value == "" && p.shape == prose {
		u.labelled = purposeOf(p.text)
		if topicOf(p.text) == acceptance {
			u.labelled = criteria
		}
		return 1
	}
	if u.labelled != general && in.purpose <= illustrating {
		in.purpose = u.labelled
	}
	if p.text == "" || p.isHeader || isTalk(p) || in.purpose > illustrating || isPriorityRow(p) && !p.statesRequirements {
		return 1
	}
	unit := passages[:unitLength(passages)]
	switch {
	case isStoryOrScenario(p.text) && p.modal.Force < english.Shall:
		return len(unit)
	case p.shape == row:
		text, _ := sentenceCell(p.cells)
		if in.isNormative(text, p.statesRequirements) {
			u.add(in, p.cells[0], text, unit)
		}
	case p.shape == item:
		isGroup := len(unit) > 1 && !p.binds() && !startsCondition(p.text) && unit[1].binds()
		if isGroup || !in.isNormative(p.text, in.purpose == stating || in.purpose == criteria) {
			return 1
		}
		u.add(in, p.number, joined(p.text, unit), unit)
	case in.isDelta && in.level > 2:
		u.add(in, "", joined(p.text, unit), unit)
	default:
		return u.readParagraph(in, unit)
	}
	return len(unit)
}

// readParagraph makes a requirement of each normative sentence, with the sentences that follow it.
func (u *unnumberedReader) readParagraph(in chapter, unit []*passage) int {
	p, before := unit[0], len(u.found)
	var texts [][]string
	for _, sentence := range english.Sentences(p.text) {
		if in.isNormative(sentence, false) {
			texts = append(texts, nil)
		}
		if len(texts) > 0 {
			texts[len(texts)-1] = append(texts[len(texts)-1], sentence)
		}
	}
	from := p.at.Start
	for i, sentences := range texts {
		text := strings.Join(sentences, " ")
		if i == len(texts)-1 {
			text = joined(text, unit)
		}
		u.add(in, "", text, unit)
		const opening = 12
		if at := strings.Index(within(u.source[from:p.end]), text[:min(len(text), opening)]); at >= 0 {
			line, _, _ := strings.Cut(within(u.source[from+at:p.end]), "\n")
			u.found[len(u.found)-1].at = document.Span{Start: from + at, End: from + at + len(line)}
			from = min(from+at+len(sentences[0])/2, p.end)
		}
	}
	if len(u.found) == before {
		return 1
	}
	return len(unit)
}

func (u *unnumberedReader) add(in chapter, number, text string, unit []*passage) {
	if !isSectionNumber(number) {
		number = ""
	}
	u.found = append(u.found, normative{in, number, text, unit, unit[0].at})
}

// isNormative is told whether the text stands in a list of requirements, where it needs no modal.
func (c chapter) isNormative(text string, isListed bool) bool {
	modal := english.FindModal(text)
	isPattern := modal.Force > english.None && isLegend(text, modal) && !strings.HasPrefix(text[modal.End:], ":")
	switch {
	case text == "" || isPattern || isUnfilled(text) || onlyAsks(text):
		return false
	case c.purpose == illustrating:
		return modal.Force == english.Shall
	case c.isBackground:
		return modal.Force >= english.Capital
	}
	return isListed || modal.Force > english.Weak || strings.EqualFold(text[modal.Start:modal.End], "should")
}

func (u *unnumberedReader) enter(unit []*passage) {
	p := unit[0]
	for u.chapters[len(u.chapters)-1].level >= p.level {
		u.chapters = u.chapters[:len(u.chapters)-1]
	}
	c := u.chapters[len(u.chapters)-1]
	c.level, c.name, c.isNumbered, u.labelled = p.level, headingName(p), false, general
	number, title, _ := strings.Cut(p.text, " ")
	if number = strings.TrimRight(number, ".:)"); number != "" && strings.Trim(number, digits+".") == "" {
		c.name, c.isNumbered = number, true
	} else {
		number, title = "", p.text
	}
	words := wordsOf(p.text)
	if p.modal.Force >= english.Capital && len(words) > 3 && c.purpose <= criteria {
		u.add(c, number, title, unit)
	} else if purpose := purposeOf(p.text); p.level > 1 && c.purpose <= illustrating {
		if topic := topicOf(p.text); topic == edgeCases || topic == oneScenario {
			purpose = illustrating
		}
		if purpose != general {
			c.purpose = purpose
		}
		c.isDelta = c.isDelta || purpose == stating && hasWord(words[:1], "added", "modified")
		c.isBackground = c.isBackground && purpose != stating || isBackground(words)
	}
	u.chapters = append(u.chapters, c)
}

func isBackground(title []string) bool {
	return hasWord(title, "problem", "background", "motivation", "future", "assumptions", "risks", "alternatives") ||
		slices.Equal(title, []string{"project", "description", "input"}) ||
		hasWord(title, "out", "non") && hasWord(title, "scope", "goals")
}
