package markdown

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// leftovers looks through what became neither a requirement nor a statement, for text that stands where one would.
type leftovers struct {
	layout document.Layout
	// known holds where each text starts that is read or warned of.
	known map[int]bool
	// asideLevel is the level of the heading above, such as "Key Entities", under which no requirements stand, or 0.
	asideLevel int
	found      []document.Unread
}

// leftoversOf gives one warning for each section that has any, since one edit mends them all.
func leftoversOf(passages []*passage, read document.Document, layout document.Layout) []document.Unread {
	l := leftovers{layout: layout, known: map[int]bool{}}
	for _, statement := range read.Statements {
		l.known[statement.Start] = true
		for _, part := range statement.Parts {
			l.known[part.Start] = true
		}
	}
	for _, unread := range read.Unread {
		l.known[unread.Start] = true
	}
	for len(passages) > 0 {
		end := 1
		for end < len(passages) && passages[end].shape != heading {
			end++
		}
		if passages[0].shape == heading {
			l.enter(passages[0])
			l.noteTitle(passages)
			l.noteBody(passages[0], passages[1:end])
		}
		passages = passages[end:]
	}
	return l.found
}

func (l *leftovers) isLeft(p *passage) bool {
	return p.draft == nil && p.under == nil && !p.isRetired() && !p.isHeader && !l.known[p.at.Start]
}

// noteTitle reports a section that is laid out as a requirement, with some text, and that gave none.
func (l *leftovers) noteTitle(passages []*passage) {
	head, own, whole := passages[0], 1, 1
	for ; whole < len(passages) && (passages[whole].shape != heading || passages[whole].level > head.level); whole++ {
		if own == whole && passages[whole].shape != heading {
			own++
		}
	}
	isUnderAside := l.asideLevel > 0 && l.asideLevel < head.level
	if head.purpose != stating || head.level < 3 || isUnderAside || !l.isLeft(head) {
		return
	}
	hasScenarios := own < whole && topicOf(passages[own].text) == oneScenario
	isNamed := firstWord(head.text) == "Requirement" || groupNumber(head.text) != "" ||
		l.layout == document.OpenSpec && head.level == scenarioLevel-1
	// With scenarios of its own, "Release notes are shown" is no aside, whatever its words.
	if !hasScenarios && (!isNamed || l.asideLevel > 0) {
		return
	}
	text := passages[1:own]
	if !hasScenarios {
		text = passages[1:whole]
	}
	isTaken := func(p *passage) bool { return p.draft != nil || p.isRetired() || l.known[p.at.Start] }
	says := func(p *passage) bool { return p.shape != heading && hasWords(p) && !isTalk(p) && !isUnfilled(p.text) }
	if slices.ContainsFunc(text, isTaken) || !slices.ContainsFunc(text, says) {
		return
	}
	advice := "start the heading with `Requirement:` or an id"
	if groupNumber(head.text) != "" {
		advice = "list its criteria by number, each with a `shall`"
	}
	reason := "this is laid out as a requirement, but its text is not read as one; " + advice
	l.found = append(l.found, document.Unread{Reason: reason, Text: head.text, Span: head.at})
	for _, p := range text {
		l.known[p.at.Start] = true
	}
}

// enter keeps asideLevel up to date.
func (l *leftovers) enter(head *passage) {
	if head.level <= l.asideLevel {
		l.asideLevel = 0
	}
	words := titleOf(head.text).words
	isNamed := head.isInRequirement() || groupNumber(head.text) != "" || strings.HasPrefix(head.text, "Requirement:")
	isAside := isBackground(words) || hasWord(words, "entities", "dependencies", "notes", "checklist") ||
		titleOf(head.text).short() == "data model"
	if isAside && !isNamed && l.asideLevel == 0 && head.level > 1 {
		l.asideLevel = head.level
	}
}

func (l *leftovers) noteBody(head *passage, body []*passage) {
	if l.asideLevel > 0 {
		return
	}
	words := titleOf(head.text).words
	constrains := head.level > 1 && hasWord(words, "constraints", "rules")
	var left []*passage
	hasNone := !slices.ContainsFunc(body, func(p *passage) bool { return p.draft != nil })
	for i, p := range body {
		isStated := p.purpose == stating || p.purpose == general && constrains
		if !isStated || !l.isLeft(p) || isTalk(p) {
			continue
		}
		isListed := hasNone && p.purpose == stating && p.shape == item && p.depth == 1 && isClaim(p)
		if isListed || saysMust(p) || isNumberedRow(p) || hasRequirementBeside(body, i) {
			left = append(left, p)
		}
	}
	if len(left) == 0 {
		return
	}
	reason := "this stands where requirements do but has no id, so it is not checked; give it one"
	if len(left) > 1 {
		reason = fmt.Sprintf("this and %d more under its heading stand where requirements do but have no ids, "+
			"so they are not checked; give each one", len(left)-1)
	}
	l.found = append(l.found, document.Unread{Reason: reason, Text: left[0].text, Span: left[0].at})
}

// saysMust is false of a story, a question, a definition after a dash, and the words that introduce a list.
func saysMust(p *passage) bool {
	return p.modal.Force == english.Must && !isStoryOrScenario(p.text) && !isLegend(p.text, p.modal) &&
		!isPriorityRow(p) && !onlyAsks(p.text) && !strings.Contains(p.text[:p.modal.Start], " — ") &&
		(p.shape != prose || !strings.HasSuffix(p.text, ":"))
}

// isNumberedRow is true of a row such as "1.2 | Staff can export", unless it traces.
func isNumberedRow(p *passage) bool {
	return len(p.cells) > 1 && isSectionNumber(p.cells[0]) && (!p.tracing || p.hasStatus) && hasWords(p)
}

// hasRequirementBeside is true of an item or a row that has one for its neighbour, and is no label over others.
func hasRequirementBeside(body []*passage, at int) bool {
	p := body[at]
	isOverOthers := at+1 < len(body) && body[at+1].depth > p.depth && body[at+1].isInRequirement()
	if p.shape != item && p.shape != row || isOverOthers || !isClaim(p) {
		return false
	}
	return slices.ContainsFunc(body[max(at-1, 0):min(at+2, len(body))], func(q *passage) bool {
		return q.shape == p.shape && q.depth == p.depth && q.isInRequirement() && q.draft.head == q
	})
}

// isClaim is false of a label, a question, a story, a placeholder, and "None so far".
func isClaim(p *passage) bool {
	isLabel := p.isStressedThroughout() || strings.HasSuffix(p.text, ":") || len(p.cells) == 1
	isNone := firstWord(p.text) == "None" && !strings.HasPrefix(p.text, "None of") || strings.HasPrefix(p.text, "N/A")
	return hasWords(p) && !isLabel && !isNone &&
		!onlyAsks(p.text) && !isStoryOrScenario(p.text) && !isUnfilled(p.text)
}

func hasWords(p *passage) bool { return strings.Count(p.text, " ") >= 2 }

// fencedObligations reports the first obligation of each code block that stands in the place of requirements.
// One after a requirement's sentence is an example.
func fencedObligations(inCode, passages []*passage, read document.Document) (found []document.Unread) {
	warned := map[int]bool{}
	for _, unread := range read.Unread {
		warned[unread.Start] = true
	}
	var last *passage
	at := 0
	for _, p := range inCode {
		for at < len(passages) && passages[at].at.Start < p.at.Start {
			at++
		}
		if at == 0 || passages[at-1] == last || warned[p.at.Start] {
			continue
		}
		last = passages[at-1]
		isPlace := last.purpose == stating || last.purpose == criteria || last.isInRequirement()
		isExample := last.isInRequirement() && last.draft.hasSentence() || hasWord(wordsOf(last.text), "example", "format")
		if isPlace && !isExample && !last.isRetired() {
			reason := document.NotRead("this", "it is in a code block")
			found = append(found, document.Unread{Reason: reason, Text: p.text, Span: p.at})
		}
	}
	return found
}
