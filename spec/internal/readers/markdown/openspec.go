package markdown

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

const scenarioLevel = 4

// isUnspacedRequirement is true of a text that starts with `###Requirement:`. OpenSpec takes that for a heading.
func isUnspacedRequirement(text string) bool {
	const start = "###requirement:"
	return len(text) > len(start) && strings.EqualFold(text[:len(start)], start)
}

// openSpecScenario is a heading under a requirement's, with all that stands under it.
type openSpecScenario struct {
	// owner is the heading of its requirement.
	owner, head *passage
	steps       []*passage
}

// splitOpenSpec takes out the scenarios, and all that a change says under REMOVED and RENAMED.
func splitOpenSpec(passages []*passage, source []byte) (rest []*passage, scenarios []*openSpecScenario) {
	var owner *passage
	var open *openSpecScenario
	withdrawing := false
	for i, p := range passages {
		if i > 0 && passages[i-1] == owner && p.shape == prose {
			unlabelOpeningNote(p)
		}
		if p.shape == heading && owner != nil && !hasHashes(p, source) {
			p.shape, p.level = prose, 0 // a rule close under a line of the requirement
		}
		if p.shape == heading {
			if p.level <= 2 {
				withdrawing = operations[strings.ToLower(p.text)] >= document.Removed
			}
			switch _, isRequirement := openSpecTitle(p.text); {
			case isRequirement:
				owner, open = p, nil
			case owner != nil && startsScenario(p, owner, open != nil) && !withdrawing:
				open = &openSpecScenario{owner: owner, head: p}
				scenarios = append(scenarios, open)
				continue
			case owner != nil && p.level <= owner.level:
				owner, open = nil, nil
			}
		}
		switch {
		case withdrawing && (p.shape != heading || p.level > 2):
		case open != nil:
			open.steps = append(open.steps, p)
		default:
			rest = append(rest, p)
		}
	}
	return rest, scenarios
}

// unlabelOpeningNote keeps an obligation from being taken for a remark,
// where OpenSpec has it as the requirement's text.
func unlabelOpeningNote(p *passage) {
	l, labelled := p.label()
	if labelled && l.role == remarkLabel && !l.stressed && p.modal.Force >= english.Capital {
		p.reword(p.from(len(p.text) - len(l.value)))
		p.modal = english.FindModal(p.text)
	}
}

func hasHashes(heading *passage, source []byte) bool {
	return bytes.HasSuffix(bytes.TrimRight(source[:heading.at.Start], " \t"), []byte("#"))
}

// startsScenario is true of every fourth-level heading, and of one at a wrong level that says what it is.
func startsScenario(p, owner *passage, inScenario bool) bool {
	if p.level == scenarioLevel && owner.level < scenarioLevel {
		return true
	}
	_, labelled := scenarioName(p.text)
	return labelled && p.level >= owner.level && (p.level <= scenarioLevel || !inScenario || owner.level >= scenarioLevel)
}

func scenarioName(title string) (name string, labelled bool) {
	label, name, found := strings.Cut(title, ":")
	if found && strings.EqualFold(strings.TrimSpace(label), "scenario") {
		return name, true
	}
	return title, false
}

// addScenarios makes a statement of each scenario of a live requirement. Its id is its owner's and its own name.
func addScenarios(read *document.Document, scenarios []*openSpecScenario) {
	owners, taken := map[int]string{}, map[string]bool{}
	for _, r := range read.Requirements {
		owners[r.Start] = r.ID
	}
	for _, r := range slices.Concat(read.Requirements, read.Statements) {
		taken[r.ID] = true
	}
	retired := map[int]bool{}
	for _, r := range read.Retired {
		retired[r.Start] = true
	}
	for _, scenario := range scenarios {
		statement := scenario.statement()
		if statement.Sentence == "" || retired[scenario.owner.at.Start] {
			continue
		}
		statement.Owner = owners[scenario.owner.at.Start]
		title, _ := openSpecTitle(scenario.owner.text)
		name, _ := scenarioName(scenario.head.text)
		id := cmp.Or(statement.Owner, slug(title)) + "." + cmp.Or(slug(name), "scenario")
		statement.ID = id
		for number := 2; taken[statement.ID]; number++ {
			statement.ID = id + "-" + strconv.Itoa(number)
		}
		taken[statement.ID] = true
		read.Statements = append(read.Statements, statement)
	}
	slices.SortStableFunc(read.Statements, func(a, b document.Requirement) int { return cmp.Compare(a.Start, b.Start) })
}

// statement joins the steps into one text: "WHEN a loan is overdue THEN a reminder is sent".
func (s *openSpecScenario) statement() document.Requirement {
	statement := document.Requirement{Span: s.head.at}
	var text []byte
	for _, step := range s.steps {
		if step.text == "" || step.isHeader {
			continue
		}
		switch {
		case len(text) == 0:
		case isStepKeyword(firstWord(step.text)), bytes.HasSuffix(text, []byte(":")),
			step.shape == prose && bytes.HasSuffix(text, []byte(".")):
			text = append(text, ' ')
		default:
			text = append(bytes.TrimRight(text, ".,;"), "; "...)
		}
		text = append(text, step.text...)
		statement.Parts = append(statement.Parts, step.span())
		statement.Binds = statement.Binds || step.modal.Force >= english.Graded
	}
	statement.Sentence = string(text)
	return statement
}

func isStepKeyword(word string) bool {
	return slices.Contains([]string{"given", "when", "then", "and", "but", "or"}, strings.ToLower(word))
}
