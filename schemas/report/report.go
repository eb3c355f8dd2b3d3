// Package report holds the result of a lint run, and the catalogue of finding
// codes. Its types marshal to the JSON that the report schema describes.
package report

// SchemaVersion is the version of the report format.
const SchemaVersion = "1.2"

// ValidatorVersion is the version of ears-sdd.
const ValidatorVersion = "0.2.0"

// Report is the result of one run. Equal inputs give equal reports: it holds no
// time and no absolute path.
type Report struct {
	SchemaVersion string `json:"schema_version"`
	// OK is false exactly when Status is [Fail].
	OK         bool       `json:"ok"`
	Status     Status     `json:"status"`
	Provenance Provenance `json:"provenance"`
	Features   []Feature  `json:"features"`
	// Constitutions hold only statements, and are no features.
	Constitutions []Feature `json:"constitutions,omitempty"`
	Summary       Summary   `json:"summary"`
	// Certification is set when the answers were proved.
	Certification *Certification `json:"certification,omitempty"`
	// Gates is set when a phase was asked for.
	Gates *Gates `json:"gates,omitempty"`
	// Comparison is set when Findings, Summary and Status count only what an earlier run did not have.
	Comparison *Comparison `json:"comparison,omitempty"`
	// Findings are ordered by feature, requirement, path, line, column and code.
	Findings []Finding `json:"findings"`
	// SwitchedOff holds the findings whose code is [Off]. They are never written, and are kept for comparisons.
	SwitchedOff []Finding `json:"-"`
}

// Phase is a stage of work on a feature, with the gates that must hold by then.
type Phase string

// The phases, in order.
const (
	SpecPhase  Phase = "spec"
	PlanPhase  Phase = "plan"
	TasksPhase Phase = "tasks"
	FinalPhase Phase = "final"
)

// Gates says what the gates of a phase looked at.
type Gates struct {
	Phase Phase `json:"phase"`
	// TasksCovered counts the requirements that a task refers to.
	TasksCovered int `json:"tasks_covered"`
	// FilesScanned counts production files, and Exempted the hits in them that an exemption covers.
	FilesScanned int `json:"production_files_scanned"`
	Exempted     int `json:"separation_exempted"`
}

// Comparison says what the findings were held against.
type Comparison struct {
	Source ComparisonSource `json:"source"`
	// Value is the revision as given, or the base name of the saved report.
	Value string `json:"value"`
	// Hidden counts the findings that the earlier run had too, and Fixed those that only it had.
	Hidden int `json:"hidden"`
	Fixed  int `json:"fixed"`
	// Truncated is true when the earlier run was cut short, so that some findings may only seem new.
	Truncated bool `json:"truncated,omitempty"`
	// Decisions lists those that the earlier run did not have, by place. [Comparison.Decided] reads it.
	// It is a pointer so that comparisons can be compared with ==.
	Decisions *[]Decision `json:"decisions,omitempty"`
}

// ComparisonSource is where an earlier run's findings came from.
type ComparisonSource string

// The sources.
const (
	SinceRevision ComparisonSource = "since"
	SinceBaseline ComparisonSource = "baseline"
)

// Certification is the outcome of an interactive proof. A rejected one gives no report.
type Certification struct {
	Accepted bool `json:"accepted"`
	// ErrorBound is the highest chance that a wrong answer was accepted.
	ErrorBound float64 `json:"error_bound"`
}

// Status is the outcome of a run.
type Status string

const (
	// Pass means that everything was checked exactly and nothing failed.
	Pass Status = "pass"
	// Partial means that nothing failed, but something was not checked exactly.
	Partial Status = "partial"
	// Fail means that a finding reached the failing severity.
	Fail Status = "fail"
)

// Provenance says what was asked of which program.
type Provenance struct {
	Validator        string   `json:"validator"`
	ValidatorVersion string   `json:"validator_version"`
	Scope            Scope    `json:"scope"`
	FailOn           Severity `json:"fail_on"`
	DisabledChecks   []Layer  `json:"disabled_checks,omitempty"`
	// Severities lists the levels that were chosen for codes.
	Severities []Tuning `json:"severities,omitempty"`
}

// Scope says how the specifications were chosen.
type Scope struct {
	Source ScopeSource `json:"source"`
	Value  string      `json:"value"`
}

// ScopeSource is where the choice of specifications came from.
type ScopeSource string

// Every source but the glob narrows the run.
const (
	FromGlob           ScopeSource = "glob"
	FromArguments      ScopeSource = "arguments"
	FromFlag           ScopeSource = "flag"
	FromEnvironment    ScopeSource = "environment"
	FromFeaturePointer ScopeSource = "feature_pointer"
)

// Layer is a group of checks that the configuration can switch off.
type Layer string

// The layers.
const (
	Traceability Layer = "traceability"
	Vocabulary   Layer = "vocabulary"
	Constraints  Layer = "constraints"
	Tasks        Layer = "tasks"
	Separation   Layer = "separation"
)

// Feature is the coverage of one specification.
type Feature struct {
	Feature      string `json:"feature"`
	Spec         string `json:"spec"`
	Requirements int    `json:"requirements"`
	// Modelled counts the requirements whose model entry could be analysed.
	Modelled int `json:"modelled"`
	// Drafted counts those of them whose entry is still a draft, and so not exact.
	Drafted int `json:"drafted,omitempty"`
	// Sharing counts the exactly modelled ones that share an effect with another, or have one that is
	// declared to clash with another's. No other can ever be in a conflict.
	Sharing int `json:"sharing,omitempty"`
	// Skipped counts the requirements whose entry says that they decide nothing. They are not among Modelled.
	Skipped int `json:"skipped,omitempty"`
	// Statements counts the scenarios and the like, and StatementsModelled those with a usable entry that is no draft.
	Statements         int `json:"statements,omitempty"`
	StatementsModelled int `json:"statements_modelled,omitempty"`
	// Retired counts the requirements that are no longer in force. They are not among Requirements.
	Retired int `json:"retired,omitempty"`
	// Digests has each requirement's [Subject.Digest], with spaces between, so that a later run can tell which changed.
	Digests string `json:"digests,omitempty"`
	// Product is the folder of the separate product that holds it, or "" for the project's top.
	Product string `json:"product,omitempty"`
}

// Summary holds the run's totals. Findings cut by the cap are not counted.
type Summary struct {
	Features           int `json:"features"`
	Requirements       int `json:"requirements"`
	Modelled           int `json:"modelled"`
	Drafted            int `json:"drafted,omitempty"`
	Sharing            int `json:"sharing"`
	Skipped            int `json:"skipped,omitempty"`
	Statements         int `json:"statements,omitempty"`
	StatementsModelled int `json:"statements_modelled,omitempty"`
	Retired            int `json:"retired,omitempty"`
	Errors             int `json:"errors"`
	Warnings           int `json:"warnings"`
	Advisories         int `json:"advisories"`
}
