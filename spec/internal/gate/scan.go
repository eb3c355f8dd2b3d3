package gate

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Marker exempts the hits on its own line and the next, when a colon and a reason follow it.
const Marker = "ears-sdd:allow-requirement-id"

// Lengths, in characters.
const (
	shortestReason = 10
	shortestText   = 40
	shortestLine   = 20
)

// Requirement is what source code must not repeat.
type Requirement struct{ ID, Text string }

// Hit is a place where a file names a requirement or copies its text.
type Hit struct {
	// Requirement is a position in the scanner's list.
	Requirement int
	IsText      bool
	// Line counts from 1. It is 0 for a text that is spread too thin for any line to show it.
	Line, Start, End int
}

// Exemption is a marker in a file.
type Exemption struct {
	Line, Start, End int
	HasReason        bool
}

// Scanner finds any of many requirements in one pass over a file.
type Scanner struct {
	byID  map[string][]int
	texts []string
	// byEnding files each text under its last bytes, since requirements mostly start alike.
	byEnding map[string][]int
	lastByte [256]bool
}

const endingLength = 32

// NewScanner leaves out ids such as 3.2 and "export", which code has for other reasons.
func NewScanner(requirements []Requirement) *Scanner {
	s := &Scanner{byID: map[string][]int{}, byEnding: map[string][]int{}, texts: make([]string, len(requirements))}
	for i, r := range requirements {
		if strings.ContainsAny(r.ID, "0123456789") && r.ID != strings.ToLower(r.ID) {
			s.byID[r.ID] = append(s.byID[r.ID], i)
		}
		if text := normalise(r.Text); utf8.RuneCountInString(text) >= shortestText {
			ending := text[len(text)-endingLength:]
			s.texts[i], s.byEnding[ending], s.lastByte[text[len(text)-1]] = text, append(s.byEnding[ending], i), true
		}
	}
	return s
}

func normalise(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

// Scan returns a file's hits and markers.
func (s *Scanner) Scan(text string) (hits []Hit, markers []Exemption) {
	var lines []Hit
	start := 0
	for whole := range strings.Lines(text) {
		line := strings.TrimSuffix(whole, "\n")
		lines = append(lines, Hit{Line: len(lines) + 1, Start: start, End: start + len(line)})
		hits = s.appendIDs(hits, line, lines[len(lines)-1])
		if at := strings.Index(line, Marker); at >= 0 {
			reason, hasColon := strings.CutPrefix(strings.TrimSpace(line[at+len(Marker):]), ":")
			hasReason := hasColon && utf8.RuneCountInString(strings.TrimSpace(reason)) >= shortestReason
			markers = append(markers, Exemption{len(lines), start + at, start + at + len(Marker), hasReason})
		}
		start += len(whole)
	}
	var normalised []string
	for _, i := range s.textsIn(normalise(text)) {
		for _, line := range lines[len(normalised):] {
			normalised = append(normalised, normalise(text[line.Start:line.End]))
		}
		hit := Hit{}
		for n, line := range normalised {
			if utf8.RuneCountInString(line) >= shortestLine &&
				(strings.Contains(line, s.texts[i]) || strings.Contains(s.texts[i], line)) {
				hit = lines[n]
				break
			}
		}
		hit.Requirement, hit.IsText = i, true
		hits = append(hits, hit)
	}
	return hits, markers
}

func (s *Scanner) appendIDs(hits []Hit, line string, place Hit) []Hit {
	start := 0
	for at, r := range line + " " {
		if r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			continue
		}
		for _, i := range s.byID[line[min(start, at):at]] {
			hits = append(hits, Hit{Requirement: i, Line: place.Line, Start: place.Start + start, End: place.Start + at})
		}
		start = at + utf8.RuneLen(r)
	}
	return hits
}

func (s *Scanner) textsIn(normalised string) (found []int) {
	seen := map[int]bool{}
	for end := endingLength; end <= len(normalised); end++ {
		if !s.lastByte[normalised[end-1]] {
			continue
		}
		for _, i := range s.byEnding[normalised[end-endingLength:end]] {
			if !seen[i] && strings.HasSuffix(normalised[:end], s.texts[i]) {
				seen[i], found = true, append(found, i)
			}
		}
	}
	return found
}
