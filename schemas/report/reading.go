package report

// Basis is where a guard and an effect came from.
type Basis string

// Only a model is exact.
const (
	FromModel Basis = "model"
	FromDraft Basis = "draft"
	FromProse Basis = "prose"
)

// Reading is how a requirement, or one clause of it, was understood.
type Reading struct {
	Basis Basis `json:"basis"`
	// Words is the part of the sentence that was read. It is empty for a model entry.
	Words string `json:"words,omitempty"`
	// When is a guard, and "true" when the clause always applies. Then is what it demands.
	When string `json:"when"`
	Then string `json:"then,omitempty"`
	// Unclear lists the conditions that were not understood. Each was taken as an event of its own.
	Unclear []string `json:"unclear,omitempty"`
}

// Requirement is one requirement as `ears-sdd list` shows it.
type Requirement struct {
	Feature string `json:"feature"`
	ID      string `json:"id"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Text    string `json:"text"`
	// Pattern is the EARS form, or "unparsed".
	Pattern string `json:"pattern"`
	// Modelled is true when it has a usable model entry, and Draft when nobody has stamped that yet.
	Modelled bool `json:"modelled"`
	Draft    bool `json:"draft"`
	// Skip is its entry's reason why it decides nothing, and Unclear its entry's question.
	Skip    string `json:"skip,omitempty"`
	Unclear string `json:"unclear,omitempty"`
	// Statement is true of a scenario or the like, and Owner is then the id of its requirement, if it has one.
	Statement bool   `json:"statement,omitempty"`
	Owner     string `json:"owner,omitempty"`
	// Readings come from the model entry if there is one, and else from the text.
	Readings []Reading `json:"readings"`
}

// RetiredRequirement is a requirement that is compared with nothing, as `ears-sdd list` shows it.
type RetiredRequirement struct {
	Feature string `json:"feature"`
	ID      string `json:"id"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Text    string `json:"text"`
	// SupersededBy is the feature or FEATURE:ID that a [[supersede]] names. It is empty when the document retires it.
	SupersededBy string `json:"superseded_by,omitempty"`
}
