package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// A comment holds 65,536 characters. Counting bytes is safe whatever a character is, and leaves room for a bot's
// own lines. People stop reading long before that, so only --verbose uses it all.
const (
	longestComment     = 64_000
	longestCommentLine = 1200
	longestBrief       = 240

	roomInFull  = 9_000
	roomInBrief = 4_000
)

// markdownItems shows the first items in full, then some by their first line, and counts the rest.
// taken is the size of the rest of the comment.
func markdownItems(result *report.Report, items []item, taken int, options Options) string {
	room := longestComment - taken
	inFull := room - roomInBrief
	homes := productsOf(result)
	var text strings.Builder
	shown := 0
	for ; shown < len(items); shown++ {
		entry := markdownItem(items[shown], homes.of(items[shown].lead()))
		size := text.Len() + len(entry)
		if size > inFull || size > roomInFull && shown > 0 && !options.Verbose {
			break
		}
		text.WriteString(entry)
	}
	if shown == len(items) {
		return text.String()
	}

	room = min(room, text.Len()+roomInBrief)
	text.WriteString("\n**In brief**, without sentences or advice, which `ears-sdd lint` prints:\n")
	for ; shown < len(items); shown++ {
		entry := markdownHeadline(items[shown].lead(), shorten(listLines(items[shown])[0].text, longestBrief))
		if text.Len()+len(entry) > room {
			fmt.Fprintf(&text, "\n**Left out to keep this short:** %s. The JSON report has them all.\n",
				totals(leftOut(items[shown:])))
			break
		}
		text.WriteString(entry)
	}
	return text.String()
}

func leftOut(items []item) report.Summary {
	var rest report.Report
	for _, finding := range slices.Concat(items...) {
		rest.Findings = append(rest.Findings, *finding)
	}
	rest.Conclude()
	return rest.Summary
}
