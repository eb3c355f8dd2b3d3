// Package protocol holds what the verifier and the prover do alike: the field,
// the claims that answers amount to, the circuit they are about, and the walk
// that trades claims on a gate for claims on its operands.
package protocol

import (
	"bufio"
	"encoding/binary"
	"math/bits"
)

// Element is a number below the field's prime.
type Element = uint64

// Field is arithmetic modulo a prime.
type Field uint64

// Large is the field of real runs. Smaller ones let tests see a liar win.
const Large Field = 1<<61 - 1

// Add returns a + b.
func (p Field) Add(a, b Element) Element { return min(a+b, a+b-uint64(p)) }

// Sub returns a - b.
func (p Field) Sub(a, b Element) Element { return min(a-b, a-b+uint64(p)) }

// Half returns the inverse of 2.
func (p Field) Half() Element { return uint64(p)/2 + 1 }

// Sum is a sum of products that is not fully reduced. It is folded modulo Large, which
// never changes one in a field of a few bits, so adding to it need not ask for the field.
type Sum uint64

// Plus returns s + a · b. The factors need not be reduced, but their product must be below 1.25 · 2^124.
func (s Sum) Plus(a, b uint64) Sum {
	high, low := bits.Mul64(a, b)
	total := uint64(s) + (high<<3 | low>>61) + low&uint64(Large)
	return Sum(total&uint64(Large) + total>>61)
}

// Reduce returns a sum's value. A field other than Large must be below 2^12.
func (p Field) Reduce(s Sum) Element {
	if p != Large {
		return uint64(s) % uint64(p)
	}
	return min(uint64(s), uint64(s)-uint64(Large))
}

// Mul returns a · b.
func (p Field) Mul(a, b Element) Element { return p.Reduce(Sum(0).Plus(a, b)) }

// Factor is an element that many numbers are multiplied by. With its quotient by
// the prime known in advance, each product is reduced by one more multiplication.
type Factor struct{ value, quotient, prime uint64 }

// Factor prepares an element.
func (p Field) Factor(z Element) Factor {
	quotient, _ := bits.Div64(z, 0, uint64(p))
	return Factor{z, quotient, uint64(p)}
}

// Times returns the factor times any number.
func (f Factor) Times(x uint64) Element {
	multiple, _ := bits.Mul64(x, f.quotient)
	rest := x*f.value - multiple*f.prime
	return min(rest, rest-f.prime)
}

// Draw returns a uniform element: it takes as many bits as the prime has, and tries again on a value too large.
func (p Field) Draw(random *bufio.Reader) (Element, error) {
	const size = 8
	for {
		drawn, err := random.Peek(size)
		if err != nil {
			return 0, err
		}
		value := binary.LittleEndian.Uint64(drawn) >> bits.LeadingZeros64(uint64(p))
		if _, err := random.Discard(size); err != nil || value < uint64(p) {
			return value, err
		}
	}
}

// Connective is a boolean operator, extended to the whole field.
type Connective uint8

// The connectives.
const (
	And Connective = iota
	Xor
	// Either is the "or" of two cofactors, given only their mean m. That is 0, 1/2 or 1, so it is m(3 - 2m).
	Either
)

// Combine returns the connective's value from the sum and the product of its operands, which for
// Either are both the mean. It is linear in the two, so it also combines their coefficients.
func (p Field) Combine(op Connective, sum, product Element) Element {
	switch op {
	case And:
		return product
	case Xor:
		return p.Sub(sum, p.Add(product, product))
	default:
		return p.Sub(p.Add(sum, p.Mul(sum, p.Half())), p.Add(product, product))
	}
}
