package markdown

import (
	"cmp"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// reader goes through the passages once, giving each to a requirement or to none.
type reader struct {
	// titles holds the title that each slug was made of.
	titles map[string]string
	layout document.Layout
	kind   kind
	// headings counts those read so far, and titleCounts those of each title in the whole document.
	headings    int
	titleCounts map[string]int
	// retired is true when the whole document is.
	retired  bool
	sections []section
	drafts   []*draft
	// open is the requirement that the next passage may belong to.
	open *draft
	// aside is the label that the next passages may stand under.
	aside  *aside
	unread []document.Unread
}

// aside is a label such as "Rationale:", with what stands under it.
type aside struct {
	head    *passage
	purpose purpose
	// awaited is true until a label with no text of its own has had some.
	awaited bool
}

// covers is true of the list or table under the label, and of the one paragraph under a bare label.
func (a *aside) covers(p *passage) bool {
	awaited := a.awaited
	a.awaited = false
	if a.head.depth > 0 {
		return p.depth > a.head.depth
	}
	return awaited || (p.depth > 0 || p.shape != prose) && (a.purpose == criteria || strings.HasSuffix(a.head.text, ":"))
}

func (r *reader) purpose() purpose {
	if purpose := r.section().purpose; r.aside == nil || purpose > illustrating {
		return purpose
	}
	return r.aside.purpose
}

func (r *reader) begin(d *draft) {
	r.drafts, r.open, d.head.draft = append(r.drafts, d), d, d
}

func (r *reader) read(passages []*passage) {
	r.titleCounts = map[string]int{}
	for _, p := range passages {
		if p.shape == heading && r.layout == document.Kiro {
			r.titleCounts[p.text]++
		}
	}
	for i, p := range passages {
		switch {
		case p.fenced:
			p.under = r.section().owner
		case p.shape == heading:
			r.enter(p, passages[i+1:])
		case p.shape == rule:
			r.open, r.aside = nil, nil
		case p.text != "":
			r.place(p)
		}
		p.retired, p.purpose = r.section().retired, r.purpose()
	}
}

func (r *reader) place(p *passage) {
	if r.aside != nil && !r.aside.covers(p) {
		r.aside = nil
	}
	if r.kind == bugfix {
		r.section().placeInBugfix(p)
	}
	if d := r.draftAt(p); d != nil {
		isUnderRetired := r.open != nil && r.open.retired && r.open.head.depth > 0 && p.depth > r.open.head.depth
		d.retired = d.retired || r.section().retired || isUnderRetired && strings.HasPrefix(d.id, r.open.id)
		if r.aside != nil && r.aside.purpose != criteria && p.binds() && p.depth == 0 && p.shape != row {
			r.aside, d.purpose = nil, r.section().purpose // the label had no text
		}
		r.begin(d)
		return
	}
	if p.shape == prose && p.isStressedThroughout() && groupNumber(p.text) != "" {
		s := r.section()
		s.purpose, s.group, r.open, r.aside = stating, &group{name: groupNumber(p.text), explicit: true}, nil, nil
		return
	}
	if p.struck && (r.open == nil || !r.open.retired) {
		return
	}
	if r.open != nil && r.open.isOutlivedBy(p) {
		r.open = nil
	}
	r.readStatus(p)
	if r.open != nil && !r.open.spans(p) {
		r.open = r.section().owner
		if r.open != nil && (!r.open.hasSentence() || r.section().purpose > criteria) {
			r.open = nil
		}
	}
	p.under = cmp.Or(r.open, r.section().owner)
	text, isAside := r.readLabel(p)
	if isAside {
		return
	}
	// Criteria under a requirement that has its sentence are tests of it, unless they say "shall" themselves.
	isCriterion := r.open != nil && r.open.head.shape != item && r.purpose() == criteria
	tests := isCriterion && r.open.hasSentence() && p.modal.Force < english.Capital
	story := isStoryOrScenario(text) && p.modal.Force < english.Capital
	remark := r.aside != nil && r.aside.purpose > criteria && (!isNoteName(r.aside.head.text) || !obliges(text))
	if r.open != nil && story || isCriterion {
		r.open.remarked = true
	}
	if r.open != nil && !tests && !remark && !story && r.open.take(p, text) {
		p.draft = r.open
		return
	}
	r.noteLoose(p)
}

// draftAt returns the requirement that a passage begins, or nil.
func (r *reader) draftAt(p *passage) *draft {
	if p.shape == row && labelledID(p) == "" {
		if o, opens := rowOpening(p.cells); opens && !r.listsUnderOpen(p, o) {
			return newDraft(o, p, r.purpose())
		}
		return nil
	}
	if o, opens := p.opening(); opens && !r.listsUnderOpen(p, o) {
		return newDraft(o, p, r.purpose())
	}
	if id := labelledID(p); id != "" {
		owner := r.section().owner
		if owner == nil || owner.id != id && (!owner.byLayout || owner.hasSentence() && r.layout != document.OpenSpec) {
			head := *p
			head.shape, head.depth = prose, 0 // its sentence may be in the next item or row
			return newDraft(opening{id: id, separator: colon}, &head, r.purpose())
		}
		return nil
	}
	if d := r.criterion(p); d != nil {
		return d
	}
	if p.modal.Force < english.Must || r.purpose() > criteria ||
		r.open != nil && r.open.spans(p) && (p.depth > 0 || r.section().owner != nil || r.open.titled) {
		return nil
	}
	if l, labelled := p.label(); labelled && l.role == remarkLabel {
		return nil
	}
	o, mayCite, found := innerOpening(p.wording)
	if !found || mayCite && p.modal.Force < english.Capital {
		return nil
	}
	d := newDraft(o, p, r.purpose())
	d.mayCite = mayCite
	return d
}

// listsUnderOpen is true when an id is only one of the things that the open requirement names.
func (r *reader) listsUnderOpen(p *passage, o opening) bool {
	d := r.open
	if d == nil || p.binds() || !d.spans(p) {
		return false
	}
	return d.byLayout && d.head.shape == heading || r.aside != nil && o.rest == "" ||
		d.hasSentence() && d.takesItems() && familyOf(o.id) != familyOf(d.id)
}

// readLabel returns a passage's text without its label, and whether the label sets the text aside.
func (r *reader) readLabel(p *passage) (text string, isAside bool) {
	l, labelled := p.label()
	if p.shape == row {
		labelled = p.isField && len(p.cells) == 2 && r.open != nil && !r.open.takesItems()
		if labelled {
			l = label{role: roleOf(p.cells[0]), value: p.cells[1]}
		}
	}
	// In the list that completes a sentence, "Status: shown in green" is content.
	completes := r.open != nil && p.shape == item && r.open.hasSentence() && r.open.takesItems() && r.aside == nil
	if !labelled || completes && l.role != remarkLabel && l.role != criteriaLabel {
		return p.text, false
	}
	if r.open != nil && r.isContent(p, l) {
		return p.text, false
	}
	if r.open != nil && (l.role == remarkLabel || l.role == criteriaLabel || r.open.hasSentence()) {
		r.open.remarked = true
	}
	switch l.role {
	case statementLabel, criteriaLabel:
		r.aside = nil
		if l.role == criteriaLabel {
			r.aside = &aside{p, criteria, l.value == ""}
		}
		return l.value, l.value == ""
	case otherLabel:
		if p.binds() && (r.open == nil || !r.open.titled) {
			return p.text, false
		} else if p.binds() {
			return l.value, false
		}
		if r.aside != nil && (p.depth > 0 || r.aside.purpose == criteria && l.value == "") {
			return "", true // a subheading among criteria
		}
		r.aside = nil
		if r.open != nil && p.shape != item {
			r.open.listing = false
		}
		return "", true
	default:
	}
	if r.aside == nil || p.depth == 0 || r.aside.purpose != criteria {
		r.aside = &aside{p, illustrating, l.value == ""}
	}
	return "", true
}

// isContent is true when a label and its text are words of the open requirement, as "Limit: 5 a day" under an item is.
func (r *reader) isContent(p *passage, l label) bool {
	d := r.open
	switch {
	case l.role == remarkLabel:
		return isObligingNote(p.text) && !d.titled
	case l.role != otherLabel || r.aside != nil || p.shape == row || p.binds():
		return false
	case topicOf(strings.TrimSuffix(p.text, l.value)) != noTopic, l.value != "" && isFilingTag(l.value):
		return false
	}
	isListed := p.shape == item && d.hasSentence() && !d.remarked && d.listing
	return d.head.depth > 0 || startsException(p.text) && !d.titled || isListed
}

// noteLoose reports an obligation that belongs to no requirement. Everyday prose
// says "must" too, so in lower case it counts only in a list of requirements.
func (r *reader) noteLoose(p *passage) {
	purpose := r.purpose()
	listed := p.shape == item && (r.section().lists || purpose == criteria) && r.section().owner == nil && r.open == nil
	story := isStoryOrScenario(p.text) && purpose != criteria
	binds := p.modal.Force >= english.Capital || p.modal.Force == english.Must && listed
	isStated := purpose <= criteria && !r.section().retired && !p.isHeader
	if binds && isStated && !isLegend(p.text, p.modal) && !story && !isPriorityRow(p) {
		advice := "give it an id"
		if HasMisspeltID(p.text) {
			advice = "write its id in capitals, with a plain hyphen"
		}
		reason := "this states an obligation but belongs to no requirement, so it is not checked; " + advice
		r.unread = append(r.unread, document.Unread{
			Reason: reason, Text: p.text, Span: p.at, Listed: purpose != general && p.modal.Force == english.Shall,
		})
	}
}

// isPriorityRow is true of a row whose only modal stands alone in a cell.
func isPriorityRow(p *passage) bool {
	_, binds := sentenceCell(p.cells)
	return p.shape == row && !binds
}
