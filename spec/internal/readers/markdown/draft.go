package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// draft is a requirement whose text may still grow.
type draft struct {
	opening
	// head is the passage that it starts at.
	head    *passage
	purpose purpose
	// byLayout is true when its place makes it a requirement, whatever its id and wording.
	byLayout bool
	// mayCite is true when its id is written the way that citations are.
	mayCite bool
	// labelled is true when its id stands after a label such as "UID".
	labelled bool

	text  []byte
	force english.Force
	// taken holds the passages that the text goes on in, and replaced is true when it has none of the head's.
	taken    []document.Span
	replaced bool
	// titled is true while the text is only a title, which a sentence replaces.
	titled bool
	// listing is true while the text ends in an item or a row.
	listing bool
	// description is what stands under a title before any sentence binds.
	description   []byte
	descriptionAt []document.Span
	// remarked is true after a remark, whose further paragraphs are not the requirement's.
	remarked bool
	// retired is true when it no longer counts, and kept once it is settled to be a requirement, retired or not.
	retired, kept bool
}

func newDraft(o opening, head *passage, purpose purpose) *draft {
	d := &draft{opening: o, head: head, purpose: purpose, text: []byte(o.rest), force: head.modalOf(o.rest).Force}
	isHeadline := head.shape == heading && !english.EndsSentence(o.rest) && !d.leadsOn()
	d.titled = isHeadline || d.force == english.None && !startsCondition(o.rest)
	d.retired = hasRetiringTag(head) && head.shape != heading || head.struck
	return d
}

func (d *draft) hasSentence() bool { return d.force > english.None && !d.titled }

func (d *draft) leadsOn() bool { return bytes.HasSuffix(d.text, []byte(":")) }

// takesItems is true after a colon, and within the list that follows one.
func (d *draft) takesItems() bool { return d.leadsOn() || d.listing }

func (d *draft) isFinished() bool {
	return english.EndsSentence(string(d.text[max(len(d.text)-8, 0):]))
}

// spans reports whether a passage with no id of its own lies within the requirement.
func (d *draft) spans(p *passage) bool {
	switch {
	case p.shape == rule || d.head.shape == row:
		return false
	case d.head.shape == heading || d.rest == "" && d.head.depth == 0:
		return true
	case d.head.depth > 0:
		// A table, or a list of the other kind, may complete the sentence without being indented under it.
		completes := d.takesItems() && (p.shape == row || p.shape == item && (p.number == "") != (d.head.number == ""))
		return p.depth > d.head.depth || p.depth == d.head.depth && p.shape != item || completes
	}
	if p.depth > 0 || p.shape == row {
		return d.listing || !d.hasSentence() || !d.isFinished() || p.shape == item && !p.binds() && !d.remarked
	}
	return !d.hasSentence() || startsException(p.text) || isObligingNote(p.text) || startsLower(p.text) && !d.isFinished()
}

// take adds a passage's text if it is part of the obligation, and reports whether it was.
func (d *draft) take(p *passage, text string) bool {
	listed := p.shape == item || p.shape == row
	if p.isHeader {
		return true
	}
	standsAlone := p.binds() && english.StartsUpper(text) && d.isFinished()
	continues := startsLower(text) || firstWord(text) == "AND" || firstWord(text) == "THEN"
	switch {
	case d.titled && startsLower(text) && p.binds() && d.head.shape != heading:
		d.append(" ", text)
	case d.titled && (p.binds() || startsCondition(text) && !english.EndsSentence(text)):
		d.replaceTitle(withoutTags(text))
	case d.titled && !d.leadsOn():
		return d.describe(p, text)
	case listed && d.leadsOn():
		d.append(" ", text)
	case listed && d.listing && !standsAlone:
		d.text = bytes.TrimRight(d.text, ".,;")
		d.append("; ", text)
	case listed && !d.isFinished() && endsOpen(d.text):
		d.append(": ", text)
	case !listed && d.listing && continues:
		d.text = bytes.TrimRight(d.text, ".,;")
		d.append(", ", text)
	case d.leadsOn() && p.binds() || !d.isFinished() && (continues && !listed || d.force == english.None && p.binds()):
		d.append(" ", text)
	case p.modal.Force < english.Graded && !d.owns(p):
		d.listing = false
		return false
	case p.modal.Force < english.Graded:
		d.text = appendPart(d.text, text, listed)
	case d.isFinished():
		d.append(" ", text)
	default:
		d.append(". ", text)
	}
	d.taken = append(d.taken, p.span())
	d.force, d.listing = max(d.force, p.modal.Force), listed
	d.titled = d.titled && d.force == english.None && listed && !startsCondition(text)
	return true
}

// owns reports whether a passage within the requirement is part of it, though it does not bind.
func (d *draft) owns(p *passage) bool {
	if d.head.depth > 0 || startsException(p.text) {
		return true
	}
	return !d.remarked && (!p.isField || len(p.cells) > 2)
}

// isTitleASentence is true of an item's first words when they say something, though with no modal.
func (d *draft) isTitleASentence() bool {
	const longestTitle = 8
	return d.head.shape != heading && !d.head.isStressedThroughout() &&
		(d.isFinished() && strings.Count(d.rest, " ") > 2 || strings.Count(d.rest, " ") >= longestTitle)
}

// replaceTitle starts the text anew with its first sentence that binds, after whatever was said before that.
func (d *draft) replaceTitle(sentence string) {
	if !d.isTitleASentence() {
		d.text, d.taken, d.replaced = d.text[:0], nil, true
	}
	if d.description != nil {
		d.text = appendPart(d.text, string(d.description), false)
	}
	d.text, d.force = appendPart(d.text, sentence, false), english.None
	d.taken, d.description, d.descriptionAt = append(d.taken, d.descriptionAt...), nil, nil
}

// describe keeps a passage under a title, and reports whether it did.
func (d *draft) describe(p *passage, text string) bool {
	if name, _, found := strings.Cut(text, ":"); found && roleOf(name) == metadataLabel {
		return false // in lower case, it was not taken for a label
	}
	isFirstParagraph := d.description == nil && p.shape == prose
	if !isFirstParagraph && !d.owns(p) {
		return false
	}
	isUnderItem := p.shape != prose && d.head.shape != heading
	if d.description == nil && isUnderItem && !d.isTitleASentence() && len(d.text) > 0 {
		d.description = append(bytes.Clone(bytes.TrimRight(d.text, ".")), ':')
	}
	d.description, d.descriptionAt = appendPart(d.description, text, p.shape != prose), append(d.descriptionAt, p.span())
	return true
}

// endsOpen is true of a text that stops at a word which needs a list after it.
func endsOpen(text []byte) bool {
	last := strings.ToLower(string(text[bytes.LastIndexByte(text, ' ')+1:]))
	switch last {
	case "not", "following", "follows", "when", "if", "while", "to", "with", "of", "include":
		return true
	}
	return english.Obliging.Has(last)
}

func (d *draft) append(joint, text string) { d.text = append(append(d.text, joint...), text...) }

func (d *draft) isDescribed() bool { return d.force == english.None && d.description != nil }

// parts returns where the sentence was taken from, or nil when that is only the first line.
func (d *draft) parts() []document.Span {
	switch {
	case d.isDescribed() && d.head.shape == heading:
		return d.descriptionAt
	case d.isDescribed():
		return append([]document.Span{d.head.span()}, d.descriptionAt...)
	case d.replaced || d.taken == nil && d.head.end == d.head.at.End:
		return d.taken
	}
	return append([]document.Span{d.head.span()}, d.taken...)
}

// sentence returns the text without a remark or a priority that trails on the same line.
func (d *draft) sentence() string {
	text := d.rest
	if text != string(d.text) {
		text = string(d.text)
	}
	text = strings.TrimSpace(text)
	if d.isDescribed() {
		if !d.isTitleASentence() {
			text = ""
		}
		text = string(appendPart([]byte(text), string(d.description), false))
	}
	for from := 0; ; {
		stop := strings.Index(text[from:], ". ")
		if stop < 0 {
			break
		}
		from += stop + len(". ")
		rest := strings.TrimLeft(text[from:], "(")
		if l, labelled := parseLabel(wording{text: rest}); labelled && (l.role == remarkLabel || l.role == metadataLabel) {
			if isObligingNote(rest) {
				continue
			}
			if english.FindModal(text[:from]).Force >= d.force && !hasObligingSequel(rest) {
				text = text[:from-1]
			}
			break
		}
	}
	body := strings.TrimSuffix(text, ".")
	start := lastBracket(body)
	if start > 0 && start+bracketedLength(body[start:]) == len(body) && isTag(body[start+1:len(body)-1]) {
		if kept := strings.TrimRight(body[:start], " "); english.EndsSentence(kept) {
			text = kept
		} else {
			text = kept + text[len(body):]
		}
	}
	return text
}

// hasObligingSequel is true of a remark after which the text goes on to oblige or to make an exception.
func hasObligingSequel(remark string) bool {
	return slices.ContainsFunc(english.Sentences(remark)[1:], func(sentence string) bool {
		return english.FindModal(sentence).Force >= english.Capital || startsException(sentence)
	})
}

// isTag is true of "P1", "US2" and "Priority: high".
func isTag(text string) bool {
	if stem := strings.TrimRight(text, digits); stem == "P" && len(text) == len("P1") || stem == "US" && stem != text {
		return true
	}
	l, labelled := parseLabel(wording{text: text})
	return labelled && (l.role == metadataLabel || l.role == idLabel)
}
