package search

import (
	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/guard"
)

// Question is some guards in a circuit of their own, with what the world says of their terms.
type Question struct {
	Circuit *circuit.Circuit
	*guard.Encoding
	// Possible holds in the states that break no assumption.
	Possible circuit.Gate
}

// Pose returns a question over the guards' terms and those tied to them.
func (s *Settings) Pose(guards ...*guard.Guard) Question { return s.pose(guards, guard.NewEncoding) }

type encoder func(c *circuit.Circuit, guards []*guard.Guard, facts ...*guard.Guard) *guard.Encoding

func (s *Settings) pose(guards []*guard.Guard, encode encoder) Question {
	c, facts := circuit.New(), s.World.Facts(guards...)
	encoding := encode(c, guards, facts...)
	return Question{c, encoding, c.All(Constraints(c, encoding, facts, encoding.Blocks()))}
}

// All holds in the possible states where all the guards do.
func (q Question) All(guards ...*guard.Guard) circuit.Gate {
	all := q.Possible
	for _, g := range guards {
		all = q.Circuit.And(all, q.Gate(g))
	}
	return all
}
