// Package vocab drafts a vocabulary from sentences, and converts one to and from SKOS in Turtle.
package vocab

import (
	"fmt"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// ID is a term's key in a vocabulary.
type ID string

// Domain has Values only for Enum, and Min and Max only for Int.
type Domain struct {
	Kind     modelfile.Kind
	Values   []string
	Min, Max int64
}

// Term is everything that a vocabulary says of a term.
type Term struct {
	ID                ID
	Label, Definition string
	Domain            Domain
	AltLabels         []string
	Broader           []ID
	Deprecated        bool
	ReplacedBy        ID
}

const versionLine = "schema_version = \"1.0\"\n"

func (t Term) toml() string {
	var text strings.Builder
	fmt.Fprintf(&text, "[terms.%s]\nlabel = %s\ndefinition = %s\ndomain = %s\n",
		tomlfile.QuoteKey(string(t.ID)), tomlfile.Quote(t.Label), tomlfile.Quote(t.Definition), t.Domain.TOML())
	if len(t.AltLabels) > 0 {
		fmt.Fprintf(&text, "alt_labels = %s\n", tomlfile.QuoteAll(t.AltLabels))
	}
	if len(t.Broader) > 0 {
		fmt.Fprintf(&text, "broader = %s\n", tomlfile.QuoteAll(t.Broader))
	}
	if t.Deprecated {
		text.WriteString("deprecated = true\n")
	}
	if t.ReplacedBy != "" {
		fmt.Fprintf(&text, "replaced_by = %s\n", tomlfile.Quote(string(t.ReplacedBy)))
	}
	return text.String()
}

// DomainOf returns how a domain is written.
func DomainOf(domain *guard.Domain) Domain {
	switch {
	case domain.IsEvent():
		return Domain{Kind: modelfile.Event}
	case domain.Kind() == guard.Bool:
		return Domain{Kind: modelfile.Bool}
	case domain.Kind() == guard.Enum:
		return Domain{Kind: modelfile.Enum, Values: domain.Names()}
	}
	low, high := domain.Bounds()
	return Domain{Kind: modelfile.Int, Min: int64(low), Max: int64(high)}
}

// TOML returns the domain as an inline table.
func (d Domain) TOML() string {
	switch d.Kind {
	case modelfile.Enum:
		return fmt.Sprintf("{ kind = %q, values = %s }", d.Kind, tomlfile.QuoteAll(d.Values))
	case modelfile.Int:
		return fmt.Sprintf("{ kind = %q, min = %d, max = %d }", d.Kind, d.Min, d.Max)
	default:
		return fmt.Sprintf("{ kind = %q }", d.Kind)
	}
}
