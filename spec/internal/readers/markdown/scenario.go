package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// isStep is true of a text that starts with one of the given keywords of Gherkin.
func isStep(text string, keywords ...string) bool {
	word := firstWord(text)
	return english.StartsUpper(word) && slices.Contains(keywords, lowerCase(word))
}

// stepsLength counts the steps of the one scenario that the passages start with.
func stepsLength(passages []*passage) int {
	concluded := false
	for i, p := range passages {
		opens := isStep(p.text, "given", "when")
		if p.shape == heading || p.isInRequirement() || opens && concluded ||
			!opens && !isStep(p.text, "then", "and", "but") {
			return i
		}
		concluded = concluded || p.binds() || isStep(p.text, "then") || hasWord(wordsOf(p.text), "then")
	}
	return len(passages)
}

func isScenarioTitle(name string) bool {
	return english.StartsUpper(name) && strings.EqualFold(firstWord(name), "scenario") && strings.Count(name, " ") <= 1
}

// scenarioSlug returns "late-return" for "Scenario 2: Late return", and "scenario-2" when it has no name.
func scenarioSlug(title string) string {
	if _, name, _ := strings.Cut(title, ":"); slug(name) != "" {
		return slug(name)
	}
	return slug(title)
}

// splitFenced adds the titles and steps of a fenced block of Gherkin, which only statements are made of.
// A block of plain text is Gherkin if it has a step that concludes. Other obligations are kept to be warned of.
func (s *splitter) splitFenced(block *ast.FencedCodeBlock, depth int) {
	language := strings.ToLower(string(block.Language(s.source)))
	isGherkin := slices.Contains([]string{"gherkin", "feature", "cucumber"}, language)
	if !isGherkin && !slices.Contains([]string{"", "text", "txt", "plain", "plaintext", "ears"}, language) {
		return
	}
	lines := s.lines(segmentsOf(block))
	isGherkin = isGherkin || slices.ContainsFunc(lines, func(l line) bool { return isStep(l.text, "then") }) &&
		isStep(lines[0].text, "feature", "scenario", "given", "when")
	for _, l := range lines {
		p := passage{wording: wording{text: l.text}, depth: depth, at: l.span(), end: l.span().End, fenced: true}
		p.modal = english.FindModal(l.text)
		switch {
		case isGherkin && isStep(l.text, "scenario", "given", "when", "then", "and", "but"):
			s.passages = append(s.passages, new(p))
		case p.modal.Force >= english.Capital && !isLegend(l.text, p.modal):
			s.inCode = append(s.inCode, new(p))
		}
	}
}
