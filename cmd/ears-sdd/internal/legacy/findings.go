package legacy

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/schemas/report"
)

const configPath = ".specify/ears-sdd.toml"

type finding struct {
	Code        report.Code     `json:"code"`
	Message     string          `json:"message"`
	Path        string          `json:"path"`
	Severity    report.Severity `json:"severity"`
	Feature     string          `json:"feature,omitempty"`
	Requirement string          `json:"requirement,omitempty"`
	Line        int             `json:"line,omitempty"`
	Detail      detail          `json:"detail,omitzero"`
}

type detail struct {
	report.Detail
	Specifications []string     `json:"specifications,omitzero"`
	SharedTerms    []guard.Term `json:"shared_terms,omitzero"`
}

// stage is a group of checks, in the order that 1.0 reports them.
type stage uint8

const (
	configuring stage = iota
	scoping
	reading
	tracing
	tasking
	naming
	modelling
	merging
	testing
	separating
)

// shape says how 1.0 shows a code, or all the codes with some start.
type shape struct {
	start string
	stage stage
	// fields has F, R and L where the finding has its feature, requirement and line.
	fields string
	path   func(p *projection, f *report.Finding) string
}

func inConfig(*projection, *report.Finding) string { return configPath }

// inCompanion is for a finding that sits on a sentence, and names the file that lacks it.
func inCompanion(_ *projection, f *report.Finding) string { return f.Related[0].Path }

func inModel(p *projection, f *report.Finding) string {
	if f.Detail.WithFeature != "" && f.Detail.WithFeature != f.Feature {
		return configPath
	}
	return path.Join(strings.TrimPrefix(p.folders[f.Feature], "<root>"), "model.toml")
}

// shapes is searched from the top.
var shapes = []shape{
	{"CONFIG_", configuring, "", nil},
	{"CHECK_", configuring, "", nil},
	{"SPEC_UNREADABLE", reading, "F", nil},
	{"SPEC_", scoping, "", nil},
	{"FEATURE_", scoping, "", nil},
	{"MODEL_WITHOUT_SPEC", scoping, "", nil},
	{"REQ_NONE", reading, "F", nil},
	{"REQ_", reading, "FRL", nil},
	{"EARS_", reading, "FRL", nil},
	{"TRACE_INVALID", tracing, "F", nil},
	{"TRACE_MISSING_REQ", tracing, "FR", inCompanion},
	{"TRACE_", tracing, "FR", nil},
	{"TASK_UNCOVERED", tasking, "FR", inCompanion},
	{"TASK_", tasking, "FR", nil},
	{"TERM_UNDECLARED", naming, "FR", nil},
	{"TERM_DEPRECATED", naming, "FR", nil},
	{"INTENT_UNDECLARED", naming, "FR", nil},
	{"INTENT_MISMATCH", naming, "FR", nil},
	{"TERM_", naming, "", nil},
	{"VOCAB_", naming, "", nil},
	{"INTENT_", naming, "", nil},
	{"MODEL_INVALID", modelling, "", nil},
	{"MODEL_BUDGET_EXCEEDED", modelling, "", inModel},
	{"MODEL_INTERNAL", modelling, "", inModel},
	{"MODEL_", modelling, "FR", inModel},
	{"MERGE_", merging, "FR", inConfig},
	{"TEST_COMMAND", testing, "", nil},
	{"CODE_REQ_", separating, "FRL", nil},
	{"SEPARATION_EXEMPT_STALE", separating, "", nil},
	{"SEPARATION_", separating, "L", nil},
	{"PRODUCTION_", separating, "", nil},
	{"SOURCE_", separating, "", nil},
	{"FINDINGS_", separating, "", nil},
	{"", merging, "FRL", nil},
}

func shapeOf(code report.Code) shape {
	return shapes[slices.IndexFunc(shapes, func(s shape) bool { return strings.HasPrefix(string(code), s.start) })]
}

func (p *projection) findings() []finding {
	ordered := slices.Clone(p.Findings)
	slices.SortStableFunc(ordered, func(a, b report.Finding) int {
		x, y := shapeOf(a.Code).stage, shapeOf(b.Code).stage
		// Each specification has its form, traceability and tasks together.
		if reading <= min(x, y) && max(x, y) <= tasking || x == modelling && y == modelling {
			return cmp.Or(compareSegments(a.Feature, b.Feature), cmp.Compare(x, y))
		}
		if x == separating && y == separating {
			return cmp.Or(cmp.Compare(a.Code, b.Code), cmp.Compare(a.Path, b.Path), a.Line-b.Line)
		}
		return cmp.Compare(x, y)
	})
	// An entry with an undeclared effect is dropped before its guard is read.
	dropped := map[[2]string]bool{}
	for _, f := range ordered {
		if f.Code == report.ModelEffectUndeclared {
			dropped[[2]string{f.Feature, f.Requirement}] = true
		}
	}
	ordered = slices.DeleteFunc(ordered, func(f report.Finding) bool {
		isOfGuard := f.Code == report.ModelGuardInvalid || f.Code == report.ModelTypeMismatch
		return isOfGuard && f.Requirement != "" && dropped[[2]string{f.Feature, f.Requirement}]
	})
	findings := []finding{}
	for i := range ordered {
		// A feature counts as left out only of a merge that took place, and an invalid model has its own finding.
		f := &ordered[i]
		if f.Code != report.MergeUnmerged || len(p.merged.components) > 0 && !p.hasInvalidModel(f.Feature) {
			findings = append(findings, p.finding(f))
		}
	}
	return findings
}

func (p *projection) hasInvalidModel(feature string) bool {
	byFeature := func(f report.Finding, feature string) int { return cmp.Compare(f.Feature, feature) }
	first, _ := slices.BinarySearchFunc(p.Findings, feature, byFeature)
	for _, f := range p.Findings[first:] {
		if f.Feature != feature || f.Severity == report.Error && shapeOf(f.Code).stage == modelling {
			return f.Feature == feature
		}
	}
	return false
}

func compareSegments(a, b string) int {
	return slices.Compare(strings.Split(a, "/"), strings.Split(b, "/"))
}

func (p *projection) finding(f *report.Finding) finding {
	s := shapeOf(f.Code)
	out := finding{Code: f.Code, Message: f.Message, Path: f.Path, Severity: f.Severity, Detail: detail{Detail: f.Detail}}
	if f.Detail.Conflict != nil { // these fields are lint's alone
		conflict := *f.Detail.Conflict
		conflict.Clash, conflict.Group = nil, ""
		out.Detail.Conflict = &conflict
		if clash, isUndecided := strings.CutSuffix(f.Message, "; nothing says which wins"); isUndecided {
			out.Message = clash + "; none has an intent to decide by"
		}
	}
	if s.path != nil {
		out.Path = s.path(p, f)
	}
	if strings.HasPrefix(string(f.Code), "EARS_") {
		out.Severity = report.Error
	}
	if strings.Contains(s.fields, "F") {
		out.Feature = p.folders[f.Feature]
	}
	if strings.Contains(s.fields, "R") {
		out.Requirement = f.Requirement
	}
	// Where 1.0 has no line, the message keeps the place.
	if hasLine := f.LineText != ""; hasLine && strings.Contains(s.fields, "L") {
		out.Line = f.Line
	} else if hasLine && out.Path == f.Path {
		out.Message += " (line " + strconv.Itoa(f.Line) + ")"
	}
	if f.Detail.Component != nil && f.Requirement != "" {
		p.renumber(f, &out.Detail)
	}
	return out
}

// renumber gives a finding its component as 1.0 counts them.
func (p *projection) renumber(f *report.Finding, d *detail) {
	other := [2]string{cmp.Or(d.WithFeature, d.SubsumedByFeature, f.Feature), cmp.Or(d.With, d.SubsumedBy)}
	g := p.local[f.Feature]
	if other[0] != f.Feature {
		g = p.merged
	}
	number := max(g.numbers[[2]string{f.Feature, f.Requirement}], g.numbers[other])
	d.Component = &number
	if other[0] != f.Feature && number < len(g.components) {
		d.Specifications, d.SharedTerms = g.components[number].features, g.components[number].terms
	}
}
