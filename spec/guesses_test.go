package spec

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

func TestAGroupTooLargeToCompareIsReportedThoughAStatementLeadsIt(t *testing.T) {
	var crowd strings.Builder
	for i := range 600 {
		fmt.Fprintf(&crowd, "- REQ-%03d: The unit shall set the delay to %d ms.\n", i, i+2)
	}
	const led = twoRequirements + "\n## Edge Cases\n\n- The unit shall set the delay to 1 ms.\n"
	files := fstest.MapFS{"specs/a/spec.md": {Data: []byte(led)}, "specs/b/spec.md": {Data: []byte(crowd.String())}}
	findings := Load(files, Options{All: true}).Findings()
	if !slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Code == report.ProseUncompared }) {
		t.Errorf("got %v", findings)
	}
}
