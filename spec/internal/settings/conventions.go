package settings

import (
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/ears"
)

// Conventions holds everything in which `validate` differs from `lint` while loading. The zero value is lint's.
type Conventions struct {
	Dialect ears.Dialect
	// optIn layers run only where the configuration switches them on, and never in the spec phase.
	optIn []report.Layer
	// needsConfig makes a missing configuration an error.
	needsConfig bool
	// OneLayout finds only Spec Kit's files, lets a glob's `*` cross folders,
	// and gives each folder one set of companion files.
	OneLayout bool
	// ScopeOnly reads nothing out of scope, judges what is unused by the scope alone,
	// and reports the scope as it was given.
	ScopeOnly bool
	// WholeFiles takes nothing from a file that has any fault.
	WholeFiles bool
	// DropsRepeats leaves out a requirement whose id is taken.
	DropsRepeats bool
	// TagsRule takes tags as the only use of a term, needs tags and intents declared even where no file
	// declares any, and takes neither while the traceability layer is off.
	TagsRule bool
	// KeepsMistyped analyses a guard with an ill-typed comparison, or with a term that its feature declares otherwise.
	KeepsMistyped bool
	// budgetsEveryPair applies the state budget to every pair in a component, and to nothing else.
	budgetsEveryPair bool
	// IgnoresWording makes no guess from a sentence, and checks no stamp against it.
	IgnoresWording bool
	// TasksOnce leaves task lists to the tasks phase alone.
	TasksOnce bool
}

// Validate is the conventions of `validate`.
var Validate = Conventions{
	Dialect: ears.Strict, optIn: []report.Layer{report.Vocabulary, report.Constraints},
	needsConfig: true, OneLayout: true, ScopeOnly: true, WholeFiles: true, DropsRepeats: true, TagsRule: true,
	KeepsMistyped: true, budgetsEveryPair: true, IgnoresWording: true, TasksOnce: true,
}
