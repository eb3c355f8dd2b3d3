package oracle

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// Valued is a project in format 1.2, in Kiro's layout: effects have values, names
// may be inferred, and entries may override. Its World has no Requirements of its own.
type Valued struct {
	*World
	Features []*Feature
}

// Feature is a specification and its model, which may use inferred names unless it is strict.
type Feature struct {
	Name    string
	Strict  bool
	Entries []*Entry
	// number is that of the one heading that the sentences stand under.
	number int
}

// Entry is a sentence and its model entry. It has no clauses when it is skipped, only a question, or not modelled.
type Entry struct {
	Sentence      string
	Clauses       []*Clause
	Intent        string
	Skip, Unclear bool
	// Overrides lists effects and patterns, and Beats requirements.
	Overrides []string
	Beats     []*Entry
}

// Clause is a `when` and a `then`. The term of a part may be a pattern.
type Clause struct {
	When  *Condition
	Parts []*Condition
}

func (v *Valued) entries() (entries []*Entry) {
	for _, f := range v.Features {
		entries = append(entries, f.Entries...)
	}
	return entries
}

// place returns an entry's feature, and the id that its position gives it.
func (v *Valued) place(e *Entry) (feature, id string) {
	for _, f := range v.Features {
		if i := slices.Index(f.Entries, e); i >= 0 {
			feature, id = f.Name, fmt.Sprintf("%d.%d", f.number, i+1)
		}
	}
	return feature, id
}

func (v *Valued) name(e *Entry) string {
	feature, id := v.place(e)
	return feature + ":" + id
}

// Sentences returns the text of each requirement, by FEATURE:ID.
func (v *Valued) Sentences() map[string]string {
	sentences := map[string]string{}
	for _, e := range v.entries() {
		sentences[v.name(e)] = e.Sentence
	}
	return sentences
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name)
	return matched
}

func (e *Entry) overrides(effect string) bool {
	return slices.ContainsFunc(e.Overrides, func(pattern string) bool { return matches(pattern, effect) })
}

// Specifications writes the documents alone.
func (v *Valued) Specifications() map[string]string {
	files := map[string]string{}
	for _, f := range v.Features {
		text := fmt.Sprintf("# Requirements\n\n### Requirement %d\n\n#### Acceptance Criteria\n\n", f.number)
		for i, e := range f.Entries {
			text += fmt.Sprintf("%d. %s\n", i+1, e.Sentence)
		}
		files[f.Name+"/requirements.md"] = text
	}
	return files
}

// Files writes the project out. The first feature, which is never strict, holds the World's tables.
func (v *Valued) Files() map[string]string {
	files := v.Specifications()
	files[".specify/intentions.toml"] = v.intentionsFile()
	declarations := v.declarations()
	for i, f := range v.Features {
		text := fmt.Sprintf("schema_version = '1.2'\ninfer = %t\n", !f.Strict)
		for j := i; j < len(declarations); j += len(v.Features) {
			text += declarations[j]
		}
		for _, e := range f.Entries {
			text += v.entryTable(e)
		}
		if i == 0 {
			text += v.tables()
		}
		files[f.Name+"/model.toml"] = text
	}
	return files
}

func (v *Valued) declarations() (tables []string) {
	for _, t := range v.Terms {
		if !t.Inferred {
			tables = append(tables, fmt.Sprintf("[terms.%s]\ndomain = %s\n", t.Name, t.domain()))
		}
	}
	for _, effect := range v.EffectTerms {
		if effect.Inferred {
			continue
		}
		table := fmt.Sprintf("[effects.%s]\n", effect.Name)
		if !effect.IsBool {
			table += fmt.Sprintf("domain = %s\n", effect.domain())
		}
		for _, clash := range v.Clashes {
			if clash[0] == effect.Name {
				table += fmt.Sprintf("conflicts_with = [%q]\n", clash[1])
			}
		}
		tables = append(tables, table)
	}
	return tables
}

func (v *Valued) entryTable(e *Entry) string {
	var table strings.Builder
	if len(e.Clauses) == 0 && !e.Skip && !e.Unclear {
		return ""
	}
	_, id := v.place(e)
	fmt.Fprintf(&table, "[requirements.%q]\n", id)
	if e.Skip {
		table.WriteString("skip = 'A remark.'\n")
	}
	if e.Unclear {
		table.WriteString("unclear = 'Which?'\n")
	}
	if e.Intent != "" {
		fmt.Fprintf(&table, "intent = %q\n", e.Intent)
	}
	overrides := slices.Clone(e.Overrides)
	for _, other := range e.Beats {
		overrides = append(overrides, path.Base(v.name(other)))
	}
	if len(overrides) > 0 {
		fmt.Fprintf(&table, "overrides = %s\n", list(overrides))
	}
	for i, clause := range e.Clauses {
		if i > 0 {
			fmt.Fprintf(&table, "[[requirements.%q.also]]\n", id)
		}
		then := clause.Parts[0]
		for _, part := range clause.Parts[1:] {
			then = join("and", then, part)
		}
		fmt.Fprintf(&table, "when = %q\nthen = %q\n", clause.When, then)
	}
	return table.String()
}
