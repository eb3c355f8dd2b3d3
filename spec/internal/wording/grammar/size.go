package grammar

import (
	"math/big"
	"slices"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// countsInBinary reports whether a size is a multiple of 1,024, whose writer takes a megabyte for 1,024 kilobytes.
func countsInBinary(b english.Bound) bool {
	return b.Dimension() == "data" && b.Number.Sign() != 0 && new(big.Rat).Quo(b.Number, big.NewRat(1024, 1)).IsInt()
}

// inBinary reads a size with steps of 1,024 between its units.
func inBinary(a english.Amount) english.Amount {
	if a.Dimension() != "data" {
		return a
	}
	unit, thousand := *a.Unit, big.NewRat(1000, 1)
	for rest := new(big.Rat).Quo(unit.Size, thousand); rest.IsInt(); rest.Quo(rest, thousand) {
		unit.Size = new(big.Rat).Mul(unit.Size, big.NewRat(1024, 1000))
	}
	return english.Amount{Number: a.Number, Unit: &unit}
}

// compatible reports whether some amount is within all the bounds, with all their sizes read in one way.
func compatible(bounds ...english.Bound) bool {
	if slices.ContainsFunc(bounds, countsInBinary) {
		bounds = slices.Clone(bounds)
		for i := range bounds {
			bounds[i].Amount = inBinary(bounds[i].Amount)
		}
	}
	return english.Compatible(bounds...)
}
