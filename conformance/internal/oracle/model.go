// Package oracle is the naive method: it makes random projects, and finds their
// contradictions by trying every pair in every state. It shares no code with
// the product, which sees these projects only as files.
package oracle

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Term ranges over the numbers from Low to High. For an enum they index Names.
type Term struct {
	Name            string
	Low, High       int64
	IsBool, IsEvent bool
	Names           []string

	// Inferred is true when no file declares the term. Low and High of such
	// a number lie beyond its constants, and stand for all that is further out.
	Inferred bool
	// IsDecimal makes the values count quarters. Constants are halves, so a value lies between any two.
	IsDecimal bool
	// hasFraction is true when a constant such as 0.5 makes the term a decimal, so that 1.0 can be written 1.
	hasFraction bool
	// unused holds the Names of an inferred enum that nothing mentions, and that it therefore lacks.
	unused []int64
}

func (t *Term) isInt() bool { return !t.IsBool && t.Names == nil }

func (t *Term) literal(value int64) string {
	switch {
	case t.IsBool:
		return strconv.FormatBool(value == 1)
	case t.Names != nil:
		return "'" + t.Names[value] + "'"
	case t.IsDecimal && t.hasFraction:
		return quarters(float64(value))
	case t.IsDecimal:
		return strconv.FormatFloat(float64(value)/4, 'f', 2, 64)
	}
	return strconv.FormatInt(value, 10)
}

func quarters(count float64) string { return strconv.FormatFloat(count/4, 'f', -1, 64) }

// values avoids "value <= High", which never fails at the largest integer.
func (t *Term) values() (values []int64) {
	for offset := range t.High - t.Low + 1 {
		if !slices.Contains(t.unused, t.Low+offset) {
			values = append(values, t.Low+offset)
		}
	}
	return values
}

type state map[*Term]int64

// Operator is a connective, a temporal operator, a comparison, or one of the constants.
type Operator string

// Condition is a guard. It is a comparison when it has a term.
type Condition struct {
	Operator Operator
	Operands []*Condition
	Term     *Term
	Value    int64
	// Listed is true for an "or" of two equations that is written with `in`.
	Listed bool
}

func (c *Condition) holds(s state) bool {
	switch c.Operator {
	case "true", "false":
		return c.Operator == "true"
	case "not":
		return !c.Operands[0].holds(s)
	case "and":
		return c.Operands[0].holds(s) && c.Operands[1].holds(s)
	case "or":
		return c.Operands[0].holds(s) || c.Operands[1].holds(s)
	}
	value := s[c.Term]
	return value < c.Value && slices.Contains([]Operator{"<", "<=", "!="}, c.Operator) ||
		value == c.Value && slices.Contains([]Operator{"==", "<=", ">="}, c.Operator) ||
		value > c.Value && slices.Contains([]Operator{">", ">=", "!="}, c.Operator)
}

func (c *Condition) comparisons() (found []*Condition) {
	if c.Term != nil {
		return []*Condition{c}
	}
	for _, operand := range c.Operands {
		found = append(found, operand.comparisons()...)
	}
	return found
}

// String writes only the parentheses that precedence needs.
func (c *Condition) String() string {
	operand := func(i int) string {
		inner := c.Operands[i]
		if inner.Operator == "or" && c.Operator != "or" && !inner.Listed || inner.Operator == "and" && c.Operator == "not" {
			return "(" + inner.String() + ")"
		}
		return inner.String()
	}
	switch {
	case c.Listed:
		return c.asList("in")
	case c.Operator == "not" && c.Operands[0].Listed:
		return c.Operands[0].asList("not in")
	case c.Operator == "E" || c.Operator == "A":
		return fmt.Sprintf("%s[%s U %s]", c.Operator, c.Operands[0], c.Operands[1])
	case len(c.Operands) == 1 && c.Operator != "not":
		return fmt.Sprintf("%s (%s)", c.Operator, c.Operands[0])
	case len(c.Operands) == 2:
		return operand(0) + " " + string(c.Operator) + " " + operand(1)
	case len(c.Operands) == 1:
		return "not " + operand(0)
	case c.Term == nil:
		return string(c.Operator)
	case c.Term.IsBool && c.Operator == "==" && c.Value == 1:
		return c.Term.Name
	}
	return fmt.Sprintf("%s %s %s", c.Term.Name, c.Operator, c.Term.literal(c.Value))
}

func (c *Condition) asList(keyword string) string {
	t := c.Operands[0].Term
	return fmt.Sprintf("%s %s [%s, %s]", t.Name, keyword, t.literal(c.Operands[0].Value), t.literal(c.Operands[1].Value))
}

// Requirement is one modelled requirement. Intent may be empty.
type Requirement struct {
	Feature, ID    string
	When           *Condition
	Effect, Intent string
}

// Precedence is one entry. Effects is nil when it counts everywhere.
type Precedence struct {
	Over, Under string
	Effects     []string
}

// Project is a whole project. Its requirements are ordered by feature and id.
type Project struct {
	Terms           []*Term
	Effects         []string
	Clashes         [][2]string
	Intentions      []string
	Precedence      []Precedence
	Requirements    []*Requirement
	StateBudget     int
	WholeComponents bool
}

// Files writes the project out. Declarations are dealt round the features, since they count everywhere.
func (p *Project) Files() map[string]string {
	files := map[string]string{}
	add := func(path, text string) { files[path] += text + "\n" }
	for _, r := range p.Requirements {
		add(r.Feature+"/spec.md", fmt.Sprintf("- %s: The system shall %s.", r.ID, r.Effect))
	}
	var models []string
	for _, path := range slices.Sorted(maps.Keys(files)) {
		models = append(models, strings.Replace(path, "spec.md", "model.toml", 1))
	}
	for i, t := range p.Terms {
		add(models[i%len(models)], fmt.Sprintf("[terms.%s]\ndomain = %s", t.Name, t.domain()))
	}
	for i, effect := range p.Effects {
		var others []string
		for _, clash := range p.Clashes {
			if clash[0] == effect {
				others = append(others, clash[1])
			}
		}
		add(models[i%len(models)], fmt.Sprintf("[effects.%s]\nconflicts_with = %s", effect, list(others)))
	}
	for _, r := range p.Requirements {
		add(r.Feature+"/model.toml", fmt.Sprintf("[requirements.%s]\nwhen = %q\nthen = %q\nintent = %q", r.ID, r.When, r.Effect, r.Intent))
	}
	files[".specify/intentions.toml"] = p.intentionsFile()
	add(".specify/ears-sdd.toml", fmt.Sprintf("state_space_budget = %d", p.StateBudget))
	if p.WholeComponents {
		add(".specify/ears-sdd.toml", "budget_scope = 'component'")
	}
	return files
}

func (p *Project) intentionsFile() string {
	var text strings.Builder
	for _, id := range p.Intentions {
		fmt.Fprintf(&text, "[intentions.%s]\nstatement = 's'\nrationale = 'r'\n", id)
	}
	for _, entry := range p.Precedence {
		fmt.Fprintf(&text, "[[precedence]]\nover = %q\nunder = %q\n", entry.Over, entry.Under)
		if entry.Effects != nil {
			fmt.Fprintf(&text, "effects = %s\n", list(entry.Effects))
		}
	}
	return text.String()
}

func (t *Term) domain() string {
	switch {
	case t.IsEvent:
		return "{ kind = 'event' }"
	case t.IsBool:
		return "{ kind = 'bool' }"
	case t.Names != nil:
		return "{ kind = 'enum', values = " + list(t.Names) + " }"
	}
	return fmt.Sprintf("{ kind = 'int', min = %d, max = %d }", t.Low, t.High)
}

func list(names []string) string {
	if len(names) == 0 {
		return "[]"
	}
	return "['" + strings.Join(names, "', '") + "']"
}
