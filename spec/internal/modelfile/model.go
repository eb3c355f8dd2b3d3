// Package modelfile decodes models, vocabularies, intentions and traceability files. It looks up no name.
package modelfile

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

var (
	modelKeys = tomlfile.Keys{
		Optional: []string{tomlfile.VersionKey, "terms", "effects", "requirements", "assume", "cover", "behavior"},
	}
	effectKeys = tomlfile.Keys{Optional: []string{"conflicts_with"}}
	entryKeys  = tomlfile.Keys{Required: []string{"then"}, Optional: []string{"when", "intent", "also", "draft", "sentence"}}
	alsoKeys   = tomlfile.Keys{Required: []string{"then"}, Optional: []string{"when"}}
	// propertyKeys are those of an entry that has "holds".
	propertyKeys = tomlfile.Keys{Required: []string{"holds"}, Optional: []string{"intent", "sentence"}}
)

// Model is a feature's model.toml.
type Model struct {
	tomlfile.Input
	Text string
	// HasEffects is true when the file has opened [effects], even an empty one.
	HasEffects bool

	Terms   []*Term
	Effects []Effect
	// Entries are by id, in byte order.
	Entries []Entry
	World   World
}

// Entry returns the entry with an id, or nil.
func (m *Model) Entry(id string) *Entry {
	i, found := slices.BinarySearchFunc(m.Entries, id, func(e Entry, id string) int { return strings.Compare(e.Place.Key, id) })
	if !found {
		return nil
	}
	return &m.Entries[i]
}

// Effect is one declaration of an effect.
type Effect struct {
	Name          string
	ConflictsWith []tomlfile.String
}

// Entry is one [requirements.ID] table.
type Entry struct {
	// Place has the id as its key.
	Place *tomlfile.Place
	// Clauses holds the entry's own guard and effect, and then those under `also`.
	Clauses          []Clause
	Intent, Sentence tomlfile.String
	DraftPlace       *tomlfile.Place
	Temporal, Draft  bool
	// Faulty entries are never analysed: with `when` misspelt, one would seem to apply always.
	Faulty bool
}

// Clause is a guard and a demand. In a temporal entry, When holds the formula and there is no Then.
type Clause struct {
	When Guard
	Then tomlfile.String
}

// Guard is a guard's text with either its syntax or why it has none.
type Guard struct {
	tomlfile.String
	Syntax    *guard.Syntax
	Malformed *guard.Problem
}

// ParseGuard takes an absent guard as one that always holds.
func ParseGuard(text tomlfile.String) Guard {
	syntax, malformed := guard.Parse(text.Text)
	return Guard{text, syntax, malformed}
}

// ReadModel leaves out the entries unless they are asked for.
func ReadModel(tree source.Tree, path, feature string, withEntries bool) *Model {
	file := tomlfile.Open(tree, path, report.ModelInvalid, report.ModelInvalid)
	if !file.Root.Present() {
		return &Model{Input: file.Close(feature)}
	}
	m := &Model{Text: file.Root.FileText(), HasEffects: file.Root.Get("effects").Present()}
	file.Root.Strict(modelKeys)
	// Under a misspelt table, anything may be declared.
	if len(file.Root.Faults()) > 0 {
		file.LostText, m.World.Faulty = m.Text, true
	}
	m.Terms = readTerms(file, inModel)
	for _, entry := range file.Root.Get("effects").Entries() {
		table, _ := entry.Table()
		table.Strict(effectKeys)
		others, _ := table.Get("conflicts_with").Strings()
		m.Effects = append(m.Effects, Effect{entry.Key, others})
	}
	m.World.read(file)
	if withEntries {
		values := file.Root.Get("requirements").Entries()
		file.Report()
		m.Entries = make([]Entry, len(values))
		for i, value := range values {
			m.Entries[i] = readEntry(value)
			m.Entries[i].Faulty = reportEntryFaults(file, value.Key)
		}
	}
	m.Input = file.Close(feature)
	return m
}

func readEntry(value tomlfile.Value) Entry {
	table, _ := value.Table()
	entry := Entry{Place: value.Place, Intent: readIntent(table), Sentence: table.Get("sentence").Located()}
	if holds := table.Get("holds"); holds.Present() {
		table.Strict(propertyKeys)
		formula := Guard{String: readNonBlank(holds)}
		formula.Syntax, formula.Malformed = guard.ParseTemporal(formula.Text)
		entry.Temporal, entry.Clauses = true, []Clause{{When: formula}}
		return entry
	}
	table.Strict(entryKeys)
	entry.Clauses = []Clause{readClause(table)}
	entry.DraftPlace = table.Get("draft").Place
	entry.Draft, _ = table.Get("draft").Bool()
	further, _ := table.Get("also").Items()
	for _, item := range further {
		also, _ := item.Table()
		also.Strict(alsoKeys)
		entry.Clauses = append(entry.Clauses, readClause(also))
	}
	return entry
}

func readClause(table tomlfile.Table) Clause {
	return Clause{ParseGuard(table.Get("when").Located()), table.Get("then").Located()}
}

// reportEntryFaults reports the faults of one requirement's table, and whether it had any.
func reportEntryFaults(file *tomlfile.Reader, id string) bool {
	findings := file.Report()
	for i := range findings {
		findings[i].Requirement = finding.Clip(id, finding.LongestName)
	}
	return len(findings) > 0
}

// readNonBlank is for guards where "always" would be a mistake.
func readNonBlank(value tomlfile.Value) tomlfile.String {
	text := value.Located()
	if text.Place != nil && strings.TrimSpace(text.Text) == "" {
		value.Reject("is blank")
	}
	return text
}

// readIntent takes a blank intent as none.
func readIntent(entry tomlfile.Table) tomlfile.String {
	if intent := entry.Get("intent").Located(); strings.TrimSpace(intent.Text) != "" {
		return intent
	}
	return tomlfile.String{}
}

// readSound decodes the tables of an array, and leaves out each that has a fault.
func readSound[Item any](file *tomlfile.Reader, key string, read func(tomlfile.Table) Item) (sound []Item) {
	values, _ := file.Root.Get(key).Items()
	file.Report()
	for _, value := range values {
		table, _ := value.Table()
		if item := read(table); len(file.Report()) == 0 {
			sound = append(sound, item)
		}
	}
	return sound
}
