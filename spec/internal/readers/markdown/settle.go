package markdown

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// census is what the whole document says about its ids, by which each draft is judged.
type census struct {
	// best holds the highest claim that any draft makes to each id.
	best map[string]claim
	// balance counts, for each family of ids, the drafts that bind less those that do not.
	// One "shall" outweighs all the rest.
	balance map[string]int
	// leading is true when some requirement starts with its id.
	leading bool
	// labelsBind is true when a section whose id stands under its heading is an obligation, as its like then are.
	labelsBind bool
}

// claim is how surely a draft states its id and does not merely cite it.
type claim int

const (
	mentions claim = iota + 1
	describes
	restates
	states
)

func (d *draft) claim() claim {
	aside := d.purpose >= illustrating || d.head.tracing || d.separator == inside
	switch {
	case d.byLayout || d.force >= english.Graded && !aside && d.separator != unmarked:
		return states
	case d.force > english.None:
		return restates
	case aside || d.head.shape == row || d.separator == unmarked:
		return mentions
	}
	return describes
}

func takeCensus(drafts []*draft) census {
	c := census{best: make(map[string]claim, len(drafts)), balance: map[string]int{}}
	for _, d := range drafts {
		if d.retired {
			continue
		}
		c.best[d.id] = max(c.best[d.id], d.claim())
		c.leading = c.leading || d.claim() == states
		c.labelsBind = c.labelsBind || d.labelled && d.force >= english.Capital
	}
	for _, d := range drafts {
		switch family := familyOf(d.id); {
		case d.force >= english.Capital:
			c.balance[family] += len(drafts)
		case d.force >= english.Graded:
			c.balance[family]++
		case d.force == english.None && d.claim() == c.best[d.id]:
			c.balance[family]--
		}
	}
	return c
}

// isRequirement tells a requirement from a citation, a title over others, and another kind of numbered thing.
func (c census) isRequirement(d, next *draft, layout document.Layout) bool {
	family := familyOf(d.id)
	known := isRequirementFamily(family)
	switch {
	case d.purpose == withdrawn || d.claim() < c.best[d.id]:
		return false
	case d.byLayout:
		return true
	case d.retired && known && d.purpose <= criteria && d.separator != inside &&
		c.best[d.id] == 0 && d.head.shape != heading:
		return true
	case !d.hasSentence() && next != nil && len(next.id) > len(d.id) &&
		strings.HasPrefix(next.id, d.id) && !english.IsDigit(next.id[len(d.id)]) &&
		(d.head.shape == heading || !unicode.IsLetter(rune(next.id[len(d.id)]))):
		return false
	case family == "SC" && (layout == document.SpecKit || d.purpose == illustrating):
		return false
	case d.purpose == explaining && isPattern(d):
		return false
	case d.force == english.Shall:
		return true
	case !known && (isOtherFamily(family) || d.purpose > illustrating || isStoryOrScenario(d.rest)):
		return false
	case d.force >= english.Graded:
		return true
	case d.purpose >= illustrating || d.separator == inside || isWithdrawal(d.rest):
		return false
	case d.head.statesRequirements && strings.Contains(d.rest, " "):
		return true
	case d.force == english.None && d.head.tracing && d.purpose != stating:
		return false
	case d.force == english.None && d.head.shape != heading &&
		(d.separator == unmarked || d.separator == setOff && d.rest == ""):
		return false
	}
	return known || c.balance[family] > 0 || d.purpose == stating && (d.head.shape != row || isStatingRow(d)) ||
		d.purpose == criteria && layout == document.Kiro || d.labelled && c.labelsBind && d.isDescribed()
}

// isStatingRow is true of a row that starts with its id, and has some words and no trace of tests.
func isStatingRow(d *draft) bool {
	isTraced := d.head.tracing && !d.head.hasStatus
	return !isTraced && strings.HasPrefix(d.head.text, d.id) && strings.Count(d.rest, " ") >= 2
}

func isPattern(d *draft) bool {
	text := string(d.text)
	return d.force > english.None && isLegend(text, english.FindModal(text))
}

// losesObligation is true when passing over a draft would drop, in silence, something that binds.
func (d *draft) losesObligation() bool {
	binds := d.force >= english.Capital || d.force > english.None && d.separator == colon && d.purpose == stating
	return binds && !d.titled && d.purpose <= criteria && !d.head.tracing &&
		!isOtherFamily(familyOf(d.id)) && !isStoryOrScenario(d.rest)
}

// settle decides which drafts are requirements, now that all are known.
func (r *reader) settle() document.Document {
	c := takeCensus(r.drafts)
	read := document.Document{Unread: r.unread, Requirements: make([]document.Requirement, 0, len(r.drafts))}
	var tally tally
	taken := make(map[string]bool, len(r.drafts))
	for i, d := range r.drafts {
		var next *draft
		if i+1 < len(r.drafts) {
			next = r.drafts[i+1]
		}
		sentence := d.sentence()
		unread := func(reason string) {
			read.Unread = append(read.Unread, document.Unread{Reason: reason, Text: sentence, Span: d.head.at})
		}
		cites := d.mayCite && d.head.shape != heading && c.leading ||
			taken[d.id] && (d.separator == inside || d.claim() == mentions)
		switch {
		case d.retired:
			d.kept = !cites && sentence != "" && c.isRequirement(d, next, r.layout) && (!d.head.struck || c.best[d.id] == 0)
			if d.kept {
				tally.count(d, sentence)
				read.Retired = append(read.Retired, d.requirement(sentence))
			}
		case cites || !c.isRequirement(d, next, r.layout):
			if d.losesObligation() {
				unread(fmt.Sprintf("this states an obligation, but seems only to cite %.80s; give it an id of its own", d.id))
			}
			isOutranked := d.claim() == describes && c.best[d.id] == states
			if isOutranked && d.purpose <= stating && d.head.shape != heading && strings.HasSuffix(sentence, ".") {
				unread(document.NotRead(d.id, "another sentence has that id"))
			}
			if c.best[d.id] <= describes && !isOtherFamily(familyOf(d.id)) && d.head.shape != heading {
				tally.others++
			}
		case sentence == "":
			unread(document.NotRead(d.id, "no sentence follows it"))
		default:
			if other := d.head.otherObligation(d.rest); other != "" {
				reason := document.NotRead("a second obligation in the row of "+d.id, "only one cell is its text")
				read.Unread = append(read.Unread, document.Unread{Reason: reason, Text: other, Span: d.head.at})
			}
			taken[d.id], d.kept = true, true
			tally.count(d, sentence)
			read.Requirements = append(read.Requirements, d.requirement(sentence))
		}
	}
	read.Standing = tally.standing()
	return read
}

func (d *draft) requirement(sentence string) document.Requirement {
	return document.Requirement{
		ID: d.id, Sentence: sentence, Span: d.head.at, Parts: d.parts(), Binds: d.force >= english.Graded,
	}
}

// tally weighs whether a document is there to state requirements.
type tally struct{ stated, restated, described, placeholders, others int }

func (t *tally) count(d *draft, sentence string) {
	last := strings.TrimRight(sentence, ".")
	switch modal := d.head.modalOf(sentence); {
	case modal.Force > english.None && isLegend(sentence, modal),
		strings.HasSuffix(last, "]") && strings.Contains(last, "e.g."):
		t.placeholders++
	case d.purpose > illustrating:
		t.others++
	// A ticket or a decision under its own heading says "must" as readily as a requirement does.
	case d.force < english.Graded,
		d.force == english.Must && d.head.shape == heading && d.purpose == general && !isRequirementFamily(familyOf(d.id)):
		t.described++
	case d.claim() == states:
		t.stated++
	default:
		t.restated++
	}
}

func (t tally) standing() document.Standing {
	binding := t.stated + t.restated
	switch {
	case binding+t.described <= t.placeholders:
		return document.Cites
	case binding == 0 || binding*4 < t.described+t.others:
		return document.Describes
	case t.stated == 0:
		return document.Restates
	}
	return document.States
}
