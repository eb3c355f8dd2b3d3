package markdown

import (
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// section is the text under a heading. It inherits what its own heading does not settle.
type section struct {
	level   int
	purpose purpose
	// lists is true when the heading itself announces requirements.
	lists bool
	group *group
	// owner is the requirement that this heading, or one above it, begins.
	owner *draft
	// draftsBefore counts the drafts above its heading.
	draftsBefore int
	// retired is true when its requirements no longer count, and isAboutDocument when it holds the document's metadata.
	retired, isAboutDocument bool
}

func (r *reader) section() *section { return &r.sections[len(r.sections)-1] }

// enter reads a heading. It is given the passages that follow, which may hold its id.
func (r *reader) enter(p *passage, following []*passage) {
	previous := *r.section()
	for r.section().level >= p.level {
		r.sections = r.sections[:len(r.sections)-1]
	}
	s := *r.section()
	s.level, s.lists, r.open, r.aside = p.level, false, nil, nil
	d := r.headingDraft(p, following, s.purpose)
	r.headings++
	s.retired = s.retired || retiresSection(p)
	s.draftsBefore, s.isAboutDocument = len(r.drafts), isAboutDocument(p.text)
	number, purpose := groupNumber(p.text), purposeOf(p.text)
	if number == "" && d == nil && r.layout == document.Kiro {
		number = r.translatedNumber(p, following)
	}
	switch {
	case d != nil:
		d.retired = s.retired
		s.owner, s.group = d, nil
		if !d.byLayout {
			s.group = &group{name: d.id}
		}
		if isOtherFamily(familyOf(d.id)) && r.layout != document.Kiro {
			s.purpose, s.group = illustrating, nil
		} else if s.purpose < explaining {
			s.purpose = stating
		}
		r.begin(d)
	case number != "":
		s.purpose, s.owner, s.group = stating, nil, &group{name: number, explicit: true}
		s.lists, s.group.translated = true, !strings.Contains(strings.ToLower(p.text), "req") || isTranslatedName(p.text)
	default:
		if r.layout == document.Kiro && purpose == general && s.group.awaitsCriteria(p.text) {
			purpose = criteria
		}
		// "Acceptance Criteria" may stand level with the heading that it belongs to.
		awaited := previous.level == p.level && previous.group != nil && previous.group.count == 0
		if awaited && (purpose == criteria || purpose == illustrating) {
			s.group, s.owner = previous.group, previous.owner
		}
		// A document's title names its subject, whatever words it uses.
		isTitle := p.level == 1 && len(r.drafts) == 0
		if purpose != general && (!isTitle || purpose == citing) {
			s.purpose, s.lists = purpose, purpose <= criteria
		}
		if r.layout == document.Kiro && purpose != criteria && (s.group == nil || !s.group.explicit && s.owner == nil) {
			s.group = &group{name: nameOfSection(p.text)}
		}
		if s.owner != nil && s.purpose <= criteria && (!s.owner.hasSentence() || s.owner.byLayout || namesExceptions(p)) {
			r.open = s.owner
		}
	}
	if r.kind == bugfix && d == nil {
		s.enterBugfix(p.text)
	}
	r.sections = append(r.sections, s)
	if d == nil && p.modal.Force == english.Shall && english.EndsSentence(p.text) {
		r.noteLoose(p)
	}
}

func namesExceptions(heading *passage) bool {
	return strings.TrimSuffix(titleOf(heading.text).short(), "s") == "exception"
}

func (r *reader) headingDraft(p *passage, following []*passage, purpose purpose) *draft {
	o, opens := p.opening()
	if title, titled := openSpecTitle(p.text); titled && (!opens || r.layout == document.OpenSpec) {
		d := newDraft(opening{r.slugFor(title), title, colon}, p, purpose)
		d.byLayout, d.titled = true, true
		return d
	}
	if opens {
		return newDraft(o, p, purpose)
	}
	if id := claimIDUnder(following); id != "" {
		d := newDraft(opening{id, p.text, colon}, p, purpose)
		d.titled, d.labelled = true, true
		return d
	}
	if groupNumber(p.text) != "" || purposeOf(p.text) > criteria {
		return nil
	}
	if o, _, found := innerOpening(p.wording); found {
		return newDraft(o, p, purpose)
	}
	last := strings.LastIndexByte(p.text, ' ') + 1
	if id := p.text[last:]; idLength(id) == len(id) && isRequirementFamily(familyOf(id)) {
		return newDraft(opening{id, strings.TrimRight(p.text[:last], " :-–—"), inside}, p, purpose)
	}
	return nil
}

func openSpecTitle(text string) (string, bool) {
	name, title, _ := strings.Cut(text, ":")
	title = strings.TrimSpace(title)
	return title, strings.EqualFold(strings.TrimSpace(name), "requirement") && slug(title) != ""
}

// claimIDUnder takes the id that stands alone right under a heading, or among its lines of metadata.
func claimIDUnder(following []*passage) string {
	for i, p := range following {
		if p.shape == heading {
			break
		}
		if id := labelledID(p); id != "" {
			return id
		}
		o, opens := p.opening()
		if i == 0 && opens && o.rest == "" && p.shape == prose && !nextIsAnotherBareID(following[1:]) {
			p.reword(wording{stressed: p.stressed})
			return o.id
		}
		if l, labelled := p.label(); !labelled && p.shape != row || p.binds() && l.role != metadataLabel {
			break
		}
	}
	return ""
}

// nextIsAnotherBareID is true when a section holds several requirements, so that its heading is none's own.
func nextIsAnotherBareID(following []*passage) bool {
	for _, p := range following {
		if p.shape == heading {
			break
		}
		if o, opens := p.opening(); opens && o.rest == "" && p.shape == prose {
			return true
		}
	}
	return false
}

// labelledID returns the id of "ID: X-1", or of a table row with those two cells.
func labelledID(p *passage) string {
	l, labelled := p.label()
	if len(p.cells) == 2 {
		l, labelled = label{role: roleOf(p.cells[0]), value: p.cells[1]}, true
	}
	if !labelled || l.role != idLabel {
		return ""
	}
	value := strings.TrimLeft(l.value, "`[")
	if length := idLength(value); length > 0 {
		return value[:length]
	}
	// "ID" alone is as often a field of a record, but whatever follows "UID" is an id.
	value = strings.TrimRight(value, "`]")
	isShort := len(value) <= 64 && strings.Count(value, " ") <= 1 && !strings.Contains(value, ",")
	isName := strings.ContainsAny(value, digits) || value == strings.ToUpper(value) && firstWord(value) != "" ||
		!strings.Contains(value, " ") && strings.ContainsAny(strings.Trim(value, "./-_"), "./-_")
	if word := strings.ToLower(firstWord(p.text)); word != "id" && word != "identifier" && isShort && isName {
		return value
	}
	return ""
}

// slugFor numbers apart the titles that differ only in marks, as "C++" and "C#" do.
func (r *reader) slugFor(title string) string {
	title = strings.ToLower(strings.Join(strings.Fields(title), " "))
	if r.titles == nil {
		r.titles = map[string]string{}
	}
	id := slug(title)
	for number := 2; r.titles[id] != "" && r.titles[id] != title && number < 100; number++ {
		id = slug(title) + "-" + strconv.Itoa(number)
	}
	r.titles[id] = title
	return id
}
