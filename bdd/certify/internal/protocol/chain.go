package protocol

import "slices"

// Claim says that a node's multilinear polynomial has a value at a point, given over the node's support.
type Claim struct {
	Point []Element
	Value Element
}

// Chain reduces claims on "A Op B" to one claim on each operand, a variable at a time from the bottom.
//
// The chain of an Exists runs once for each quantified variable, from the root down. Its one operand is A with
// the variable at Fixed set to 1/2, which is the mean of the cofactors, and with those below it still quantified.
type Chain struct {
	Node int
	Op   Connective
	A, B Edge
	// Levels is the variables of the operands. Fixed and Round are positions in it, and Round
	// is that of the variable whose round is next. At -1 the operands' values are due.
	Levels       []Level
	Fixed, Round int
	Claims       []Claim

	// roles is nil for a merge, which has only one operand.
	roles []role
}

// Due returns the number of elements that the chain needs next.
func (c *Chain) Due() int {
	switch {
	case c.Round >= 0:
		return 2 * len(c.Claims)
	case c.Op == Either:
		return 1
	default:
		return 2
	}
}

// Ending reports whether the next message is the chain's last.
func (c *Chain) Ending() bool {
	return c.Round < 0 && (c.Op != Either || !slices.Contains(c.roles[c.Fixed+1:], quantified))
}

// sum brings back an Exists' summed variables from a position on, and returns that of the next quantified one.
// The sum of two cofactors is twice their mean, which is the value at 1/2.
func (c *Claim) sum(p Field, roles []role, position int) int {
	for ; position < len(roles) && roles[position] != quantified; position++ {
		if roles[position] == summed {
			c.Point[position], c.Value = p.Half(), p.Mul(c.Value, p.Half())
		}
	}
	return position
}

// round takes, for each claim, the coefficients c1 and c2 of a quadratic q. The
// claim's value is lerp(q(0), q(1), z), which fixes c0, and it becomes q(r).
func (c *Chain) round(p Field, coefficients []Element, r, squared Element) {
	for i := range c.Claims {
		claim := &c.Claims[i]
		z := claim.Point[c.Round]
		value := Sum(claim.Value).Plus(coefficients[2*i], p.Sub(r, z)).Plus(coefficients[2*i+1], p.Sub(squared, z))
		claim.Value, claim.Point[c.Round] = p.Reduce(value), r
	}
	c.nextRound()
}

func (c *Chain) start() {
	c.Round = len(c.Levels)
	c.nextRound()
}

// nextRound passes over a variable that is quantified, and over one that is
// in only one operand, and so is linear already, if the claims agree on it.
func (c *Chain) nextRound() {
	for c.Round--; c.Round >= 0; c.Round-- {
		if c.Round < c.Fixed || c.roles != nil && c.roles[c.Round] == inBoth {
			return
		}
		for _, claim := range c.Claims[1:] {
			if claim.Point[c.Round] != c.Claims[0].Point[c.Round] {
				return
			}
		}
	}
}
