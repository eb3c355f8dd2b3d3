package vocab

import "github.com/ears-sdd/ears-sdd/spec/internal/turtle"

// graph answers what an import must look up out of document order.
type graph struct {
	ids         map[*turtle.Node]ID
	stated      map[*turtle.Node]bool
	first, rest map[*turtle.Node]*turtle.Node
}

func indexGraph(triples []turtle.Triple) graph {
	g := graph{
		map[*turtle.Node]ID{}, map[*turtle.Node]bool{}, map[*turtle.Node]*turtle.Node{}, map[*turtle.Node]*turtle.Node{},
	}
	for _, t := range triples {
		switch t.Predicate.Text {
		case ears + "id":
			if t.Object.Kind == turtle.Literal {
				g.ids[t.Subject], g.stated[t.Subject] = ID(t.Object.Text), true
			}
		case turtle.RDF + "first":
			g.first[t.Subject] = t.Object
		case turtle.RDF + "rest":
			g.rest[t.Subject] = t.Object
		}
	}
	return g
}

// id reports false for anything but an IRI that has or yields an id.
func (g graph) id(node *turtle.Node) (ID, bool) {
	if node.Kind != turtle.IRI {
		return "", false
	}
	id, known := g.ids[node]
	if !known {
		id = idOfIRI(node.Text)
		g.ids[node] = id
	}
	return id, id != "" || g.stated[node]
}

// takeList uses up the cells it reads, so that a circular or shared list is read once.
func (g graph) takeList(cell *turtle.Node) (items []*turtle.Node) {
	for ; g.first[cell] != nil; cell = g.rest[cell] {
		items = append(items, g.first[cell])
		delete(g.first, cell)
	}
	return items
}
