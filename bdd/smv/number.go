package smv

import (
	"math/bits"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// maxMagnitude leaves room to add two numbers without overflow.
const maxMagnitude = 1 << 60

// number is an integer as gates, in two's complement from the lowest bit, so
// that a wide range costs its logarithm. Its value lies from low to high
// wherever the variables have values of their types and nothing has failed.
type number struct {
	bits      []circuit.Gate
	low, high int64
}

// arithmetic builds numbers in a circuit.
type arithmetic struct{ *circuit.Circuit }

func widthOf(low, high int64) int {
	return 1 + max(bits.Len64(uint64(max(high, 0))), bits.Len64(uint64(max(-low-1, 0))))
}

func constantNumber(value int64) number {
	n := number{make([]circuit.Gate, widthOf(value, value)), value, value}
	for i := range n.bits {
		n.bits[i] = circuit.Gate(value >> i & 1)
	}
	return n
}

// newNumber takes each bit from a function, and folds what the range settles.
func newNumber(low, high int64, bit func(int) circuit.Gate) number {
	if low == high {
		return constantNumber(low)
	}
	n := number{make([]circuit.Gate, widthOf(low, high)), low, high}
	for i := range n.bits {
		if i < len(n.bits)-1 || low < 0 {
			n.bits[i] = bit(i)
		}
	}
	return n
}

func truthNumber(g circuit.Gate) number {
	if g == circuit.False || g == circuit.True {
		return constantNumber(int64(g))
	}
	return number{[]circuit.Gate{g, circuit.False}, 0, 1}
}

func (n number) bit(i int) circuit.Gate { return n.bits[min(i, len(n.bits)-1)] }
func (n number) sign() circuit.Gate     { return n.bits[len(n.bits)-1] }
func (n number) magnitude() int64       { return max(n.high, -n.low) }

// adder returns the bits of a + b + carry. They must be asked for in order.
func (c arithmetic) adder(a, b func(int) circuit.Gate, carry circuit.Gate) func(int) circuit.Gate {
	return func(i int) circuit.Gate {
		x, y := a(i), b(i)
		differ := c.Xor(x, y)
		sum := c.Xor(differ, carry)
		carry = c.Ite(differ, carry, x)
		return sum
	}
}

func (c arithmetic) add(a, b number) number {
	return newNumber(a.low+b.low, a.high+b.high, c.adder(a.bit, b.bit, circuit.False))
}

func (c arithmetic) subtract(a, b number) number {
	return newNumber(a.low-b.high, a.high-b.low, c.adder(a.bit, func(i int) circuit.Gate { return b.bit(i).Not() }, circuit.True))
}

func (c arithmetic) negate(a number) number { return c.subtract(constantNumber(0), a) }

// multiply needs a product that fits maxMagnitude.
func (c arithmetic) multiply(a, b number) number {
	corners := []int64{a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high}
	low, high := slices.Min(corners), slices.Max(corners)
	product := make([]circuit.Gate, widthOf(low, high))
	for shift := range product {
		upper := product[shift:]
		partial := func(i int) circuit.Gate { return c.And(a.bit(i), b.bit(shift)) }
		sum := c.adder(func(i int) circuit.Gate { return upper[i] }, partial, circuit.False)
		for i := range upper {
			upper[i] = sum(i)
		}
	}
	return newNumber(low, high, func(i int) circuit.Gate { return product[i] })
}

// divide truncates toward zero, and gives the remainder the dividend's sign. Where b is zero both mean nothing.
func (c arithmetic) divide(a, b number) (quotient, remainder number) {
	if a.low == a.high && b.low == b.high && b.low != 0 {
		return constantNumber(a.low / b.low), constantNumber(a.low % b.low)
	}
	dividend, divisor := c.abs(a), c.abs(b)
	largest := max(divisor.high-1, 0)
	remainder = constantNumber(0)
	digits := make([]circuit.Gate, len(dividend.bits))
	for i := len(digits) - 2; i >= 0; i-- {
		shifted := number{append([]circuit.Gate{dividend.bits[i]}, remainder.bits...), 0, 2*remainder.high + 1}
		digits[i] = c.less(shifted, divisor).Not()
		remainder = newNumber(0, min(shifted.high, largest), c.choose(digits[i], c.subtract(shifted, divisor), shifted).bit)
	}
	quotient = newNumber(0, dividend.high/max(divisor.low, 1), func(i int) circuit.Gate { return digits[i] })
	return c.choose(c.Xor(a.sign(), b.sign()), c.negate(quotient), quotient), c.choose(a.sign(), c.negate(remainder), remainder)
}

func (c arithmetic) abs(a number) number {
	return newNumber(max(0, a.low, -a.high), a.magnitude(), c.choose(a.sign(), c.negate(a), a).bit)
}

func (c arithmetic) choose(condition circuit.Gate, a, b number) number {
	switch condition {
	case circuit.True:
		return a
	case circuit.False:
		return b
	}
	return newNumber(min(a.low, b.low), max(a.high, b.high), func(i int) circuit.Gate { return c.Ite(condition, a.bit(i), b.bit(i)) })
}

func (c arithmetic) equal(a, b number) circuit.Gate {
	if a.high < b.low || b.high < a.low {
		return circuit.False
	}
	same := circuit.True
	for i := range max(len(a.bits), len(b.bits)) {
		same = c.And(same, c.Xor(a.bit(i), b.bit(i)).Not())
	}
	return same
}

func (c arithmetic) less(a, b number) circuit.Gate {
	switch {
	case a.high < b.low:
		return circuit.True
	case a.low >= b.high:
		return circuit.False
	}
	below, signPlace := circuit.False, max(len(a.bits), len(b.bits))-1
	for i := range signPlace {
		below = c.Ite(c.Xor(a.bit(i), b.bit(i)), b.bit(i), below)
	}
	return c.Ite(c.Xor(a.sign(), b.sign()), a.sign(), below)
}

func (c arithmetic) between(a number, low, high int64) circuit.Gate {
	return c.And(c.less(a, constantNumber(low)).Not(), c.less(constantNumber(high), a).Not())
}
