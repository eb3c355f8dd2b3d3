package protocol

import (
	"errors"
	"slices"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
)

const (
	// A node with more than mostClaims has them merged first, in batches. That
	// walks only its own diagram, not the product of its operands.
	mostClaims = 4
	mergeBatch = 64
	// mostChains run side by side and share each message.
	mostChains = 1024
)

// The ways in which a proof fails.
var (
	ErrGate = errors.New("the values of a gate's operands do not give its claimed value")
	ErrLeaf = errors.New("a claim about a variable or a constant is false")
)

// Walk is one pass over a plan. The verifier and the prover each make their own
// and advance it alike, so neither has to tell the other where it is.
type Walk struct {
	*Plan
	Field Field
	// Chains are those that the next message is for, in order.
	Chains []*Chain
	// Err is the first check that failed.
	Err error

	random []Element
	// unclaimed are the outputs that wait for room among the chains.
	unclaimed []output
	ready     []*Chain
	inboxes   map[int]*inbox
	// held counts the coordinates of the claims in inboxes and chains.
	held int
}

type inbox struct {
	claims  []Claim
	awaited int
}

// Start begins a pass, with the random point at which empty outputs are claimed to be 0.
func (p *Plan) Start(field Field, random []Element) *Walk {
	w := &Walk{Plan: p, Field: field, random: slices.Clone(random), unclaimed: p.outputs, inboxes: map[int]*inbox{}}
	w.refill()
	return w
}

func (w *Walk) claimOutput(out output) {
	levels := w.supportOf(out.edge).levels
	claim := Claim{Point: make([]Element, len(levels))}
	for i, level := range levels {
		if _, set := slices.BinarySearch(out.witness, level); set {
			claim.Point[i] = 1
		} else if !out.meet {
			claim.Point[i] = w.random[level]
		}
	}
	if out.meet {
		claim.Value = 1
	}
	w.deliver(out.edge, claim)
}

// Due returns the number of elements in the next message, and 0 when the pass is over.
func (w *Walk) Due() (elements int) {
	for _, chain := range w.Chains {
		elements += chain.Due()
	}
	return elements
}

// Advance takes a message of the due length, and the challenge that was drawn after it.
func (w *Walk) Advance(message []Element, challenge Element) {
	running, squared := 0, w.Field.Mul(challenge, challenge)
	for i, chain := range w.Chains {
		part := message[:chain.Due()]
		message = message[len(part):]
		switch {
		case chain.Round >= 0:
			chain.round(w.Field, part, challenge, squared)
		case chain.Ending():
			w.close(chain, part)
			continue
		default:
			w.unquantify(chain, part[0])
			chain.start()
		}
		if running != i {
			w.Chains[running] = chain
		}
		running++
	}
	if running < len(w.Chains) {
		w.Chains = w.Chains[:running]
		w.refill()
	}
}

func (w *Walk) refill() {
	for len(w.Chains) < mostChains {
		switch last := len(w.ready) - 1; {
		case last >= 0:
			w.Chains, w.ready = append(w.Chains, w.ready[last]), w.ready[:last]
		// An output waits while running chains can make room for it.
		case len(w.unclaimed) > 0 && w.held <= maxHeld && (w.held < maxHeld/4 || len(w.Chains) == 0):
			w.claimOutput(w.unclaimed[0])
			w.unclaimed = w.unclaimed[1:]
		default:
			return
		}
	}
}

func (w *Walk) fail(cause error) {
	if w.Err == nil {
		w.Err = cause
	}
}

// checkGate requires every claim to have the value that the operands give. The claims are at one point, so one is kept.
func (w *Walk) checkGate(chain *Chain, a, b Element) {
	p := w.Field
	value := p.Combine(chain.Op, p.Add(a, b), p.Mul(a, b))
	for _, claim := range chain.Claims {
		if claim.Value != value {
			w.fail(ErrGate)
		}
	}
	w.held -= (len(chain.Claims) - 1) * len(chain.Levels)
	chain.Claims = chain.Claims[:1]
}

// unquantify leaves one claim, on the operand in which the variable at Fixed is free, and moves Fixed on.
func (w *Walk) unquantify(chain *Chain, mean Element) {
	w.checkGate(chain, mean, mean)
	claim := &chain.Claims[0]
	claim.Point[chain.Fixed], claim.Value = w.Field.Half(), mean
	chain.Fixed = claim.sum(w.Field, chain.roles, chain.Fixed+1)
}

func (w *Walk) close(chain *Chain, values []Element) {
	w.held -= len(chain.Levels)
	if chain.Op == Either {
		w.unquantify(chain, values[0])
		w.deliver(chain.A, chain.Claims[0])
		return
	}
	w.checkGate(chain, values[0], values[1])
	if chain.roles == nil {
		w.deliver(chain.A, Claim{chain.Claims[0].Point, values[0]})
		w.deliver(chain.B, Claim{nil, values[1]})
		return
	}
	w.deliver(chain.A, Claim{w.project(chain, chain.A, inA), values[0]})
	w.deliver(chain.B, Claim{w.project(chain, chain.B, inB), values[1]})
}

// project copies an operand's coordinates from the point at which a chain ended.
func (w *Walk) project(chain *Chain, operand Edge, r role) []Element {
	projected := make([]Element, 0, len(w.supportOf(operand).levels))
	for position, z := range chain.Claims[0].Point {
		if chain.roles[position]&r != 0 {
			projected = append(projected, z)
		}
	}
	return projected
}

func (w *Walk) deliver(edge Edge, claim Claim) {
	if edge.Negated() {
		claim.Value = w.Field.Sub(1, claim.Value)
	}
	switch n := &w.Nodes[edge.Node()]; n.Op {
	case circuit.OpFalse:
		w.checkLeaf(claim.Value, 0)
	case circuit.OpVar:
		w.checkLeaf(claim.Value, claim.Point[0])
	case circuit.OpRename:
		point := make([]Element, len(n.shape.sources))
		for i, position := range n.shape.sources {
			point[i] = claim.Point[position]
		}
		w.deliver(n.A, Claim{point, claim.Value})
	default:
		if n.hasChain() {
			w.collect(edge.Node(), claim)
			return
		}
		claim.Point = spread(claim.Point, n.shape.roles)
		claim.sum(w.Field, n.shape.roles, 0)
		w.deliver(n.A, claim)
	}
}

func (w *Walk) checkLeaf(claimed, actual Element) {
	if claimed != actual {
		w.fail(ErrLeaf)
	}
}

// collect merges a node's claims as they come, and starts its chain once all have arrived.
func (w *Walk) collect(node int, claim Claim) {
	w.hold(len(claim.Point))
	n, claims := &w.Nodes[node], []Claim{claim}
	if n.claims > 1 {
		box := w.inboxes[node]
		if box == nil {
			box = &inbox{awaited: int(n.claims)}
			w.inboxes[node] = box
		}
		box.claims = append(box.claims, claim)
		box.awaited--
		if len(box.claims) == mergeBatch || box.awaited == 0 && len(box.claims) > mostClaims {
			self := Edge(node) << 1
			w.begin(&Chain{Node: node, Op: And, A: self, B: trueEdge, Levels: n.shape.levels, Claims: box.claims})
			box.claims, box.awaited = nil, box.awaited+1
		}
		if box.awaited > 0 {
			return
		}
		claims = box.claims
		delete(w.inboxes, node)
	}

	chain := &Chain{Node: node, Op: And, A: n.A, B: n.B, Levels: n.shape.spanned, Claims: claims, roles: n.shape.roles}
	switch n.Op {
	case circuit.OpXor:
		chain.Op = Xor
	case circuit.OpExists:
		chain.Op, chain.B = Either, n.A
		for i := range claims {
			claims[i].Point = spread(claims[i].Point, chain.roles)
			chain.Fixed = claims[i].sum(w.Field, chain.roles, 0)
		}
		w.hold(len(claims) * (len(chain.Levels) - len(n.shape.levels)))
	default:
	}
	w.begin(chain)
}

func (w *Walk) hold(coordinates int) {
	w.held += coordinates
	if w.held > maxHeld {
		w.fail(ErrHeld)
	}
}

// spread makes room in a point for the variables of an Exists. All claims have 0 there, so those get no round.
func spread(point []Element, roles []role) []Element {
	wider := make([]Element, len(roles))
	for position, r := range roles {
		if r == inBoth {
			wider[position], point = point[0], point[1:]
		}
	}
	return wider
}

func (w *Walk) begin(chain *Chain) {
	chain.start()
	w.ready = append(w.ready, chain)
}

// Settled reports whether every claim has been followed down to the leaves.
func (w *Walk) Settled() bool { return len(w.Chains)+len(w.ready)+len(w.inboxes)+len(w.unclaimed) == 0 }
