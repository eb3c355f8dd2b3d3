package edit

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/resolve"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

var lineKeys = []string{"id", "when", "then", "overrides", "intent", "skip", "unclear", "holds", "assume", "reason"}

const lineExample = `{"id": "FEATURE:ID", "when": "...", "then": "..."}`

// line is one JSON object of the input.
type line struct {
	number                                                       int
	text                                                         string
	id, when, then, intent, skip, unclear, holds, assume, reason field
	overrides                                                    []field
}

// field is a string of a line. Its text is "" when it is absent, null or blank.
type field struct {
	text string
	line *line
	// offset is that of its opening quotation mark.
	offset int
}

func (l *line) fault(offset int, message string) Fault {
	return Fault{l.number, utf8.RuneCountInString(l.text[:min(offset, len(l.text))]) + 1, message}
}

func (f field) fault(message string) Fault { return f.line.fault(f.offset, message) }

// faultWithin places a fault at an offset into the decoded string.
func (f field) faultWithin(offset int, message string) Fault {
	raw, at := f.line.text, f.offset+1
	for offset > 0 && at < len(raw) {
		written, decoded := 1, 1
		if strings.HasPrefix(raw[at:], `\u`) {
			point, _ := strconv.ParseUint(raw[at+2:at+6], 16, 16) // the line is JSON
			written, decoded = 6, utf8.RuneLen(rune(point))
			if utf16.IsSurrogate(rune(point)) {
				decoded = 2
			}
		} else if raw[at] == '\\' {
			written = 2
		}
		at, offset = at+written, offset-decoded
	}
	return f.line.fault(at, message)
}

// readLines returns the sound lines, and the text of the others with their faults.
func readLines(data []byte) (lines []*line, refused string, faults []Fault) {
	file, fault := source.Decode("", data)
	if fault != nil {
		return nil, "", []Fault{{fault.At.Line, fault.At.Column, strings.Replace(fault.Message, "file's", "input's", 1)}}
	}
	for i, text := range strings.Split(file.Text, "\n") {
		if strings.TrimSpace(text) == "" {
			continue
		}
		l := &line{number: i + 1, text: text}
		own := l.decode()
		if own == nil {
			own = l.checkKeys()
		}
		if own == nil {
			lines = append(lines, l)
		} else {
			refused, faults = refused+text+"\n", append(faults, own...)
		}
	}
	if lines == nil && faults == nil {
		faults = []Fault{{Message: "the input has no line; each is one JSON object, such as " + lineExample}}
	}
	return lines, refused, faults
}

func (l *line) decode() (faults []Fault) {
	const advice = "; write one whole object on each line, such as " + lineExample
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(l.text), new(json.RawMessage)); errors.As(err, &syntax) {
		return []Fault{l.fault(max(int(syntax.Offset)-1, 0), "this is not JSON: "+syntax.Error()+advice)}
	}
	decoder := json.NewDecoder(strings.NewReader(l.text))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return []Fault{l.fault(0, "this is not an object"+advice)}
	}
	fields := map[string]*field{
		"id": &l.id, "when": &l.when, "then": &l.then, "intent": &l.intent, "skip": &l.skip,
		"unclear": &l.unclear, "holds": &l.holds, "assume": &l.assume, "reason": &l.reason,
	}
	seen := map[string]bool{}
	for decoder.More() {
		keyAt := int(decoder.InputOffset())
		keyAt += strings.IndexByte(l.text[keyAt:], '"')
		token, _ := decoder.Token() // the line is JSON
		key, _ := token.(string)
		value, valueAt := nextValue(decoder)
		switch {
		case seen[key]:
			message := "the key " + finding.Quote(key) + " is repeated; give each clause a line of its own"
			faults = append(faults, l.fault(keyAt, message))
		case key == "overrides":
			faults = append(faults, l.decodeOverrides(value, valueAt)...)
		case fields[key] == nil:
			faults = append(faults, l.fault(keyAt, unknownKey(key)))
		default:
			decoded, isText := l.fieldOf(value, valueAt)
			if !isText {
				faults = append(faults, decoded.fault(finding.Quote(key)+" must be a string"))
			}
			*fields[key] = decoded
		}
		seen[key] = true
	}
	return faults
}

// nextValue reads from JSON that is known to be valid.
func nextValue(decoder *json.Decoder) (value json.RawMessage, offset int) {
	_ = decoder.Decode(&value)
	return value, int(decoder.InputOffset()) - len(value)
}

func (l *line) fieldOf(value json.RawMessage, offset int) (decoded field, isText bool) {
	decoded = field{line: l, offset: offset}
	err := json.Unmarshal(value, &decoded.text)
	if strings.TrimSpace(decoded.text) == "" {
		decoded.text = ""
	}
	return decoded, err == nil
}

func (l *line) decodeOverrides(value json.RawMessage, offset int) []Fault {
	var names []string
	isBlank := func(name string) bool { return strings.TrimSpace(name) == "" }
	if json.Unmarshal(value, &names) != nil || slices.ContainsFunc(names, isBlank) {
		return []Fault{l.fault(offset, "`overrides` must be a list of names, such as [\"an-effect\", \"FEATURE:ID\"]")}
	}
	decoder := json.NewDecoder(strings.NewReader(string(value)))
	_, _ = decoder.Token() // the opening bracket
	for range names {
		item, at := nextValue(decoder)
		override, _ := l.fieldOf(item, offset+at)
		l.overrides = append(l.overrides, override)
	}
	return nil
}

func unknownKey(key string) string {
	if key == "also" {
		return "unknown key `also`; give each clause a line of its own, with the same `id`"
	}
	if nearest := new(finding.Suggester).Nearest(key, lineKeys); nearest != "" {
		return fmt.Sprintf("unknown key %s; did you mean `%s`?", finding.Quote(key), nearest)
	}
	return fmt.Sprintf("unknown key %s; expected `%s`", finding.Quote(key), strings.Join(lineKeys, "`, `"))
}

// checkKeys holds the line's keys against each other.
func (l *line) checkKeys() []Fault {
	says := l.when.text+l.then.text+l.intent.text+l.skip.text+l.unclear.text+l.holds.text != "" || l.overrides != nil
	var message string
	switch isAssumption := l.assume.text != ""; {
	case isAssumption && (says || l.id.text != ""):
		message = "a line with `assume` has only that and `reason`; put the rest on a line of its own"
	case isAssumption && l.reason.text == "":
		message = "`assume` needs a `reason`: why the world is always so"
	case isAssumption:
		return nil
	case l.reason.text != "":
		message = "`reason` goes only with `assume`"
	case l.id.text == "":
		message = "the line needs an `id`, as FEATURE:ID, or `assume`"
	case l.when.text != "" && l.then.text == "":
		message = "`when` needs a `then`: what the sentence demands"
	case slices.Contains(termsIn(l.when.text), resolve.UnreadCondition):
		message = "`" + resolve.UnreadCondition + "` stands for what a draft could not read; say what the condition is"
	case !says:
		message = "the line needs `then`, `holds`, `skip` or `unclear`"
	default:
		return nil
	}
	return []Fault{{Line: l.number, Message: message}}
}
