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
		Optional: []string{tomlfile.VersionKey, "infer", "terms", "effects", "requirements", "assume", "cover", "behavior"},
	}
	effectKeys = tomlfile.Keys{Optional: []string{"conflicts_with", "domain"}}
)

// Model is a feature's model.toml.
type Model struct {
	tomlfile.Input
	Text string
	// Infer lets the names that nobody declares take their type from their use.
	Infer bool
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
	i, found := slices.BinarySearchFunc(m.Entries, id, func(e Entry, id string) int {
		return strings.Compare(e.Place.Key, id)
	})
	if !found {
		return nil
	}
	return &m.Entries[i]
}

// Effect is one declaration of an effect.
type Effect struct {
	Name  string
	Place *tomlfile.Place
	// Domain is nil when it has none, or a faulty one if Faulty is set.
	Domain        *guard.Domain
	Faulty        bool
	ConflictsWith []tomlfile.String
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

// Entries says what to do with the entries of a model.
type Entries int

const (
	// SkipEntries does not read them.
	SkipEntries Entries = iota
	// ReadEntries reads them, and leaves their faults to a run that has them in scope.
	ReadEntries
	// CheckEntries also reports their faults.
	CheckEntries
)

// ReadModel reads a feature's model.
func ReadModel(tree source.Tree, path, feature string, entries Entries) *Model {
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
	m.Infer, _ = file.Root.Get("infer").Bool()
	m.Terms = readTerms(file, inModel)
	for _, entry := range file.Root.Get("effects").Entries() {
		m.Effects = append(m.Effects, readEffect(entry))
	}
	m.World.read(file)
	if entries != CheckEntries {
		m.Input = file.Close(feature)
	}
	if entries != SkipEntries {
		values := file.Root.Get("requirements").Entries()
		file.Report()
		m.Entries = make([]Entry, len(values))
		for i, value := range values {
			m.Entries[i] = readEntry(value, m.Infer)
			m.Entries[i].Faulty = reportEntryFaults(file, value.Key)
		}
	}
	if entries == CheckEntries {
		m.Input = file.Close(feature)
	}
	return m
}

func readEffect(entry tomlfile.Value) Effect {
	table, _ := entry.Table()
	table.Strict(effectKeys)
	effect := Effect{Name: entry.Key, Place: entry.Place}
	effect.ConflictsWith, _ = table.Get("conflicts_with").Strings()
	if value := table.Get("domain"); value.Present() {
		switch kind, domain, err := readDomain(value, true); {
		case err != nil:
			value.Reject("is not usable: " + err.Error())
		case kind == Event:
			value.Reject("cannot be an event's, since any effects may be demanded together")
		default:
			effect.Domain = domain
		}
		effect.Faulty = effect.Domain == nil
	}
	return effect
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
