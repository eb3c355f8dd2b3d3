package markdown

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// The words by which the reader knows what a piece of a document is for.

// isRequirementFamily is true of ids that name requirements even when their sentence has no modal.
func isRequirementFamily(family string) bool {
	switch family {
	case "REQ", "FR", "NFR", "R", "RQ", "SRS", "SR", "TR", "BR", "RF", "RNF", "Req", "req", "swdd":
		return true
	}
	return false
}

// isOtherFamily is true of the usual ids of success criteria, stories, scenarios, tests, tasks, decisions and risks.
func isOtherFamily(family string) bool {
	switch family {
	case "SC", "US", "AS", "UC", "TC", "TS", "T", "TASK", "CHK", "ADR", "DEC", "Q",
		"OQ", "RISK", "BUG", "ISSUE", "STORY", "EPIC", "ASSUMPTION":
		return true
	}
	return false
}

// isStandard is true of names that only look like ids, such as UTF-8 and SHA-256.
func isStandard(family string) bool {
	switch family {
	case "UTF", "SHA", "ISO", "IEC", "IEEE", "RFC", "AES", "RSA", "CRC", "CVE",
		"CWE", "PEP", "GPT", "COVID", "FIPS", "MPEG", "H", "UTC", "GMT":
		return true
	}
	return false
}

func isCitingWord(word string) bool {
	switch strings.ToLower(strings.TrimLeft(word, "(")) {
	case "see", "per", "in", "by", "of", "from", "with", "to", "under", "and", "or",
		"cf.", "as", "like", "satisfy", "meet", "implement", "follow":
		return true
	}
	return false
}

func isWithdrawal(text string) bool {
	switch strings.ToLower(firstWord(strings.TrimLeft(text, "([ "))) {
	case "removed", "deleted", "withdrawn", "deprecated", "superseded", "reserved", "obsolete", "retired":
		return true
	}
	return false
}

func isTracingColumn(title string) bool {
	return hasWord(wordsOf(title), "test", "tests", "verified", "implemented", "implementation",
		"evidence", "task", "tasks", "covered", "coverage", "result", "status")
}

// startsCondition is true of a text whose first word may limit when a requirement applies.
func startsCondition(text string) bool {
	switch word := lowerCase(firstWord(text)); word {
	case "for", "on", "in", "at", "after", "before", "during", "upon", "given",
		"unless", "once", "until", "with", "without", "only":
		return true
	default:
		return english.IsConditionWord(word)
	}
}

// startsStatement is true of the way that most requirements begin.
func startsStatement(text string) bool {
	word := firstWord(text)
	return english.StartsUpper(word) &&
		(english.IsConditionWord(word) || strings.EqualFold(word, "the") || word == "System" || word == "It")
}

// isStoryOrScenario knows "As a …, I want" and "Given …, when …, then".
func isStoryOrScenario(text string) bool {
	return strings.EqualFold(firstWord(text), "given") ||
		strings.HasPrefix(text, "As ") && (strings.Contains(text, " I ") || strings.Contains(text, " we "))
}

// isLegend is true of a pattern with placeholders, and of a sentence about the modal itself.
func isLegend(text string, modal english.Modal) bool {
	after := strings.TrimLeft(strings.TrimPrefix(text[modal.End:], " NOT"), " ")
	switch firstWord(after) {
	case "means", "indicates", "denotes", "is", "are", "statement", "statements", "keyword", "keywords":
		return true
	}
	return after == "" || strings.ContainsAny(after[:1], "[<{/=)") ||
		strings.HasPrefix(after, "...") || strings.HasPrefix(after, "…") ||
		strings.Contains(text, "RFC 2119") || strings.Contains(text, "RFC2119")
}

// purpose is what a section, or the text under a label, is for.
type purpose int

const (
	general purpose = iota
	stating
	criteria
	// illustrating text is scenarios, stories, success criteria and rationale.
	illustrating
	// explaining text is legends, glossaries and examples.
	explaining
	// citing text is traceability, history and task lists.
	citing
	// withdrawn is what an OpenSpec change removes or renames.
	withdrawn
)

func wordsOf(title string) []string {
	words := make([]string, 0, strings.Count(title, " ")+1)
	isNoLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	return slices.AppendSeq(words, strings.FieldsFuncSeq(strings.ToLower(title), isNoLetter))
}

func hasWord(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

func purposeOf(title string) purpose { return titleOf(title).purpose }

func purposeOfWords(words []string) purpose {
	requirements := hasWord(words, "requirement", "requirements")
	switch {
	case len(words) == 0:
		return general
	case requirements && len(words) == 2 && hasWord(words[:1], "removed", "renamed"):
		return withdrawn
	case hasWord(words[:1], "scenario"):
		return illustrating
	case hasWord(words, "traceability", "changelog", "clarifications", "checklist", "references", "questions") ||
		hasWord(words, "history", "log") && hasWord(words, "revision", "change", "version", "document") && !requirements ||
		hasWord(words, "coverage", "mapping", "matrix", "summary", "index") && (requirements || hasWord(words, "test")) ||
		len(words) == 1 && hasWord(words, "tasks", "history", "changes"):
		return citing
	case hasWord(words, "criteria", "criterion") && !hasWord(words, "success"),
		hasWord(words, "criterios", "critérios", "critères", "akzeptanzkriterien",
			"验收标准", "驗收標準", "验收条件", "acceptatiecriteria", "criteri", "kryteria", "κριτήρια", "критерії",
			"受け入れ基準", "受入基準", "受け入れ条件", "критерии"):
		return criteria
	case hasWord(words, "legend", "notation", "conventions", "glossary", "terminology") ||
		hasWord(words, "ears") && hasWord(words, "patterns", "templates", "syntax") ||
		hasWord(words, "example", "examples") || !requirements && hasWord(words, "definitions"):
		return explaining
	case !requirements && hasWord(words, "scenarios", "scenario", "story", "stories", "rationale", "outcomes") ||
		hasWord(words, "success") && hasWord(words, "criteria", "metrics"):
		return illustrating
	case requirements:
		return stating
	}
	return general
}

type labelRole int

const (
	otherLabel labelRole = iota
	idLabel
	metadataLabel
	// statementLabel stands before the requirement's own sentence, and remarkLabel before talk about it.
	statementLabel
	remarkLabel
	criteriaLabel
)

// label is the "Name:" that a text starts with.
type label struct {
	role     labelRole
	value    string
	stressed bool
}

func parseLabel(w wording) (label, bool) {
	const longestName = 40
	name, _, found := strings.Cut(w.text[:min(len(w.text), longestName)], ":")
	stressed := len(w.stressed) > 0 && w.stressed[0].Start == 0 && w.stressed[0].End >= len(name)
	if !found && (!stressed || name != w.text) || startsLower(name) || strings.ContainsAny(name, ",`\"") {
		return label{}, false
	}
	l := label{value: strings.TrimLeft(w.text[len(name):], ": "), stressed: stressed}
	name, _, _ = strings.Cut(name, " (")
	// "Status: The lamp shall show it" is a title and a sentence.
	l.role = roleOf(name)
	if l.role == metadataLabel && strings.Count(l.value, " ") > 2 &&
		english.FindModal(within(l.value)).Force >= english.Capital {
		l.role = otherLabel
	}
	if l.role == otherLabel {
		return l, strings.Count(name, " ") < 3 && !startsCondition(name) &&
			!hasWord(titleOf(name).words, "then", "and") && english.FindModal(name).Force == english.None
	}
	return l, true
}

func roleOf(name string) labelRole {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "id", "identifier", "requirement id", "req id", "uid":
		return idLabel
	case "priority", "status", "type", "pattern", "ears pattern", "category", "owner",
		"version", "tags", "needs", "covers", "depends", "depends on",
		"dependencies", "source", "traces", "traces to", "trace", "parent",
		"related", "title", "risk", "phase", "validates", "verified by":
		return metadataLabel
	case "requirement", "statement", "description", "text", "ears", "ears statement", "specification":
		return statementLabel
	case "rationale", "rational", "reason", "why", "justification", "note", "notes",
		"comment", "comments", "remark", "assumptions", "objective",
		"input", "test", "tests", "independent test", "verification", "migration",
		"considered alternatives", "why this priority", "q", "see also":
		return remarkLabel
	}
	switch purposeOf(name) {
	case criteria:
		return criteriaLabel
	case illustrating, explaining, citing:
		if strings.Count(name, " ") < 2 {
			return remarkLabel
		}
	default:
	}
	return otherLabel
}
