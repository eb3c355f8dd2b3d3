package report

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// Severity is how much a finding matters.
type Severity string

// The severities, from the most serious down.
const (
	Error    Severity = "error"
	Warning  Severity = "warning"
	Advisory Severity = "advisory"
)

// AtLeast reports whether s is as serious as other, or more so.
func (s Severity) AtLeast(other Severity) bool {
	return s == other || s == Error || other == Advisory
}

// Location is a stretch of one line of a file.
type Location struct {
	// Path is relative to the project root, with "/". It is "." for the project as a whole.
	Path string `json:"path"`
	// Line and Column count from 1. Columns count Unicode code points.
	Line   int `json:"line"`
	Column int `json:"column"`
	// EndColumn is exclusive. It equals Column when the place has no extent.
	EndColumn int `json:"end_column"`
	// LineText is the whole line, from which a format can quote or count columns its own way.
	LineText string `json:"-"`
}

// StartOf returns the location that stands for a whole file.
func StartOf(path string) Location { return Location{Path: path, Line: 1, Column: 1, EndColumn: 1} }

// Subject names the requirement, or just the feature, that something is about.
type Subject struct {
	Feature     string `json:"feature,omitempty"`
	Requirement string `json:"requirement,omitempty"`
	// Sentence is the requirement's text, cut short when it is very long.
	Sentence string `json:"sentence,omitempty"`
}

// Digest returns a few hex digits for the sentence, a full stop, and a few for the id.
func (s Subject) Digest() string {
	return Fingerprint(s.Sentence)[:8] + "." + Fingerprint(s.Requirement)[:3]
}

// Finding is one thing that a run found.
type Finding struct {
	Code     Code     `json:"code"`
	Severity Severity `json:"severity"`
	// DefaultSeverity is what Severity would be, when a [Tuning] has changed it.
	DefaultSeverity Severity `json:"default_severity,omitempty"`
	Message         string   `json:"message"`
	// Fingerprint is unique in its report, and survives moved lines, renumbering and unrelated edits.
	Fingerprint string `json:"fingerprint"`
	Location
	Subject
	Related []Related `json:"related,omitempty"`
	Detail  Detail    `json:"detail,omitzero"`
}

// IsUnchecked reports whether the finding means that something was not checked. That is so if its code is
// marked Unchecked, and of a misspelt key, since what the real key asks for was not done.
func (f *Finding) IsUnchecked() bool {
	return entries[f.Code].Unchecked || f.Code == ConfigUnknownKey && f.Detail.Suggestion != ""
}

// Related is another place that a finding rests on.
type Related struct {
	Location
	Subject
	Message string `json:"message"`
}

// NewFinding returns a finding with its code's severity. Its fingerprint comes
// from the code, the path and the identity, which must hold no line number or requirement id.
func NewFinding(code Code, at Location, message string, identity ...string) Finding {
	entry, _ := Lookup(code)
	return Finding{
		Code:        code,
		Severity:    entry.Severity,
		Message:     message,
		Fingerprint: Fingerprint(append([]string{string(code), at.Path}, identity...)...),
		Location:    at,
	}
}

// Fingerprint returns a digest of the parts.
func Fingerprint(parts ...string) string {
	input := make([]byte, 0, 256)
	for _, part := range parts {
		input = append(binary.AppendUvarint(input, uint64(len(part))), part...)
	}
	digest := sha256.Sum256(input)
	return hex.EncodeToString(digest[:16])
}
