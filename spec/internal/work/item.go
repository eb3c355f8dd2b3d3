package work

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/corpus"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// Need is why a sentence is to be modelled.
type Need string

const (
	missing  Need = "missing"
	draft    Need = "draft"
	stale    Need = "stale"
	unusable Need = "unusable"
)

// Item is a requirement with its model entry.
type Item struct {
	// ID is FEATURE:ID, and ShortID the same with the shortest unique tail of the feature.
	ID      string `json:"id"`
	ShortID string `json:"-"`
	Feature string `json:"-"`
	Text    string `json:"text"`
	// Headings are those over it, outermost first.
	Headings []string `json:"headings,omitempty"`
	Story    string   `json:"story,omitempty"`
	// Statement is true of a scenario or the like. Owner is then the id of its requirement, and OwnerText its text.
	Statement bool   `json:"statement,omitempty"`
	Owner     string `json:"owner,omitempty"`
	OwnerText string `json:"owner_text,omitempty"`
	// Need is "missing", "draft", "stale" or "unusable", or empty when the entry is current.
	Need Need `json:"need,omitempty"`
	// Entry has a line for each clause, and Faults says why it is unusable.
	Entry  []Line   `json:"entry,omitempty"`
	Faults []string `json:"faults,omitempty"`

	index    int
	resolved *resolve.Requirement
}

// Line is a clause of an entry, as `model add` takes it.
type Line struct {
	ID        string   `json:"id"`
	When      string   `json:"when,omitempty"`
	Then      string   `json:"then,omitempty"`
	Holds     string   `json:"holds,omitempty"`
	Overrides []string `json:"overrides,omitempty"`
	Skip      string   `json:"skip,omitempty"`
	Unclear   string   `json:"unclear,omitempty"`
}

// Index is the item's position among all.
func (item *Item) Index() int { return item.index }

// isModelled is true of a current entry with a reading.
func (item *Item) isModelled() bool { return item.Need == "" && item.resolved.Rules != nil }

func (inventory *Inventory) addItems(resolved *resolve.Project) {
	bindings := map[*corpus.Requirement]corpus.Binding{}
	for _, f := range inventory.corpus.Features {
		for _, binding := range f.Bindings {
			bindings[binding.Requirement] = binding
		}
	}
	short, faults := shortNames(inventory.corpus.Features), inventory.faultsOfEntries()
	isStatement := func(r *resolve.Requirement) bool { return r.Statement }
	isRequirement := func(r *resolve.Requirement) bool { return !r.Statement }
	requirements := slices.DeleteFunc(slices.Clone(resolved.Requirements), isStatement)
	statements := slices.DeleteFunc(slices.Clone(resolved.Requirements), isRequirement)
	for _, r := range slices.Concat(requirements, statements) {
		f, id := inventory.corpus.Named(r.Feature), r.Subject.Requirement
		if f.ByID[id] != r.Requirement {
			continue
		}
		item := &Item{
			ID: f.Name + ":" + id, ShortID: short[f.Name] + ":" + id, Feature: f.Name, Text: r.Text,
			Need: missing, index: len(inventory.Items), resolved: r, Statement: r.Statement,
		}
		if owner := f.ByID[r.Owner]; owner != nil {
			item.Owner, item.OwnerText = f.Name+":"+r.Owner, owner.Text
		}
		item.Headings, item.Story = f.Above(r.Requirement)
		if binding, bound := bindings[r.Requirement]; bound {
			item.Need, item.Entry = needOf(r, binding), linesOf(item.ID, binding.Entry)
		}
		if item.Need == unusable {
			item.Faults = faults[item.ID]
		}
		inventory.Items = append(inventory.Items, item)
	}
}

// faultsOfEntries returns the errors that the models hold, by FEATURE:ID.
func (inventory *Inventory) faultsOfEntries() map[string][]string {
	faults := map[string][]string{}
	for _, f := range inventory.Findings {
		feature := inventory.corpus.Named(f.Feature)
		if f.Severity == report.Error && feature != nil && f.Path != feature.SpecPath {
			id := f.Feature + ":" + f.Requirement
			faults[id] = append(faults[id], f.Message)
		}
	}
	return faults
}

func needOf(r *resolve.Requirement, binding corpus.Binding) Need {
	switch {
	case binding.Stale && !binding.Entry.Draft:
		return stale
	case !r.Current:
		return draft
	case r.Rules == nil && r.Skip == "" && r.Unclear == "":
		return unusable
	}
	return ""
}

func linesOf(id string, entry *modelfile.Entry) []Line {
	lines := make([]Line, max(len(entry.Clauses), 1))
	lines[0] = Line{
		ID: id, Overrides: tomlfile.Texts[string](entry.Overrides), Skip: entry.Skip.Text, Unclear: entry.Unclear.Text,
	}
	for i, clause := range entry.Clauses {
		lines[i].ID = id
		if entry.Temporal {
			lines[i].Holds = clause.When.Text
		} else {
			lines[i].When, lines[i].Then = clause.When.Text, clause.Then.Text
		}
	}
	return lines
}
