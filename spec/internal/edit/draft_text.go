package edit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/intentions"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/vocab"
	"github.com/ears-sdd/ears-sdd/spec/internal/wording"
)

const draftHeader = "# Each entry with `draft = true` is a guess. " +
	"Correct it, then run `ears-sdd model stamp FEATURE:ID`.\n" +
	"schema_version = \"1.1\"\n"

func (d *drafter) write(f *corpus.Feature) string {
	var text, entries strings.Builder
	if !f.Model.Exists {
		text.WriteString(draftHeader)
	} else if f.Model.Text != "" && !strings.HasSuffix(f.Model.Text, "\n") {
		text.WriteString("\n")
	}
	var terms []guard.Term
	effects := map[intentions.Effect]bool{}
	for _, entry := range d.entries[f] {
		entry.write(&entries)
		terms = append(terms, entry.terms...)
		for _, c := range entry.clauses {
			for _, effect := range c.effects {
				effects[effect] = true
			}
		}
	}
	slices.Sort(terms)
	isUnread := func(t *modelfile.Term) bool { return t.Name == resolve.UnreadCondition }
	for _, name := range slices.Compact(terms) {
		if term := d.Inferred(name); term != nil {
			d.writeTerm(&text, name, term.Labels[0], term.Domain)
		} else if name == resolve.UnreadCondition && !slices.ContainsFunc(d.project.Terms, isUnread) {
			d.writeTerm(&text, name, "a condition that was not understood", guard.Event())
		}
	}
	for _, declared := range f.Model.Effects {
		delete(effects, intentions.Effect(declared.Name))
	}
	d.writeEffects(&text, slices.Sorted(maps.Keys(effects)), f.Model.HasEffects)
	return text.String() + entries.String()
}

func (d *drafter) writeTerm(text *strings.Builder, name guard.Term, label string, domain *guard.Domain) {
	fmt.Fprintf(text, "\n[terms.%s]\n", name)
	label = finding.Clip(label, finding.LongestSentence)
	if key := modelfile.LabelKey(label); key != "" && cmp.Or(d.labelOwners[key], name) == name {
		d.labelOwners[key] = name
		fmt.Fprintf(text, "label = %s\n", tomlfile.Quote(label))
	}
	fmt.Fprintf(text, "domain = %s\n", vocab.DomainOf(domain).TOML())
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
			if d.drafted[other] || d.project.Effects.Domains[other] == guard.Boolean() {
				rivals = append(rivals, other)
			} else if r, known := d.modelled[other]; known {
				notes += tomlfile.Comment("This clashes with the wording of " + r.Feature + ":" + r.Requirement +
					". Before stamping, add what that entry demands to conflicts_with.")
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

func (e draftEntry) write(text *strings.Builder) {
	id := e.Subject.Requirement
	text.WriteString("\n" + modelfile.Quotation(id, e.Text))
	for _, words := range e.unclear {
		text.WriteString(tomlfile.Comment(notUnderstood + words))
	}
	for i, c := range e.clauses {
		if i == 0 {
			fmt.Fprintf(text, "[requirements.%s]\n", tomlfile.QuoteKey(id))
		} else {
			fmt.Fprintf(text, "[[requirements.%s.also]]\n", tomlfile.QuoteKey(id))
		}
		if c.when != "" {
			fmt.Fprintf(text, "when = %s\n", tomlfile.Quote(c.when))
		}
		fmt.Fprintf(text, "then = %s\n", tomlfile.Quote(wording.Conjunction(c.effects)))
		if i == 0 {
			fmt.Fprintf(text, "sentence = %s\ndraft = true\n", tomlfile.Quote(e.Stamp()))
		}
	}
}
