package gate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/markdown"
)

// Reference is an id, or a span of them, where a task list has it.
type Reference struct {
	Text       string
	Start, End int
}

// Tasks is what a task list says of a feature's requirements.
type Tasks struct {
	Covered map[string]bool
	// Unknown has the first use of each id that the feature lacks, and Backwards each span that ends before it starts.
	Unknown, Backwards []Reference
}

const usualFamily = "REQ-"

func isSpanJoint(text string) bool {
	return slices.Contains([]string{"...", "..", "…", "-", "–", "—", "through", "to"}, strings.TrimSpace(text))
}

// textBetween takes offsets into the whole file.
func textBetween(line markdown.Line, start, end int) string {
	return line.Text[start-line.Start : end-line.Start]
}

// numbered is an id that is a family's prefix and a number, such as FR-003.
type numbered struct {
	Reference
	family string
	number uint64
	// spans is false when the number is too large to end a span.
	spans bool
}

func byNumber(a, b numbered) int { return cmp.Compare(a.number, b.number) }

func splitID(id string) (numbered, bool) {
	family := strings.TrimRight(id, "0123456789")
	number, err := strconv.ParseUint(id[len(family):], 10, 32)
	isNumbered := family != id && strings.HasSuffix(family, "-") &&
		family == strings.ToUpper(family) && isLetter(family[0])
	return numbered{family: family, number: number, spans: err == nil}, isNumbered
}

type taskReader struct {
	Tasks
	declared map[string]bool
	// families holds each family's declared ids, by number.
	families map[string][]numbered
	seen     map[string]bool
	// dotted is true when the ids are Kiro's, such as 3.2.
	dotted bool
	// criteria holds such ids under their requirement's number.
	criteria map[int][]string
}

// ReadTasks finds the references to some ids in every line outside a fenced block.
func ReadTasks(text string, ids []string) Tasks {
	r := taskReader{
		Tasks: Tasks{Covered: map[string]bool{}}, declared: map[string]bool{}, seen: map[string]bool{},
		families: map[string][]numbered{usualFamily: nil}, criteria: criteriaByRequirement(ids),
	}
	for _, id := range ids {
		r.declared[id], r.dotted = true, r.dotted || isDotted(id)
		if n, isNumbered := splitID(id); isNumbered {
			n.Text = id
			r.families[n.family] = append(r.families[n.family], n)
		}
	}
	for _, members := range r.families {
		slices.SortStableFunc(members, byNumber)
	}
	for line := range markdown.Lines(text) {
		if line.Fence < 0 {
			r.readNumbered(line)
			r.readOthers(line)
			r.readWholeRequirements(line)
		}
	}
	return r.Tasks
}

func (r *taskReader) refer(to Reference) {
	if r.declared[to.Text] {
		r.Covered[to.Text] = true
	} else if !r.seen[to.Text] {
		r.seen[to.Text], r.Unknown = true, append(r.Unknown, to)
	}
}

// numberedAt returns the id, in any case, that starts at an offset of a line.
func (r *taskReader) numberedAt(line markdown.Line, at int) (numbered, bool) {
	text := line.Text[at:]
	for end := 1; end < min(len(text), 40) && (isAlphanumeric(text[end]) || text[end] == '-'); end++ {
		if text[end] != '-' || end+1 == len(text) || !english.IsDigit(text[end+1]) {
			continue
		}
		family, digits := strings.ToUpper(text[:end+1]), leadingDigits(text[end+1:])
		members, known := r.families[family]
		if known && (len(digits) >= 3 || len(members) > 0 && len(members[0].Text) < len(family)+3) {
			n, _ := splitID(family + digits)
			length := len(family) + len(digits)
			if length < len(text) && r.declared[text[:length+1]] && isLetter(text[length]) {
				length++
			}
			n.Reference = Reference{text[:length], line.Start + at, line.Start + at + length}
			return n, true
		}
	}
	return numbered{}, false
}

func (r *taskReader) readNumbered(line markdown.Line) {
	var previous numbered
	for at := 0; at < len(line.Text); at++ {
		if !isLetter(line.Text[at]) || at > 0 && isLetter(line.Text[at-1]) {
			continue
		}
		n, found := r.numberedAt(line, at)
		if !found {
			continue
		}
		if strings.HasPrefix(n.Text, n.family) {
			r.refer(n.Reference)
		}
		at = n.End - line.Start - 1
		if previous.family != n.family || !isSpanJoint(strings.ToLower(textBetween(line, previous.End, n.Start))) {
			previous = n
			continue
		}
		r.span(previous, n, line)
		previous = numbered{}
	}
}

func (r *taskReader) span(first, last numbered, line markdown.Line) {
	if !first.spans || !last.spans {
		return
	}
	if last.number < first.number {
		r.Backwards = append(r.Backwards, Reference{textBetween(line, first.Start, last.End), first.Start, last.End})
	}
	members := r.families[first.family]
	from, _ := slices.BinarySearchFunc(members, first, byNumber)
	for _, member := range members[from:] {
		if member.number > last.number {
			break
		}
		r.Covered[member.Text] = true
	}
}

func isDotted(id string) bool {
	rest, cut := strings.CutPrefix(id[len(leadingDigits(id)):], ".")
	return cut && english.IsDigit(id[0]) && rest != "" && leadingDigits(rest) == rest
}

// readOthers takes any other id as a whole word. Kiro numbers its tasks as it does
// its requirements, so there a number counts only after the word "requirement".
func (r *taskReader) readOthers(line markdown.Line) {
	isPart := func(c byte) bool { return isAlphanumeric(c) || c >= 0x80 || strings.IndexByte("-.~_", c) >= 0 }
	afterLabel, previous := false, ""
	for at := 0; at < len(line.Text); at++ {
		end := at
		for end < len(line.Text) && isPart(line.Text[end]) {
			end++
		}
		word := strings.Trim(line.Text[at:end], "-._")
		place := Reference{word, line.Start + at, line.Start + end}
		first, last, _ := strings.Cut(strings.ReplaceAll(word, "–", "-"), "-")
		switch {
		case strings.HasPrefix(strings.ToLower(word), "requirement"):
			afterLabel = true
		case r.dotted && afterLabel && isDotted(first) && isDotted(last):
			r.coverCriteria(first, last)
		case r.dotted && afterLabel && isDotted(word):
			r.refer(place)
			if isDotted(previous) && isSpanJoint(line.Text[strings.LastIndex(line.Text[:at], previous)+len(previous):at]) {
				r.coverCriteria(previous, word)
			}
			previous = word
		case r.declared[word] && !isDotted(word):
			r.Covered[word] = true
		}
		at = end
	}
}

// coverCriteria covers a run of one requirement's criteria, such as 3.1-3.4.
func (r *taskReader) coverCriteria(first, last string) {
	group, from, _ := strings.Cut(first, ".")
	number, _ := strconv.Atoi(from)
	end, _ := strconv.Atoi(strings.TrimPrefix(last, group+"."))
	for id := first; r.declared[id] && number <= end; id = group + "." + strconv.Itoa(number) {
		r.Covered[id] = true
		number++
	}
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func isAlphanumeric(c byte) bool { return isLetter(c) || english.IsDigit(c) }

func leadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
}
