package guard

import (
	"fmt"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard/visible"
)

// Fault is the kind of a [Problem].
type Fault uint8

// The kinds of fault.
const (
	Malformed Fault = iota
	Undeclared
	Mistyped
)

// Problem is a fault in a guard's text.
type Problem struct {
	Fault   Fault
	Message string
	// Start and End are byte offsets into the text; End is exclusive.
	Start, End int
	// Name is the undeclared term, or the enum value that Choices does not list.
	Name string
	// Term is the one that is [Mistyped].
	Term Term
	// Choices holds the enum's values when Name is not one of them.
	Choices []string
}

func (t token) problem(fault Fault, message string) *Problem {
	return &Problem{Fault: fault, Message: message, Start: t.start, End: t.end()}
}

func (t token) describe() string {
	if t.kind == tokenEnd {
		return "the end of the guard"
	}
	return fmt.Sprintf("`%s`", visible.Name(fmt.Sprintf("%.80s", t.text)))
}

// quote picks the quotation mark that the text does not hold, since literals have no escapes.
func quote(text string) string {
	if strings.Contains(text, "'") {
		return `"` + text + `"`
	}
	return "'" + text + "'"
}
