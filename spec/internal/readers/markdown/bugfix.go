package markdown

import "strings"

// enterBugfix gives a section of Kiro's bugfix.md its purpose, by the behaviour that its heading names.
func (s *section) enterBugfix(title string) {
	words := wordsOf(title)
	switch {
	case !namesBehavior(words):
	case namesDefect(words):
		s.purpose, s.group = citing, nil
	case hasWord(words[:1], "expected"):
		s.purpose, s.lists, s.group = criteria, true, &group{name: "2", explicit: true}
	case hasWord(words[:1], "unchanged", "preserved"):
		s.purpose, s.lists, s.group = criteria, true, &group{name: "3", explicit: true}
	}
}

func namesBehavior(words []string) bool {
	return hasWord(words, "behavior", "behaviour", "behaviors", "behaviours")
}

// namesDefect is true of a title such as "Current Behavior", under which stands what is to change.
func namesDefect(words []string) bool {
	return namesBehavior(words) && hasWord(words[:1], "current", "actual")
}

// placeInBugfix goes by Kiro's numbers under a heading that says nothing, as a translated
// one does: 1.x is the defect, 2.x what is expected, and 3.x what is unchanged.
func (s *section) placeInBugfix(p *passage) {
	if s.purpose != general || !isSectionNumber(p.number) {
		return
	}
	switch part, _, _ := strings.Cut(p.number, "."); part {
	case "1":
		if !p.binds() {
			s.group = nil
		}
	case "2", "3":
		s.purpose, s.lists, s.group = criteria, true, &group{name: part, explicit: true}
	}
}
