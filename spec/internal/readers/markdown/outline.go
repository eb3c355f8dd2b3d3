package markdown

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
)

// outlineOf collects the headings, their user stories and the glossary.
func outlineOf(passages []*passage, text evened) (outline document.Outline) {
	var levels []int
	glossaryLevel := 0
	for _, p := range passages {
		last := len(outline.Headings) - 1
		switch {
		case p.text == "" || p.fenced:
		case p.shape == heading:
			parent := last
			for parent >= 0 && levels[parent] >= p.level {
				parent = outline.Headings[parent].Parent
			}
			levels = append(levels, p.level)
			outline.Headings = append(outline.Headings,
				document.Heading{Text: p.text, Start: text.written(p.at.Start), Parent: parent})
			if p.level <= glossaryLevel {
				glossaryLevel = 0
			}
			if glossaryLevel > 0 {
				outline.Glossary = append(outline.Glossary, p.text+":")
			} else if last >= 0 && isGlossaryTitle(p.text) { // a document's title names its subject
				glossaryLevel = p.level
			}
		case glossaryLevel > 0 && p.shape == row:
			if !p.isHeader {
				outline.Glossary = append(outline.Glossary, strings.Join(p.cells, ": "))
			}
		case glossaryLevel > 0:
			outline.Glossary = append(outline.Glossary, p.text)
		case last >= 0 && outline.Headings[last].Story == "":
			outline.Headings[last].Story = storyIn(p.text)
		}
	}
	return outline
}

// isGlossaryTitle also knows Spec Kit's "Key Entities".
func isGlossaryTitle(title string) bool {
	const longest = 60
	if len(title) > longest {
		return false
	}
	words := titleOf(title).words
	if hasWord(words, "requirement", "requirements") {
		return false
	}
	return hasWord(words, "glossary", "terminology", "definitions") ||
		hasWord(words, "key") && hasWord(words, "entities", "terms")
}

// storyIn returns the user story that a text is, without its label, or "".
func storyIn(text string) string {
	const label = "user story:"
	if len(text) >= len(label) && strings.EqualFold(text[:len(label)], label) {
		return strings.TrimSpace(text[len(label):])
	}
	if strings.HasPrefix(text, "As ") && isStoryOrScenario(text) {
		return text
	}
	return ""
}
