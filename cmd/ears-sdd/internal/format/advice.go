package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// wayOut is one way to settle a conflict. Its words start in lower case and have no full stop.
type wayOut struct {
	words  string
	places []string
	paste  []string
}

// waysOut says how to settle the undecided exact conflicts of an item.
func waysOut(conflicts item, home product) []wayOut {
	narrow := wayOut{words: "narrow a guard, so that they never apply together"}
	if conflicts.isGroup() {
		narrow.words = "agree on one value, or " + narrow.words
	}
	for _, own := range partiesOf(conflicts.lead()) {
		if own.entry != nil {
			narrow.places = append(narrow.places, position(*own.entry))
		}
	}
	if isDecidedBothWays(conflicts.lead()) {
		return []wayOut{narrow, {words: "drop the override, or the precedence in " + home.intentionsFile() + " that opposes it"}}
	}
	return slices.Concat([]wayOut{narrow}, byOverriding(conflicts, home), byPrecedence(conflicts, home))
}

// isDecidedBothWays is for overrides and precedence that point opposite ways, when there is nothing left to rank.
func isDecidedBothWays(finding *report.Finding) bool {
	unadjudicated := finding.Code == report.ModelConflictUnadjudicated || finding.Code == report.MergeConflictUnadjudicated
	return unadjudicated && finding.Detail.DeclarePrecedenceBetween == nil
}

// byOverriding names requirements and not the effect. That settles a conflict whatever else it clashes on,
// and decides none that the reader has not seen.
func byOverriding(conflicts item, home product) []wayOut {
	const longestList = 12
	var exception party
	var others []string
	for _, own := range partiesOf(conflicts.lead()) {
		if opponents := opponentsOf(own.name, conflicts); len(opponents) >= len(others) {
			exception, others = own, opponents
		}
	}
	if len(others) == 0 {
		return nil // The clauses of one requirement never give way to each other.
	}
	way := wayOut{
		words: "if one is a deliberate exception, say so in its model entry; for " + exception.title(),
		paste: []string{"overrides = " + home.list(others[:min(len(others), longestList)])},
	}
	if extra := len(others) - longestList; extra > 0 {
		way.paste = append(way.paste, fmt.Sprintf("# and %d more%s", extra, inTheJSON))
	}
	return []wayOut{way}
}

// opponentsOf returns the requirements that one is in conflict with.
func opponentsOf(name string, conflicts item) []string {
	var opponents numbering[string]
	for _, finding := range conflicts {
		if !slices.Contains(finding.Detail.Requirements, name) {
			continue
		}
		for _, other := range finding.Detail.Requirements {
			if other != name {
				opponents.of(other)
			}
		}
	}
	return opponents.values
}

// byPrecedence has nothing to say to a model that uses no intentions.
func byPrecedence(conflicts item, home product) []wayOut {
	for _, finding := range conflicts {
		detail := finding.Detail.Conflict
		switch {
		case len(detail.DeclarePrecedenceBetween) > 0:
			pair := detail.DeclarePrecedenceBetween[0]
			return []wayOut{{
				words: "decide which wins, in " + home.intentionsFile() + " (`over` wins; swap the two if need be)",
				paste: []string{
					"[[precedence]]", "over = " + tomlString(pair.A), "under = " + tomlString(pair.B),
					"effects = " + tomlList(detail.EffectsNamed),
				},
			}}
		case detail.DeclarePrecedenceBetween != nil:
			return []wayOut{{words: "break the cycle in " + home.intentionsFile()}}
		case lacksSomeIntent(detail):
			return []wayOut{{words: "give each model entry an `intent`, and rank them in " + home.intentionsFile()}}
		}
	}
	return nil
}

func lacksSomeIntent(detail *report.Conflict) bool {
	return slices.Contains(detail.Intents, "") && slices.Max(detail.Intents) != ""
}

var tomlEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// tomlString leaves control characters to Plain.
func tomlString(text string) string { return `"` + tomlEscapes.Replace(text) + `"` }

func tomlList(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = tomlString(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
