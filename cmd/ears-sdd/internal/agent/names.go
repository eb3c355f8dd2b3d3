package agent

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

// mostUsersListed bounds the users of one value in a list of all names.
const mostUsersListed = 3

// Names is a project's terms and effects, or those that a search found.
type Names struct {
	terms, effects, patterns []*name
	isSearch                 bool
}

// FindNames returns the names that match one of some words or `*` patterns, or all names if there are none.
// A word is looked for anywhere in a name or its values, and a pattern must match a whole name.
func FindNames(inventory *spec.Inventory, queries []string) Names {
	var tests []func(*name) bool
	for _, query := range queries {
		tests = append(tests, testFor(query))
	}
	filter := func(names []*name) []*name {
		return slices.DeleteFunc(slices.Clone(names), func(n *name) bool {
			return tests != nil && !slices.ContainsFunc(tests, func(test func(*name) bool) bool { return test(n) })
		})
	}
	return Names{filter(inventory.Terms), filter(inventory.Effects), filter(inventory.Patterns), tests != nil}
}

func testFor(query string) func(*name) bool {
	if strings.Contains(query, "*") {
		quoted := regexp.QuoteMeta(strings.ToValidUTF8(query, "\ufffd"))
		pattern := regexp.MustCompile("(?s)^" + strings.ReplaceAll(quoted, `\*`, ".*") + "$")
		return func(n *name) bool { return pattern.MatchString(n.Name) }
	}
	word := strings.ToLower(query)
	holds := func(text string) bool { return strings.Contains(strings.ToLower(text), word) }
	return func(n *name) bool { return holds(n.Name) || slices.ContainsFunc(n.Values, holds) }
}

// Text returns all the names.
func (names Names) Text() string { return names.headline() + joinSections(names.sections()) }

// Pages returns the names in pieces that an agent's shell does not cut. command is what shows the first.
func (names Names) Pages(command string) []string {
	return pageTexts(names.headline(), "Read the others too:", names.sections(), command)
}

func (names Names) headline() string {
	counts := format.Counted(len(names.effects), "effect", "effects") + " and " +
		format.Counted(len(names.terms), "term", "terms")
	if names.isSearch {
		return "Found " + counts + ".\n"
	}
	return "In use: " + counts + ". A name with no values is a boolean. `ears-sdd model names WORD` adds the sentences.\n"
}

func (names Names) sections() []section {
	texts := func(list []*name, summarise func(*name) string) (blocks []string) {
		for _, n := range list {
			if names.isSearch {
				blocks = append(blocks, withSentences(n)...)
			} else {
				blocks = append(blocks, summarise(n))
			}
		}
		return blocks
	}
	return []section{
		{"effects", "Effects", texts(names.effects, withDemands)},
		{"patterns", "Patterns", texts(names.patterns, withDemands)},
		{"terms", "Terms", texts(names.terms, withUsers)},
	}
}

// describe gives a name with its type and values. A boolean, as most are, has neither.
func describe(n *name) string {
	text := n.Name
	switch {
	case n.Type == "enum":
		text += ": '" + strings.Join(n.Values, "' '") + "'"
	case n.Range != nil:
		text += ": integer from " + n.Range[0] + " to " + n.Range[1]
	case n.Type != "boolean" && n.Type != "pattern":
		text += ": " + strings.Join(append([]string{string(n.Type)}, n.Values...), " ")
	case n.Values != nil:
		text += ": " + strings.Join(n.Values, ", ")
	}
	for _, other := range n.ConflictsWith {
		text += " (conflicts with " + string(other) + ")"
	}
	if n.Definition != "" {
		text += " (" + n.Definition + ")"
	}
	return text
}

func withUsers(n *name) string {
	var ids []string
	for _, use := range n.Uses {
		ids = append(ids, use.Item.ShortID)
	}
	return line(describe(n) + " " + listUsers(ids))
}

// withDemands says who demands which value. Where all demand the same, that takes one line.
func withDemands(n *name) string {
	var parts []string
	users := map[string][]string{}
	for _, use := range n.Uses {
		part := use.Part
		if use.ByPattern {
			part += " (by a pattern)"
		}
		if users[part] == nil {
			parts = append(parts, part)
		}
		users[part] = append(users[part], use.Item.ShortID)
	}
	if len(parts) == 1 && n.ConflictsWith == nil && n.Range == nil && len(n.Values) <= 1 {
		if rest, isComparison := strings.CutPrefix(parts[0], n.Name); isComparison && !strings.Contains(rest, " or ") {
			return line(parts[0] + " " + listUsers(users[parts[0]]))
		}
	}
	var text strings.Builder
	text.WriteString(line(describe(n)))
	for _, part := range parts {
		text.WriteString(line("  " + part + " " + listUsers(users[part])))
	}
	return text.String()
}

func listUsers(ids []string) string {
	ids = slices.Compact(ids)
	if len(ids) > mostUsersListed {
		return fmt.Sprintf("[%s and %d more]", strings.Join(ids[:mostUsersListed], " "), len(ids)-mostUsersListed)
	}
	return "[" + strings.Join(ids, " ") + "]"
}

func withSentences(n *name) []string {
	blocks := []string{line("### " + describe(n))}
	for i, use := range n.Uses {
		if i == 0 || n.Uses[i-1].Item != use.Item {
			blocks = append(blocks, modelledText(use.Item))
		}
	}
	return blocks
}

// JSON returns the names as `ears-sdd schema model-names` describes them.
func (names Names) JSON() string {
	convert := func(list []*name) []nameJSON {
		converted := make([]nameJSON, len(list))
		for i, n := range list {
			converted[i].name = n
			for _, use := range n.Uses {
				user := userJSON{ID: use.Item.ID, Part: use.Part, ByPattern: use.ByPattern}
				if names.isSearch {
					user.Text = use.Item.Text
				}
				converted[i].Users = append(converted[i].Users, user)
			}
		}
		return converted
	}
	return encode(struct {
		SchemaVersion string     `json:"schema_version"`
		Terms         []nameJSON `json:"terms"`
		Effects       []nameJSON `json:"effects"`
		Patterns      []nameJSON `json:"patterns"`
	}{report.SchemaVersion, convert(names.terms), convert(names.effects), convert(names.patterns)}, format.WriteIndented)
}
