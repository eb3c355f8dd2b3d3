package markdown_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/english"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/markdown"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

func read(text string) string { return readAs(text, document.Plain) }

func readAs(text string, layout document.Layout) string {
	file := &source.File{Text: text}
	got, fault := markdown.Read(file, layout)
	if fault != nil {
		return fault.Message
	}
	var found []string
	for _, r := range got.Requirements {
		at := file.Locate(r.Start, r.End)
		found = append(found, fmt.Sprintf("%d:%d %s %s", at.Line, at.Column, r.ID, r.Sentence))
	}
	for _, unread := range got.Unread {
		found = append(found, fmt.Sprintf("%d unread", file.Locate(unread.Start, unread.End).Line))
	}
	return strings.Join(found, " / ")
}

func TestRead(t *testing.T) {
	const one, two = "REQ-001 It shall go.", "REQ-002 It shall stop."
	for text, want := range map[string]string{
		"REQ-001: It shall go.":                                    "1:1 " + one,
		"- **REQ-001**: It **shall**\n  go.":                       "1:3 " + one,
		"* **REQ-001:** It shall go.":                              "1:3 " + one,
		"1) `REQ-001` — It shall go.":                              "1:4 " + one,
		"> - [ ] REQ-001 (P1): It shall\n> go.":                    "1:5 " + one,
		"**REQ-001** It shall go.":                                 "1:1 " + one,
		"## REQ-001 - It shall go.\nNot at night.":                 "1:4 " + one + " Not at night.",
		"## REQ-001: Going\n\nPriority: high\n\nIt shall go.":      "1:4 " + one,
		"**REQ-001**\n\nIt shall go.":                              "1:1 " + one,
		"- REQ-001: It shall go.\n  Rationale: it must.":           "1:3 " + one,
		"- REQ-001: It shall <!-- not\n  REQ-002: x --> go.":       "1:3 " + one,
		"<details>\n- REQ-001: It shall go.\n</details>":           "2:1 " + one,
		"REQ-001: It shall go.\nREQ-002: It shall\nstop.":          "1:1 " + one + " / 2:1 " + two,
		"- REQ-001: It shall go.\n  - REQ-002: It shall stop.":     "1:3 " + one + " / 2:5 " + two,
		"| a | b | c |\n|-|-|-|\n| REQ-001 | P1 | It shall go. |":  "3:3 " + one,
		"| REQ-001 | It shall go. |\n| REQ-002 | It shall stop. |": "1:3 " + one + " / 2:3 " + two,
		"- REQ-001: It shall:\n  - go\n  - stop\n\nOther text.":    "1:3 REQ-001 It shall: go; stop",
		"- REQ-001: It shall go as in\n  REQ-002.":                 "1:3 REQ-001 It shall go as in REQ-002.",
		"- REQ-001: It shall match `**/a`.":                        "1:3 REQ-001 It shall match `**/a`.",
		"- REQ-001: It goes.":                                      "1:3 REQ-001 It goes.",

		"REQ-001: It shall go.\n\n| id | test |\n|-|-|\n| REQ-001 | test_go |": "1:1 " + one,

		`- <a id="x"></a><b>REQ-001</b>: It shall go.`:                                       "1:3 " + one,
		"<tr><td>REQ-001</td><td>It shall go.</td></tr>":                                     "1:1 " + one,
		"- ✅ [P1] **REQ\\-001** *(see [a](b))* [US1]：It shall go.":                           "1:3 " + one,
		"-\u00a0REQ\u2011001: It shall go.":                                                  "1:3 " + one,
		"### 3.1 Requirement REQ-001: Going\n\nIt shall go.":                                 "1:5 " + one,
		"- **REQ-001**: Going\n  - It shall go.":                                             "1:3 " + one,
		"- **REQ-001: It shall go.**":                                                        "1:3 " + one,
		"| a | b | c |\n|-|-|-|\n| REQ-001 | Must | It shall go. |":                          "3:3 " + one,
		"REQ-001: It shall go.\n\n[REQ-002]: https://example.org\n\n- REQ-001 - reworded":    "1:1 " + one,
		"- REQ-001: It shall take 2**8 of **/*.md":                                           "1:3 REQ-001 It shall take 2**8 of **/*.md",
		"- REQ-001: It shall apply\n  REQ-002 - the rule - first.":                           "1:3 REQ-001 It shall apply REQ-002 - the rule - first.",
		"- REQ-001: When:\n  - hot\n\n  it shall go.":                                        "1:3 REQ-001 When: hot, it shall go.",
		"REQ-001: It shall `x <!-- y`.\nREQ-002: It shall `-->`.":                            "1:1 REQ-001 It shall `x <!-- y`. / 2:1 REQ-002 It shall `-->`.",
		"<details>\n```\nREQ-001: It shall go.\n```":                                         "",
		"- REQ-001 it shall go.\n- req-002: It shall go.\n\n## Rule REQ-003\n\nIt shall go.": "4:4 REQ-003 It shall go. / 1 unread / 2 unread",

		"```\nREQ-001: It shall go.\n```":                         "",
		"- a\n\n  ~~~~\n  ~~~\n  REQ-001: x\n  ~~~~":              "",
		"<!--\n\nREQ-001: It shall go.\n-->":                      "",
		"<!-- REQ-001: It shall go. -->":                          "",
		"~~\n|-|":                                                 "",
		"A long way into this paragraph, REQ-001 shall be cited.": "1 unread",
		"REQ-001 and REQ-002 were reviewed.":                      "",
		"REQ-001 – REQ-005 cover this.\n\n- REQ-001":              "",
		"```\n\nREQ-001: It shall go.":                            "3 unread",
		"<!--\n\nREQ-001: It shall go.":                           "3 unread",
		"# A\n\n    - REQ-001: It shall go.":                      "3 unread",
		"<details>\n```\nREQ-001: It shall go.":                   "3 unread",
		"- REQ-001:\n\n# Next\n\nIt shall go.":                    "1 unread / 5 unread",
	} {
		if got := read(text); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestNestingLimit(t *testing.T) {
	for _, marker := range []string{"> ", "- "} {
		for depth, allowed := range map[int]bool{200: true, 201: false, 200_000: false} {
			if got := read(strings.Repeat(marker, depth) + "REQ-001: It shall go."); strings.Contains(got, "limit of 200") == allowed {
				t.Errorf("%q %d deep: %s", marker, depth, got)
			}
		}
	}
}

func TestWideTableWithShortRowsIsNotPadded(t *testing.T) {
	const columns = 20_000
	table := strings.Repeat("|a", columns) + "|\n" + strings.Repeat("|-", columns) + "|\n" + strings.Repeat("|x\n", columns)
	if got := read(table + "| REQ-001 | It shall go."); got != "20003:3 REQ-001 It shall go." {
		t.Errorf("got %s", got)
	}
}

func TestAnyJumbleOfMarkupIsReadInPlace(t *testing.T) {
	pieces := strings.Split("\n,\n,\n\n, , ,  ,- ,1. ,1.2 ,## ,### ,**,*,_,~~,`,```,[,],(,),](,|,|-|,:,: ,.,. ,\\,<b>,<br>,<!--,-->,&amp;,> ,---,—,：,é,"+
		"FR-1,X-2,a~b~1,ID,Requirement,Requirement 1,Acceptance Criteria,Rationale,Priority,It ,When ,shall,MUST,go,P1,"+
		"Given ,Then ,Scenario,Edge Cases,SC-1,Status,Retired,Note,only,?,UID,##", ",")
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 15_000 {
		var text strings.Builder
		for range random.IntN(24) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		expectInPlace(t, text.String(), document.Layout(i%4))
	}
}

func expectInPlace(t *testing.T, text string, layout document.Layout) {
	t.Helper()
	for _, name := range []string{"notes.md", "spec.md", "bugfix.md", ".specify/memory/constitution.md"} {
		expectFileInPlace(t, &source.File{Path: name, Text: text}, layout)
	}
}

func expectFileInPlace(t *testing.T, file *source.File, layout document.Layout) {
	t.Helper()
	text := file.Text
	got, _ := markdown.Read(file, layout)
	got.File = file
	uses := map[string]int{}
	for _, r := range slices.Concat(got.Requirements, got.Statements) {
		uses[r.ID]++
	}
	for _, statement := range got.Statements {
		if uses[statement.ID] > 1 {
			t.Errorf("%q: the id of %+v is not its own", text, statement)
		}
	}
	for _, r := range slices.Concat(got.Requirements, got.Statements, got.Retired) {
		if r.Sentence == "" || r.Start >= r.End || r.End > len(text) {
			t.Errorf("%q: %+v does not stand where it says", text, r)
		}
		modal := english.FindModal(r.Sentence)
		at := got.Locate(r, modal.Span)
		if at != r.Span && text[at.Start:at.End] != r.Sentence[modal.Start:modal.End] {
			t.Errorf("%q: the modal of %+v is not at %v", text, r, at)
		}
	}
}

func TestWordsAreLocatedOnTheirOwnLine(t *testing.T) {
	for text, want := range map[string]string{
		"- R-1: It should go.":                                          "1:3",
		"- R-1: It\n  **should** go.":                                   "2:5",
		"> R-1: The cafe\u0301\u200b\n>\u00a0pump should go.":           "2:8",
		"- R-1: It logs 'it should'\n  and should go.":                  "2:7",
		"- R-1: The [pump](a/should.md)\n  should go.":                  "2:3",
		"- R-1: It <!-- should not\n  --> should go.":                   "2:7",
		"- R-1: When:\n  - hot\n\n  it should go.":                      "4:6",
		"## R-1: It goes\n\nPriority: should go\n\nIt\nshould go on.\n": "6:1",
		"- R-1: It\n  sho\u00aduld go.":                                 "1:3",
	} {
		file := &source.File{Text: text}
		got, _ := markdown.Read(file, document.Plain)
		got.File = file
		r := got.Requirements[0]
		span := got.Locate(r, english.FindModal(r.Sentence).Span)
		if at := file.Locate(span.Start, span.End); fmt.Sprintf("%d:%d", at.Line, at.Column) != want {
			t.Errorf("%q: got %d:%d, want %s", text, at.Line, at.Column, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("## REQ-001: Going\n\nIt shall:\n- go\n\n| a | b |\n|-|-|\n| REQ-002 | x <!-- y --> |\n")
	f.Add("### Requirement 1\n**Acceptance Criteria:**\n1. **A**: *it* SHALL ~~b~~ (P1)\n1.2 When [X-1] it MUST\n")
	f.Add("### Requirement: A\n**ID**: X-1\n`a~b~1`\n- **FR-1 a** - [b](c) <b>d</b> must:\n  - e\n\n```\nf")
	f.Add("---\nstatus: draft\n---\n## 3.1 A\n\n3.1.1 It shall go. It must stop.\n\n##Edge Cases\n- **A**: b? C.\n  - d\n")
	f.Add("- ~~FR-1~~ (Admins only): It MUST go. [Retired]\n\nScenario: a\nGiven b\nThen c\n\n```gherkin\nGiven d\n```x\n```")
	f.Fuzz(func(t *testing.T, text string) {
		for layout := range document.OpenSpec + 1 {
			expectInPlace(t, text, layout)
		}
	})
}

func TestOnlyWholeLinkDefinitionsAreDropped(t *testing.T) {
	for text, want := range map[string]string{
		`[R-1]: The "Stop" key shall glow.`:    `1:1 R-1 The "Stop" key shall glow.`,
		`[R-1]: The 'Stop' key shall say 'no'`: `1:1 R-1 The 'Stop' key shall say 'no'`,
		`[R-1]: Pumps (all) shall stop (P1)`:   `1:1 R-1 Pumps (all) shall stop`,
		`[R-1]: a.md "It shall go."`:           "",
		`[R-1]: a.md 'It shall go.'`:           "",
		`[R-1]: a.md (It shall go.)`:           "",
	} {
		if got := read(text); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}
