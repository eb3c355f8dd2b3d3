package markdown_test

import (
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/markdown"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// expectFiles compares all that is read. A statement starts with "+", and a retired requirement with "-".
func expectFiles(t *testing.T, name string, layout document.Layout, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		read, _ := markdown.Read(&source.File{Path: name, Text: c[0]}, layout)
		var found []string
		for i, list := range [][]document.Requirement{read.Requirements, read.Statements, read.Retired} {
			for _, r := range list {
				found = append(found, []string{"", "+", "-"}[i]+r.ID+" "+r.Sentence)
			}
		}
		for range read.Unread {
			found = append(found, "unread")
		}
		if got := strings.Join(found, " / "); got != c[1] {
			t.Errorf("%q\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestWholeTexts(t *testing.T) {
	const item, read = "- FR-1: It shall go.", "FR-1 It shall go."
	expectFiles(t, "a.md", document.Plain, [][2]string{
		{item + "\n  - except at night", read + " except at night"},
		{item + "\n  - Limit: five a day", read + " Limit: five a day"},
		{item + "\n\n  Not on Sundays.", read + " Not on Sundays."},
		{item + " Note: it SHALL NOT run.", read + " Note: it SHALL NOT run."},
		{item + "\n  - Note: it must not run.", read + " Note: it must not run."},
		{item + "\n  - Note: ask the vendor.\n  - Priority: high", read},
		{"FR-1: It shall go.\n\nUnless it rains.\n\nOther text.", read + " Unless it rains."},
		{"## FR-1: Going\n\nIt shall go.\n\nRationale: speed.\n\nAnd cost.", read},
		{item + "\n\n  | Who | When |\n  |-|-|\n  | guest | never |", read + " guest, never"},
		{item + "\n\n  | Field | Value |\n  |-|-|\n  | Priority | high |\n  | Team | pumps |", read},
		{"## FR-1: Going\n\nIt shall go.\n\n### Exceptions\n\nNot at night.", read + " Not at night."},
		{item + "\n\n  | Attribute | Value |\n  |-|-|\n  | Author | Ann |", read},
		{"**FR-1**: It MUST frown :(\n**FR-2** It MUST a) go", "FR-1 It MUST frown :( / FR-2 It MUST a) go"},
		{"- FR-1: [P1] (Staff) It shall go.", "FR-1 (Staff) It shall go."},
		{"- FR-1 (staff only): It shall go.", "FR-1 (staff only) It shall go."},
		{"- FR-1: Going\n  - Staff can go\n  - Guests wait", "FR-1 Going: Staff can go; Guests wait"},
		{item + "\n\n```sh\nls\n\n- FR-2: It shall stop.\n\n```sh\nls\n```", read + " / unread"},
		{item + "\n\n```\nls\n\n- FR-2: It shall stop.\n\n```\nls\n```", read + " / unread"},
		{item + "\n\n````md\n```sh\n- FR-2: It shall stop.\n```\n````", read},
	})
}

func TestOtherIDs(t *testing.T) {
	expectFiles(t, "a.md", document.Plain, [][2]string{
		{"- X-01B: It shall go.\n- Login-01: It shall ask.", "X-01B It shall go. / Login-01 It shall ask."},
		{"- SYS.PUMP.4: It shall go.\n\nPhase-1: we must hurry.", "SYS.PUMP.4 It shall go."},
		{"## Going\n\nUID: P 4.2\n\nIt shall go.", "P 4.2 It shall go."},
		{"| Id | Requirement |\n|-|-|\n| P-1 | Staff can go |", "P-1 Staff can go"},
		{"- FR-1: It shall go (see\n  FR-2). It must stop.", "FR-1 It shall go (see FR-2). It must stop."},
		{"- FR-1: It shall go (unlike\nFR-2: a stop).", "FR-1 It shall go (unlike FR-2: a stop)."},
		{"## A\n\nUID: Pump.Go\n\nIt shall go.\n\n## B\n\nUID: p/2\n\nIt stops.", "Pump.Go It shall go. / p/2 It stops."},
		{"##FR-1: Going\nIt shall go.", "FR-1 It shall go."},
	})
}

func TestNoIDs(t *testing.T) {
	expectFiles(t, "docs/srs.md", document.Plain, [][2]string{
		{"## Pump\n\n- When hot, it shall go.\n- When cold, it shall stop.\n- A drawing",
			"pump.1 When hot, it shall go. / pump.2 When cold, it shall stop."},
		{"## Pump\n\nIt is red. It shall go. It must stop.", "pump.1 It shall go. / pump.2 It must stop."},
		{"## 4.1 Pump\n\nIt shall go.\n\n## 4.2 Fan\n\n4.2.7 A fan shall turn.", "4.1 It shall go. / 4.2.7 A fan shall turn."},
		{"## Requirements\n\n1. Staff can go\n\n## Background\n\nWe must hurry.", "requirements.1 Staff can go"},
		{"# Specification Quality Checklist: Pump\n\n## Requirements\n\n- [x] All are testable", ""},
		{"## Project Description (Input)\n\nStaff must pay.\n\n## Requirements", ""},
	})
	expectFiles(t, "requirements/pump.md", document.Plain, [][2]string{{"## Pump\n\nIt shall go.", "pump.1 It shall go."}})
	expectFiles(t, ".claude/commands/spec.md", document.Plain, [][2]string{{"You must ask first.", ""}})
}

func TestBugfixAndTranslatedHeadings(t *testing.T) {
	expectFiles(t, "bugfix.md", document.Kiro, [][2]string{
		{"### Current Behavior\n\n1.1 WHEN hot it SHALL idle\n\n### Expected Behavior\n\n2.1 WHEN hot it goes",
			"2.1 WHEN hot it goes"},
		{"### Current Behavior\n\n1.1 GIVEN heat WHEN on THEN it idles\n\n### Expected Behavior\n\n2.1 WHEN hot it goes",
			"2.1 WHEN hot it goes"},
		{"### Ist\n\n1.1 WHEN hot it idles\n\n### Soll\n\n2.1 WHEN hot it goes", "2.1 WHEN hot it goes"},
	})
	expectFiles(t, "requirements.md", document.Kiro, [][2]string{
		{"### Nõue 1\n#### Tingimused\n1. It goes\n### Nõue 2\n#### Tingimused\n1. It stops", "1.1 It goes / 2.1 It stops"},
		{"### 1. igény\n#### Feltételek\n1. It goes\n### 2. igény\n#### Feltételek\n1. It stops",
			"1.1 It goes / 2.1 It stops"},
		{"### متطلب ٣\n#### معايير\n1. It goes", "3.1 It goes"},
		{"### Zahtjev 1\n#### Uvjeti\n1. It goes\n### Zahtjev 2\n#### Uvjeti\n1. It stops", "1.1 It goes / 2.1 It stops"},
	})
}

func TestStatements(t *testing.T) {
	const item, read = "- FR-1: It shall go.\n\n", "FR-1 It shall go. / "
	expectFiles(t, "spec.md", document.SpecKit, [][2]string{
		{item + "### User Story 2 - Going\n\n**Acceptance Scenarios**:\n\n1. **Given** a, **When** b, **Then** c",
			read + "+US2.1 Given a, When b, Then c"},
		{item + "### Edge Cases\n\n- What if it rains?\n- And snow? It waits.\n- **No fuel**: it stops.",
			read + "+edge-cases.2 And snow? It waits. / +edge-cases.no-fuel No fuel: it stops."},
		{item + "## Success Criteria\n\n- **SC-001**: It goes in 1 s.\n- **SC-002**: [A metric]", read + "+SC-001 It goes in 1 s."},
		{item + "## Pump\n\n```gherkin\nScenario: Heat\n  Given a\n  Then b\n```", read + "+pump.heat Given a, Then b"},
		{item + "## Scenarios\n\n### Heat\n\n**When** a\n**Then** b\n\nWhen in doubt, ask.\n\n### Frost\n\n- When c, then d",
			read + "+heat.1 When a Then b / +frost.1 When c, then d"},
		{item + "## Pump\n\n```\nWhen a\nThen b\n```", read + "+pump.1 When a, Then b"},
		{item + "## Scenarios\n\n### Heat\n\nGiven heat, it stops.", read + "+heat.1 Given heat, it stops."},
		{item + "## Acceptance Tests\n\n**When** a\n**Then** b", read + "+acceptance-tests.1 When a Then b"},
		{item + "## Pump\n\n| # | Given | Then |\n|-|-|-|\n| 1 | a | b |", read + "+pump.1 Given a, Then b"},
		{item + "## Problem\n\n**When** a\n**Then** b", "FR-1 It shall go."},
		{"### FR-1: Going\n\nIt shall go.\n\n#### Scenario: Heat\n- WHEN a\n- THEN b", read + "+FR-1.heat WHEN a, THEN b"},
	})
	expectFiles(t, ".specify/memory/constitution.md", document.Plain, [][2]string{
		{"### II. Privacy (FIRM)\n\nLogs hold no names.\n\nRules:\n- Data MUST stay here.\n\nRationale: law.\n\n**Version**: 1.0",
			"+privacy.1 Logs hold no names. / +privacy.2 Data MUST stay here."},
		{"### [PRINCIPLE_1_NAME]\n<!-- It MUST go -->\n[PRINCIPLE_1_DESCRIPTION]", ""},
	})
}

func TestRetired(t *testing.T) {
	const live, retired = "FR-1 It shall go.", "-FR-1 It shall go."
	expectFiles(t, "spec.md", document.SpecKit, [][2]string{
		{"- ~~FR-1: It shall go.~~", retired},
		{"- FR-1: ~~It shall go.~~", retired},
		{"- FR-1 (deprecated): It shall go.", retired},
		{"- FR-1: It shall go.\n  - Status: withdrawn", retired},
		{"| Id | Text | Status |\n|-|-|-|\n| FR-1 | It shall go. | Retired |", retired},
		{"# A\n\n**Status**: Superseded by 2\n\n- FR-1: It shall go.", retired},
		{"---\nstatus: retired\n---\n\n- FR-1: It shall go.", retired},
		{"| Id | Text |\n|-|-|\n| FR-1 (obsolete) | It shall go. |", retired},
		{"# A\n\n> [!WARNING]\n> This document has been superseded by 2.\n\n- FR-1: It shall go.", retired},
		{"# A\n\nThis spec is superseded by 2 for refunds.\n\n- FR-1: It shall go.", live},
		{"# A\n\nSuperseded by the contract where they differ.\n\n- FR-1: It shall go.", live},
		{"# A\n\nSuperseded by 2-fit-for-use. See it for more.\n\n- FR-1: It shall go.", retired},
		{"# A\n\nThis spec is superseded in part by 2.\n\n- FR-1: It shall go.", live},
		{"## Retired requirements\n\n- FR-1: It shall go.", retired},
		{"- FR-1: It shall ~~run~~ go.", live},
		{"# A\n\nSuperseded by: none\n\nStatus: superseded in part\n\n## Deprecated flags\n\n- FR-1: It shall go.", live},
		{"- FR-1: Deprecated flags shall warn.", "FR-1 Deprecated flags shall warn."},
		{"- FR-1: It shall refuse v1 (deprecated).", "FR-1 It shall refuse v1 (deprecated)."},
	})
}
