package vocab

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/turtle"
)

const importHeader = "# Imported from SKOS. Check each domain, and fill in any blank definition.\n" + versionLine

type importer struct {
	graph
	concepts  map[ID]*concept
	bySubject map[*turtle.Node]*concept
	// unused counts the statements about concepts that no key of a term can hold, by predicate.
	unused map[*turtle.Node]int
	notes  []string
}

// Import returns the concepts of a graph as a vocabulary in TOML, and a note on each thing that was lost.
func Import(triples []turtle.Triple) (vocabulary string, notes []string) {
	im := importer{graph: indexGraph(triples), concepts: map[ID]*concept{},
		bySubject: map[*turtle.Node]*concept{}, unused: map[*turtle.Node]int{}}
	for _, t := range triples {
		if declaresConcept(t) {
			im.declare(t.Subject)
		}
	}
	for _, t := range triples {
		if !im.apply(t) {
			im.unused[t.Predicate]++
		}
	}
	var text strings.Builder
	text.WriteString(importHeader)
	for _, id := range slices.Sorted(maps.Keys(im.concepts)) {
		c := im.concepts[id]
		text.WriteString("\n" + c.settle().toml())
		for _, loss := range c.losses {
			im.notes = append(im.notes, fmt.Sprintf("term `%.80s`: %s", id, loss))
		}
	}
	byText := func(a, b *turtle.Node) int { return strings.Compare(a.Text, b.Text) }
	for _, predicate := range slices.SortedFunc(maps.Keys(im.unused), byText) {
		im.notes = append(im.notes, fmt.Sprintf("left out %s with <%.200s>, which a vocabulary cannot represent",
			counted(im.unused[predicate], "statement"), predicate.Text))
	}
	if len(im.concepts) == 0 {
		im.notes = append(im.notes, "no named subject is a skos:Concept")
	}
	return text.String(), im.notes
}

func declaresConcept(t turtle.Triple) bool {
	return t.Predicate.Text == turtle.RDF+"type" && t.Object.Kind == turtle.IRI && t.Object.Text == skos+"Concept"
}

func (im *importer) declare(subject *turtle.Node) {
	if _, seen := im.bySubject[subject]; seen {
		return
	}
	id, hasID := im.id(subject)
	im.bySubject[subject] = nil
	switch first := im.concepts[id]; {
	case subject.Kind == turtle.Blank:
		im.notes = append(im.notes, "left out a concept that is a blank node, and so has no id")
	case !hasID:
		im.notes = append(im.notes, fmt.Sprintf("left out <%.200s>, whose end yields no id", subject.Text))
	case first != nil:
		first.losses = append(first.losses,
			fmt.Sprintf("<%.200s> and <%.200s> have this id, and are fused", first.iri, subject.Text))
		im.bySubject[subject] = first
	default:
		im.concepts[id] = &concept{id: id, iri: subject.Text}
		im.bySubject[subject] = im.concepts[id]
	}
}

// apply reports false when a statement about a concept is lost.
func (im *importer) apply(t turtle.Triple) bool {
	c := im.bySubject[t.Subject]
	if t.Predicate.Text == skos+"narrower" {
		child := im.bySubject[t.Object]
		if child == nil {
			return c == nil
		}
		return im.appendID(&child.broader, t.Subject)
	}
	if c == nil {
		return true
	}
	switch t.Predicate.Text {
	case turtle.RDF + "type":
		return declaresConcept(t)
	case skos + "inScheme", skos + "topConceptOf":
		return true // an export says these anew
	case ears + "id":
		return t.Object.Kind == turtle.Literal
	case skos + "prefLabel":
		return appendText(&c.labels, t.Object)
	case skos + "definition":
		return appendText(&c.definitions, t.Object)
	case skos + "altLabel":
		return appendText(&c.altLabels, t.Object)
	case skos + "broader":
		return im.appendID(&c.broader, t.Object)
	case owl + "deprecated":
		return appendText(&c.deprecations, t.Object)
	case dct + "isReplacedBy":
		return im.appendID(&c.replacements, t.Object)
	case ears + "domain":
		return appendText(&c.kinds, t.Object)
	case ears + "value":
		return appendText(&c.values, t.Object)
	case ears + "minimum":
		return appendText(&c.minima, t.Object)
	case ears + "maximum":
		return appendText(&c.maxima, t.Object)
	case ears + "altLabelOrder":
		return !slices.ContainsFunc(im.takeList(t.Object), func(item *turtle.Node) bool {
			return !appendText(&c.altLabelOrder, item)
		})
	case ears + "broaderOrder":
		return !slices.ContainsFunc(im.takeList(t.Object), func(item *turtle.Node) bool {
			return !im.appendID(&c.broaderOrder, item)
		})
	}
	return false
}

func appendText[Text ~string](texts *[]Text, node *turtle.Node) bool {
	if node.Kind == turtle.Literal {
		*texts = append(*texts, Text(node.Text))
	}
	return node.Kind == turtle.Literal
}

func (im *importer) appendID(ids *[]ID, node *turtle.Node) bool {
	id, hasID := im.id(node)
	if hasID {
		*ids = append(*ids, id)
	}
	return hasID
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
