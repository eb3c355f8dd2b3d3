package protocol

import (
	"math/big"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

// Level is a variable's position in its statement's order.
type Level = uint32

// Edge is a node's position in a plan, shifted left over a negation bit. Node 0 is false.
type Edge uint32

const trueEdge Edge = 1

// Node returns the position of the node.
func (e Edge) Node() int { return int(e >> 1) }

// Negated reports whether the edge negates its node.
func (e Edge) Negated() bool { return e&1 == 1 }

// Node is a gate that some assertion rests on.
type Node struct {
	Op   circuit.Op
	A, B Edge
	// Statement and Gate say where the node comes from. Gate is False for the conjunction in an assertion.
	Statement int32
	Gate      circuit.Gate

	// claims counts those that will arrive, which follows from the structure alone.
	claims int32
	shape  *shape
}

// Plan is the circuit that a proof is about: all that its statements' assertions rest on.
type Plan struct {
	Statements []*Statement
	Nodes      []Node
	outputs    []output
	shapes     shapeTable
	// gates and listed are what the plan has used of its limits.
	gates, listed int
	// Levels is the length of the random point.
	Levels int
}

type output struct {
	edge    Edge
	meet    bool
	witness []Level
}

// NewPlan checks the statements' orders, finds each gate's support from syntax, and refuses a proof that is too large.
func NewPlan(statements []*Statement) (*Plan, error) {
	p := &Plan{Statements: statements, Levels: 1}
	room := 1
	for _, s := range statements {
		p.gates, room = p.gates+s.size(), s.room()
	}
	if p.gates > maxGates*room {
		return nil, ErrGates
	}
	p.shapes = shapeTable{supports: map[uint64][]*support{}, shapes: map[shapeKey]*shape{}, most: maxListed * room}
	p.Nodes = append(make([]Node, 0, 1+p.gates), Node{shape: p.shapes.leaf()})
	err := Refusable(func() error {
		for i, s := range statements {
			if err := p.lower(int32(i), s); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	p.listed, p.shapes = p.shapes.listed, shapeTable{}
	p.countClaims()
	if p.Rounds() > maxRounds {
		return nil, ErrRounds
	}
	return p, nil
}

// passesOn reports whether a node hands each claim to its operand, with no message.
func (n *Node) passesOn() bool {
	return n.Op == circuit.OpRename || n.Op == circuit.OpExists && n.shape.chains == 0
}

func (n *Node) hasChain() bool {
	return n.Op != circuit.OpFalse && n.Op != circuit.OpVar && !n.passesOn()
}

// countClaims visits nodes after all their users. A chain leaves one claim for each operand.
func (p *Plan) countClaims() {
	for _, out := range p.outputs {
		p.Nodes[out.edge.Node()].claims++
	}
	for _, n := range slices.Backward(p.Nodes) {
		switch {
		case n.passesOn():
			p.Nodes[n.A.Node()].claims += n.claims
		case n.hasChain():
			p.Nodes[n.A.Node()].claims++
			p.Nodes[n.B.Node()].claims++
		}
	}
}

// merges returns the number of chains that leave a node with at most mostClaims. Each puts one claim back.
func merges(claims int64) int64 {
	full := (claims - 1) / (mergeBatch - 1)
	if claims-full*(mergeBatch-1) > mostClaims {
		return full + 1
	}
	return full
}

// Rounds returns the most rounds that a pass can have, summed over all chains, merges included.
func (p *Plan) Rounds() (rounds int64) {
	for _, n := range p.Nodes {
		if n.hasChain() {
			rounds += merges(int64(n.claims))*int64(len(n.shape.levels)) + n.shape.rounds(n.Op)
		}
	}
	return rounds
}

// Risk returns the most likely that one pass accepts a false statement: the
// random point may hide it, and so may each round, twice over.
func (p *Plan) Risk(field Field) *big.Rat {
	return big.NewRat(int64(p.Levels)+2*p.Rounds(), int64(field))
}
