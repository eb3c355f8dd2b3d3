package ears

import (
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// strictRules are in groups, and a sentence gets at most one flaw of each.
var strictRules = [][]rule[*strict]{{
	{report.EARSShall, (*strict).lacksShall, (*strict).whole,
		"the sentence has no `shall`"},
	{report.EARSShall, (*strict).repeatsShall, (*strict).theRepeat,
		"the sentence has `shall` {} times; state one obligation in each requirement"},
}, {
	{report.EARSModal, (*strict).hasRival, (*strict).theRival,
		"`{}` leaves open whether this is required; EARS uses only `shall`"},
}, {
	{report.EARSIncomplete, (*strict).lacksSubject, (*strict).theShall,
		"nothing before `shall` says who acts"},
	{report.EARSIncomplete, (*strict).lacksResponse, (*strict).theShall,
		"nothing after `shall` says what is done"},
}, {
	{report.EARSPrefix, (*strict).hasNearKeyword, (*strict).theKeyword,
		"`{}` is not an EARS keyword; start with When, While, Where or If"},
	{report.EARSPrefix, (*strict).lacksSpace, (*strict).theKeyword,
		"`{}` must be followed by a space and the condition"},
	{report.EARSUnwanted, (*strict).lacksThen, (*strict).theKeyword,
		"the `if` condition needs `, then` before the response"},
	{report.EARSClause, (*strict).lacksComma, (*strict).theKeyword,
		"the `{}` condition needs a comma before the response"},
}}

// rivals are the modals that compete with "shall". Here their force does not count, and "MUST" is as wrong as "may".
const rivals = english.VerbMust | english.VerbShould | english.VerbMay

// strict is a sentence cut at its first "shall". With none, its parts are empty.
type strict struct {
	shalls []english.Span
	rival  english.Token
	// In these, quotations are masked. The keyword and the condition are in lower case, without emphasis.
	before, keyword, condition, after string
}

var emphasis = strings.NewReplacer("*", "", "_", "")

func checkStrict(sentence string) (flaws []Flaw) {
	s := &strict{}
	for word := range english.Words(sentence) {
		s.note(word)
	}
	if !s.lacksShall() {
		masked := english.MaskQuotations(sentence)
		s.before, s.after = masked[:s.shalls[0].Start], masked[s.shalls[0].End:]
		s.keyword, s.condition = firstWord(strings.ToLower(emphasis.Replace(s.before)))
	}
	for _, group := range strictRules {
		flaws = append(flaws, firstBroken(group, s)...)
	}
	return flaws
}

// note counts a "shall" even inside a hyphenated word, which excuses only its rivals.
func (s *strict) note(word english.Token) {
	start := word.Start
	for part := range strings.SplitSeq(word.Text, "-") {
		if english.VerbShall.Has(part) {
			s.shalls = append(s.shalls, english.Span{Start: start, End: start + len(part)})
		}
		start += len(part) + 1
	}
	isMonth := word.Text == "May" && word.Start > 0
	if !s.hasRival() && !isMonth && rivals.Has(word.Text) {
		s.rival = word
	}
}

func (*strict) whole() (english.Span, string)       { return english.Span{}, "" }
func (s *strict) theShall() (english.Span, string)  { return s.shalls[0], "" }
func (s *strict) theRepeat() (english.Span, string) { return s.shalls[1], strconv.Itoa(len(s.shalls)) }
func (s *strict) theRival() (english.Span, string)  { return s.rival.Span, s.rival.Text }

func (s *strict) theKeyword() (english.Span, string) {
	start := len(s.before) - len(strings.TrimLeft(s.before, "*_"))
	return english.Span{Start: start, End: start + len(s.keyword)}, s.keyword
}

func (s *strict) lacksShall() bool    { return len(s.shalls) == 0 }
func (s *strict) repeatsShall() bool  { return len(s.shalls) > 1 }
func (s *strict) hasRival() bool      { return s.rival.Text != "" }
func (s *strict) lacksSubject() bool  { return !s.lacksShall() && strings.Trim(s.before, ", *_") == "" }
func (s *strict) lacksResponse() bool { return !s.lacksShall() && strings.Trim(s.after, ". *_") == "" }

func (s *strict) hasNearKeyword() bool {
	return s.keyword == "whenever" || s.keyword == "wherever" || s.keyword == "whilst"
}

func (s *strict) hasKeyword() bool { return english.IsConditionWord(s.keyword) }
func (s *strict) lacksSpace() bool { return s.hasKeyword() && !strings.HasPrefix(s.condition, " ") }
func (s *strict) lacksThen() bool {
	return s.keyword == "if" && !strings.Contains(s.condition, ", then ")
}
func (s *strict) lacksComma() bool { return s.hasKeyword() && !strings.Contains(s.condition, ",") }
