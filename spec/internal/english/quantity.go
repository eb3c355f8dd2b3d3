package english

import (
	"cmp"
	"math/big"
)

// Relation is a comparison, spelt as in a guard.
type Relation string

// The relations.
const (
	Equal   Relation = "=="
	Unequal Relation = "!="
	Below   Relation = "<"
	AtMost  Relation = "<="
	Above   Relation = ">"
	AtLeast Relation = ">="
)

var complements = map[Relation]Relation{
	Equal: Unequal, Unequal: Equal, Below: AtLeast, AtLeast: Below, Above: AtMost, AtMost: Above,
}

// Complement returns the relation that holds where this one does not.
func (r Relation) Complement() Relation { return complements[r] }

// Unit measures a dimension: x of it is x*Size + Zero.
type Unit struct {
	Name, Dimension string
	Size, Zero      *big.Rat
}

// Amount is a number as written. Its unit is nil when it has none that is known.
type Amount struct {
	Number *big.Rat
	Unit   *Unit
}

// Dimension is empty for a bare number.
func (a Amount) Dimension() string {
	if a.Unit == nil {
		return ""
	}
	return a.Unit.Dimension
}

// absolute is the amount in its dimension's base unit.
func (a Amount) absolute() *big.Rat {
	if a.Unit == nil {
		return a.Number
	}
	scaled := new(big.Rat).Mul(a.Number, a.Unit.Size)
	return scaled.Add(scaled, a.Unit.Zero)
}

// In converts to a unit of the same dimension. A bare number is taken to be in that unit already.
func (a Amount) In(target *Unit) *big.Rat {
	if a.Unit == nil || target == nil {
		return a.Number
	}
	shifted := new(big.Rat).Sub(a.absolute(), target.Zero)
	return shifted.Quo(shifted, target.Size)
}

// Bound is one comparison with an amount.
type Bound struct {
	Relation Relation
	Amount
}

// Between returns the two bounds of a range. Its ends may come in either order, and one may have the unit for both.
func Between(low, high Amount) []Bound {
	low.Unit, high.Unit = cmp.Or(low.Unit, high.Unit), cmp.Or(high.Unit, low.Unit)
	if low.absolute().Cmp(high.absolute()) > 0 {
		low, high = high, low
	}
	return []Bound{{AtLeast, low}, {AtMost, high}}
}

// Compatible reports whether some amount is within all the bounds.
func Compatible(bounds ...Bound) bool {
	for i, a := range bounds {
		for _, b := range bounds[:i] {
			if a.Dimension() == b.Dimension() && (a.excludes(b) || b.excludes(a)) {
				return false
			}
		}
	}
	return true
}

// excludes reports whether all that a allows lies below all that b allows, or is the one value that b forbids.
func (a Bound) excludes(b Bound) bool {
	order := a.absolute().Cmp(b.absolute())
	if a.Relation == Equal && b.Relation == Unequal {
		return order == 0
	}
	hasTop := a.Relation == Equal || a.Relation == Below || a.Relation == AtMost
	hasBottom := b.Relation == Equal || b.Relation == Above || b.Relation == AtLeast
	return hasTop && hasBottom && (order < 0 || order == 0 && (a.Relation == Below || b.Relation == Above))
}

// Decimal writes a number with no more places than it needs.
func Decimal(number *big.Rat) string {
	places, _ := number.FloatPrec()
	return number.FloatString(places)
}
