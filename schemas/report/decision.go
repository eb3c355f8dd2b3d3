package report

// Decision is something that a person wrote to settle a conflict, or to take a requirement out of force.
type Decision struct {
	Kind DecisionKind `json:"kind"`
	// Location is the [[dismiss]] or [[supersede]] table, or the model entry that has the `overrides`.
	Location
	// Requirements names, as FEATURE:ID, the sides of the conflict, or all that a supersession retires.
	Requirements []string `json:"requirements"`
	// By names those of them that override, or the requirement or feature that supersedes them.
	By []string `json:"by,omitempty"`
	// Reason is the one given for a dismissal or a supersession.
	Reason string `json:"reason,omitempty"`
}

// DecisionKind is the way in which something was decided.
type DecisionKind string

// The kinds.
const (
	ByOverride     DecisionKind = "override"
	ByDismissal    DecisionKind = "dismissal"
	BySupersession DecisionKind = "supersession"
)

// Decided returns the decisions that the earlier run did not have.
func (c *Comparison) Decided() []Decision {
	if c == nil || c.Decisions == nil {
		return nil
	}
	return *c.Decisions
}
