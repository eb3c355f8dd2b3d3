package markdown

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// A unit is a passage with those that complete it. Text with no id is read in units.

// unitLength counts the first passage and those under it: an item's sub-items and
// further paragraphs, the list after a colon, or a scenario's remaining steps.
func unitLength(passages []*passage) int {
	head := passages[0]
	length := 1
	if isStep(head.text, "given", "when") {
		length = max(stepsLength(passages), 1)
	}
	leadsOn := head.shape == prose && strings.HasSuffix(head.text, ":")
	for _, p := range passages[length:] {
		isUnder := p.depth > head.depth && (head.shape == item || leadsOn) ||
			head.shape == item && head.depth > 0 && p.depth == head.depth && p.shape != item ||
			leadsOn && p.shape == row
		if !isUnder || p.shape == heading || p.shape == rule || p.isInRequirement() || isSectionNumber(p.number) {
			break
		}
		length++
	}
	return length
}

// sectionLength counts the passages before the next heading, rule or requirement.
func sectionLength(passages []*passage) int {
	for i, p := range passages {
		if p.shape == heading || p.shape == rule || p.isInRequirement() {
			return i
		}
	}
	return len(passages)
}

// joined returns the words of a unit, whose first passage reads as first. Remarks and metadata are left out.
func joined(first string, unit []*passage) string {
	if len(unit) == 1 {
		return first
	}
	text := []byte(first)
	for _, p := range unit[1:] {
		if p.text != "" && !p.isHeader && !p.struck && !isTalk(p) {
			text = appendPart(text, p.text, p.shape != prose)
		}
	}
	return string(text)
}

func isTalk(p *passage) bool {
	l, labelled := p.label()
	return labelled && (l.role == metadataLabel || l.role == remarkLabel && !isObligingNote(p.text))
}

// appendPart adds an item or a paragraph to a text, with the punctuation that the layout stood for.
func appendPart(text []byte, part string, listed bool) []byte {
	joint := ". "
	switch ending := string(text[max(len(text)-8, 0):]); {
	case ending == "":
		joint = ""
	case english.EndsSentence(ending) || strings.ContainsAny(ending[len(ending)-1:], ":;,?"):
		joint = " "
	case isStep(part, "when", "then", "and", "but"):
		joint = ", "
	case listed:
		joint = "; "
	}
	return append(append(bytes.TrimRight(text, " "), joint...), part...)
}

// isUnfilled is true of a template's text: more of it is placeholders in square brackets than words of its own.
func isUnfilled(text string) bool {
	if !strings.Contains(text, "[") {
		return false
	}
	text = english.MaskQuotations(text)
	bracketed := 0
	for at := 0; at < len(text); at++ {
		if length := bracketedLength(text[at:]); text[at] == '[' && length > 0 {
			if !strings.HasPrefix(text[at:], "[NEEDS CLARIFICATION") {
				bracketed += length
			}
			at += length - 1
		}
	}
	return bracketed*2 > len(text)
}

// isSectionNumber is true of "3.1" and "3.1.2".
func isSectionNumber(text string) bool {
	return strings.Contains(text, ".") && english.IsDigit(text[0]) && len(strings.Trim(text, digits+".")) <= 1
}

// headingName is what a heading gives to the ids under it: its own id, "US2" for
// a user story, or else its words without their numbering and tags.
func headingName(p *passage) string {
	if p.isInRequirement() {
		return p.draft.id
	}
	if o, opens := p.opening(); opens {
		return o.id
	}
	if number := groupNumber(p.text); number != "" {
		return number
	}
	title := p.text[markersLengthBefore(p.text):]
	if story := strings.TrimPrefix(strings.TrimPrefix(title, "User Story "), "US"); story != title {
		if rest := strings.TrimLeft(story, digits); rest != story {
			return "US" + story[:len(story)-len(rest)] + firstWord(rest)
		}
	}
	if numeral, rest, found := strings.Cut(title, ". "); found && strings.Trim(numeral, "IVX") == "" {
		title = rest
	}
	title, _, _ = strings.Cut(title, " (")
	if name := slug(title); name != "" {
		return name
	}
	return "section"
}

// namer makes the ids of text that has none.
type namer struct {
	// uses counts how often each id was asked for, and positions the units under each name.
	uses, positions map[string]int
	// others hold ids that are taken. Most documents never ask, so they are counted late.
	others [][]document.Requirement
}

func newNamer(others ...[]document.Requirement) namer {
	return namer{uses: map[string]int{}, positions: map[string]int{}, others: others}
}

func (n *namer) next(name string) int {
	n.positions[name]++
	return n.positions[name]
}

// unique returns an id, with "-2" and so on after it if it is taken.
func (n *namer) unique(id string) string {
	for _, requirements := range n.others {
		for _, r := range requirements {
			n.uses[r.ID] = 1
		}
	}
	n.others = nil
	free := id
	for n.uses[free] > 0 {
		n.uses[id]++
		free = id + "-" + strconv.Itoa(n.uses[id])
	}
	n.uses[free] = 1
	return free
}
