package work

import (
	"maps"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
)

// Type is what kind of values a name has.
type Type string

// Name is a term, an effect or a pattern of effects.
type Name struct {
	Name string `json:"name"`
	// Type is "boolean", "event", "enum", "integer", "decimal", "pattern" or, for a faulty declaration, "unknown".
	Type Type `json:"type,omitempty"`
	// Values holds an enum's values, or the numbers that the name is compared with, in byte order.
	Values []string `json:"values,omitempty"`
	// Range is a declared integer's least and greatest value.
	Range         []string            `json:"range,omitempty"`
	Definition    string              `json:"definition,omitempty"`
	ConflictsWith []intentions.Effect `json:"conflicts_with,omitempty"`
	// Uses are in the order of their items.
	Uses []Use `json:"-"`
}

// Use is a top-level part of a guard or a demand that has the name in it.
type Use struct {
	Item *Item
	// Part is in normal form.
	Part string
	// ByPattern is true when only a pattern of the entry reaches the name.
	ByPattern bool
}

// namespace holds names as they are collected.
type namespace map[string]*Name

func (inventory *Inventory) addNames(resolved *resolve.Project) {
	terms, effects, patterns := namespace{}, namespace{}, namespace{}
	for _, term := range slices.Concat(resolved.Terms, resolved.InferredTerms) {
		terms[term.Name] = newName(term.Name, term.Domain)
		terms[term.Name].Definition = term.Definition.Text
	}
	for effect, domain := range resolved.Effects.Domains {
		effects[string(effect)] = newName(string(effect), domain)
		effects[string(effect)].ConflictsWith = resolved.Effects.Clashes(effect)
	}
	for _, item := range inventory.Items {
		for _, rule := range item.resolved.Rules {
			terms.useGuard(item, rule.Guard.String(), nil)
			useDemand(item, rule, effects, patterns)
		}
	}
	for _, assumption := range resolved.World.Assumptions {
		terms.useGuard(nil, assumption.Guard.String(), nil)
	}
	inventory.Terms, inventory.Effects, inventory.Patterns = terms.sorted(), effects.sorted(), patterns.sorted()
}

func newName(text string, domain *guard.Domain) *Name {
	name := &Name{Name: text}
	switch {
	case domain == nil:
		name.Type = "unknown"
	case domain.IsEvent():
		name.Type = "event"
	case domain.Kind() == guard.Bool:
		name.Type = "boolean"
	case domain.Kind() == guard.Enum:
		name.Type = "enum"
		if !domain.IsInferred() {
			name.Values = slices.Clone(domain.Names())
		}
	case domain.IsDecimal():
		name.Type = "decimal"
	default:
		name.Type = "integer"
		if !domain.IsInferred() {
			low, high := domain.Bounds()
			name.Range = []string{domain.Name(low), domain.Name(high)}
		}
	}
	return name
}

func useDemand(item *Item, rule *resolve.Rule, effects, patterns namespace) {
	written := string(rule.Effect)
	if effect := effects[written]; effect != nil { // a declared effect may be any text
		effect.Uses = append(effect.Uses, Use{Item: item, Part: written})
		return
	}
	if rule.Demand == nil {
		return
	}
	named := map[guard.Term]bool{}
	for _, use := range usesIn(written) {
		named[use.Term] = true
		if use.Term.IsPattern() && patterns[string(use.Term)] == nil {
			patterns[string(use.Term)] = &Name{Name: string(use.Term), Type: "pattern"}
		}
	}
	patterns.useGuard(item, written, nil)
	effects.useGuard(item, rule.Demand.String(), named)
}

// useGuard records each name of a guard in normal form. An assumption has no item.
// When named is not nil, the names that it lacks were reached by a pattern.
func (names namespace) useGuard(item *Item, text string, named map[guard.Term]bool) {
	for _, part := range topLevelParts(text) {
		for _, use := range usesIn(part) {
			name := names[string(use.Term)]
			if name == nil {
				continue
			}
			if use.Kind != guard.Bool && (item == nil || !item.resolved.Draft) {
				name.Values = append(name.Values, use.Literal)
			}
			added := Use{Item: item, Part: part, ByPattern: named != nil && !named[use.Term]}
			if item != nil && (name.Uses == nil || name.Uses[len(name.Uses)-1] != added) {
				name.Uses = append(name.Uses, added)
			}
		}
	}
}

func usesIn(text string) []guard.Use {
	syntax, problem := guard.ParseDemand(text)
	if problem != nil {
		syntax, problem = guard.ParseTemporal(text)
	}
	if problem != nil {
		return nil
	}
	return syntax.Uses()
}

// topLevelParts splits a guard at the `and`s that join all of it.
func topLevelParts(text string) (parts []string) {
	const and, or = " and ", " or "
	var quote byte
	depth, start := 0, 0
	for i := range len(text) {
		switch c := text[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case depth == 0 && strings.HasPrefix(text[i:], or):
			return []string{text}
		case depth == 0 && i >= start && strings.HasPrefix(text[i:], and):
			parts, start = append(parts, text[start:i]), i+len(and)
		}
	}
	return append(parts, text[start:])
}

// sorted drops what drafts say, since their names are only their sentences' words.
func (names namespace) sorted() (kept []*Name) {
	isDrafted := func(use Use) bool { return use.Item.resolved.Draft }
	for _, text := range slices.Sorted(maps.Keys(names)) {
		name := names[text]
		wasDrafted := slices.ContainsFunc(name.Uses, isDrafted)
		name.Uses = slices.DeleteFunc(name.Uses, isDrafted)
		if wasDrafted && !slices.ContainsFunc(name.Uses, func(use Use) bool { return !use.ByPattern }) {
			continue
		}
		slices.Sort(name.Values)
		name.Values = slices.Compact(name.Values)
		kept = append(kept, name)
	}
	return kept
}
