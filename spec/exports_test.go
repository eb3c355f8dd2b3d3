package spec_test

import (
	"os"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec"
)

func TestExportsOfOtherTools(t *testing.T) {
	const folder = "../../shared/data/formats"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("no sample exports at " + folder)
	}
	for _, sample := range []struct {
		path  string
		count int
		// id is that of a requirement whose text starts with start.
		id, start string
	}{
		{"doorstop/reqs", 13, "REQ003", "Doorstop shall provide unique"},
		{"reqif/doors.reqif", 0, "", ""}, // it has only headings
		{"reqif/polarion.reqif", 1, "LOREM-818", "The Lorem Ipsum shall"},
		{"reqif/polarion.reqifz", 1, "LOREM-818", "The Lorem Ipsum shall"},
		{"reqif/strictdoc.reqif", 8, "REQUIREMENT-bcfba793-7caa-46c0-8522-ba9e2d919df9", "The system shall do A"},
		{"strictdoc/low-level.sdoc", 36, "SDOC-LLR-183", "StrictDoc shall support reading"},
		{"strictdoc/system.sdoc", 67, "SDOC-SSS-3", "The Requirements Tool shall provide the CRUD"}, // two more have no statement
	} {
		project := spec.Load(os.DirFS(folder), spec.Options{Specs: []string{sample.path}})
		texts := map[string]string{}
		for _, r := range project.Requirements() {
			texts[r.ID] = r.Text
		}
		if len(texts) != sample.count || !strings.HasPrefix(texts[sample.id], sample.start) {
			t.Errorf("%s has %d requirements, and %s is %q", sample.path, len(texts), sample.id, texts[sample.id])
		}
		for _, found := range project.Findings() {
			if found.Code == report.SpecUnreadable {
				t.Errorf("%s: %s", sample.path, found.Message)
			}
		}
	}
}
