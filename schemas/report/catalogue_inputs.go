package report

var inputCatalogue = []Entry{
	{
		Code: ConfigUnreadable, Severity: Error, Unchecked: true,
		Summary: "The configuration file cannot be read.",
		Explanation: "`.specify/ears-sdd.toml` exists but is not readable text, so the defaults were used. Save it as a regular" +
			" UTF-8 file inside the project.",
	},
	{
		Code: ConfigInvalid, Severity: Error, Unchecked: true,
		Summary: "The configuration file holds a fault.",
		Explanation: "The TOML is malformed, or a key has a value it cannot take. The default was used in its place. Correct " +
			"the value at the position shown.",
	},
	{
		Code: ConfigUnknownKey, Severity: Warning,
		Summary: "A file holds a key at its top that means nothing.",
		Explanation: "The key was ignored, with all that it holds. In a vocabulary, intentions or traceability file, " +
			"only a near miss of a real key is reported. A near miss counts as unchecked, in any file.",
	},
	{
		Code: CheckDependency, Severity: Error, Unchecked: true,
		Summary: "The constraints check is switched on and the vocabulary check off.",
		Explanation: "Guards are written over the vocabulary's terms. Switch `vocabulary` on under `[checks]`, or `constraints`" +
			" off.",
	},
	{
		Code: FeaturePointerInvalid, Severity: Warning,
		Summary: "`.specify/feature.json` cannot be used.",
		Explanation: "The file is unreadable, or is not a JSON object whose `feature_directory` is a string. Every " +
			"specification was checked instead.",
	},
	{
		Code: FeatureMissing, Severity: Error, Unchecked: true,
		Summary: "The chosen specification does not exist.",
		Explanation: "A command-line argument, `SPECIFY_FEATURE_DIRECTORY` or `.specify/feature.json` names a file that is not " +
			"there. Correct the name, or use `--all`.",
	},
	{
		Code: SpecOutsideProject, Severity: Error, Unchecked: true,
		Summary:     "The chosen specification lies outside the project.",
		Explanation: "Only files under the project root are read. Name the right root with `--project`.",
	},
	{
		Code: SpecNone, Severity: Error, Unchecked: true,
		Summary: "No specification was found.",
		Explanation: "No file matches `spec_glob` or, if that is not set, the search found no file that holds requirements. Name the " +
			"right root with `--project`, or set `spec_glob` in `.specify/ears-sdd.toml`.",
	},
	{
		Code: SpecElsewhere, Severity: Advisory, Unchecked: true,
		Summary: "Documents that look like specifications were not read.",
		Explanation: "They lie outside the project's layout, or are in a format that is not read. To take them, list every " +
			"specification in `spec_glob`. To leave them out, add `\"!PATTERN\"` to it. Until then the run is at best partial.",
	},
	{
		Code: SpecGlobUnmatched, Severity: Warning, Unchecked: true,
		Summary:     "An entry of `spec_glob` matches no specification.",
		Explanation: "What it was meant to match is not checked, so the run is at best partial. Correct the entry or remove it.",
	},
	{
		Code: SpecNotCheckedOut, Severity: Warning, Unchecked: true,
		Summary: "A sparse checkout leaves out files that may be specifications, models or settings.",
		Explanation: "They are not checked, so the run is at best partial, and a comparison counts nothing as " +
			"fixed. Check them out with `git sparse-checkout add`, or add `\"!PATTERN\"` to `spec_glob`.",
	},
	{
		Code: SpecScope, Severity: Warning,
		Summary: "Only part of the project was checked.",
		Explanation: "A conflict with a feature outside the scope cannot be found, so the run is at best partial. Use `--all` " +
			"in a gate.",
	},
	{
		Code: SpecUnreadable, Severity: Error, Unchecked: true,
		Summary: "A specification, or a folder that may hold one, cannot be read.",
		Explanation: "The message names the cause: permissions, the encoding, a size or nesting limit, a format's syntax," +
			" a table's ambiguous columns, or something that is not a regular file inside the project.",
	},
	{
		Code: ReqNone, Severity: Error, Unchecked: true,
		Summary: "A specification holds no requirement.",
		Explanation: "A requirement is an id and a sentence, as in `- REQ-001: The service shall log each request.` Text in " +
			"code fences and HTML comments is not read. In `lint` this is a warning if another specification in scope has requirements.",
	},
	{
		Code: ReqDuplicate, Severity: Error,
		Summary:     "Two requirements of one feature have the same id.",
		Explanation: "Both sentences are read, but a model entry applies only to the first. Give the second an id of its own.",
	},
	{
		Code: ReqUnread, Severity: Warning, Unchecked: true,
		Summary: "Text that looks like a requirement was not read as one.",
		Explanation: "It has no id and states an obligation or stands where a requirement would, has an id and no " +
			"sentence, is not in English, is in a code block or a misnamed file, or lies after a fence or comment " +
			"that is never closed. If it is only an example, put it in a closed code fence marked `markdown`.",
	},
	{
		Code: EARSShall, Severity: Warning,
		Summary: "A requirement has no `shall` or `must`.",
		Explanation: "Without one, the sentence describes and does not require. Words inside quotation marks are not counted." +
			" For `validate` it is an error, and there must be exactly one `shall`.",
	},
	{
		Code: EARSModal, Severity: Warning,
		Summary: "A requirement says only `should` or `may`.",
		Explanation: "These leave open whether something is required. Use `shall` or `must`, or the capitals of RFC 2119 if it is " +
			"meant to be optional." +
			" For `validate` it is an error, and any `should`, `may` or `must` counts.",
	},
	{
		Code: EARSIncomplete, Severity: Warning,
		Summary:     "A requirement lacks its subject or its response.",
		Explanation: "Name the system before `shall`, and what it does after. For `validate` it is an error.",
	},
	{
		Code: EARSClause, Severity: Warning,
		Summary: "A `When`, `While` or `Where` has no condition.",
		Explanation: "Write `When X, the system shall Y`, or drop the keyword if the requirement always applies." +
			" For `validate` it is an error, and means that no comma comes before `shall`.",
	},
	{
		Code: EARSUnwanted, Severity: Warning,
		Summary: "An `If` has no condition.",
		Explanation: "EARS marks unwanted behaviour as `If X, then the system shall Y`." +
			" For `validate` it is an error, and means that no `, then` comes before `shall`.",
	},
	{
		Code: EARSPrefix, Severity: Warning,
		Summary: "A requirement starts with a near miss of an EARS keyword.",
		Explanation: "Start with `When`, `While`, `Where` or `If`. A mistyped keyword hides the condition." +
			" For `validate` it is an error, and `Whenever` counts.",
	},
	{
		Code: TraceInvalid, Severity: Error, Unchecked: true,
		Summary:     "A traceability file cannot be read, or holds a fault.",
		Explanation: "Intents and tags come from this file, so a conflict may be shown as unclassified until it is corrected.",
	},
	{
		Code: VocabInvalid, Severity: Error, Unchecked: true,
		Summary: "A vocabulary or a term's domain cannot be used.",
		Explanation: "The file is unreadable or malformed, or a domain is empty, repeats a value or is too large. Guards over a" +
			" term without a usable domain are not analysed.",
	},
	{
		Code: TermCollision, Severity: Error, Unchecked: true,
		Summary: "A term is declared twice with different domains.",
		Explanation: "Terms share one namespace across the project, and the first declaration is used. In a feature " +
			"that declares another domain, guards over the term are not analysed. Make the domains equal, " +
			"the order of enum values included, or rename one term.",
	},
	{
		Code: TermNoDefinition, Severity: Error,
		Summary:     "A term's definition is blank.",
		Explanation: "Two features can only agree on a term that says what it means. Write the definition.",
	},
	{
		Code: TermDuplicateLabel, Severity: Error,
		Summary: "Two terms have the same label.",
		Explanation: "Labels and alternative labels are compared without regard to case and spacing. If the terms mean the " +
			"same, merge them: a conflict between them is invisible until you do.",
	},
	{
		Code: TermBroaderUndeclared, Severity: Error,
		Summary:     "`broader` names a term that is not declared.",
		Explanation: "Correct the name, or declare the term.",
	},
	{
		Code: VocabCycle, Severity: Error,
		Summary:     "A term is broader than itself.",
		Explanation: "Following `broader` from this term leads back to it. Remove one link of the cycle.",
	},
	{
		Code: TermUndeclared, Severity: Error, Unchecked: true,
		Summary: "A guard or a tag names a term that is not declared.",
		Explanation: "Correct the name, or declare the term in a vocabulary or under `[terms]` in a model. A bare term is still" +
			" analysed as a boolean; a guard that compares an undeclared term is not analysed.",
	},
	{
		Code: TermDeprecated, Severity: Warning,
		Summary:     "A tag or a guard names a deprecated term.",
		Explanation: "Use the term named by its `replaced_by`.",
	},
	{
		Code: TermUnused, Severity: Advisory,
		Summary: "No guard or tag uses a term.",
		Explanation: "A term also counts as used when a narrower one is. Use it or remove it. A narrowed run does not report " +
			"this.",
	},
	{
		Code: IntentInvalid, Severity: Error, Unchecked: true,
		Summary:     "The intentions file cannot be read, or holds a fault.",
		Explanation: "A faulty precedence entry is left out, so a conflict may be shown as unadjudicated until it is corrected.",
	},
	{
		Code: IntentUndeclared, Severity: Error,
		Summary:     "A requirement names an intention that is not declared.",
		Explanation: "Correct the name, or declare it in `.specify/intentions.toml`. It still classifies conflicts.",
	},
	{
		Code: IntentMismatch, Severity: Error,
		Summary:     "The model and the traceability file give one requirement different intentions.",
		Explanation: "The model's is used. Remove one of the two, or make them equal.",
	},
	{
		Code: IntentUnserved, Severity: Advisory,
		Summary:     "No requirement serves an intention.",
		Explanation: "Name it as some requirement's `intent`, or remove it. A narrowed run does not report this.",
	},
	{
		Code: IntentPrecedenceUndeclared, Severity: Error,
		Summary:     "A precedence entry names an intention that is not declared.",
		Explanation: "Correct the name, or declare the intention.",
	},
	{
		Code: IntentPrecedenceCycle, Severity: Error,
		Summary: "An intention outranks itself.",
		Explanation: "The precedence entries form a cycle, so they decide nothing among its members. Remove one, or limit " +
			"entries to different effects with `effects`.",
	},
}
