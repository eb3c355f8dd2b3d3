package modelfile

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// VocabularyPath is where a project keeps its own vocabulary.
const VocabularyPath = ".specify/vocabulary.toml"

// termForm is what a file asks of its terms.
type termForm struct {
	keys          tomlfile.Keys
	strictDomains bool
}

var (
	inVocabulary = termForm{keys: tomlfile.Keys{
		Required: []string{"label", "definition", "domain"},
		Optional: []string{"broader", "alt_labels", "deprecated", "replaced_by"},
	}}
	inModel = termForm{strictDomains: true, keys: tomlfile.Keys{
		Required: []string{"domain"},
		Optional: []string{"label", "definition", "broader", "alt_labels", "deprecated", "replaced_by"},
	}}
)

// Kind is the `kind` of a domain.
type Kind string

// The kinds of domain.
const (
	Bool   Kind = "bool"
	Entity Kind = "entity"
	Event  Kind = "event"
	Enum   Kind = "enum"
	Int    Kind = "int"
)

var domainKeys = map[Kind][]string{
	Bool: {"kind"}, Entity: {"kind"}, Event: {"kind"}, Enum: {"kind", "values"}, Int: {"kind", "min", "max"},
}

// Vocabulary is a vocabulary.toml.
type Vocabulary struct {
	tomlfile.Input
	Terms []*Term
}

// Term is one declaration of a term.
type Term struct {
	Name  string
	Place *tomlfile.Place
	Kind  Kind
	// Domain is nil when the declaration's own is faulty.
	Domain     *guard.Domain
	Definition tomlfile.String
	// Labels holds the `label`, if there is one, and then the alternatives.
	Labels, Broader []tomlfile.String
	Deprecated      bool
	ReplacedBy      string
}

// LabelKey is the same for two labels that count as one.
func LabelKey(label string) string { return strings.ToLower(strings.Join(strings.Fields(label), " ")) }

// ReadVocabulary reads the project's vocabulary or a folder's.
func ReadVocabulary(tree source.Tree, path string) *Vocabulary {
	file := tomlfile.Open(tree, path, report.VocabInvalid, report.VocabInvalid)
	file.WarnOfNearMisses("terms")
	terms := readTerms(file, inVocabulary)
	return &Vocabulary{file.Close(""), terms}
}

// readTerms keeps a term with a fault declared, so that its uses are not reported as well.
func readTerms(file *tomlfile.Reader, form termForm) (terms []*Term) {
	for _, entry := range file.Root.Get("terms").Entries() {
		table, _ := entry.Table()
		table.Strict(form.keys)
		t := &Term{Name: entry.Key, Place: entry.Place, Definition: table.Get("definition").Located()}
		var err error
		t.Kind, t.Domain, err = readDomain(table.Get("domain"), form.strictDomains)
		if err != nil {
			file.Findings.Add(report.VocabInvalid, table.Get("domain").At(),
				"term "+finding.Quote(t.Name)+" has no usable domain: "+err.Error(), t.Name)
		}
		if label := table.Get("label").Located(); label.Place != nil {
			t.Labels = []tomlfile.String{label}
		}
		alternatives, _ := table.Get("alt_labels").Strings()
		t.Labels = append(t.Labels, alternatives...)
		t.Broader, _ = table.Get("broader").Strings()
		t.Deprecated, _ = table.Get("deprecated").Bool()
		t.ReplacedBy, _ = table.Get("replaced_by").Text()
		terms = append(terms, t)
	}
	return terms
}

// readDomain returns neither a domain nor an error when it has recorded a fault in the file.
func readDomain(value tomlfile.Value, strict bool) (kind Kind, domain *guard.Domain, err error) {
	table, _ := value.Table()
	table.Require("kind")
	text, ok := table.Get("kind").Text()
	kind = Kind(text)
	switch keys, known := domainKeys[kind]; {
	case !ok:
	case !known:
		table.Get("kind").Reject(`must be "bool", "entity", "event", "enum" or "int", not ` + finding.Quote(kind))
	case strict:
		table.Strict(tomlfile.Keys{Required: keys})
	default:
		table.Require(keys...)
	}
	switch kind {
	case Bool, Entity:
		domain = guard.Boolean()
	case Event:
		domain = guard.Event()
	case Enum:
		if values, ok := table.Get("values").Strings(); ok {
			domain, err = guard.Enumeration(tomlfile.Texts[string](values))
		}
	case Int:
		low, hasLow := table.Get("min").Int()
		high, hasHigh := table.Get("max").Int()
		if hasLow && hasHigh {
			domain, err = guard.Integers(low, high)
		}
	}
	return kind, domain, err
}
