package protocol

import (
	"bufio"
	"bytes"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestArithmeticAgreesWithBigIntegers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 7))
	for _, p := range []Field{Large, 1009} {
		values := []Element{0, 1, 2, Element(p) - 2, Element(p) - 1}
		for range 100 {
			values = append(values, rng.Uint64N(uint64(p)))
		}
		for _, a := range values {
			for _, b := range values {
				x, y := big.NewInt(int64(a)), big.NewInt(int64(b))
				reduce := func(n *big.Int) Element { return n.Mod(n, big.NewInt(int64(p))).Uint64() }
				if p.Add(a, b) != reduce(new(big.Int).Add(x, y)) || p.Sub(a, b) != reduce(new(big.Int).Sub(x, y)) || p.Mul(a, b) != reduce(new(big.Int).Mul(x, y)) {
					t.Fatalf("%d and %d modulo %d", a, b, p)
				}
			}
		}
	}
}

func TestSumsAndFactorsAgreeWithBigIntegers(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 7))
	for _, p := range []Field{Large, 1009} {
		var sum Sum
		want := new(big.Int)
		for i := range 10_000 {
			a, b := Element(p)-1-rng.Uint64N(2), []Element{Element(p) - 1, 1, rng.Uint64N(uint64(p))}[i%3]
			sum = sum.Plus(a, b)
			want.Add(want, new(big.Int).Mul(big.NewInt(int64(a)), big.NewInt(int64(b)))).Mod(want, big.NewInt(int64(p)))
			if p.Reduce(sum) != want.Uint64() {
				t.Fatalf("after %d products modulo %d", i+1, p)
			}
		}
		for _, z := range []Element{0, 1, p.Half(), Element(p) - 1, rng.Uint64N(uint64(p))} {
			for _, x := range []uint64{0, 1, uint64(p), 2*uint64(p) - 1, 1<<64 - 1, rng.Uint64()} {
				if got := p.Factor(z).Times(x); got != p.Mul(z, x%uint64(p)) {
					t.Errorf("%d times %d modulo %d is %d", z, x, p, got)
				}
			}
		}
		// These are the largest factors and sum that a round of the prover has.
		a, b := uint64(p)+7, 4*uint64(p)+3
		if got := p.Reduce(Sum(a).Plus(a, b)); got != 7+7*3 {
			t.Errorf("unreduced factors modulo %d give %d", p, got)
		}
		if p.Add(p.Half(), p.Half()) != 1 {
			t.Errorf("half modulo %d is %d", p, p.Half())
		}
	}
}

func TestDrawDiscardsThePrimeItself(t *testing.T) {
	stream := append(bytes.Repeat([]byte{0xff}, 8), 5<<3, 0, 0, 0, 0, 0, 0, 0)
	if got, err := Large.Draw(bufio.NewReader(bytes.NewReader(stream))); got != 5 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
}
