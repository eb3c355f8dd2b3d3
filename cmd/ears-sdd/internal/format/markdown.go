package format

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

var statusHeadings = map[report.Status]string{
	report.Pass: "pass", report.Fail: "fail",
	report.Partial: "partial (nothing failed, but not everything was checked)",
}

func writeMarkdown(to io.Writer, result *report.Report, options Options) error {
	var text strings.Builder
	fmt.Fprintf(&text, "\n%s; %s.\n", totals(result.Summary), coverage(result.Summary))
	if result.Comparison != nil {
		fmt.Fprintf(&text, "\nCompared: %s.\n", markdownLine(comparison(result.Comparison)))
	}
	findings, quiet := withoutQuiet(result, options)
	for _, line := range append(quiet.lines(), newOverview(result, options).lines()...) {
		fmt.Fprintf(&text, "\n%s: %s.\n", line.Label, markdownLine(line.Text))
	}
	sortBySeverity(findings)
	items, facts := itemsOf(findings), text.String()
	opening, closing := facts, ""
	if result.Comparison != nil {
		fresh, older := splitByAge(items, options.Older)
		opening, closing = markdownChange(result.Comparison, fresh, len(older)), facts
		items = slices.Concat(fresh, older)
	}
	body := markdownItems(result, items, len(opening)+len(closing), options)
	_, err := fmt.Fprintf(to, "## ears-sdd: %s\n%s%s%s", statusHeadings[result.Status], opening, body, closing)
	return err
}

// listLine is a line of a nested list. It has not yet passed through Plain.
type listLine struct {
	depth int
	text  string
}

func markdownHeadline(finding *report.Finding, message string) string {
	place := ""
	if finding.Path != "." {
		place = fmt.Sprintf(" at %s:%d", escapeMarkdown(shorten(Plain(finding.Path), longestCommentLine)), finding.Line)
	}
	return fmt.Sprintf("\n- **%s** `%s`%s: %s\n", finding.Severity, finding.Code, place, markdownLine(message))
}

func markdownItem(it item, home product) string {
	finding, lines := it.lead(), listLines(it)
	var entry strings.Builder
	entry.WriteString(markdownHeadline(finding, lines[0].text))
	for _, line := range lines[1:] {
		fmt.Fprintf(&entry, "%s- %s\n", strings.Repeat("  ", line.depth), markdownLine(line.text))
	}
	if isOpen(finding) {
		entry.WriteString(markdownDecision(decisionOn(it, home)))
	}
	return entry.String()
}

func listLines(it item) (lines []listLine) {
	if it.isGroup() {
		return groupLines(it)
	}
	if it.lead().Detail.Conflict != nil {
		return conflictLines(it.lead())
	}
	for i, text := range paragraphs(it.lead()) {
		lines = append(lines, listLine{min(i, 1), text})
	}
	return lines
}

// inlineMarkdown shows what stands between backticks as code, where nothing is markup, and escapes the rest.
func inlineMarkdown(line string) string {
	parts := strings.Split(line, "`")
	var text strings.Builder
	for i := 0; i < len(parts); i++ {
		text.WriteString(escapeMarkdown(parts[i]))
		switch {
		// Next to another backtick, a span would not end where it seems to.
		case i+2 < len(parts) && (parts[i+2] != "" || i+3 == len(parts)) && (parts[i] != "" || i == 0) &&
			fitsInSpan(parts[i+1]):
			text.WriteString("`" + parts[i+1] + "`")
			i++
		case i+1 < len(parts):
			text.WriteString("\\`")
		}
	}
	return text.String()
}

// comparisons drops each "<" that cannot start a tag.
var comparisons = strings.NewReplacer("<= ", " ", "< ", " ")

// fitsInSpan leaves out what a host might act on even in code.
func fitsInSpan(code string) bool {
	return strings.TrimSpace(code) != "" && !strings.ContainsAny(comparisons.Replace(code), "<@|")
}

// breaker is a zero-width space. A host finds mentions, references and links after it has undone all escapes.
const breaker = "&#8203;"

func escapeMarkdown(text string) string {
	var escaped strings.Builder
	isLetter := func(i int) bool {
		return i >= 0 && i < len(text) && text[i] < unicode.MaxASCII &&
			(unicode.IsLetter(rune(text[i])) || unicode.IsDigit(rune(text[i])))
	}
	isDigit := func(i int) bool { return i < len(text) && unicode.IsDigit(rune(text[i])) }
	for i, r := range text {
		switch {
		case r == '<':
			escaped.WriteString("&lt;")
		case r == '>':
			escaped.WriteString("&gt;")
		case r == '&':
			escaped.WriteString("&amp;")
		case r == '@',
			r == '.' && strings.HasSuffix(strings.ToLower(text[max(i-3, 0):i]), "www"),
			r == ':' && strings.HasPrefix(text[i:], "://"),
			r == '-' && strings.EqualFold(text[max(i-2, 0):i], "gh") && isDigit(i+1):
			escaped.WriteString(string(r) + breaker)
		case r == '#' || r == '!' && isDigit(i+1):
			escaped.WriteString(`\` + string(r) + breaker)
		case r == '_' && isLetter(i-1) && isLetter(i+1):
			escaped.WriteRune(r)
		case strings.ContainsRune("\\`*_[]|~$", r) || i == 0 && strings.ContainsRune("-+=", r):
			escaped.WriteString(`\` + string(r))
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
