package ears

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// writtenRules are tried in order, and a sentence gets at most one flaw.
var writtenRules = []rule[*written]{
	{report.ReqUnread, (*written).isForeign, (*written).whole,
		"the sentence does not seem to be in English, so its wording is not compared; " +
			"give a model to it, and to any others like it in this document"},
	{report.EARSShall, (*written).lacksModal, (*written).whole,
		"the sentence has no `shall` or `must`, so it does not say what is required"},
	{report.EARSModal, (*written).isWeak, (*written).theModal,
		"`{}` leaves open whether this is required; write `shall` or `must`"},
	{report.EARSIncomplete, (*written).lacksSubject, (*written).theModal,
		"nothing before `{}` says who acts"},
	{report.EARSIncomplete, (*written).lacksResponse, (*written).theModal,
		"nothing after `{}` says what is done"},
	{report.EARSPrefix, (*written).hasMistypedKeyword, (*written).theKeyword,
		"`{}` is not an EARS keyword; start with When, While, Where or If"},
	{report.EARSUnwanted, (*written).lacksIfCondition, (*written).theKeyword,
		"no condition follows `{}`"},
	{report.EARSClause, (*written).lacksCondition, (*written).theKeyword,
		"no condition follows `{}`"},
}

// written is a sentence cut at its firmest modal.
type written struct {
	text  string
	modal english.Modal
	// In these, quotations are masked. before is the keyword and the condition together.
	before, keyword, condition, after string
}

func checkAsWritten(sentence string) []Flaw {
	s := &written{text: sentence, modal: english.FindModal(sentence)}
	masked := english.MaskQuotations(sentence)
	s.before, s.after = masked[:s.modal.Start], masked[s.modal.End:]
	s.keyword, s.condition = firstWord(s.before)
	return firstBroken(writtenRules, s)
}

func (*written) whole() (english.Span, string) { return english.Span{}, "" }

func (s *written) theModal() (english.Span, string) {
	return s.modal.Span, s.text[s.modal.Start:s.modal.End]
}

func (s *written) theKeyword() (english.Span, string) {
	return english.Span{End: len(s.keyword)}, s.keyword
}

func (s *written) isForeign() bool  { return english.IsForeign(s.text) }
func (s *written) lacksModal() bool { return s.modal.Force == english.None }
func (s *written) isWeak() bool     { return s.modal.Force == english.Weak }

const blanks = " .,:;…"

func (s *written) lacksSubject() bool {
	before := strings.TrimRight(s.before, blanks)
	return before == "" || strings.EqualFold(before[strings.LastIndexByte(before, ' ')+1:], "then")
}

func (s *written) lacksResponse() bool {
	response := strings.Trim(s.after, blanks)
	return response == "" || strings.EqualFold(response, "not")
}

// hasMistypedKeyword lists the slips, since most words one letter from a keyword are real: White, Were, Then.
func (s *written) hasMistypedKeyword() bool {
	switch strings.ToLower(s.keyword) {
	case "wehn", "whne", "hwen", "whn", "whe", "whem", "wheen", "whenn",
		"wihle", "whlie", "whiel", "whle", "whil", "wehre", "whree", "wheer", "wher", "whre":
		return true
	}
	return false
}

func (s *written) lacksIfCondition() bool {
	return strings.EqualFold(s.keyword, "if") && s.lacksCondition()
}

// lacksCondition is false of "When, at last, …".
func (s *written) lacksCondition() bool {
	if !english.IsConditionWord(s.keyword) {
		return false
	}
	first, _, _ := strings.Cut(strings.TrimLeft(s.condition, blanks), " ")
	return strings.EqualFold(first, "then") || strings.HasPrefix(s.condition, ",") && strings.Count(s.condition, ",") == 1
}
