package markdown

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// group is a section whose numbered criteria are the requirements, as in Kiro.
type group struct {
	name string
	// explicit is true under "Requirement 3", where a number and a modal make a criterion.
	explicit bool
	// count is how many criteria have been read, and last the number that the latest one was given.
	count, last int
	// counting is true once the written numbers have started over, and no longer tell criteria apart.
	counting bool
	// numbered is true once a criterion has had a number. Until then, bullets are counted instead.
	numbered bool
	// translated is true when its heading is not in English.
	translated bool
}

// awaitsCriteria is true when a subheading that we cannot read is the group's first, where Kiro puts the criteria.
func (g *group) awaitsCriteria(title string) bool {
	return g != nil && g.explicit && g.count == 0 && (g.translated || !english.IsASCII(firstWord(title)))
}

func isTranslatedName(title string) bool {
	word := strings.ToLower(firstWord(title[markersLengthBefore(title):]))
	return word != "requirement" && word != "req"
}

// translatedNumber returns the number of a heading in a language that we do not know. It is some words and a number,
// in another script or over a subheading that the document repeats, as it does "Acceptance Criteria".
func (r *reader) translatedNumber(p *passage, following []*passage) string {
	title, _, _ := strings.Cut(p.text, ":")
	title = strings.Map(plainDigit, title)
	name := strings.TrimRight(title, digits)
	number, isLast := title[len(name):], name != title
	if !isLast {
		name = strings.TrimLeft(title, digits)
		number, name = title[:len(title)-len(name)], strings.TrimLeft(name, ". ")
	}
	if number == "" || firstWord(name) == "" || strings.Count(name, " ") > 2 || strings.ContainsAny(name, digits) {
		return ""
	}
	body := following[sectionLength(following):]
	if len(body) == 0 || body[0].level <= p.level {
		return ""
	}
	isRepeated := r.titleCounts[body[0].text] > 1 && purposeOf(body[0].text) == general
	if isLast && (isRepeated || !english.IsASCII(name)) || isRepeated && !english.IsASCII(name+body[0].text) {
		return number
	}
	return ""
}

// plainDigit spells a digit of any script as 0 to 9. Unicode has each script's ten in a row.
func plainDigit(r rune) rune {
	if !unicode.IsDigit(r) {
		return r
	}
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

// groupNumber returns the "3" of "Requirement 3: Export".
func groupNumber(title string) string {
	title = title[markersLengthBefore(title):]
	word := firstWord(title)
	switch lowerCase(word) {
	case "requirement", "req", "requisito", "requerimiento", "exigence",
		"anforderung", "требование", "需求", "要件", "要求", "요구사항",
		"vereiste", "eis", "wymaganie", "krav", "vaatimus", "požadavek", "gereksinim", "persyaratan", "cerința",
		"követelmény", "απαίτηση", "вимога":
	default:
		return ""
	}
	rest := strings.TrimLeft(title[len(word):], " #")
	number, _, _ := strings.Cut(rest, " ")
	number, _, _ = strings.Cut(number, ":")
	if number == "" || !english.IsDigit(number[0]) {
		return ""
	}
	return strings.TrimRight(number, ".-–—")
}

// markersLengthBefore measures the symbols and the section number before a title's first word.
func markersLengthBefore(title string) int {
	return max(strings.IndexFunc(title, unicode.IsLetter), 0)
}

// nameOfSection names the group under any other heading of a Kiro file: "2" for "2. Export", or else the slug.
func nameOfSection(title string) string {
	if number, _, _ := strings.Cut(title, " "); english.IsDigit(title[0]) {
		return strings.TrimRight(number, ".:)")
	}
	return slug(title)
}

// idOf gives the next criterion its id. A list that is numbered 1, 1, 1, or starts
// over under a subheading, is counted on. Any other repeat stays one, since a task
// that cites the number could mean either sentence.
func (g *group) idOf(written string) string {
	g.count++
	g.numbered = g.numbered || written != ""
	if written == "" {
		g.last++
		return g.name + "." + strconv.Itoa(g.last)
	}
	if strings.Contains(written, ".") {
		return written
	}
	number, err := strconv.Atoi(written)
	if err != nil {
		return g.name + "." + written
	}
	g.counting = g.counting || number == 1 && g.count > 1
	if g.counting {
		number = g.last + 1
	}
	g.last = max(g.last, number)
	return g.name + "." + strconv.Itoa(number)
}

// criterion returns the draft that an item begins, or nil.
func (r *reader) criterion(p *passage) *draft {
	s := r.section()
	g, purpose := s.group, r.purpose()
	nested := r.open != nil && r.open.head.shape == item && p.depth > r.open.head.depth
	if g == nil || p.shape != item || nested || purpose > criteria {
		return nil
	}
	isSubheading := !p.binds() && !startsCondition(p.text) && (strings.HasSuffix(p.text, ":") || p.isStressedThroughout())
	if p.number == "" && (g.numbered || isSubheading || s.owner != nil || !g.explicit && purpose != criteria) {
		return nil
	}
	if owner := s.owner; owner != nil && (owner.hasSentence() || purpose != criteria) {
		return nil
	}
	if purpose == criteria && (g.explicit || r.layout == document.Kiro) ||
		g.translated && r.layout == document.Kiro && s.lists && p.number != "" ||
		p.modal.Force >= english.Capital || g.explicit && p.modal.Force >= english.Must {
		if p.struck {
			uncounted := *g // striking one out has never kept its place in the count
			g = &uncounted
		}
		d := newDraft(opening{g.idOf(p.number), withoutTitle(p.wording), colon}, p, stating)
		d.byLayout = true
		return d
	}
	return nil
}
