// Package guard is the language of conditions: "mode == 'normal' and depth < 5".
//
// [Parse] reads a condition, [Syntax.Check] gives it types, [Guard.Holds]
// evaluates it on one state, and an [Encoding] turns guards into circuit gates.
package guard

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
)

// Term is the name of something a guard can test.
type Term string

// Kind is the type of a term.
type Kind uint8

// The kinds of term.
const (
	Bool Kind = iota
	Enum
	Int
)

// Value is a term's value: 0 or 1 for a boolean, the position in the
// declaration for an enum, and the number itself for an integer.
type Value int64

// State gives terms their values.
type State map[Term]Value

// MaxEnumValues is the most values an enum may have.
const MaxEnumValues = 10_000

// Domain is the set of values that a term can take. It is never empty.
type Domain struct {
	kind     Kind
	event    bool
	inferred bool
	min, max Value
	names    []string
	values   map[string]Value
	// points holds a decimal's constants, ascending.
	points []*big.Rat
}

var boolean = &Domain{kind: Bool, max: 1}

// Boolean returns the domain of false and true.
func Boolean() *Domain { return boolean }

var event = &Domain{kind: Bool, event: true, max: 1}

// Event returns the domain of a boolean that is never true together with another of this domain.
func Event() *Domain { return event }

// IsEvent reports whether the domain is [Event].
func (d *Domain) IsEvent() bool { return d.event }

// Enumeration returns the domain of the given names, which must be distinct.
func Enumeration(names []string) (*Domain, error) {
	switch {
	case len(names) == 0:
		return nil, errors.New("an enum needs at least one value")
	case len(names) > MaxEnumValues:
		return nil, fmt.Errorf("the enum has %d values, over the limit of 10,000", len(names))
	}
	values := make(map[string]Value, len(names))
	for i, name := range names {
		if _, repeated := values[name]; repeated {
			return nil, fmt.Errorf("the enum lists %s twice", quote(name))
		}
		values[name] = Value(i)
	}
	return &Domain{kind: Enum, max: Value(len(names) - 1), names: slices.Clone(names), values: values}, nil
}

// Integers returns the domain from low to high, both included.
func Integers(low, high int64) (*Domain, error) {
	if low > high {
		return nil, fmt.Errorf("min (%d) is greater than max (%d)", low, high)
	}
	return &Domain{kind: Int, min: Value(low), max: Value(high)}, nil
}

// Kind returns the type of the domain's values.
func (d *Domain) Kind() Kind { return d.kind }

// Equal reports whether both domains have the same values in the same order.
func (d *Domain) Equal(other *Domain) bool {
	isSame := func(a, b *big.Rat) bool { return a.Cmp(b) == 0 }
	return d.kind == other.kind && d.event == other.event && d.min == other.min && d.max == other.max &&
		slices.Equal(d.names, other.names) && slices.EqualFunc(d.points, other.points, isSame)
}

// Name returns a value as plain text: true, 42, or an enum's name without quotes.
func (d *Domain) Name(v Value) string {
	switch d.kind {
	case Bool:
		return strconv.FormatBool(v == 1)
	case Enum:
		return d.names[v]
	default:
		if d.IsDecimal() {
			return d.decimalWithin(v, v)
		}
		return strconv.FormatInt(int64(v), 10)
	}
}

// ValueNamed is the inverse of Name, and reports whether the domain has such a value.
func (d *Domain) ValueNamed(name string) (Value, bool) {
	switch d.kind {
	case Bool:
		value := slices.Index([]string{"false", "true"}, name)
		return Value(value), value >= 0
	case Enum:
		value, listed := d.values[name]
		return value, listed
	default:
		if d.IsDecimal() {
			return d.decimalNamed(name)
		}
		value, err := strconv.ParseInt(name, 10, 64)
		return Value(value), err == nil && d.min <= Value(value) && Value(value) <= d.max
	}
}

// Bounds returns the least and the greatest value.
func (d *Domain) Bounds() (low, high Value) { return d.min, d.max }

// Names returns an enum's values in order. The caller must not change them.
func (d *Domain) Names() []string { return d.names }

// Literal returns a value as a guard writes it.
func (d *Domain) Literal(v Value) string {
	if d.kind == Enum {
		return quote(d.names[v])
	}
	return d.Name(v)
}
