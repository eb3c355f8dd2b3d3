package markdown_test

import (
	"testing"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
)

func TestWhatStandsWhereARequirementWouldIsWarnedOf(t *testing.T) {
	const item, read = "## Requirements\n\n- FR-1: It shall go.\n", "FR-1 It shall go."
	const table = "## Requirements\n\n| Id | Text | Notes |\n|-|-|-|\n"
	expectFiles(t, "spec.md", document.SpecKit, [][2]string{
		{item + "## ADDED Requirements\n### Heat\nThe fan turns on.\n#### Scenario: Hot\n- WHEN a\n- THEN b",
			read + " / +heat.hot WHEN a, THEN b / unread"},
		{item + "- The fan turns on.", read + " / unread"},
		{item + "### Speed\n- It starts in 1 s\n- It stops in 2 s", read + " / unread"},
		{item + "## Safety Constraints\n- It must stay cool\n- Steel is dear", read + " / unread"},
		{item + "## More Requirements\n```\nWHEN hot\nTHE fan SHALL turn\n```", read + " / unread"},
		{item + "## More Requirements\n| No | Text |\n|-|-|\n| 1.2 | Staff can go |", read + " / unread"},
		{table + "| FR-1 | It shall go. | It shall not go at night. |", read + " / unread"},
		{item + "### Key Entities\n#### Fan\n- It must be a part", read},
		{item + "## ADDED Requirements\n### Release notes\nThey are shown once.\n#### Scenario: New\n- WHEN a\n- THEN b",
			read + " / +release-notes.new WHEN a, THEN b / unread"},
		{item + "### Requirement Notes\nThese came from the workshop.", read},
		{item + "### Data Model\n- **Loan**: id, book and due date", read},
		{item + "### Other Requirements\n- None beyond the defaults.", read},
		{item + "## Review Checklist\n### Requirement Completeness\n- [x] Scope is clearly bounded", read},
		{item + "## Assumptions\n- Staff must be trained", read},
		{item + "\n```\nerror: you MUST log in\n```", read},
		{item + "- What if it rains?\n- **The next group**", read},
	})
	const requirement = "## Requirements\n### Requirement: Go\nIt SHALL go.\n"
	expectFiles(t, "spec.md", document.OpenSpec, [][2]string{
		{requirement + "### Heat\nThe fan turns on.\n#### Scenario: Hot\n- WHEN a\n- THEN b",
			"go It SHALL go. / +heat.hot WHEN a, THEN b / unread"},
	})
	expectFiles(t, "requirements.md", document.Kiro, [][2]string{
		{"### Requirement 1\n1. It SHALL go\n### Requirement 2\nThe fan turns on.", "1.1 It SHALL go / unread"},
	})
}
