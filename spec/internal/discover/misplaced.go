package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
)

var (
	deltaHeading = lazy.Regexp(`(?im)^##\s+(?:ADDED|MODIFIED)\s+Requirements\s*$`)
	// changePapers may quote a delta.
	changePapers = []string{"proposal.md", "design.md", "tasks.md"}
)

// reportMisplacedDeltas names the files of open changes that bring requirements where OpenSpec does not look.
func (d *finder) reportMisplacedDeltas(names []string) {
	for _, name := range names {
		isInChange := strings.Contains("/"+name, "/openspec/changes/")
		if !isInChange || layoutAt(name).glob != "" || slices.Contains(changePapers, path.Base(name)) {
			continue
		}
		file, _ := d.tree.Read(name)
		if file == nil {
			continue
		}
		if at := deltaHeading().FindStringIndex(file.Text); at != nil {
			d.findings.Add(report.ReqUnread, file.Locate(at[0], at[1]),
				"this delta is not read; OpenSpec takes only a change's `specs/ID/spec.md`, so move it there")
		}
	}
}
