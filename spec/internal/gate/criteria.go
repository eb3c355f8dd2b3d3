package gate

import (
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/lazy"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/markdown"
)

var (
	requirementLabel = lazy.Regexp(`(?i)(?:^|[^\pL])(?:requirements?[\s*_:]+)+`)
	// listedNumber is one item of the list after a label: a number or a span, and what parts it from the next.
	listedNumber = lazy.Regexp(`(?i)^(\d+(?:\.\d+)*)(?:\s*(?:\.{2,3}|[…–—-]|through|to)\s*(\d+(?:\.\d+)*))?` +
		`([\pL%]|[.-]\pL)?(?:\s*\([^()]*\))?((?:[\s*_]*(?:[,;&]|and\b))+[\s*_]*)?`)
)

func criteriaByRequirement(ids []string) map[int][]string {
	criteria := map[int][]string{}
	for _, id := range ids {
		if number, err := strconv.Atoi(leadingDigits(id)); err == nil && isDotted(id) {
			criteria[number] = append(criteria[number], id)
		}
	}
	return criteria
}

// readWholeRequirements takes a number with no dot for all the criteria of that Kiro requirement.
// Prose is full of such numbers, so they count only in a list that follows the label directly.
func (r *taskReader) readWholeRequirements(line markdown.Line) {
	if !r.dotted {
		return
	}
	for _, label := range requirementLabel().FindAllStringIndex(line.Text, -1) {
		for at, more := label[1], true; more; {
			item := listedNumber().FindStringSubmatch(line.Text[at:])
			if item == nil {
				break
			}
			first, last, unit, separator := item[1], item[2], item[3], item[4]
			if unit == "" && !strings.Contains(first+last, ".") {
				r.coverRequirements(first, last, item[0], line.Start+at)
			}
			at, more = at+len(item[0]), separator != ""
		}
	}
}

// coverRequirements is given an item of a list, which starts at an offset. Unless it is a span, last is "".
func (r *taskReader) coverRequirements(first, last, item string, start int) {
	from := r.coverRequirement(Reference{first, start, start + len(first)})
	if last == "" {
		return
	}
	end := len(first) + strings.Index(item[len(first):], last) + len(last)
	to := r.coverRequirement(Reference{last, start + end - len(last), start + end})
	if to < from {
		r.Backwards = append(r.Backwards, Reference{item[:end], start, start + end})
	}
	for number := range r.criteria {
		if from < number && number < to {
			r.coverAll(number)
		}
	}
}

func (r *taskReader) coverRequirement(written Reference) (number int) {
	number, _ = strconv.Atoi(written.Text) // too large a number becomes the largest, which is unknown too
	if r.criteria[number] == nil {
		r.refer(written)
	}
	r.coverAll(number)
	return number
}

func (r *taskReader) coverAll(requirement int) {
	for _, id := range r.criteria[requirement] {
		r.Covered[id] = true
	}
}
