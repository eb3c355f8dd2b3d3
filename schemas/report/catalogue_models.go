package report

var modelCatalogue = []Entry{
	{
		Code: ModelInvalid, Severity: Error, Unchecked: true,
		Summary: "A model cannot be read, or holds a fault.",
		Explanation: "The file is unreadable, malformed or of a newer format, or it holds an unknown key or a value of the " +
			"wrong type. A faulty entry is left out and the others are still analysed.",
	},
	{
		Code: ModelWithoutSpec, Severity: Warning, Unchecked: true,
		Summary: "A model has no specification beside it.",
		Explanation: "Nothing in it is read, unless its stamped sentences have moved to another specification. " +
			"Give the specification a name that `spec_glob` matches, or remove the model. " +
			"In a project with a behaviour this is an error, since the model may hold transitions.",
	},
	{
		Code: ModelUnknownReq, Severity: Error, Unchecked: true,
		Summary: "A model entry names a requirement that its specification does not hold.",
		Explanation: "No sentence has the entry's stamp, and none is free under its id, so it is not analysed. " +
			"`ears-sdd model sync` drops it. In `overrides`, only that name is left out.",
	},
	{
		Code: ModelEffectUndeclared, Severity: Error, Unchecked: true,
		Summary: "An effect is named but not declared.",
		Explanation: "Every name in `then`, `conflicts_with` and a precedence entry's `effects` must be a key under `[effects]`" +
			" in some model of the project, unless its file has `infer = true`. A misspelt clash would otherwise hide every conflict it stands for.",
	},
	{
		Code: ModelGuardInvalid, Severity: Error, Unchecked: true,
		Summary: "A guard cannot be parsed.",
		Explanation: "A guard joins bare terms and comparisons such as `depth < 5` or `mode == 'safe'` with `and`, `or`, `not` " +
			"and parentheses. The right side of a comparison is always a literal. The entry is not analysed.",
	},
	{
		Code: ModelTypeMismatch, Severity: Error, Unchecked: true,
		Summary: "A term or an effect is used against its type.",
		Explanation: "Only a boolean can stand bare or be in `conflicts_with`, only a number can be ordered, and a literal must be " +
			"one of a declared domain's values. An inferred name has the type of most of its uses. The entry is not analysed.",
	},
	{
		Code: ModelUnmodelled, Severity: Advisory,
		Summary:     "A requirement has no entry in its feature's model.",
		Explanation: "Only its wording is compared with the others, so the run is at best partial. `ears-sdd model next` shows what is left to model.",
	},
	{
		Code: ModelStale, Severity: Warning, Unchecked: true,
		Summary: "A requirement was reworded after its model entry was stamped.",
		Explanation: "The entry is still analysed, but may no longer say what the sentence does. Correct it if need be, and " +
			"run `ears-sdd model stamp FEATURE:ID`.",
	},
	{
		Code: ModelMissing, Severity: Error, Unchecked: true,
		Summary: "The configuration requires a model, and some sentences have no current entry.",
		Explanation: "With `require_model = true`, a feature fails while any of its sentences has no entry, a draft or a stale one. " +
			"`ears-sdd model next` shows them, and `ears-sdd model add` takes their entries.",
	},
	{
		Code: ModelNameSimilar, Severity: Advisory,
		Summary: "Two inferred names, or two values of one, differ only by a slip or in word order.",
		Explanation: "If they mean the same, two names hide the conflicts between their users, and two values invent some. " +
			"`ears-sdd model rename` merges them. If both are meant, declare them.",
	},
	{
		Code: ReqUnclear, Severity: Warning,
		Summary: "Whoever modelled a requirement could not tell what it means.",
		Explanation: "The message is the question in the entry's `unclear`. Answer it in the sentence, and model that again. " +
			"An entry with no `then` beside the question is not analysed.",
	},
	{
		Code: ModelDeadGuard, Severity: Error,
		Summary: "A guard can never hold.",
		Explanation: "No state makes the requirement apply, so it demands nothing. Correct the guard, or remove the " +
			"requirement.",
	},
	{
		Code: ModelBudgetExceeded, Severity: Error, Unchecked: true,
		Summary: "A question is too large, and was not answered.",
		Explanation: "The guards range over more states than `state_space_budget`, or need more kernel steps than " +
			"`step_budget`. Narrow the terms that the message names: use fewer in one guard, or give an enum fewer " +
			"values.",
	},
	{
		Code: ModelSubsumed, Severity: Warning,
		Summary: "A requirement adds nothing to another in its feature.",
		Explanation: "Both have the same effect, and the other applies wherever this one does. Remove this one, or check that " +
			"the other's guard is not too wide. In a model with `infer = true` this is an advisory, and needs no change.",
	},
	{
		Code: ModelConflict, Severity: Error,
		Summary: "Two requirements of one feature contradict, and nothing says which wins.",
		Explanation: "In the witness state both apply, and their effects cannot both hold. Correct a sentence, say " +
			"with `overrides` which one wins, or retire one with `[[supersede]]`. The report has what to paste.",
	},
	{
		Code: ModelConflictDefect, Severity: Error,
		Summary: "Two requirements of one feature contradict while serving the same intention.",
		Explanation: "In the witness state both apply, and their effects cannot both hold. No precedence can rank a goal " +
			"against itself, so one of the two is wrong. Correct it, or say with `overrides` that one is an exception.",
	},
	{
		Code: ModelConflictUnadjudicated, Severity: Error,
		Summary: "Two requirements of one feature contradict, and nobody has decided which wins.",
		Explanation: "In the witness state both apply, and their effects cannot both hold. Correct a sentence," +
			" or rank their intentions with a `[[precedence]]` entry in `.specify/intentions.toml`. " +
			"Intentions on a precedence cycle are not ranked.",
	},
	{
		Code: ModelConflictAdjudicated, Severity: Advisory,
		Summary: "Two requirements of one feature contradict, and precedence says which wins.",
		Explanation: "In the witness state both apply, and their effects cannot both hold. Nothing needs doing: the finding " +
			"keeps the decision in view. It goes away once the losing requirement's guard states the exception.",
	},
	{
		Code: MergeConflict, Severity: Error,
		Summary: "Requirements of two features contradict, and nothing says which wins.",
		Explanation: "In the witness state both apply, and their effects cannot both hold. Correct a sentence, say " +
			"with `overrides` which one wins, or retire one with `[[supersede]]`. The report has what to paste.",
	},
	{
		Code: MergeConflictDefect, Severity: Error,
		Summary: "Requirements of two features contradict while serving the same intention.",
		Explanation: "In the witness state both apply, and their effects cannot both hold. No precedence can rank a goal " +
			"against itself, so one of the two is wrong. Correct it, or say with `overrides` that one is an exception.",
	},
	{
		Code: MergeConflictUnadjudicated, Severity: Error,
		Summary: "Requirements of two features contradict, and nobody has decided which wins.",
		Explanation: "In the witness state both apply, and their effects cannot both hold. Correct a sentence," +
			" or rank their intentions with a `[[precedence]]` entry in `.specify/intentions.toml`. " +
			"Intentions on a precedence cycle are not ranked.",
	},
	{
		Code: MergeConflictAdjudicated, Severity: Advisory,
		Summary: "Requirements of two features contradict, and precedence says which wins.",
		Explanation: "In the witness state both apply, and their effects cannot both hold. Nothing needs doing: the finding " +
			"keeps the decision in view. It goes away once the losing requirement's guard states the exception.",
	},
	{
		Code: MergeShadow, Severity: Warning,
		Summary: "A requirement adds nothing to one in another feature.",
		Explanation: "Both have the same effect, and the other applies wherever this one does. A change to this one alone will " +
			"change nothing. In a model with `infer = true` this is an advisory.",
	},
	{
		Code: MergeUnmerged, Severity: Advisory,
		Summary: "A feature has no usable model.",
		Explanation: "Only the wording of its requirements was compared with other features', so the run is at best partial. " +
			"`ears-sdd model draft --write` starts a model.",
	},
	{
		Code: ProseConflict, Severity: Warning,
		Summary: "Two requirements seem to contradict each other.",
		Explanation: "This is a guess: it rests on their wording, read by fixed rules, or on a drafted model entry. The finding " +
			"shows both readings. If they are right, add the missing exception to one sentence. If not, run " +
			"`ears-sdd dismiss A B --reason TEXT`, which makes the finding an advisory until one of them is reworded.",
	},
	{
		Code: ProseUncompared, Severity: Warning, Unchecked: true,
		Summary: "The wording of some requirements was too much to compare.",
		Explanation: "A sentence is too long, hundreds of them give one attribute different values, or a question ran out of " +
			"steps. Shorten it, or give them model entries.",
	},
	{
		Code: DismissalUnused, Severity: Warning,
		Summary: "A dismissal matches no guessed conflict.",
		Explanation: "A name in `between` is wrong, or the conflict is gone, or it is exact now, and an exact conflict cannot " +
			"be dismissed. Or the dismissal has lapsed because a sentence was reworded, or its reason is still `...`. " +
			"Run `ears-sdd dismiss` again, or remove the entry.",
	},
	{
		Code: SupersedeInvalid, Severity: Error,
		Summary: "A `[[supersede]]` names nothing, is in doubt after renumbering, or leads into a cycle.",
		Explanation: "The table retires nothing, so its old requirement is still compared. Write `old` and `by` as a feature " +
			"or as FEATURE:ID, and let every chain end at something that is in force.",
	},
	{
		Code: ChangeCollision, Severity: Warning,
		Summary: "Two open OpenSpec changes do different things to one requirement.",
		Explanation: "The one that is archived later fails, or undoes the other. Agree on one text, or merge the changes. " +
			"A change that adds a name which the current specification has with another text gets this too: list it under MODIFIED.",
	},
	{
		Code: ChangeTargetUnknown, Severity: Warning,
		Summary: "An OpenSpec change modifies, removes or renames a requirement that does not exist.",
		Explanation: "OpenSpec compares names exactly, letter case included. Copy the heading from the current specification, " +
			"or list a new requirement under ADDED.",
	},
	{
		Code: ModelAssumptionsUnsatisfiable, Severity: Error, Unchecked: true,
		Summary: "The assumptions cannot all hold.",
		Explanation: "With no possible state everything would pass, so the project is analysed without its assumptions and " +
			"behaviour. Correct one of the assumptions named.",
	},
	{
		Code: ModelEffectUnsatisfiable, Severity: Error, Unchecked: true,
		Summary: "Nothing can satisfy a `then`.",
		Explanation: "It contradicts itself, or demands effects that clash. The requirement takes no further part in the " +
			"analysis.",
	},
	{
		Code: ModelBehaviorVacuous, Severity: Error, Unchecked: true,
		Summary: "The behaviour has no initial state, or no fair path.",
		Explanation: "Every temporal requirement would hold for no reason, so none is checked. With no initial state, conflicts" +
			" are reported as if there were no behaviour. Correct `initial` or `justice`.",
	},
	{
		Code: ModelPropertyViolated, Severity: Error,
		Summary: "A temporal requirement does not hold.",
		Explanation: "The trace is a counterexample. If it loops only because the world never moves on, add a `justice` " +
			"constraint.",
	},
	{
		Code: ModelGuardUnreachable, Severity: Warning,
		Summary:     "No reachable state satisfies a guard.",
		Explanation: "The requirement never applies. Correct its guard, or add the transition that is missing.",
	},
	{
		Code: ModelConflictUnreachable, Severity: Advisory,
		Summary:     "Requirements contradict, but only in states that cannot be reached.",
		Explanation: "Nothing needs doing while the behaviour stays as it is. A new transition can make this a conflict.",
	},
	{
		Code: ModelGap, Severity: Warning,
		Summary: "In a covered state, no requirement says what to do.",
		Explanation: "The requirements that apply in the witness state could all be met with none of the cover's effects. Add a" +
			" requirement, or narrow the cover's `when`. A narrowed run does not look for gaps.",
	},
	{
		Code: ModelInternal, Severity: Error, Unchecked: true,
		Summary: "A self-check of the analysis failed.",
		Explanation: "A witness did not satisfy its guards, or two conflicting requirements fell into different components. " +
			"This is a fault in ears-sdd and not in the project. Please report it with the files involved.",
	},
	{
		Code: RunIncomplete, Severity: Advisory, Unchecked: true,
		Summary: "Not everything was checked exactly.",
		Explanation: "Only the formats that are a bare list of findings have this one, when no other finding says as much, so " +
			"that the run does not look clean. The other formats give the status `partial`.",
	},
	{
		Code: RunTuned, Severity: Advisory,
		Summary: "Some findings were raised, lowered or left out.",
		Explanation: "Only the formats that are a bare list of findings have this one, when `[severity]` or `--severity` has " +
			"changed a finding. The other formats say so in their summary.",
	},
	{
		Code: FindingsTruncated, Severity: Error, Unchecked: true,
		Summary: "There are more findings than are shown.",
		Explanation: "Only the first `--max-findings` of each code are kept. This finding has the severity of the most serious " +
			"code that was cut, so it is an error only when errors were.",
	},
}
