package checking

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ears-sdd/ears-sdd/bdd/circuit"
	"github.com/ears-sdd/ears-sdd/bdd/ctl"
	"github.com/ears-sdd/ears-sdd/bdd/fsm"
	"github.com/ears-sdd/ears-sdd/bdd/input"
	"github.com/ears-sdd/ears-sdd/bdd/smv"
)

const maxTraceValues = 4_000_000

// Request is a model and what is asked about it.
type Request struct {
	Model     *input.Source
	Questions input.Questions
	Reachable bool
}

// Engine decides a symbolic model.
type Engine func(*ctl.Model) (*ctl.Result, error)

// IsStructure reports whether the model is an explicit structure: by its
// extension or, failing that, by its first word.
func (r Request) IsStructure() bool {
	switch strings.ToLower(filepath.Ext(r.Model.Name)) {
	case ".fsm":
		return true
	case ".smv":
		return false
	}
	return strings.HasPrefix(strings.TrimSpace(r.Model.Text), "STATES")
}

// Symbolic checks a model of either kind with an engine. An error is a fault in the input, or the engine's.
func (r Request) Symbolic(engine Engine) (*Report, error) {
	check := r.symbolicSMV
	if r.IsStructure() {
		check = r.symbolicStructure
	}
	report, err := check(engine)
	if errors.Is(err, circuit.ErrTooLarge) {
		report = r.newReport()
		report.Undecided, err = err.Error(), nil
	}
	return report, err
}

// Read returns a fresh copy of the symbolic model.
func (r Request) Read() (*ctl.Model, error) {
	if !r.IsStructure() {
		model, err := smv.Read(r.Model, r.Questions)
		if err != nil {
			return nil, err
		}
		return &model.Model, nil
	}
	model, err := fsm.Read(r.Model, r.Questions)
	if err != nil {
		return nil, err
	}
	symbolic, err := model.Symbolic()
	return &symbolic.Model, err
}

// Explicit checks a structure by labelling it.
func (r Request) Explicit() (*Report, error) {
	if !r.IsStructure() {
		return nil, errors.New("--engine explicit reads only .fsm structures")
	}
	model, err := fsm.Read(r.Model, r.Questions)
	if err != nil {
		return nil, err
	}
	result, err := model.Label()
	if err != nil {
		return nil, err
	}
	return r.describeStructure(model, result), nil
}

func (r Request) newReport() *Report {
	return &Report{Model: r.Model.Name, Properties: []Property{}, Unchecked: []Statement{}}
}

func (r Request) symbolicStructure(engine Engine) (*Report, error) {
	model, err := fsm.Read(r.Model, r.Questions)
	if err != nil {
		return nil, err
	}
	symbolic, err := model.Symbolic()
	if err != nil {
		return nil, err
	}
	result, err := engine(&symbolic.Model)
	if err != nil {
		return nil, err
	}
	report := r.describeStructure(model, symbolic.Translate(result))
	report.noteEnding(result)
	return report, nil
}

func (r *Report) noteEnding(result *ctl.Result) {
	if result.Stopped == nil {
		return
	}
	// Traces come last, so with every verdict given only they can be missing.
	if len(result.Properties) == 0 || result.Decided() < len(result.Properties) {
		r.Undecided = result.Stopped.Error()
	}
	for i, outcome := range result.Properties {
		if outcome.Verdict == ctl.Fails && outcome.Trace == nil {
			r.Properties[i].TraceMissing = result.Stopped.Error()
		}
	}
}

func (r Request) describeStructure(model *fsm.Model, result fsm.Result) *Report {
	report := r.newReport()
	report.Vacuous = result.Vacuous && len(result.Outcomes) > 0
	if r.Reachable && result.Reachable > 0 {
		report.ReachableStates = strconv.Itoa(result.Reachable)
	}
	for i, outcome := range result.Outcomes {
		formula := strings.TrimSpace(r.Questions.Formulas[i].Text)
		p := Property{Statement: Statement{Formula: formula, Kind: "SPEC"}, States: outcome.States}
		if outcome.Decided {
			p.Holds = &outcome.Holds
		}
		if path := outcome.Path; path != nil {
			p.Trace = make([]Step, len(path.States))
			for j, state := range path.States {
				p.Trace[j] = Step{State: State{Number: &path.States[j]}, Atoms: model.Atoms(state)}
			}
			if path.Loops {
				p.LoopStart = &path.LoopStart
			}
		}
		report.Properties = append(report.Properties, p)
	}
	return report
}

func (r Request) symbolicSMV(engine Engine) (*Report, error) {
	model, err := smv.Read(r.Model, r.Questions)
	if err != nil {
		return nil, err
	}
	result, err := engine(&model.Model)
	if err != nil {
		return nil, err
	}
	if result.Fault != nil {
		return nil, model.Explain(result.Fault)
	}
	report := r.newReport()
	report.Vacuous = result.Vacuous
	if result.Reachable != nil {
		report.ReachableStates = result.Reachable.String()
	}
	for i, outcome := range result.Properties {
		p := Property{Statement: statementOf(model.Statements[i])}
		if holds := outcome.Verdict == ctl.Holds; outcome.Verdict != ctl.Undecided {
			p.Holds = &holds
		}
		if outcome.Trace != nil {
			p.addTrace(model, outcome.Trace)
		}
		report.Properties = append(report.Properties, p)
	}
	report.noteEnding(result)
	for _, statement := range model.Unchecked {
		report.Unchecked = append(report.Unchecked, statementOf(statement))
	}
	return report, nil
}

func statementOf(s smv.Statement) Statement {
	return Statement{Formula: s.Text, Kind: s.Section, Name: s.Name, Instance: s.Instance, Line: s.Line}
}

func (p *Property) addTrace(model *smv.Model, trace *ctl.Trace) {
	state, inputs, _ := model.Describe(trace.Points[0])
	if len(trace.Points)*(len(state)+len(inputs)) > maxTraceValues {
		p.TraceMissing = fmt.Sprintf("its %d states hold more than the limit of 4,000,000 values", len(trace.Points))
		return
	}
	steps := make([]Step, len(trace.Points)+1)
	for i, point := range trace.Points {
		steps[i].State.Values, steps[i+1].Inputs, steps[i+1].Process = model.Describe(point)
	}
	p.Trace = steps[:len(trace.Points)]
	if trace.Loops {
		p.LoopStart = &trace.LoopStart
	}
}
