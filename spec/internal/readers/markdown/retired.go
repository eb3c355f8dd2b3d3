package markdown

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
)

// isRetirement is true of a tag or status such as "Deprecated" or "Superseded by FR-9".
// It is false of "Deprecated flags", "Superseded in part" and "Superseded by: none".
func isRetirement(text string) bool {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	word := firstWord(text)
	if !isRetiringWord(word) {
		return false
	}
	rest := strings.ToLower(within(text[len(word):]))
	words := wordsOf(rest)
	if hasWord(words, "part", "parts", "partly", "partially", "only", "except") || limitsSuccession(rest) {
		return false
	}
	if name, value, isField := strings.Cut(rest, ":"); isField && (name == "" || name == " by") {
		answer := strings.Trim(value, " .-–—()[]")
		return !slices.Contains([]string{"", "no", "none", "false", "n/a", "null", "nothing", "tbd"}, answer)
	}
	next := firstWord(strings.TrimPrefix(rest, " "))
	isCompound := strings.HasPrefix(rest, "-") && firstWord(rest[1:]) != ""
	return !isCompound && !strings.HasPrefix(rest, " `") &&
		slices.Contains([]string{"", "by", "in", "on", "as", "since", "see"}, next)
}

// limitsSuccession is true of "by 007 for refunds" and "by the contract where they differ".
func limitsSuccession(rest string) bool {
	successor, isNamed := strings.CutPrefix(rest, " by ")
	if !isNamed {
		return false
	}
	if end := strings.IndexAny(successor, ":;(—–"); end >= 0 {
		successor = successor[:end]
	}
	successor, _, _ = strings.Cut(successor, ". ")
	isLimit := func(word string) bool {
		return slices.Contains([]string{"for", "where", "wherever", "when", "if", "unless", "regarding"}, word)
	}
	return slices.ContainsFunc(strings.Fields(successor), isLimit)
}

func isRetiringWord(word string) bool {
	if len(word) < len("retired") {
		return false
	}
	for _, retiring := range [...]string{"superseded", "deprecated", "withdrawn", "retired", "obsolete"} {
		if strings.EqualFold(word, retiring) {
			return true
		}
	}
	return false
}

// isRetiringTag also knows "Status: deprecated", and a tag among others, as in "P2, deprecated".
func isRetiringTag(text string) bool {
	if name, value, found := strings.Cut(text, ":"); found && isStatusName(name) {
		text = value
	}
	return isRetirement(text) || slices.ContainsFunc(strings.Split(text, ", "), isRetiringWord)
}

func isStatusName(name string) bool {
	switch titleOf(name).short() {
	case "status", "state", "lifecycle", "tag", "tags", "document status", "spec status", "requirement status":
		return true
	}
	return false
}

// hasRetiringTag looks before and after a passage's sentence. Inside it, the same words are about something else.
func hasRetiringTag(p *passage) bool {
	if p.shape == row {
		isTaggedID := idLength(p.cells[0]) > 0 && startsRetired(p.cells[0])
		return isTaggedID || p.hasStatus && slices.ContainsFunc(p.cells, func(cell string) bool {
			return isRetiringTag(cell) && english.FindModal(cell).Force == english.None
		})
	}
	return startsRetired(p.text) || endsRetired(p.text, p.shape == heading && !p.binds())
}

// startsRetired goes through the id, tags and marks that stand before the first word of a sentence.
func startsRetired(text string) bool {
	for text = within(text); text != ""; {
		text = strings.TrimLeftFunc(text, func(r rune) bool { return r != '(' && r != '[' && !unicode.IsLetter(r) })
		length := bracketedLength(text)
		if length > 0 && isRetiringTag(text[1:length-1]) {
			return true
		}
		if length = max(length, idLength(text)); length == 0 {
			break
		}
		text = text[length:]
	}
	if !isRetirement(text) {
		return false
	}
	// "Deprecated in v2, the flag shall warn" and "Deprecated, unused flags shall warn" are sentences.
	end := strings.IndexAny(text, ":.—–")
	if dash := strings.Index(text, " - "); dash >= 0 && (end < 0 || dash < end) {
		end = dash
	}
	if end >= 0 {
		text = text[:end]
	}
	return english.FindModal(text).Force == english.None && !strings.Contains(text, ",")
}

func endsRetired(text string, isTitle bool) bool {
	text = strings.TrimSuffix(text, ".")
	if start := lastBracket(text); start > 0 && start+bracketedLength(text[start:]) == len(text) {
		tag, before := text[start+1:len(text)-1], strings.TrimRight(text[:start], " ")
		return isRetiringTag(tag) && (isTitle || english.EndsSentence(before) || text[start] == '[' || namesSuccessor(tag))
	}
	for _, mark := range [...]string{". ", " — ", " – ", " - "} {
		// Searching forwards is much the faster, and most texts have none.
		if !strings.Contains(text, strings.TrimLeft(mark, " ")) {
			continue
		}
		at := strings.LastIndex(text, mark)
		if at < 0 {
			continue
		}
		last := text[at+len(mark):]
		name, _, _ := strings.Cut(last, ":")
		standsApart := isRetiringWord(last) && (isTitle || mark == ". " || english.StartsUpper(last))
		if standsApart || (isStatusName(name) || namesSuccessor(last)) && isRetiringTag(last) {
			return true
		}
	}
	return false
}

// namesSuccessor is true of "superseded by FR-009".
func namesSuccessor(tag string) bool {
	_, successor, found := strings.Cut(tag, " by ")
	return found && idLength(successor) > 0 && !isStandard(familyOf(successor))
}

// retiresSection is true of a heading with a tag, and of "Retired requirements".
func retiresSection(p *passage) bool {
	if words := titleOf(p.text).words; len(words) == 2 && isRetiringWord(words[0]) && words[1] == "requirements" {
		return true
	}
	_, title, _ := strings.Cut(p.text, ": ")
	isTagged := startsRetired(p.text) && !isRetiringWord(p.text) || bracketedLength(title) > 0 && startsRetired(title)
	return p.struck || isTagged || endsRetired(p.text, !p.binds())
}

// hasRetiringStatus is true of a line or row of metadata whose status retires what it stands under.
func hasRetiringStatus(p *passage) bool {
	if p.shape == row {
		return len(p.cells) == 2 && isStatusName(p.cells[0]) && isRetiringTag(p.cells[1])
	}
	for field := range strings.SplitSeq(p.text, " | ") {
		if name, _, found := strings.Cut(field, ":"); found && len(name) < 24 && isStatusName(name) && isRetiringTag(field) {
			return true
		}
	}
	return false
}

// readStatus retires the requirement, section or document that a passage is the status of.
func (r *reader) readStatus(p *passage) {
	s := r.section()
	inPreamble := len(r.drafts) == 0 && (r.headings <= 1 && s.level <= 1 || s.isAboutDocument)
	isBanner := p.shape == prose && startsRetired(p.text)
	switch d := r.open; {
	case d != nil && d.spans(p):
		isContent := p.shape != prose && d.hasSentence() && d.takesItems()
		isSuccession := isBanner && strings.EqualFold(firstWord(p.text), "superseded")
		if !isContent && (hasRetiringStatus(p) || isSuccession) {
			d.retired = true
			s.retired = s.retired || d == s.owner
		}
	case inPreamble:
		r.retired = r.retired || hasRetiringStatus(p) || isBanner && !p.binds() || saysItIsRetired(p)
	case !hasRetiringStatus(p):
	case d != nil && d.head.depth == 0 && d.head.shape == prose:
		d.retired = true
	case s.draftsBefore == len(r.drafts) && p.shape == prose:
		s.retired = true
	}
}

// aboutItself matches the start of "This document has been superseded", perhaps after an alert's mark or a label.
var aboutItself = lazy.Regexp(`(?i)^\PL*(?:(?:warning|note|important|caution)\PL+)?` +
	`this (?:spec|specification|document) (?:is|was|has been) (?:now )?`)

func saysItIsRetired(p *passage) bool {
	start := aboutItself().FindString(within(p.text))
	return start != "" && isRetirement(p.text[len(start):])
}

// isOutlivedBy is true of an obligation of its own that was left standing under a struck item.
func (d *draft) isOutlivedBy(p *passage) bool {
	isUnderStruckItem := d.head.struck && d.head.depth > 0 && !d.takesItems()
	return isUnderStruckItem && !p.struck && p.modal.Force >= english.Capital
}

// isAboutDocument is true of the heading over a document's own metadata.
func isAboutDocument(title string) bool {
	switch titleOf(title).short() {
	case "status", "metadata", "document status", "document information", "document control":
		return true
	}
	return false
}

// frontMatterRetires looks for the status in a document's YAML front matter.
func frontMatterRetires(text string) bool {
	rest, opens := strings.CutPrefix(text, "---\n")
	matter, _, closes := strings.Cut(rest, "\n---")
	if !opens || !closes {
		return false
	}
	for line := range strings.SplitSeq(matter, "\n") {
		name, value, _ := strings.Cut(line, ":")
		if strings.EqualFold(name, "status") && isRetirement(value) {
			return true
		}
	}
	return false
}

var (
	strikeTags = strings.NewReplacer(
		"<del>", "~~", "</del>", "~~", "<s>", "~~", "</s>", "~~", "<strike>", "~~", "</strike>", "~~")
	strikeMarks = strings.NewReplacer("~~", "")
)

// unstruck returns a text's words. When its id or its whole sentence is struck out, those are among them.
func unstruck(written string) (words wording, struck bool) {
	if strings.Contains(written, "</") {
		written = strikeTags.Replace(written)
	}
	live := plain(written)
	if !strings.Contains(written, "~~") {
		return live, false
	}
	whole := plain(strikeMarks.Replace(written))
	left, opens := parseOpening(live)
	_, opened := parseOpening(whole)
	if !opens {
		left.rest = live.text[markersLength(live.text):]
	}
	remains := strings.TrimLeft(skipAsides(left.rest), ".:-–—→ "+digits)
	isGone := (remains == "" || isWithdrawal(remains)) && english.FindModal(remains).Force < english.Capital
	lostSentence := isGone && strings.Count(whole.text, " ") > strings.Count(live.text, " ") || live.text == ""
	if whole.text != live.text && (opened && !opens || lostSentence) {
		return whole, true
	}
	return live, false
}
