package markdown_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/markdown"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

func expectEach(t *testing.T, layout document.Layout, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := readAs(c[0], layout); got != c[1] {
			t.Errorf("%q\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestSpecKit(t *testing.T) {
	expectEach(t, document.SpecKit, [][2]string{
		{"- **FR-003**: It MUST go.\n- **FR-003a**: It MUST stop.\n\nFR-013 of the till covers this.", "1:3 FR-003 It MUST go. / 2:3 FR-003a It MUST stop."},
		{"- **SC-001**: Users MUST like it.\n- **NFR-001**: Pages load in 1 s.", "2:3 NFR-001 Pages load in 1 s."},
		{"## User Scenarios\n\n1. **Given** a, **When** b, **Then** it MUST go\n\n### Edge Cases\n\n- It MUST cope.", ""},
		{"## Requirements\n\n- It must go.\n\n### Key Entities\n\n- Order: must have a date", "3 unread"},
		{"- FR-001: It MUST go.\n\n## Clarifications\n\n- FR-001: It MUST go fast, we agreed.", "1:3 FR-001 It MUST go."},
		{"- **FR-001**: **Speed**: It MUST go. *(P1)*", "1:3 FR-001 It MUST go."},
		{"- **FR-001 Speed** - It MUST go. Rationale: it must.", "1:3 FR-001 It MUST go."},
		{"- **FR-001**: [P1] For admins: It MUST go.", "1:3 FR-001 For admins: It MUST go."},
		{"- ~~**FR-001**: It MUST go.~~\n- **FR-002**: Removed.", ""},
		{"- **FR-001**: It MUST show:\n  - **Status**: green,\n  - the `a_b` name.\n  - Rationale: it must\n- Other", "1:3 FR-001 It MUST show: Status: green; the `a_b` name."},
		{"**Input**: User says it MUST go\n\n#### Speed\n**FR-001**: It MUST go\n**FR-002**: It MUST stop", "4:1 FR-001 It MUST go / 5:1 FR-002 It MUST stop"},
		{"- FR-001: It MUST go.\n\nIt MUST also stop (FR-013).", "1:3 FR-001 It MUST go. / 3 unread"},
	})
}

func TestKiro(t *testing.T) {
	const head = "### Requirement 3: Going\n\n**User Story:** As a user, I must go.\n\n#### Acceptance Criteria\n\n"
	expectEach(t, document.Kiro, [][2]string{
		{head + "1. WHEN hot THEN it\n   SHALL go\n2. It stops", "7:4 3.1 WHEN hot THEN it SHALL go / 9:4 3.2 It stops"},
		{head + "1. It SHALL go\n1. It SHALL stop", "7:4 3.1 It SHALL go / 8:4 3.2 It SHALL stop"},
		{head + "2. It SHALL go\n2. It SHALL stop", "7:4 3.2 It SHALL go / 8:4 3.2 It SHALL stop"},
		{head + "**Hot:**\n1. It SHALL go\n\n##### Cold\n1. It SHALL stop", "8:4 3.1 It SHALL go / 11:4 3.2 It SHALL stop"},
		{head + "3.1 WHEN hot it SHALL go\n**3.2** THE pump SHALL stop", "7:1 3.1 WHEN hot it SHALL go / 8:1 3.2 THE pump SHALL stop"},
		{head + "1. It SHALL show:\n   1. a\n   2. b\n2. It SHALL stop", "7:4 3.1 It SHALL show: a; b / 10:4 3.2 It SHALL stop"},
		{head + "1. WHEN hot\n   THEN it SHALL go\n   AND it SHALL log", "7:4 3.1 WHEN hot THEN it SHALL go AND it SHALL log"},
		{head + "1. It SHALL go\n1a. It SHALL stop", "7:4 3.1 It SHALL go / 8:1 3.1a It SHALL stop"},
		{head + "- It SHALL go\n- [x] It stops", "7:3 3.1 It SHALL go / 8:3 3.2 It stops"},
		{head + "1. It SHALL go\n\nIt SHALL stop.", "7:4 3.1 It SHALL go / 9 unread"},
		{head + "1. It SHALL:\n  - go\n  - log\n2. It SHALL stop", "7:4 3.1 It SHALL: go; log / 10:4 3.2 It SHALL stop"},
		{head + "3.1. It SHALL:\n   - go\n3.2. It SHALL:\n   - stop", "7:1 3.1 It SHALL: go / 9:1 3.2 It SHALL: stop"},
		{head + "1. **Speed**: WHEN hot it SHALL go", "7:4 3.1 WHEN hot it SHALL go"},
		{head + "1. GIVEN heat WHEN asked THEN it SHALL go\n\n#### Notes\n\n1. Ask Ann", "7:4 3.1 GIVEN heat WHEN asked THEN it SHALL go"},
		{"## Requirement 2\n\n**Acceptance Criteria:**\n1. It goes\n\n## Out of scope\n\n1. Flying", "4:4 2.1 It goes"},
		{"### Requirement 2\n\n### Acceptance Criteria\n1. It SHALL go", "4:4 2.1 It SHALL go"},
		{"### 4. Going\n\n#### Acceptance Criteria\n1. It SHALL go\n\n### Speed limits\n1. It SHALL stop", "4:4 4.1 It SHALL go / 7:4 speed-limits.1 It SHALL stop"},
		{"### FR-2: Going\n\n#### Acceptance Criteria\n1. It SHALL go", "4:4 FR-2.1 It SHALL go"},
		{"### 要件1\n\n#### 受け入れ基準\n1. ポンプは止まる", "4:4 1.1 ポンプは止まる"},
		{"## Glossary\n\n- **Pump**: what SHALL go", ""},
	})
}

func TestOpenSpec(t *testing.T) {
	const head = "### Requirement: User's CSV export\n"
	const id = "1:5 users-csv-export "
	expectEach(t, document.OpenSpec, [][2]string{
		{head + "On request the till\nSHALL export.\n\n#### Scenario: a\n- **WHEN** b\n- **THEN** it SHALL c", id + "On request the till SHALL export."},
		{head + "**ID**: X-1\n**Priority**: high\nIt SHALL go.", id + "It SHALL go."},
		{head + "It SHALL go.\n\n```md\n### Requirement: Other\nIt SHALL stop.\n```\n\nIt MUST log.", id + "It SHALL go. It MUST log."},
		{head + "It SHALL map:\n\n| Key | Act |\n|-|-|\n| a | `x | y` |\n| b | z |\n\n**Why**: it must.", id + "It SHALL map: a, `x | y`; b, z"},
		{head + "The till exports.\n\n#### Scenario: a\n- it SHALL c", id + "The till exports."},
		{head + "Note: it SHALL go.", id + "it SHALL go."},
		{head + "It SHALL go.\n---", id + "It SHALL go."},
		{head + "It SHALL go.\n\n#### Edge case\nIt SHALL stop.", id + "It SHALL go."},
		{"Text\n###Requirement: Go\nIt SHALL go.", "2:4 go It SHALL go."},
		{"## REMOVED Requirements\n\n" + head + "It SHALL go.", ""},
		{head + "It SHALL go.\n\n```\nmore", id + "It SHALL go. / 4 unread"},
	})
}

func TestPlain(t *testing.T) {
	expectEach(t, document.Plain, [][2]string{
		{"- [D] **PAY-UI-001**: It shall go.\n- A11Y-01 It shall stop.", "1:3 PAY-UI-001 It shall go. / 2:3 A11Y-01 It shall stop."},
		{"## Going\n`swdd~go~1`\n\nStatus: approved\n\nIt shall go.\n\nRationale:\nIt shall not idle.\n\nNeeds:\n- impl", "1:4 swdd~go~1 It shall go."},
		{"## Going\n\n**ID**: X-1\n**Priority**: high\n\nIt shall go.", "1:4 X-1 It shall go."},
		{"## Going\n**Priority**: Must\n**ID**: X-1\n**Type**: MUST\nIt shall go.", "1:4 X-1 It shall go."},
		{"## X-1: Going\n**[Event]**\nIf hot, it shall:\n1. go\n2. log", "1:4 X-1 If hot, it shall: go; log"},
		{"## X-1: Going\nWHEN hot\n\nTHEN it SHALL go\n\n**Acceptance Criteria:**\n- [ ] It must pass", "1:4 X-1 WHEN hot THEN it SHALL go"},
		{"## Going\n\n- **ID**: X-1\n- **Priority**: high\n- **Statement**: It shall go.", "1:4 X-1 It shall go."},
		{"## X-1\n\n| Field | Value |\n|-|-|\n| Priority | Must |\n| Description | It shall go. |", "1:4 X-1 It shall go."},
		{"## X-1: Going\n\n### Description\n\nIt shall go.\n\n### Rationale\n\nIt shall not idle.", "1:4 X-1 It shall go."},
		{"## All\n\nX-1\nIt shall go.\n\nX-2\nIt shall stop.", "3:1 X-1 It shall go. / 6:1 X-2 It shall stop."},
		{"**X-1: Going**\nIt shall go.\n\n**X-2** (Stopping)\n> It shall stop.", "1:1 X-1 It shall go. / 4:1 X-2 It shall stop."},
		{"- When hot, [X-1] it shall go.\n- It shall stop **X-2**.", "1:3 X-1 When hot, it shall go. / 2:3 X-2 It shall stop."},
		{"- It shall go (X-1).", "1:3 X-1 It shall go."},
		{"Text | Id\n-|-\nIt shall go. | X-1", "3:1 X-1 It shall go."},
		{"## FR-1: Motion\n\n- FR-1.1: It shall go.", "3:3 FR-1.1 It shall go."},
		{"X-1: It shall go.\n\n- It shall stop.", "1:1 X-1 It shall go. / 3 unread"},
		{"- [X-1](#x-1): It shall keep [the log](a.md) &amp; _go_.", "1:3 X-1 It shall keep the log & go."},
		{"- X-1: It shall go.\n\n## Traceability\n\n| Id | Text |\n|-|-|\n| X-1 | It shall go. |", "1:3 X-1 It shall go."},
		{"## Legend\n\n- X-0: The <system> shall <response>.\n\n## Patterns\n\n- When [a], the [b] shall [c].", ""},
		{"- SHA-256: hashes must match\n- US-1: As a user, I must go\n- TC-1: It must pass", ""},
		{"The key words MUST and SHALL are as in RFC 2119.", ""},
	})
}

func BenchmarkRead(b *testing.B) {
	var text strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&text, "- **FR-%d**: When the tank is full, the pump MUST\n  close the `inlet` valve.\n", i)
	}
	for b.Loop() {
		if got, _ := markdown.Read(&source.File{Text: text.String()}, document.SpecKit); len(got.Requirements) != 100_000 {
			b.Fatalf("read %d", len(got.Requirements))
		}
	}
}
