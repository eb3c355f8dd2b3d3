package spec

import (
	"fmt"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/turtle"
	"github.com/ears-sdd/ears-sdd/spec/internal/vocab"
)

// DraftVocabulary returns, in TOML, candidate terms from the sentences in scope that are not declared yet.
// It also returns the faults of the vocabularies in scope, whichever layers are on.
func (p *Project) DraftVocabulary() (string, []report.Finding) {
	declared, faults := p.vocabulary.Declared()
	var requirements []report.Subject
	for _, r := range p.resolved.Requirements {
		if !r.Statement {
			requirements = append(requirements, report.Subject{
				Feature: r.Feature, Requirement: r.Subject.Requirement, Sentence: r.Text,
			})
		}
	}
	return vocab.Draft(requirements, append(declared, p.vocabulary.InModels...)), faults
}

// ExportVocabulary returns the vocabularies in scope as SKOS in Turtle, and their faults, whichever layers are on.
// It fails only when base is not an absolute IRI.
func (p *Project) ExportVocabulary(base string) (string, []report.Finding, error) {
	terms, faults := p.vocabulary.Declared()
	text, err := vocab.Export(terms, base)
	return text, faults, err
}

// ImportVocabulary converts SKOS in Turtle to a vocabulary in TOML, with a note on each thing that is lost.
// The name is the file's, for errors. Notes and errors quote the input unescaped.
func ImportVocabulary(name string, data []byte) (vocabulary string, notes []string, err error) {
	var triples []turtle.Triple
	file, fault := source.Decode(name, data)
	if fault == nil {
		triples, fault = turtle.Read(file)
	}
	if fault != nil {
		return "", nil, fmt.Errorf("%s:%d:%d: %s", name, fault.At.Line, fault.At.Column, fault.Message)
	}
	vocabulary, notes = vocab.Import(triples)
	return vocabulary, notes, nil
}
