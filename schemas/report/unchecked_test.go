package report_test

import (
	"slices"
	"testing"

	"github.com/ears-sdd/ears-sdd/schemas/report"
)

// hideable holds, by reason, the codes that a comparison may hide. Every other code is marked Unchecked.
var hideable = map[string][]report.Code{
	"it is the verdict of a check that ran": {
		report.ModelConflict, report.ModelConflictDefect,
		report.ModelConflictUnadjudicated, report.ModelConflictAdjudicated,
		report.MergeConflict, report.MergeConflictDefect,
		report.MergeConflictUnadjudicated, report.MergeConflictAdjudicated,
		report.ModelConflictUnreachable, report.ProseConflict,
		report.ModelSubsumed, report.MergeShadow, report.ModelGap,
		report.ModelDeadGuard, report.ModelGuardUnreachable, report.ModelPropertyViolated,
		report.TraceMissingReq, report.TraceUnknownReq, report.TraceMode, report.TraceManual, report.TraceTests,
		report.TraceTestRoot, report.TraceTestFile, report.TraceTestName,
		report.TaskSpan, report.TaskUncovered, report.TaskUnknownRef, report.TestCommand,
		report.CodeReqID, report.CodeReqProse, report.SeparationExempt, report.SeparationExemptNoReason,
		report.SeparationExemptUnused, report.SeparationExemptStale,
	},
	"it is on style, and the thing is analysed as written": {
		report.EARSShall, report.EARSModal,
		report.EARSIncomplete, report.EARSClause, report.EARSUnwanted, report.EARSPrefix,
		report.TermNoDefinition, report.TermDuplicateLabel, report.TermBroaderUndeclared, report.VocabCycle,
		report.TermDeprecated, report.TermUnused, report.ModelNameSimilar, report.IntentUnserved,
	},
	"every conflict is still reported, and at most its verdict differs": {
		report.IntentUndeclared, report.IntentMismatch,
		report.IntentPrecedenceUndeclared, report.IntentPrecedenceCycle,
		report.DismissalUnused,
	},
	"nothing is left out for it": {
		report.FeaturePointerInvalid, report.SupersedeInvalid, report.ChangeCollision, report.ChangeTargetUnknown,
		report.ConfigMissing, report.RunTuned,
	},
	"it is hidden only where it keeps nothing from analysis": {report.ConfigUnknownKey, report.ReqDuplicate},
	"the scope or the coverage, which no comparison changes, keeps the run partial": {
		report.SpecScope, report.ModelUnmodelled, report.MergeUnmerged, report.ReqUnclear,
	},
}

func TestEveryCodeIsUncheckedOrHasAReasonNotToBe(t *testing.T) {
	for _, entry := range report.Catalogue() {
		var reasons []string
		for reason, codes := range hideable {
			if slices.Contains(codes, entry.Code) {
				reasons = append(reasons, reason)
			}
		}
		switch {
		case entry.Unchecked && reasons != nil:
			t.Errorf("%s is marked Unchecked, and also listed under %q", entry.Code, reasons)
		case !entry.Unchecked && len(reasons) != 1:
			t.Errorf("%s: mark it Unchecked if it keeps anything from analysis, or list it in hideable", entry.Code)
		}
	}
}
