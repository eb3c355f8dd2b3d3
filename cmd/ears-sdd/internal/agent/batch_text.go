package agent

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/spec"
)

// Text returns the whole batch.
func (b *Batch) Text() string {
	if b.Remaining == 0 {
		return b.doneText()
	}
	return b.headline() + joinSections(b.sections())
}

// Pages returns the batch in pieces that an agent's shell does not cut. command is what shows the first.
func (b *Batch) Pages(command string) []string {
	if b.Remaining == 0 {
		return []string{b.doneText()}
	}
	const instruction = "Write a JSON line for each, and pipe them to `ears-sdd model add`. `ears-sdd model guide` says how.\n"
	const advice = "Before you write, read each page whose entries and names you do not know already:"
	return pageTexts(b.headline()+instruction, advice, b.sections(), command)
}

func (b *Batch) headline() string {
	return fmt.Sprintf("To model: %d of %s. This batch has %d.\n", b.Remaining, b.totalText(), len(b.Items))
}

func (b *Batch) totalText() string {
	total := format.Counted(b.Total-b.statements, "requirement", "requirements")
	if b.statements > 0 {
		return fmt.Sprintf("%s (%s and %s)", format.Counted(b.Total, "sentence", "sentences"),
			total, format.Counted(b.statements, "statement", "statements"))
	}
	return total
}

func (b *Batch) doneText() string {
	text := fmt.Sprintf("Nothing remains to model: %d of %s current.\n",
		b.Total, format.Counted(b.Total, "entry is", "entries are"))
	if b.Elsewhere > 0 {
		text += fmt.Sprintf("Other features have %d to model, which `ears-sdd model next` shows.\n", b.Elsewhere)
	}
	return text + "Next, read `ears-sdd model names` for effects that ask one question, and then run `ears-sdd lint --all`.\n"
}

func (b *Batch) sections() []section {
	further := section{"further alike requirements", "Further alike requirements, nearest first", modelledTexts(b.further)}
	if b.alikeLeftOut > 0 {
		further.blocks = append(further.blocks,
			fmt.Sprintf("(%d less alike are left out; a smaller --limit makes room for them.)\n", b.alikeLeftOut))
	}
	return []section{
		{"sentences to model", "Sentences to model", sentenceTexts(b.Items)},
		{"the glossary", "Glossary", b.glossary()},
		assumptionsOf(b.inventory),
		{"the most alike requirements", "The most alike requirements that are modelled. " +
			"Where a sentence decides the same thing, use the same effect", modelledTexts(b.closest)},
		{"patterns", "Patterns in use. Each is demanded of every effect that it matches", b.patterns.texts()},
		{"the effects in use", "Effects in use, for `then`: name, values unless boolean, [an entry that uses it]",
			b.effects.texts()},
		{"the terms in use", "Terms in use, for `when`", b.terms.texts()},
		further,
		{"examples of other names", "Examples of other names. `ears-sdd model names WORD` shows the sentences of any name",
			modelledTexts(b.examples)},
	}
}

func assumptionsOf(inventory *spec.Inventory) section {
	assumptions := section{topic: "assumptions", title: "Assumptions"}
	for _, assumption := range inventory.Assumptions {
		assumptions.blocks = append(assumptions.blocks, jsonLine(assumption))
	}
	return assumptions
}

// sentenceTexts puts each sentence under its headings, where those differ from the one before.
func sentenceTexts(items []*item) (texts []string) {
	previous := &item{}
	for _, it := range items {
		var text strings.Builder
		headings := it.Headings
		if it.Feature != previous.Feature {
			title := it.Feature
			if len(headings) > 0 {
				title += ": " + headings[0]
			}
			text.WriteString(line("### " + title))
		}
		if len(headings) > 1 && (it.Feature != previous.Feature || !slices.Equal(headings, previous.Headings)) {
			text.WriteString(line("#### " + strings.Join(headings[1:], " > ")))
		} else if it.Feature == previous.Feature && len(headings) == 1 && !slices.Equal(headings, previous.Headings) {
			text.WriteString(line("#### " + headings[0]))
		}
		if it.Story != "" && it.Story != previous.Story {
			text.WriteString(line("Story: " + it.Story))
		}
		if it.Owner != "" && it.Owner != previous.Owner {
			owner := strings.TrimPrefix(it.Owner, it.Feature+":")
			text.WriteString(line("Statements of " + owner + ", which says: " + it.OwnerText))
		} else if it.Statement && it.Owner == "" &&
			(!previous.Statement || previous.Owner != "" || it.Feature != previous.Feature) {
			text.WriteString(line("Statements of no one requirement:"))
		}
		text.WriteString(line(it.ShortID + " " + it.Text))
		if it.Entry != nil {
			text.WriteString(line("  Its "+string(it.Need)+" entry, to replace:") + entryText(it))
		}
		for _, fault := range it.Faults {
			text.WriteString(line("  Fault: " + fault))
		}
		texts, previous = append(texts, text.String()), it
	}
	return texts
}

func (b *Batch) glossary() (texts []string) {
	seen := map[string]bool{}
	for _, feature := range b.features() {
		title := line("### " + feature)
		for _, definition := range b.inventory.Glossaries[feature] {
			if !seen[definition] {
				texts, title = append(texts, title+line("- "+definition)), ""
			}
			seen[definition] = true
		}
	}
	return texts
}

func modelledTexts(items []*item) (texts []string) {
	for _, it := range items {
		texts = append(texts, modelledText(it))
	}
	return texts
}

// modelledText leaves the id to the entry.
func modelledText(it *item) string { return line("- "+it.Text) + entryText(it) }

func entryText(it *item) string {
	var text strings.Builder
	for _, clause := range it.Entry {
		clause.ID = it.ShortID
		text.WriteString("  " + jsonLine(clause))
	}
	return text.String()
}

func (list nameList) texts() (texts []string) {
	const namesInLine = 20
	for _, n := range list.full {
		texts = append(texts, n.text())
	}
	for names := range slices.Chunk(list.bare, namesInLine) {
		texts = append(texts, line("Also, of any type: "+strings.Join(names, " ")))
	}
	if list.leftOut > 0 {
		texts = append(texts, fmt.Sprintf(
			"(%d more are left out, past %d bytes of names; `ears-sdd model names WORD` searches all.)\n",
			list.leftOut, fullNameBytes+bareNameBytes))
	}
	return texts
}

func (n shownName) text() string {
	if n.example == nil {
		return line(describe(n.name))
	}
	return line(describe(n.name) + " [" + n.example.ShortID + "]")
}

func line(text string) string { return format.Plain(text) + "\n" }
