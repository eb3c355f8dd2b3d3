package command

import (
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/disk"
	"github.com/ears-sdd/ears-sdd/cmd/ears-sdd/internal/format"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

func TestAReportTooLargeForABaselineSaysSo(t *testing.T) {
	for _, c := range []struct {
		format   format.Name
		size     int
		wantNote bool
	}{{format.JSON, 1 << 20, true}, {format.JSON, 1 << 19, false}, {format.SARIF, 1 << 20, false}} {
		finding := report.NewFinding(report.ReqNone, report.StartOf("."), strings.Repeat("x", c.size))
		flags := reportFlags{main: destination{c.format, standardOutput}, largestBaseline: 1}
		var out, remarks strings.Builder
		result := &report.Report{Findings: []report.Finding{finding}}
		if err := flags.deliver(result, disk.Open(t.TempDir()), Streams{Out: &out, Err: &remarks}); err != nil {
			t.Fatal(err)
		}
		if hasNote := strings.Contains(remarks.String(), "--baseline"); hasNote != c.wantNote {
			t.Errorf("%d bytes of %s: %q", out.Len(), c.format, remarks.String())
		}
	}
}
