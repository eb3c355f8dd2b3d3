package format

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// decision is the question that an open conflict or group puts to its reader. Its words have code between
// backticks, and have not yet passed through Plain.
type decision struct {
	question string
	answers  []answer
}

// answer is one way to settle it. The outcome says what then holds, in whole sentences, and all the steps are needed.
type answer struct {
	outcome string
	steps   []step
}

// step is one edit or command. Its words say where, start in upper case, and have no closing mark.
type step struct {
	words string
	// paste is lines of TOML, or a line for a shell if isCommand is set. Some edits have none.
	paste     []string
	isCommand bool
}

// lead is the step's words, with the mark that ends them.
func (s step) lead() string {
	if s.paste == nil {
		return s.words + "."
	}
	return s.words + ":"
}

// isOpen reports whether a finding is a conflict that somebody has yet to decide.
func isOpen(finding *report.Finding) bool {
	if finding.Detail.Conflict == nil {
		return false
	}
	isDecidedGuess := finding.Detail.Winner != "" || finding.Detail.Overriding != nil
	standing := standingOf(finding)
	return standing == undecided || standing == guessed && !isDecidedGuess
}

// decisionOn takes an item whose lead is open.
func decisionOn(conflicts item, home product) decision {
	lead := conflicts.lead()
	answers := slices.Concat(byWinning(conflicts, home), byReplacing(conflicts, home))
	if lead.Code == report.ProseConflict {
		answers = append(answers, byCorrecting(conflicts), byDismissing(lead))
	} else {
		answers = append(answers, byCorrecting(conflicts))
	}
	return decision{"Which should hold?", answers}
}

// byReplacing has the last requirement replace the first, since features are mostly numbered by age.
func byReplacing(conflicts item, home product) []answer {
	parties := partiesOf(conflicts.lead())
	// A comparison puts the new sentence first.
	slices.SortStableFunc(parties, func(a, b party) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line) })
	old, by := parties[0], parties[len(parties)-1]
	if old.name == by.name {
		return nil
	}
	if strings.HasSuffix(old.Feature, constitutionFeature) || by.goesWith(old) {
		old, by = by, old
	}
	settled := 0
	for _, finding := range conflicts {
		if slices.ContainsFunc(partiesOf(finding), func(own party) bool { return own.goesWith(old) }) {
			settled++
		}
	}
	supersede := step{
		words: "Add to " + home.intentionsFile() + " (or swap the two)",
		paste: []string{
			"[[supersede]]", "old = " + tomlString(home.name(old.name)), "by = " + tomlString(home.name(by.name)),
			`reason = "The two contradict, and the old one is withdrawn."`,
		},
	}
	outcome := fmt.Sprintf("%s replaces %s, which then holds nowhere.", by.title(), old.title())
	return []answer{{outcome + share(settled, conflicts), syncFirst([]step{supersede}, old, by)}}
}

// syncFirst is for steps that name requirements, since after renumbering a name can mean another sentence.
func syncFirst(steps []step, named ...party) []step {
	if steps == nil || !slices.ContainsFunc(named, func(own party) bool { return own.side.Displaced }) {
		return steps
	}
	sync := step{
		words: "Sentences were renumbered, so first run in the project's folder",
		paste: []string{"ears-sdd model sync"}, isCommand: true,
	}
	return append([]step{sync}, steps...)
}

// share says how much of a group an answer settles. It is "" for a lone conflict.
func share(settled int, conflicts item) string {
	switch {
	case !conflicts.isGroup():
		return ""
	case settled == len(conflicts):
		return " That settles the group."
	}
	return fmt.Sprintf(" That settles %d of the %d conflicts.", settled, len(conflicts))
}

func byCorrecting(conflicts item) answer {
	words := "Correct it"
	if slices.ContainsFunc(partiesOf(conflicts.lead()), func(own party) bool { return own.entry != nil }) {
		words = "Correct it and its model entry, or the entry alone if that misreads it"
	}
	return answer{"A sentence is wrong.", []step{{words: words}}}
}

func byDismissing(guess *report.Finding) answer {
	const reason = `--reason "The wording was misread."`
	var names []string
	for _, name := range guess.Detail.Requirements {
		names = append(names, shellWord(name))
	}
	command := "ears-sdd dismiss " + strings.Join(names, " ") + " " + reason
	// Quotes do not keep a name from being read as a flag.
	if slices.ContainsFunc(guess.Detail.Requirements, func(name string) bool { return strings.HasPrefix(name, "-") }) {
		command = "ears-sdd dismiss " + reason + " -- " + strings.Join(names, " ")
	}
	return answer{
		outcome: "They were misread, and each holds as it is.",
		steps:   []step{{words: "Run in the project's folder", paste: []string{command}, isCommand: true}},
	}
}

var needsNoQuotes = regexp.MustCompile(`^[\w./][\w./:-]*$`)

func shellWord(word string) string {
	if needsNoQuotes.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
