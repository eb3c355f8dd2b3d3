package guard

import (
	"math/big"
	"regexp"
	"slices"
	"sync"
)

// A decimal domain is an integer one over the places of its constants: value 2i+1 is the constant
// at i, and each even value stands for all the numbers between its neighbours. No guard can tell those apart.

// decimalSyntax is bounded, so that no literal makes arithmetic slow.
var decimalSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^-?[0-9]{1,40}(\.[0-9]{1,40})?$`)
})

func parseDecimal(text string) (*big.Rat, bool) {
	if !decimalSyntax().MatchString(text) {
		return nil, false
	}
	return new(big.Rat).SetString(text)
}

func formatDecimal(number *big.Rat) string {
	digits, _ := number.FloatPrec()
	return number.FloatString(digits)
}

func inferDecimal(literals []string) *Domain {
	var points []*big.Rat
	for _, literal := range literals {
		if number, ok := parseDecimal(literal); ok {
			points = append(points, number)
		}
	}
	slices.SortFunc(points, (*big.Rat).Cmp)
	points = slices.CompactFunc(points, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 })
	return &Domain{kind: Int, inferred: true, max: Value(2 * len(points)), points: points}
}

// IsDecimal reports whether the domain, whose kind is [Int], has a number between any two.
// Its values are then places in an order, and only [Domain.Name] gives a number.
func (d *Domain) IsDecimal() bool { return d.points != nil }

func (d *Domain) decimalNamed(text string) (Value, bool) {
	number, ok := parseDecimal(text)
	if !ok {
		return 0, false
	}
	i, found := slices.BinarySearchFunc(d.points, number, (*big.Rat).Cmp)
	return Value(2*i + 1), found
}

// decimalEnds returns the ends of a run of values, each nil where there is none.
// An end is part of the run if its value is odd.
func (d *Domain) decimalEnds(low, high Value) (from, to *big.Rat) {
	if low > d.min {
		from = d.points[(low-1)/2]
	}
	if high < d.max {
		to = d.points[high/2]
	}
	return from, to
}

// decimalWithin returns the least number of a run, or else its middle, or else one at or near its only end.
func (d *Domain) decimalWithin(low, high Value) string {
	number := new(big.Rat)
	switch from, to := d.decimalEnds(low, high); {
	case low%2 == 1:
		number = from
	case from != nil && to != nil:
		number.Add(from, to).Mul(number, big.NewRat(1, 2))
	case from != nil:
		number.Add(from, big.NewRat(1, 1))
	case high%2 == 1:
		number = to
	case to != nil:
		number.Sub(to, big.NewRat(1, 1))
	}
	return formatDecimal(number)
}
