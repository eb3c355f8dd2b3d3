// Package recordtest has what the tests of the record formats share.
package recordtest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// Summary gives a line to each requirement, mention and fault.
func Summary(doc document.Document) string {
	var lines []string
	for _, r := range doc.Requirements {
		lines = append(lines, r.ID+": "+r.Sentence)
	}
	for _, r := range doc.Retired {
		lines = append(lines, "retired "+r.ID)
	}
	for _, unread := range doc.Unread {
		lines = append(lines, unread.Reason)
	}
	for _, fault := range append([]*source.Fault{doc.Fault}, doc.Gaps...) {
		if fault != nil {
			lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", fault.At.Path, fault.At.Line, fault.At.Column, fault.Message))
		}
	}
	return strings.Join(lines, "\n")
}

// Expect compares a document's summary. A wanted text that ends in "…" is only its start.
func Expect(t *testing.T, doc document.Document, want string) {
	t.Helper()
	got := Summary(doc)
	if start, isStart := strings.CutSuffix(want, "…"); got != want && (!isStart || !strings.HasPrefix(got, start)) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// Sound checks what later stages rely on, whatever the input was.
func Sound(t *testing.T, doc document.Document) {
	t.Helper()
	if doc.Fault != nil && (doc.Fault.At.Line < 1 || doc.Fault.Message == "") {
		t.Fatalf("a fault without a position or a message: %+v", doc.Fault)
	}
	for _, r := range append(doc.Retired, doc.Requirements...) {
		if r.ID == "" || r.Sentence == "" || strings.Contains(r.ID+r.Sentence, "\n") {
			t.Fatalf("%q has the text %q", r.ID, r.Sentence)
		}
		if at := doc.Locate(r, english.Span{End: len(r.Sentence)}); at.Start > at.End || at.End > len(doc.File.Text) {
			t.Fatalf("%q is at %v", r.ID, at)
		}
		doc.Outline.Above(r.Start)
	}
}
