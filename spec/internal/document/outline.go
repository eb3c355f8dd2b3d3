package document

import "slices"

// Heading is the title of a section.
type Heading struct {
	Text string
	// Story is the user story that stands under it, if one does.
	Story string
	// Start is its offset in the file, and Parent the index of the heading above it, or -1.
	Start, Parent int
}

// Outline is what a document says around its requirements.
type Outline struct {
	// Headings are in the order they are written.
	Headings []Heading
	// Glossary holds each item, row or paragraph that defines the document's words.
	Glossary []string
}

// Above returns the headings over an offset, outermost first, and the nearest user story among them.
func (o Outline) Above(offset int) (headings []string, story string) {
	after, _ := slices.BinarySearchFunc(o.Headings, offset+1, func(h Heading, offset int) int { return h.Start - offset })
	for i := after - 1; i >= 0; i = o.Headings[i].Parent {
		headings = append(headings, o.Headings[i].Text)
		if story == "" {
			story = o.Headings[i].Story
		}
	}
	slices.Reverse(headings)
	return headings, story
}
