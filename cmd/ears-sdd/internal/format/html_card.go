package format

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// htmlCard is a finding or a group, worded for the page. The template and the script only lay it out.
type htmlCard struct {
	Severity          report.Severity
	Code              report.Code
	Standing          standing
	Position, Message string
	// Folded is true for what the text format only counts.
	Folded bool
	// Members has what the filters and the map need of each finding on the card.
	Members []htmlMember
	// A conflict has Sides, and a group has Values.
	Sides  []htmlSide
	Values []htmlValue
	Facts  []htmlFact
	home   product
}

// htmlMember is one finding of a card.
type htmlMember struct {
	// ID is the fingerprint, by which an address names the finding.
	ID   string      `json:"id"`
	Code report.Code `json:"code"`
	// Features holds the number of each feature involved, in rising order.
	Features []int `json:"features,omitempty"`
}

// htmlSide is one requirement of a conflict.
type htmlSide struct {
	Name     string `json:"name"`
	Position string `json:"position"`
	Sentence string `json:"sentence"`
	Wins     bool   `json:"wins,omitempty"`
	// Notes has one on each line: a string, unlike a slice, leaves a side comparable.
	Notes multiline `json:"notes"`
}

// multiline is a list of lines that have passed through Plain, and so hold no line break.
type multiline string

func joinPlain(lines ...string) multiline {
	safe := make([]string, len(lines))
	for i, line := range lines {
		safe[i] = Plain(line)
	}
	return multiline(strings.Join(safe, "\n"))
}

// Lines is for the template.
func (m multiline) Lines() []string {
	if m == "" {
		return nil
	}
	return strings.Split(string(m), "\n")
}

// htmlFact is a row of a card. One with no label continues the row before it.
type htmlFact struct {
	Label string    `json:"label"`
	Kind  factKind  `json:"kind"`
	Text  multiline `json:"text"`
}

// factKind is how a fact is laid out.
type factKind string

const (
	proseFact factKind = "prose"
	codeFact  factKind = "code"
	stepsFact factKind = "steps"
	pasteFact factKind = "paste"
	// A state has an assignment on each line, and so has its background, which no guard names.
	stateFact      factKind = "state"
	backgroundFact factKind = "background"
	questionFact   factKind = "question"
	outcomeFact    factKind = "outcome"
)

// ID is the fingerprint of the card's first finding.
func (c htmlCard) ID() string { return c.Members[0].ID }

func (c *htmlCard) add(label string, kind factKind, lines ...string) {
	c.Facts = append(c.Facts, htmlFact{label, kind, joinPlain(lines...)})
}

func newHTMLCard(it item, home product, features *numbering[string]) htmlCard {
	finding := it.lead()
	card := htmlCard{Severity: finding.Severity, Code: finding.Code, Message: Plain(finding.Message), home: home}
	if finding.Path != "." {
		card.Position = Plain(position(finding.Location))
	}
	for _, member := range it {
		card.Members = append(card.Members, htmlMember{Plain(member.Fingerprint), member.Code, featuresIn(member, features)})
	}
	if finding.Detail.Conflict == nil {
		card.addOther(finding)
		return card
	}
	card.Standing = standingOf(finding)
	if it.isGroup() {
		card.addGroup(it)
	} else {
		card.addConflict(finding)
	}
	return card
}

func featuresIn(finding *report.Finding, features *numbering[string]) (numbers []int) {
	involve := func(feature string) {
		if feature != "" {
			numbers = append(numbers, features.of(feature))
		}
	}
	involve(finding.Feature)
	for _, related := range finding.Related {
		involve(related.Feature)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func (c *htmlCard) addOther(finding *report.Finding) {
	const quotedBytes = 400
	if finding.Sentence != "" {
		c.add("Sentence", codeFact, finding.Sentence)
	} else if line := strings.TrimSpace(finding.LineText); line != "" {
		c.add("Line", codeFact, shorten(line, quotedBytes))
	}
	c.addEvidence(finding, "here it fails")
	for _, related := range finding.Related {
		c.add("See also", codeFact, position(related.Location)+": "+describeRelated(related))
	}
	c.addExplanation()
}

func (c *htmlCard) addExplanation() {
	if entry, known := report.Lookup(c.Code); known {
		c.add("Explanation", proseFact, entry.Summary+" "+entry.Explanation)
	}
}

func (c *htmlCard) addEvidence(finding *report.Finding, ending string) {
	e := finding.Detail.Evidence
	if e == nil {
		return
	}
	if len(e.Trace) > 0 {
		c.add("Trace", stepsFact, storyEnding(e, ending)...)
	}
	state := witnessOf(finding)
	c.add("Witness", stateFact, state.decisive...)
	if state.rest != nil {
		c.add("Other terms", backgroundFact, state.rest...)
	}
}

// codeSpan is a stretch of a message, which is code if it stood between backticks.
type codeSpan struct {
	Text string
	Code bool
}

// codeSpans leaves a text whole if its backticks do not pair up.
func codeSpans(text string) (spans []codeSpan) {
	parts := strings.Split(text, "`")
	if len(parts)%2 == 0 {
		return []codeSpan{{Text: text}}
	}
	for i, part := range parts {
		spans = append(spans, codeSpan{part, i%2 == 1})
	}
	return spans
}
