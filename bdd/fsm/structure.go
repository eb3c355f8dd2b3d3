// Package fsm reads explicit Kripke structures and their formulas. It checks
// them by labelling, and also states them as circuits for the symbolic engine.
// The two share the readers and nothing else, so each is a check on the other.
package fsm

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/bdd/input"
)

// State is a state's number. The initial state is 0.
type State int32

// Structure is a graph in which every state has a successor, and the atoms that hold in each.
type Structure struct {
	atoms []string
	// labels holds each state's bits as they are written.
	labels     []string
	successors [][]State
}

// States returns the number of states.
func (s *Structure) States() int { return len(s.labels) }

// Atoms returns the atoms that hold in a state, in the order they are declared.
func (s *Structure) Atoms(state State) []string {
	atoms := []string{}
	for i, atom := range s.atoms {
		if s.labels[state][i] == '1' {
			atoms = append(atoms, atom)
		}
	}
	return atoms
}

// Model is a structure and the questions about it.
type Model struct {
	*Structure
	formulas, justice []*formula
}

// Read reads a structure and the questions about it. An error is an [*input.Error].
func Read(source *input.Source, questions input.Questions) (*Model, error) {
	m := &Model{}
	err := input.Catch(func() {
		r := &reader{Source: source}
		r.advance()
		m.Structure = r.structure()
		for _, text := range questions.Formulas {
			m.formulas = append(m.formulas, parseFormula(text, m.atoms, true))
		}
		for _, text := range questions.Justice {
			m.justice = append(m.justice, parseFormula(text, m.atoms, false))
		}
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// reader splits at white space, and takes "," ";" and "#" as words of their own.
type reader struct {
	*input.Source
	word   string
	offset int
}

const (
	blanks = " \t\n\r\f\v\u00a0"
	marks  = ",;#"
)

func (r *reader) advance() (taken string) {
	taken = r.word
	rest := r.Text[r.offset+len(r.word):]
	for rest != "" && (rest[0] == ' ' || rest[0] == '\n') {
		rest = rest[1:]
	}
	if rest != "" && (rest[0] < '!' || rest[0] > '~') {
		rest = strings.TrimLeft(rest, blanks)
	}
	length := strings.IndexFunc(rest, func(c rune) bool {
		return c < '0' && strings.ContainsRune(blanks+marks, c) || c == ';' || c == '\u00a0'
	})
	if length < 0 {
		length = len(rest)
	}
	r.offset, r.word = len(r.Text)-len(rest), rest[:max(length, min(len(rest), 1))]
	return taken
}

func (r *reader) expected(what string) {
	found := fmt.Sprintf("`%.80s`", r.word)
	if r.word == "" {
		found = "the end of the file"
	}
	r.Fail(r.offset, fmt.Sprintf("expected %s, found %s", what, found))
}

func (r *reader) expect(word string) {
	if r.word != word {
		r.expected("`" + word + "`")
	}
	r.advance()
}

// number returns a number and its offset.
func (r *reader) number(what string) (value, offset int) {
	parsed, err := strconv.ParseUint(r.word, 10, 31)
	if err != nil {
		r.expected(what)
	}
	offset = r.offset
	r.advance()
	return int(parsed), offset
}

func (r *reader) structure() *Structure {
	r.expect("STATES")
	states, statesAt := r.number("the number of states")
	// Each state takes more bytes than its number, so this also keeps a wrong count from exhausting memory.
	if states == 0 || states > len(r.Text)/(len(strconv.Itoa(states))+1) {
		r.Fail(statesAt, fmt.Sprintf("STATES is %d, which is not the number of states described", states))
	}
	r.expect("ARCS")
	arcs, arcsAt := r.number("the number of arcs")
	s := &Structure{atoms: r.atomNames(), labels: make([]string, states), successors: make([][]State, states)}

	described, listed := 0, 0
	for r.expect("#"); r.word != "END"; r.expect("#") {
		described, listed = described+1, listed+r.state(s)
		if r.word == "" {
			r.expected("`#END`")
		}
	}
	r.advance()
	switch {
	case r.word != "":
		r.expected("nothing after `#END`")
	case described != states:
		r.Fail(statesAt, fmt.Sprintf("STATES is %d, but %d are described", states, described))
	case listed != arcs:
		r.Fail(arcsAt, fmt.Sprintf("ARCS is %d, but %d are listed", arcs, listed))
	}
	return s
}

func (r *reader) atomNames() (atoms []string) {
	r.expect("ATOMIC")
	seen := map[string]bool{}
	for r.word != ";" {
		if r.word == "" || nameLength(r.word) != len(r.word) || isReserved(r.word) {
			r.expected("an atom's name or `;`")
		}
		if seen[r.word] {
			r.Fail(r.offset, fmt.Sprintf("the atom `%.80s` is declared twice", r.word))
		}
		seen[r.word] = true
		atoms = append(atoms, r.advance())
		if r.word == "," {
			r.advance()
		}
	}
	r.advance()
	return atoms
}

// state reads one state, and returns its number of arcs.
func (r *reader) state(s *Structure) int {
	inRange := func(what string) (State, int) {
		number, offset := r.number(what)
		if number >= s.States() {
			r.Fail(offset, fmt.Sprintf("state %d is out of range: STATES is %d, so they are numbered from 0 to %d", number, s.States(), s.States()-1))
		}
		return State(number), offset
	}
	state, at := inRange("a state's number or `END`")
	if s.successors[state] != nil {
		r.Fail(at, fmt.Sprintf("state %d is described twice", state))
	}
	if len(s.atoms) > 0 {
		if len(r.word) != len(s.atoms) || strings.Trim(r.word, "01") != "" {
			r.expected(fmt.Sprintf("%d bits, one for each atom", len(s.atoms)))
		}
		s.labels[state] = r.advance()
	}
	for r.word != "#" && r.word != "" {
		successor, _ := inRange("a successor or `#`")
		s.successors[state] = append(s.successors[state], successor)
	}
	if s.successors[state] == nil {
		r.Fail(at, fmt.Sprintf("state %d has no successor; give it an arc to itself if it is final", state))
	}
	return len(s.successors[state])
}
