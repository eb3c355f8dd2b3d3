package markdown

import (
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// topic is the kind of statement that a heading or a label announces.
type topic int

const (
	noTopic topic = iota
	// oneScenario is a named scenario, whose steps are one statement.
	oneScenario
	acceptance
	edgeCases
	successCriteria
	// noStatements is text such as examples and history, where even a scenario says nothing of the system.
	noStatements
)

func topicOf(title string) topic { return titleOf(title).topic }

func topicOfWords(words []string, purpose purpose) topic {
	switch {
	case len(words) == 0:
		return noTopic
	case words[0] == "scenario":
		return oneScenario
	case purpose > illustrating || namesDefect(words):
		return noStatements
	case hasWord(words, "edge", "corner") && hasWord(words, "case", "cases"):
		return edgeCases
	case hasWord(words, "success") && hasWord(words, "criteria"),
		hasWord(words, "measurable") && hasWord(words, "outcomes"):
		return successCriteria
	case words[0] == "acceptance" || purpose == criteria:
		return acceptance
	}
	return noTopic
}

// scope is a section, or the text under a label, as its statements see it.
type scope struct {
	level int
	topic topic
	// name starts the ids of its statements.
	name string
	// ofScenarios is true under a heading that announces them. Elsewhere, "when" opens prose or tells of a defect.
	ofScenarios bool
	// opening is the first text under a scenario's own heading, which needs no "then".
	opening *passage
}

// statementReader goes through the passages that no requirement has taken.
type statementReader struct {
	scopes []scope
	// labelled is the scope of the latest label in this section, if any.
	labelled *scope
	ids      namer
	found    []document.Requirement
}

func statementsOf(passages []*passage, read document.Document) []document.Requirement {
	s := statementReader{scopes: []scope{{name: "scenario"}}, ids: newNamer(read.Requirements, read.Retired)}
	for len(passages) > 0 {
		passages = passages[s.read(passages):]
	}
	return s.found
}

// read returns how many passages it has dealt with, which is at least one.
func (s *statementReader) read(passages []*passage) int {
	p := passages[0]
	switch {
	case p.shape == heading:
		return s.enter(passages)
	case p.shape == rule:
		s.labelled = nil
		return 1
	case p.text == "" || p.isHeader || p.isInRequirement() || p.isRetired():
		return 1
	}
	in := s.scopes[len(s.scopes)-1]
	if in.topic == noStatements {
		return 1
	}
	if owner := p.owner(); owner != "" {
		in.name = owner
	}
	if id, text := statedID(p); id != "" && (familyOf(id) == "SC" || in.topic > oneScenario || isStep(text, "given")) {
		return s.add(id, text, passages[:unitLength(passages)])
	}
	if name, _, _ := strings.Cut(p.text, ":"); isScenarioTitle(name) && stepsLength(passages[1:]) > 0 {
		steps := passages[1 : 1+stepsLength(passages[1:])]
		return 1 + s.add(in.name+"."+scenarioSlug(p.text), steps[0].text, steps)
	}
	if s.readLabel(p, in) {
		return 1
	}
	if s.labelled != nil && p.shape == prose && p.depth == 0 && !isStep(p.text, "given", "when") {
		s.labelled = nil
	}
	if s.labelled != nil {
		in = *s.labelled
	}
	return s.readUnit(passages, in)
}

// readLabel reports whether the passage is a label that announces statements, or talk that is none.
func (s *statementReader) readLabel(p *passage, in scope) bool {
	l, labelled := p.label()
	if !labelled || p.shape == row {
		return false
	}
	if l.value != "" {
		return l.role != otherLabel && l.role != criteriaLabel && !isStep(l.value, "given")
	}
	if topic := topicOf(p.text); topic != noTopic {
		s.labelled = &scope{topic: topic, name: in.name}
		if topic == edgeCases || topic == successCriteria {
			s.labelled.name += "." + slug(p.text)
		}
		return true
	}
	if l.role == remarkLabel {
		s.labelled = &scope{topic: noStatements}
	}
	return p.shape == prose
}

// readUnit reads an item with all that is under it, a row, a paragraph, or a run of steps.
func (s *statementReader) readUnit(passages []*passage, in scope) int {
	p := passages[0]
	name, text := splitName(p)
	isListed := p.shape != prose || p.binds() || in.topic == edgeCases && !strings.HasSuffix(text, ":")
	opensWithWhen := isStep(text, "when") &&
		(in.topic == noTopic && (in.ofScenarios || p.fenced) || in.topic == acceptance && !isListed)
	isScenario := isStep(text, "given") || opensWithWhen
	if in.topic == noStatements || !isScenario && (in.topic == noTopic || !isListed) {
		return 1
	}
	unit := passages[:unitLength(passages)]
	if (in.topic == noTopic || opensWithWhen) && p != in.opening && !hasWord(wordsOf(joined(text, unit)), "then") {
		return max(stepsLength(passages), 1) // none of the later steps has one either
	}
	// A question keeps its place in the count, so that answering it renumbers nothing.
	position := s.ids.next(in.name)
	if !isScenario {
		text = p.text // the name of an edge case is often its condition
	}
	switch {
	case name != "":
		return s.add(in.name+"."+name, text, unit)
	case p.number != "" && p.number != "1":
		return s.add(in.name+"."+p.number, text, unit)
	}
	return s.add(in.name+"."+strconv.Itoa(position), text, unit)
}

func (s *statementReader) enter(passages []*passage) int {
	p := passages[0]
	for s.scopes[len(s.scopes)-1].level >= p.level {
		s.scopes = s.scopes[:len(s.scopes)-1]
	}
	above := s.scopes[len(s.scopes)-1]
	in := scope{level: p.level, topic: topicOf(p.text), name: headingName(p)}
	if p.level == 1 || p.isInRequirement() || strings.HasPrefix(in.name, "US") {
		in.topic = noTopic // a title names its subject, whatever words it uses
	}
	in.ofScenarios = above.ofScenarios || p.level > 1 && hasWord(titleOf(p.text).words, "scenarios")
	if above.ofScenarios && !strings.HasPrefix(in.name, "US") && len(passages) > 1 {
		in.opening = passages[1]
	}
	switch {
	case above.topic == noStatements, in.topic == noTopic && above.topic != oneScenario:
		in.topic = above.topic
	case above.level > 1 && (in.topic == acceptance || in.topic == oneScenario):
		in.name = above.name
	}
	s.scopes, s.labelled = append(s.scopes, in), nil
	if p.isInRequirement() || p.isRetired() {
		return 1
	}
	body := passages[1 : 1+sectionLength(passages[1:])]
	id, _ := statedID(p)
	switch {
	case len(body) == 0:
	case familyOf(id) == "SC" && in.topic != noStatements:
		return 1 + s.add(id, body[0].text, body)
	case in.topic == oneScenario:
		if steps := stepsLength(body); steps > 0 {
			body = body[:steps]
		}
		id = scenarioSlug(p.text)
		if above.level > 1 {
			id = above.name + "." + id
		}
		return 1 + s.add(id, body[0].text, body)
	}
	return 1
}

// add makes a statement of some passages, the first of which reads as text, and returns their number.
func (s *statementReader) add(id, text string, unit []*passage) int {
	sentence := joined(text, unit)
	if sentence != "" && !onlyAsks(sentence) && !isUnfilled(sentence) {
		statement := requirementOf(s.ids.unique(id), sentence, unit)
		statement.Owner = unit[0].owner()
		s.found = append(s.found, statement)
	}
	return len(unit)
}

// statedID returns the id that a passage or its row starts with, and the text after it.
func statedID(p *passage) (id, text string) {
	o, opens := p.opening()
	if p.shape == row {
		o, opens = rowOpening(p.cells)
	}
	if !opens || p.tracing && p.shape == row && !p.binds() || isRequirementFamily(familyOf(o.id)) {
		return "", ""
	}
	return o.id, o.rest
}

// splitName takes off the short name in bold that a statement may start with, and returns it as a slug.
func splitName(p *passage) (name, text string) {
	const longest = 60
	if len(p.stressed) == 0 || p.stressed[0].Start > 0 || p.stressed[0].End > longest || isStep(p.text, "given", "when") {
		return "", p.text
	}
	title, rest := p.text[:p.stressed[0].End], p.text[p.stressed[0].End:]
	text = strings.TrimLeft(rest, ":.-–— ")
	if len(rest)-len(text) <= len(" ") && !strings.HasSuffix(title, ":") && !english.EndsSentence(title) && text != "" {
		return "", p.text
	}
	return slug(title), text
}

// onlyAsks is true of a text in which every sentence is a question.
func onlyAsks(text string) bool {
	text, _, _ = strings.Cut(text, "[NEEDS CLARIFICATION")
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "?") && !strings.Contains(text, "？") {
		return text == ""
	}
	for _, sentence := range english.Sentences(text) {
		sentence = strings.TrimRight(sentence, `)"” `)
		if !strings.HasSuffix(sentence, "?") && !strings.HasSuffix(sentence, "？") {
			return false
		}
	}
	return true
}

func requirementOf(id, sentence string, unit []*passage) document.Requirement {
	r := document.Requirement{ID: id, Sentence: sentence, Span: unit[0].at}
	r.Binds = unit[0].modalOf(sentence).Force >= english.Graded
	if len(unit) > 1 || unit[0].end > unit[0].at.End {
		for _, p := range unit {
			r.Parts = append(r.Parts, p.span())
		}
	}
	return r
}
