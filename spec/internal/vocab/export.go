package vocab

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/turtle"
)

// Export returns the terms, in the given order, as a SKOS concept scheme in Turtle.
func Export(terms []Term, base string) (string, error) {
	// An IRI has no escape for these: Turtle's own stand for the character itself.
	if !turtle.IsAbsoluteIRI(base) || literal(base) != `"`+base+`"` {
		return "", fmt.Errorf("the base `%s` is not an absolute IRI, such as https://example.org/vocabulary", base)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "@prefix skos: <%s> .\n@prefix owl: <%s> .\n@prefix dct: <%s> .\n"+
		"@prefix xsd: <%s> .\n@prefix ears: <%s> .\n",
		skos, owl, dct, turtle.XSD, ears)
	fmt.Fprintf(&text, "@base <%s> .\n\n<> a skos:ConceptScheme .\n", base)
	for _, t := range terms {
		fmt.Fprintf(&text, "\n%s %s .\n", reference(t.ID), strings.Join(t.properties(), " ;\n    "))
	}
	for _, id := range undeclaredTargets(terms) {
		if !id.followsFromIRI() {
			fmt.Fprintf(&text, "\n%s ears:id %s .\n", reference(id), literal(string(id)))
		}
	}
	return text.String(), nil
}

func (t Term) properties() []string {
	properties := []string{"a skos:Concept", "skos:inScheme <>"}
	add := func(predicate string, objects ...string) {
		for _, object := range objects {
			properties = append(properties, predicate+" "+object)
		}
	}
	if len(t.Broader) == 0 {
		add("skos:topConceptOf", "<>")
	}
	add("skos:prefLabel", literal(t.Label))
	if t.Definition != "" {
		add("skos:definition", literal(t.Definition))
	}
	add("skos:altLabel", each(t.AltLabels, literal)...)
	add("skos:broader", each(t.Broader, reference)...)
	if t.Deprecated {
		add("owl:deprecated", "true")
	}
	if t.ReplacedBy != "" {
		add("dct:isReplacedBy", reference(t.ReplacedBy))
	}
	add("ears:domain", literal(string(t.Domain.Kind)))
	add("ears:value", each(t.Domain.Values, literal)...)
	if t.Domain.Kind == modelfile.Int {
		add("ears:minimum", integer(t.Domain.Min))
		add("ears:maximum", integer(t.Domain.Max))
	}

	// The rest is said only where an import would otherwise come out differently.
	if !t.ID.followsFromIRI() {
		add("ears:id", literal(string(t.ID)))
	}
	if !slices.Equal(t.AltLabels, sortedSet(t.AltLabels)) {
		add("ears:altLabelOrder", collection(each(t.AltLabels, literal)))
	}
	if !slices.Equal(t.Broader, sortedSet(t.Broader)) {
		add("ears:broaderOrder", collection(each(t.Broader, reference)))
	}
	return properties
}

func undeclaredTargets(terms []Term) []ID {
	targets := map[ID]bool{}
	for _, t := range terms {
		for _, id := range t.Broader {
			targets[id] = true
		}
		if t.ReplacedBy != "" {
			targets[t.ReplacedBy] = true
		}
	}
	for _, t := range terms {
		delete(targets, t.ID)
	}
	return slices.Sorted(maps.Keys(targets))
}

// literal relies on every escape that Quote writes meaning the same in Turtle.
func literal(text string) string         { return tomlfile.Quote(text) }
func reference(id ID) string             { return "<" + id.fragment() + ">" }
func integer(n int64) string             { return fmt.Sprintf(`"%d"^^xsd:integer`, n) }
func collection(objects []string) string { return "( " + strings.Join(objects, " ") + " )" }
