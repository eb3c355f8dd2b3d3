package report

import (
	"bytes"
	"encoding/json"
)

// Detail holds what a finding's code adds to it. Fields that do not apply are empty.
type Detail struct {
	// With and WithFeature name the second requirement of a pair.
	With        string `json:"with,omitempty"`
	WithFeature string `json:"with_feature,omitempty"`
	// SubsumedBy and SubsumedByFeature name the requirement with the wider guard.
	SubsumedBy        string `json:"subsumed_by,omitempty"`
	SubsumedByFeature string `json:"subsumed_by_feature,omitempty"`
	// Component counts from 0 within a feature, or within the merge for a finding across features.
	Component *int `json:"component,omitempty"`
	*Evidence
	*Conflict
	*Budget
	// Suggestion is the declared name nearest to one that is not.
	Suggestion string `json:"suggestion,omitempty"`
	// Truncated lists the codes of which more findings exist than are shown.
	Truncated []Code `json:"truncated,omitempty"`
}

// Evidence is a state that shows a finding and, with a behaviour, the way there.
type Evidence struct {
	// Witness is the least state that shows it, with an
	// integer shown as its region. It is empty when no term is named.
	Witness string `json:"witness"`
	// Assignment is the same state, with each integer at its region's lowest value.
	Assignment map[string]Value `json:"assignment"`
	// Trace runs from an initial state to the witness.
	Trace []Step `json:"trace,omitempty"`
	// LoopStart is the position in Trace of the state that its last one repeats, for ever.
	LoopStart *int `json:"loop_start,omitempty"`
}

// Step is a state, and the transition that led to it. Via is empty for the
// first state, and [NoTransition] when none was enabled.
type Step struct {
	Via   string           `json:"via,omitempty"`
	State map[string]Value `json:"state"`
}

// NoTransition is the name of a step on which all state stays.
const NoTransition = "(none enabled)"

// Conflict is the verdict on a contradiction.
type Conflict struct {
	// Requirements lists all of them, as FEATURE:ID.
	Requirements []string `json:"requirements"`
	// Effects and Intents have an entry for each requirement, in order. A missing intent is "".
	Effects []string `json:"effects"`
	Intents []string `json:"intents"`
	// EffectsNamed lists the effects in those demands, which a precedence entry must cover to count.
	EffectsNamed []string `json:"effects_named,omitempty"`
	// Clash says what the requirements disagree on. It is set for an exact conflict.
	Clash *Clash `json:"clash,omitempty"`
	// Group is the same in the conflicts that clash on one effect, are connected by their requirements,
	// and are all decided or all not.
	Group string `json:"group,omitempty"`
	// Overriding lists, as FEATURE:ID, the requirements whose `overrides` decide the conflict.
	Overriding []string `json:"overriding,omitempty"`
	// Winner is the intention that outranks the others, if one does.
	Winner string `json:"winner,omitempty"`
	// DeclarePrecedenceBetween is set for an unadjudicated conflict. It is empty
	// when the intentions lie on a cycle, which no further entry can settle.
	DeclarePrecedenceBetween []IntentionPair `json:"declare_precedence_between,omitzero"`
	// Readings is set when the conflict is a guess, and says how each requirement was understood.
	Readings []Reading `json:"readings,omitempty"`
	// Dismissed is the reason that someone gave for dismissing the guess.
	Dismissed string `json:"dismissed,omitempty"`
	// Undismissed is the finding without its dismissal. It is set when that names only ids, and so may be outdated.
	Undismissed *Finding `json:"-"`
	// Sides has an entry for each requirement, in order, from which a format can explain the conflict.
	Sides []Side `json:"-"`
}

// Side is what one requirement brings to a conflict.
type Side struct {
	// When is its guard, and "true" when it always applies. Terms lists what the guard names.
	When  string
	Terms []string
	// Owner is, for a statement, the id of the requirement that it is retired with.
	Owner string
	Written
	// Overrides lists the effects, and the requirements as FEATURE:ID, that it is an exception to.
	Overrides []string
	// Under lists the other sides' intentions that outrank its own on some effect of the conflict.
	Under []string
}

// Written is how a requirement stands in the project's files, which says what edit would settle its conflict.
type Written struct {
	// EntryLine is where its model entry starts. The related place is its guard, which may be in an `also`.
	EntryLine int
	// HasOverrides is true when that entry has the key, even if it names nothing.
	HasOverrides bool
	// Rankable is true when its intention is declared, and no precedence on its effects could oppose an override.
	Rankable bool
	// Displaced is true when its FEATURE:ID means another sentence in those files, until `model sync`.
	Displaced bool
}

// Clash is one thing that requirements disagree on.
type Clash struct {
	// Effect is its name. Where the clash takes several effects, their names are joined with ", ".
	Effect string `json:"effect"`
	// Demands has an entry for each requirement, in order: the parts of its `then` that take part.
	Demands []string `json:"demands"`
}

// IntentionPair is two intentions, A before B in byte order.
type IntentionPair struct {
	A string `json:"a"`
	B string `json:"b"`
}

// Value is a term's value. Exactly one field is set.
type Value struct {
	Bool *bool
	Int  *int64
	Enum *string
	// Decimal is a number that Int cannot hold.
	Decimal *json.Number
}

// MarshalJSON writes the value as a JSON boolean, number or string.
func (v Value) MarshalJSON() ([]byte, error) {
	switch {
	case v.Bool != nil:
		return json.Marshal(v.Bool)
	case v.Int != nil:
		return json.Marshal(v.Int)
	case v.Decimal != nil:
		return json.Marshal(v.Decimal)
	default:
		return json.Marshal(v.Enum)
	}
}

// UnmarshalJSON reads what MarshalJSON writes.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = Value{}
	switch {
	case bytes.HasPrefix(data, []byte(`"`)):
		return json.Unmarshal(data, &v.Enum)
	case string(data) == "true" || string(data) == "false":
		return json.Unmarshal(data, &v.Bool)
	case json.Unmarshal(data, &v.Int) == nil:
		return nil
	default:
		v.Int = nil
		return json.Unmarshal(data, &v.Decimal)
	}
}

// Limit is the configuration key of a budget.
type Limit string

// The budgets.
const (
	StateSpaceBudget Limit = "state_space_budget"
	StepBudget       Limit = "step_budget"
)

// Budget describes a question that was refused as too large.
type Budget struct {
	// Limit says which budget ran out, and Allowed what it is set to.
	Limit   Limit  `json:"limit"`
	Allowed uint64 `json:"budget"`
	// Variables counts terms.
	Variables int `json:"variables"`
	// States stops at 2^53-1, which every JSON reader holds exactly. StatesExact is the whole decimal.
	States      uint64 `json:"states"`
	StatesExact string `json:"states_exact"`
	// LargestContributors holds up to three terms, the largest first.
	LargestContributors []Contributor `json:"largest_contributors"`
}

// Contributor is a term and the number of values, or integer regions, that it multiplies the states by.
type Contributor struct {
	Term   string `json:"term"`
	Values int    `json:"values"`
}
