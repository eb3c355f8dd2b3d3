package edit

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// inDeclarations renames under [terms] or [effects], in every file that may have that table.
func (n *renamer) inDeclarations() {
	inputs := []tomlfile.Input{n.corpus.Vocabulary.Input}
	for _, f := range n.corpus.Features {
		inputs = append(inputs, f.Vocabulary.Input, f.Model.Input)
	}
	for _, input := range inputs {
		if !input.Exists {
			continue
		}
		name := string(n.space) + "s"
		root := tomlfile.Open(n.tree, input.Path, report.ModelInvalid, report.ModelInvalid).Root
		switch declarations, isTable := root.Get(name).Table(); {
		case !isTable:
		case n.ofValue != "":
			n.inDomain(input.Path, declarations.Get(n.ofValue))
		default:
			n.inTable(input.Path, declarations, tomlfile.NewEditor(root.FileText(), name))
		}
	}
}

func fieldOf(declaration tomlfile.Value, key string) tomlfile.Value {
	table, _ := declaration.Table()
	return table.Get(key)
}

func (n *renamer) inDomain(path string, declaration tomlfile.Value) {
	values, _ := fieldOf(fieldOf(declaration, "domain"), "values").Strings()
	for _, value := range values {
		switch {
		case value.Text != n.from:
		case slices.Contains(tomlfile.Texts[string](values), n.to):
			n.change(path, value.Place.Drop())
		default:
			n.change(path, value.Place.Set(tomlfile.Quote(n.to)))
		}
	}
}

func (n *renamer) inTable(path string, declarations tomlfile.Table, editor *tomlfile.Editor) {
	dropped := ""
	if old := declarations.Get(n.from); old.Present() {
		dropped = n.redundant(path, old, declarations.Get(n.to))
		if dropped != "" {
			editor.Remove(dropped)
		}
		if dropped != n.from {
			editor.Rekey(n.from, n.to)
		}
	}
	for _, declaration := range declarations.Entries() {
		if declaration.Key == dropped {
			continue
		}
		broader, _ := fieldOf(declaration, "broader").Strings()
		n.inNames(termSpace, path, append(broader, fieldOf(declaration, "replaced_by").Located()))
		rivals, _ := fieldOf(declaration, "conflicts_with").Strings()
		n.inNames(effectSpace, path, rivals)
	}
	n.change(path, editor.Changes()...)
}

// redundant returns the key of the declaration that a merge leaves no need for, or "".
// The other is the new name's in the same file, and may be absent.
func (n *renamer) redundant(path string, old, other tomlfile.Value) string {
	if n.space == termSpace {
		if !slices.ContainsFunc(n.Terms, func(t *modelfile.Term) bool { return t.Name == n.to }) {
			return ""
		}
		n.note("dropped the declaration of %s at %s%s", finding.Quote(n.from), position(old.AtKey()), wordsOfTerm(old))
		return n.from
	}
	if !other.Present() {
		return ""
	}
	own, _ := fieldOf(old, "conflicts_with").Strings()
	others, _ := fieldOf(other, "conflicts_with").Strings()
	hasValues := n.domains(effectSpace)[guard.Term(n.to)] != guard.Boolean()
	if len(others) == 0 && !hasValues || hasValues && !fieldOf(other, "domain").Present() {
		return n.to
	}
	for _, rival := range own {
		if len(others) > 0 && !slices.Contains(tomlfile.Texts[string](others), rival.Text) {
			insertion := others[0].Place.Set(tomlfile.Quote(rival.Text) + ", ")
			insertion.End = insertion.Start
			n.change(path, insertion)
		}
	}
	return n.from
}

// wordsOfTerm returns what a person wrote in a declaration, so that dropping it loses nothing.
func wordsOfTerm(declaration tomlfile.Value) string {
	var words string
	for _, key := range []string{"label", "definition", "replaced_by"} {
		words += assignment(key, fieldOf(declaration, key).Located().Text)
	}
	for _, key := range []string{"alt_labels", "broader"} {
		if texts, _ := fieldOf(declaration, key).Strings(); texts != nil {
			words += key + " = " + tomlfile.QuoteAll(tomlfile.Texts[string](texts)) + "\n"
		}
	}
	if words == "" {
		return ""
	}
	return ": " + strings.ReplaceAll(strings.TrimSpace(words), "\n", ", ")
}
