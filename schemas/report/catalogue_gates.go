package report

// The codes of the gates, which run only when a phase is asked for.
const (
	ConfigMissing            Code = "CONFIG_MISSING"
	TraceMissing             Code = "TRACE_MISSING"
	TraceMissingReq          Code = "TRACE_MISSING_REQ"
	TraceUnknownReq          Code = "TRACE_UNKNOWN_REQ"
	TraceMode                Code = "TRACE_MODE"
	TraceManual              Code = "TRACE_MANUAL"
	TraceTests               Code = "TRACE_TESTS"
	TraceTestRoot            Code = "TRACE_TEST_ROOT"
	TraceTestFile            Code = "TRACE_TEST_FILE"
	TraceTestName            Code = "TRACE_TEST_NAME"
	TaskListMissing          Code = "TASK_LIST_MISSING"
	TaskSpan                 Code = "TASK_SPAN"
	TaskUncovered            Code = "TASK_UNCOVERED"
	TaskUnknownRef           Code = "TASK_UNKNOWN_REF"
	TestCommand              Code = "TEST_COMMAND"
	ProductionRootMissing    Code = "PRODUCTION_ROOT_MISSING"
	SourceSkipped            Code = "SOURCE_SKIPPED"
	CodeReqID                Code = "CODE_REQ_ID"
	CodeReqProse             Code = "CODE_REQ_PROSE"
	SeparationExempt         Code = "SEPARATION_EXEMPT"
	SeparationExemptNoReason Code = "SEPARATION_EXEMPT_NO_REASON"
	SeparationExemptUnused   Code = "SEPARATION_EXEMPT_UNUSED"
	SeparationExemptStale    Code = "SEPARATION_EXEMPT_STALE"
)

var gateCatalogue = []Entry{
	{
		Code: ConfigMissing, Severity: Error,
		Summary: "There is no configuration file.",
		Explanation: "Only `validate` and `status` need one. The defaults were used. `ears-sdd init` writes " +
			"`.specify/ears-sdd.toml`.",
	},
	{
		Code: TraceMissing, Severity: Error, Unchecked: true,
		Summary: "A feature has no traceability file.",
		Explanation: "From the plan phase on, a `traceability.toml` beside each specification says how every requirement is " +
			"verified.",
	},
	{
		Code: TraceMissingReq, Severity: Error,
		Summary:     "A requirement has no traceability entry.",
		Explanation: "Add `[requirements.ID]` with `verification`, and its `tests` or a `rationale`.",
	},
	{
		Code: TraceUnknownReq, Severity: Error,
		Summary:     "A traceability entry names no requirement.",
		Explanation: "The requirement was removed or renumbered. Correct or remove the entry.",
	},
	{
		Code: TraceMode, Severity: Error,
		Summary:     "A traceability entry does not say how it is verified.",
		Explanation: "`verification` must be exactly `automated` or `manual`.",
	},
	{
		Code: TraceManual, Severity: Error,
		Summary:     "A manual verification gives no reason.",
		Explanation: "Say in a `rationale` of 20 characters or more why no test can do it.",
	},
	{
		Code: TraceTests, Severity: Error,
		Summary:     "An automated verification names no test.",
		Explanation: "List selectors under `tests`, none of them blank.",
	},
	{
		Code: TraceTestRoot, Severity: Error,
		Summary:     "A test selector leads outside the test folders.",
		Explanation: "Its file must be under one of `test_roots`, or be a Go `_test.go` file, and have no `..` in its path.",
	},
	{
		Code: TraceTestFile, Severity: Error,
		Summary:     "A test selector names a file that is missing or unreadable.",
		Explanation: "Correct the path, which starts at the project root. `require_test_files = false` skips this check.",
	},
	{
		Code: TraceTestName, Severity: Error,
		Summary:     "A test selector names a test that its file does not have.",
		Explanation: "The name must stand in the file, outside a comment. The test may have been renamed or commented out.",
	},
	{
		Code: TaskListMissing, Severity: Error, Unchecked: true,
		Summary: "A feature has no readable task list.",
		Explanation: "The tasks phase needs a `tasks.md` beside each specification, " +
			"or in the folder of an OpenSpec change.",
	},
	{
		Code: TaskSpan, Severity: Error,
		Summary:     "A span of ids in a task list runs backwards.",
		Explanation: "It covers only its two ends. Put the lower id first.",
	},
	{
		Code: TaskUncovered, Severity: Error,
		Summary:     "No task refers to a requirement.",
		Explanation: "Name its id in a line of `tasks.md`, alone or in a span, outside any fenced block.",
	},
	{
		Code: TaskUnknownRef, Severity: Error,
		Summary:     "A task list names a requirement that its feature lacks.",
		Explanation: "The requirement was removed or renumbered. Correct the reference.",
	},
	{
		Code: TestCommand, Severity: Error,
		Summary:     "The configuration does not say how tests are run.",
		Explanation: "The final phase needs a `test_command` in `.specify/ears-sdd.toml`. It is never run.",
	},
	{
		Code: ProductionRootMissing, Severity: Warning, Unchecked: true,
		Summary:     "A production root is not a folder.",
		Explanation: "Nothing under it was scanned. Set `production_roots` to the folders that the project has.",
	},
	{
		Code: SourceSkipped, Severity: Warning, Unchecked: true,
		Summary:     "A source file was not scanned.",
		Explanation: "It is larger than 2,000,000 bytes, unreadable or in an encoding that is not supported.",
	},
	{
		Code: CodeReqID, Severity: Error,
		Summary: "Production code names a requirement.",
		Explanation: "Ids change when requirements are renumbered, so they belong in traceability files and tests. To keep one, put " +
			"`ears-sdd:allow-requirement-id: REASON` on its line or the line before.",
	},
	{
		Code: CodeReqProse, Severity: Error,
		Summary:     "Production code copies a requirement's text.",
		Explanation: "The copy will outlive the next rewording. Remove it, or exempt it as for `CODE_REQ_ID`.",
	},
	{
		Code: SeparationExempt, Severity: Advisory,
		Summary:     "Production code names or copies a requirement, and is exempt.",
		Explanation: "A marker or a glob of `separation_exempt` allows it. It is listed so that exemptions stay in view.",
	},
	{
		Code: SeparationExemptNoReason, Severity: Warning,
		Summary:     "An exemption marker gives no reason.",
		Explanation: "It exempts nothing until a colon and a reason of 10 characters or more follow it.",
	},
	{
		Code: SeparationExemptUnused, Severity: Warning,
		Summary:     "An exemption marker exempts nothing.",
		Explanation: "Its line and the next hold no id or text of a requirement in scope, or the whole file is exempt. Remove it.",
	},
	{
		Code: SeparationExemptStale, Severity: Warning,
		Summary:     "No glob of `separation_exempt` matches a scanned file.",
		Explanation: "Correct or remove the globs.",
	},
}
