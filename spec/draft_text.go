package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/wording/grammar"
)

func (d *drafter) write(f *feature) string {
	var text, entries strings.Builder
	if !f.model.exists {
		text.WriteString("# Each entry with `draft = true` is a guess. Correct it, then run `ears-sdd model stamp FEATURE:ID`.\nschema_version = \"1.1\"\n")
	} else if f.model.lastLineOpen {
		text.WriteString("\n")
	}
	terms, effects := map[guard.Term]bool{}, map[intentions.Effect]bool{}
	for _, entry := range d.entries[f] {
		entry.write(&entries)
		for _, c := range entry.clauses {
			if syntax, malformed := guard.Parse(c.when); malformed == nil {
				for _, name := range syntax.Terms() {
					terms[name] = true
				}
			}
			for _, effect := range c.effects {
				effects[effect] = true
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(terms)) {
		if term := d.Inferred(name); term != nil {
			d.writeTerm(&text, term)
		} else if name == unreadCondition && d.terms.byName[unreadCondition] == nil {
			d.writeTerm(&text, &grammar.Term{Name: name, Domain: guard.Event(), Labels: []string{"a condition that was not understood"}})
		}
	}
	for _, declared := range f.model.effects {
		delete(effects, intentions.Effect(declared.name))
	}
	d.writeEffects(&text, slices.Sorted(maps.Keys(effects)), f.model.hasEffects)
	return text.String() + entries.String()
}

func (d *drafter) writeTerm(text *strings.Builder, term *grammar.Term) {
	fmt.Fprintf(text, "\n[terms.%s]\n", term.Name)
	label := clip(term.Labels[0], longestSentence)
	if owner := d.labelOwners[labelKey(label)]; labelKey(label) != "" && (owner == "" || owner == term.Name) {
		d.labelOwners[labelKey(label)] = term.Name
		fmt.Fprintf(text, "label = %s\n", tomlfile.Quote(label))
	}
	switch domain := term.Domain; {
	case domain.IsEvent():
		text.WriteString("domain = { kind = \"event\" }\n")
	case domain.Kind() == guard.Bool:
		text.WriteString("domain = { kind = \"bool\" }\n")
	case domain.Kind() == guard.Enum:
		fmt.Fprintf(text, "domain = { kind = \"enum\", values = %s }\n", tomlfile.QuoteAll(domain.Names()))
	default:
		low, high := domain.Bounds()
		fmt.Fprintf(text, "domain = { kind = \"int\", min = %d, max = %d }\n", low, high)
	}
}

// writeEffects gives each effect a table of its own where the file has opened [effects], which TOML allows only once.
func (d *drafter) writeEffects(text *strings.Builder, effects []intentions.Effect, asTables bool) {
	if !asTables && len(effects) > 0 {
		text.WriteString("\n[effects]\n")
	}
	for _, effect := range effects {
		var rivals []intentions.Effect
		var notes, conflicts string
		for _, other := range d.Clashes[effect] {
			if d.drafted[other] || d.effects.declared[string(other)] {
				rivals = append(rivals, other)
			} else if r := d.modelled[other]; r != nil {
				notes += tomlfile.Comment(fmt.Sprintf("This clashes with the wording of %s:%s. Before stamping, add what that entry demands to conflicts_with.", r.Feature, r.Requirement))
			}
		}
		if rivals != nil {
			conflicts = "conflicts_with = " + tomlfile.QuoteAll(rivals)
		}
		switch {
		case asTables:
			fmt.Fprintf(text, "\n%s%s\n", notes, strings.TrimSpace(fmt.Sprintf("[effects.%s]\n%s", effect, conflicts)))
		case rivals == nil:
			fmt.Fprintf(text, "%s%s = {}\n", notes, effect)
		default:
			fmt.Fprintf(text, "%s%s = { %s }\n", notes, effect, conflicts)
		}
	}
}

func (r *requirement) comment() string { return tomlfile.Comment(r.Requirement + ": " + r.text) }

// rewordedDrafts returns the drafts whose comment quotes another sentence than their requirement now has.
func (f *feature) rewordedDrafts() map[*requirement]bool {
	reworded, quoted := map[*requirement]bool{}, map[*requirement]bool{}
	for line := range strings.Lines(f.model.draftText) {
		id, _, _ := strings.Cut(strings.TrimPrefix(line, "# "), ": ")
		if r := f.byID[id]; r != nil && strings.HasPrefix(line, "# ") {
			quoted[r] = quoted[r] || slices.Equal(strings.Fields(line), strings.Fields(r.comment()))
			reworded[r] = !quoted[r]
		}
	}
	return reworded
}

func (e draftEntry) write(text *strings.Builder) {
	text.WriteString("\n" + e.comment())
	for _, words := range e.unclear {
		text.WriteString(tomlfile.Comment("Not understood: " + words))
	}
	for i, c := range e.clauses {
		if i == 0 {
			fmt.Fprintf(text, "[requirements.%s]\n", tomlfile.QuoteKey(e.Requirement))
		} else {
			fmt.Fprintf(text, "[[requirements.%s.also]]\n", tomlfile.QuoteKey(e.Requirement))
		}
		if c.when != "" {
			fmt.Fprintf(text, "when = %s\n", tomlfile.Quote(c.when))
		}
		if fmt.Fprintf(text, "then = %s\n", tomlfile.Quote(conjunctionOf(c.effects))); i == 0 {
			text.WriteString("draft = true\n")
		}
	}
}
