package vocab

import (
	"fmt"
	"strconv"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
)

// concept is what a graph says of one term, each list in document order.
type concept struct {
	id                                ID
	iri                               string
	labels, definitions, deprecations []string
	altLabels, altLabelOrder          []string
	broader, broaderOrder             []ID
	replacements                      []ID
	kinds                             []modelfile.Kind
	values, minima, maxima            []string

	losses []string
}

// settle returns a term that a vocabulary accepts, and records what that cost.
func (c *concept) settle() Term {
	t := Term{
		ID:         c.id,
		Label:      last(c, "skos:prefLabel", c.labels, string(c.id)),
		Definition: last(c, "skos:definition", c.definitions, ""),
		AltLabels:  arrange(c.altLabels, c.altLabelOrder),
		Broader:    arrange(c.broader, c.broaderOrder),
		ReplacedBy: last(c, "dct:isReplacedBy", c.replacements, ""),
	}
	switch deprecated := last(c, "owl:deprecated", c.deprecations, "false"); deprecated {
	case "true", "1":
		t.Deprecated = true
	case "false", "0":
	default:
		c.losses = append(c.losses, fmt.Sprintf("owl:deprecated `%.80s` is neither true nor false, and is left out",
			deprecated))
	}
	var err error
	if t.Domain, err = c.domain(); err != nil {
		t.Domain = Domain{Kind: modelfile.Entity}
		c.losses = append(c.losses, fmt.Sprintf("%v; it is imported as an entity", err))
	}
	return t
}

func (c *concept) domain() (d Domain, err error) {
	d.Kind = last(c, "ears:domain", c.kinds, modelfile.Entity)
	if d.Kind != modelfile.Enum && len(c.values) > 0 {
		c.losses = append(c.losses, "ears:value is left out, as the domain is not an enum")
	}
	if d.Kind != modelfile.Int && len(c.minima)+len(c.maxima) > 0 {
		c.losses = append(c.losses, "the bounds are left out, as the domain is not an int")
	}
	switch d.Kind {
	case modelfile.Entity, modelfile.Bool, modelfile.Event:
	case modelfile.Enum:
		d.Values = withoutRepeats(c.values)
		_, err = guard.Enumeration(d.Values)
	case modelfile.Int:
		if d.Min, err = c.bound("ears:minimum", c.minima); err != nil {
			return d, err
		}
		if d.Max, err = c.bound("ears:maximum", c.maxima); err != nil {
			return d, err
		}
		_, err = guard.Integers(d.Min, d.Max)
	default:
		err = fmt.Errorf("`%.80s` is not a kind of domain", d.Kind)
	}
	return d, err
}

func (c *concept) bound(property string, texts []string) (int64, error) {
	text := last(c, property, texts, "0")
	bound, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%s `%.80s` is not a 64-bit integer", property, text)
	}
	return bound, nil
}

// last chooses among the values of a property that a term has only one of.
func last[Text ~string](c *concept, property string, texts []Text, otherwise Text) Text {
	if len(texts) == 0 {
		return otherwise
	}
	if distinct := len(setOf(texts)); distinct > 1 {
		c.losses = append(c.losses, fmt.Sprintf("only the last of %d values of %s is kept", distinct, property))
	}
	return texts[len(texts)-1]
}
