package conformance

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the manual")

func keepTrue(t *testing.T, path, want string) {
	t.Helper()
	switch got, _ := os.ReadFile(path); {
	case string(got) == want:
	case *update:
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("%s is out of date; run: go test ./conformance -run Manual -update", path)
	}
}

func TestManualListsEveryCode(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Finding codes\n\n<!-- Made from the catalogue by: go test ./conformance -run Manual -update -->\n\n" +
		"`ears-sdd explain CODE` prints the same text. A code marked *unchecked* means that something was not checked,\n" +
		"so a run that holds it never has the status `pass`.\n\n| Code | Severity | Meaning |\n|---|---|---|\n")
	for _, entry := range report.Catalogue() {
		severity := string(entry.Severity)
		if entry.Unchecked {
			severity += ", *unchecked*"
		}
		fmt.Fprintf(&page, "| `%s` | %s | **%s** %s |\n", entry.Code, severity, entry.Summary, entry.Explanation)
	}
	keepTrue(t, "../docs/codes.md", page.String())
}

var transcript = regexp.MustCompile("(?s)```console\n\\$ (?:go run \\./cmd/)?ears-sdd ([^\n]*)\n.*?```\n")

func TestManualShowsRealOutput(t *testing.T) {
	pages, _ := filepath.Glob("../docs/*.md")
	transcripts := 0
	for _, path := range append(pages, "../README.md") {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		keepTrue(t, path, transcript.ReplaceAllStringFunc(string(page), func(block string) string {
			transcripts++
			command := exec.CommandContext(t.Context(), *binary, strings.Fields(strings.ReplaceAll(transcript.FindStringSubmatch(block)[1], "'", ""))...)
			command.Dir = ".."
			output, err := command.CombinedOutput()
			if command.ProcessState == nil {
				t.Fatal(err)
			}
			lines := strings.SplitAfterN(block, "\n", 3)
			return lines[0] + lines[1] + string(output) + "```\n"
		}))
	}
	if transcripts == 0 {
		t.Error("no transcript was found")
	}
}

var (
	relativeLink = regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)\s]+))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestManualLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../docs/*.md")
	for _, page := range append(pages, "../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range relativeLink.FindAllStringSubmatch(string(text), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page)))
			if _, err := os.Stat(target); err != nil || link[2] != "" && !hasAnchor(target, link[2]) {
				t.Errorf("%s: %s leads nowhere", page, link[0])
			}
		}
	}
}

func hasAnchor(page, anchor string) bool {
	text, _ := os.ReadFile(page)
	return slices.ContainsFunc(heading.FindAllStringSubmatch(string(text), -1), func(title []string) bool {
		return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-") == anchor
	})
}
