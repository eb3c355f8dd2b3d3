package agent

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

type batchJSON struct {
	SchemaVersion string              `json:"schema_version"`
	Remaining     int                 `json:"remaining"`
	Total         int                 `json:"total"`
	Requirements  []*item             `json:"requirements"`
	Glossary      map[string][]string `json:"glossary"`
	Assumptions   []json.RawMessage   `json:"assumptions"`
	Alike         []*item             `json:"alike"`
	Terms         []nameJSON          `json:"terms"`
	Effects       []nameJSON          `json:"effects"`
	Patterns      []nameJSON          `json:"patterns"`
	LeftOut       leftOutJSON         `json:"left_out"`
}

type leftOutJSON struct {
	Alike int `json:"alike"`
	Names int `json:"names"`
}

type nameJSON struct {
	*name
	Example *item      `json:"example,omitempty"`
	Users   []userJSON `json:"users,omitempty"`
}

type userJSON struct {
	ID        string `json:"id"`
	Part      string `json:"part"`
	ByPattern bool   `json:"by_pattern,omitempty"`
	Text      string `json:"text,omitempty"`
}

// JSON returns the batch as `ears-sdd schema model-next` describes it.
func (b *Batch) JSON() string {
	out := batchJSON{
		SchemaVersion: report.SchemaVersion, Remaining: b.Remaining, Total: b.Total,
		Requirements: append([]*item{}, b.Items...), Glossary: map[string][]string{},
		Assumptions: []json.RawMessage{}, Alike: append([]*item{}, slices.Concat(b.closest, b.further)...),
		Terms: b.terms.json(), Effects: b.effects.json(), Patterns: b.patterns.json(),
		LeftOut: leftOutJSON{b.alikeLeftOut, b.terms.leftOut + b.effects.leftOut + b.patterns.leftOut},
	}
	for _, feature := range b.features() {
		if definitions := b.inventory.Glossaries[feature]; definitions != nil {
			out.Glossary[feature] = definitions
		}
	}
	for _, assumption := range b.inventory.Assumptions {
		out.Assumptions = append(out.Assumptions, json.RawMessage(jsonLine(assumption)))
	}
	return encode(out, format.WriteIndented)
}

func (list nameList) json() []nameJSON {
	names := []nameJSON{}
	for _, n := range list.full {
		shown := nameJSON{name: n.name}
		if n.example != nil {
			shown.Example = &item{ID: n.example.ID, Text: n.example.Text, Entry: n.example.Entry}
		}
		names = append(names, shown)
	}
	for _, bare := range list.bare {
		names = append(names, nameJSON{name: &name{Name: bare}})
	}
	return names
}

func jsonLine[T any](value T) string { return encode(value, format.WriteCompact) }

func encode[T any](value T, write func(io.Writer, T) error) string {
	var text strings.Builder
	_ = write(&text, value) // these types hold only strings, numbers and lists
	return text.String()
}
