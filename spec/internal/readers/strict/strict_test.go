package strict_test

import (
	"testing"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/strict"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

func TestOnlyREQIDsAreRead(t *testing.T) {
	const text = "- REQ-001: It shall go.\n- REQ-01: It shall go.\n- REQ-003a: It shall go.\n- FR-001: It shall go."
	got, _ := strict.Read(&source.File{Text: text}, document.Plain)
	if len(got.Requirements) != 1 || len(got.Unread) != 3 {
		t.Fatalf("got %+v", got)
	}
	if r := got.Requirements[0]; r.ID != "REQ-001" || text[r.Start:r.End] != "REQ-001: It shall go." {
		t.Errorf("got %+v", r)
	}
}
