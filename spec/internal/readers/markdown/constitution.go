package markdown

import (
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// rulesOf returns a constitution's rules: each item, row and paragraph that is not rationale or metadata.
func rulesOf(passages []*passage) (rules []document.Requirement) {
	ids, name := newNamer(), "constitution"
	// skipped is the level of the heading over text that holds no rules, or 0.
	skipped, underRemark := 0, false
	for len(passages) > 0 {
		p, length := passages[0], 1
		switch {
		case p.shape == heading:
			name, underRemark = headingName(p), false
			if p.level <= skipped {
				skipped = 0
			}
			if skipped == 0 && p.level > 1 && isAboutRules(p.text) {
				skipped = p.level
			}
		case skipped > 0 || p.text == "" || p.isHeader || p.isRetired() || isUnfilled(p.text):
		case isTalk(p) || isDateline(p.text):
			length, underRemark = unitLength(passages), strings.HasSuffix(p.text, ":")
			underRemark = underRemark && length == 1
		case underRemark:
			underRemark = false
		case p.shape == prose && introducesRules(passages):
		default:
			length = unitLength(passages)
			id, text := ruleID(p, name, &ids)
			if sentence := joined(text, passages[:length]); sentence != "" && !isUnfilled(sentence) && !onlyAsks(sentence) {
				rules = append(rules, requirementOf(ids.unique(id), sentence, passages[:length]))
			}
		}
		passages = passages[length:]
	}
	return rules
}

func ruleID(p *passage, section string, ids *namer) (id, text string) {
	if o, opens := p.opening(); opens && o.rest != "" {
		return o.id, o.rest
	}
	if name, _ := splitName(p); name != "" {
		return section + "." + name, p.text
	}
	return section + "." + strconv.Itoa(ids.next(section)), p.text
}

// introducesRules is true of a line such as "Rules:", over items that are each a rule.
func introducesRules(passages []*passage) bool {
	p := passages[0]
	if p.binds() || startsCondition(p.text) {
		return false
	}
	return strings.HasSuffix(p.text, ":") || p.isStressedThroughout() && !english.EndsSentence(p.text)
}

// isAboutRules is true of a heading over talk. A principle may be called "Traceability", so few words tell.
func isAboutRules(title string) bool {
	switch strings.Join(wordsOf(title), " ") {
	case "rationale", "example", "examples", "glossary", "references", "changelog", "change log", "history",
		"version history", "revision history", "amendment history", "sync impact report", "table of contents":
		return true
	}
	return false
}

func isDateline(text string) bool {
	name, _, found := strings.Cut(text, ":")
	return found && (strings.EqualFold(name, "ratified") || strings.EqualFold(name, "last amended"))
}
