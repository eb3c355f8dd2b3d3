package oracle

import (
	"slices"
	"strings"
)

// Outcome is a finding that a [Valued] project must give. Lists are joined with spaces.
type Outcome struct {
	Code, Requirements  string
	Witness, Assignment string
	// States counts those of the trace.
	States                    int
	Clash, Winner, Overriding string
	// Group is the same text for the conflicts of one group.
	Group string
}

// Judgement is all that a [Valued] project must give.
type Judgement struct {
	Outcomes                   []Outcome
	Modelled, Sharing, Skipped int
	// Exercised names the rules of the language that bore on the outcomes, once for each time.
	Exercised []string
}

// rule is a clause with its patterns expanded.
type rule struct {
	*Entry
	*Clause
	demand []*Condition
}

type valuedJudge struct {
	*Valued
	Judgement
	rules             []rule
	assumed           []*Condition
	possible, choices table
	// depth is each possible state's distance from an initial one, or nil when there is no behaviour to go by.
	depth []int
}

// Judge tries every set of clauses in every state, with every choice of effects.
func (v *Valued) Judge() Judgement {
	j := &valuedJudge{Valued: v, choices: v.choices()}
	j.judgeSurroundings()
	for _, e := range v.entries() {
		if e.Skip {
			j.Skipped++
		}
		if e.Unclear {
			j.add(Outcome{Code: "REQ_UNCLEAR"}, rule{Entry: e})
		}
		for _, clause := range e.Clauses {
			j.rules = append(j.rules, rule{e, clause, v.expand(clause.Parts)})
		}
	}
	j.countCoverage()
	live := j.liveRules()
	j.judgeSets(nil, live)
	j.group()
	for i, a := range live {
		for _, b := range live[i+1:] {
			j.judgeSubsumption(a, b)
		}
	}
	for _, cover := range v.Covers {
		j.judgeCover(cover)
	}
	return j.Judgement
}

func (j *valuedJudge) add(o Outcome, rules ...rule) {
	var names []string
	for _, r := range rules {
		names = append(names, j.name(r.Entry))
	}
	o.Requirements = strings.Join(names, " ")
	j.Outcomes = append(j.Outcomes, o)
}

func (j *valuedJudge) note(what string, happened bool) {
	if happened {
		j.Exercised = append(j.Exercised, what)
	}
}

func (j *valuedJudge) judgeSurroundings() {
	j.assumed, j.possible = j.Assumptions, newTable(j.possibleStates(j.Assumptions))
	switch {
	case len(j.possible.states) == 0:
		j.add(Outcome{Code: "MODEL_ASSUMPTIONS_UNSATISFIABLE"})
		j.assumed, j.possible = nil, newTable(j.possibleStates(nil))
	case j.HasBehavior && !j.possible.allows(j.Initial):
		j.add(Outcome{Code: "MODEL_BEHAVIOR_VACUOUS"})
	case j.HasBehavior:
		j.depth = j.newGraph(j.possible.states).depth
	}
}

func (j *valuedJudge) countCoverage() {
	modelled, sharing := map[*Entry]bool{}, map[*Entry]bool{}
	for _, a := range j.rules {
		modelled[a.Entry] = true
		touched := connected(namesIn(a.demand...), j.clashLinks())
		for _, b := range j.rules {
			if a.Entry != b.Entry && overlap(touched, namesIn(b.demand...)) {
				sharing[a.Entry] = true
			}
		}
	}
	j.Modelled, j.Sharing = len(modelled), len(sharing)
}

func (j *valuedJudge) liveRules() (live []rule) {
	for _, r := range j.rules {
		switch {
		case !j.choices.allows(r.demand...):
			j.add(Outcome{Code: "MODEL_EFFECT_UNSATISFIABLE"}, r)
		case !j.possible.allows(r.When):
			j.add(Outcome{Code: "MODEL_DEAD_GUARD"}, r)
		default:
			live = append(live, r)
			if nearest := j.nearest(r.When.holds); nearest < 0 {
				j.add(Outcome{Code: "MODEL_GUARD_UNREACHABLE"}, r)
			}
		}
	}
	return live
}

// nearest returns the least of the nearest states that pass a test and can be reached, or -1.
func (j *valuedJudge) nearest(test func(state) bool) int {
	if j.depth == nil {
		return slices.IndexFunc(j.possible.states, test)
	}
	best := -1
	for i, s := range j.possible.states {
		if j.depth[i] >= 0 && (best < 0 || j.depth[i] < j.depth[best]) && test(s) {
			best = i
		}
	}
	return best
}

func guardsOf(set []rule) (guards []*Condition) {
	for _, r := range set {
		guards = append(guards, r.When)
	}
	return guards
}

func demandsOf(set []rule) (parts []*Condition) {
	for _, r := range set {
		parts = append(parts, r.demand...)
	}
	return parts
}

// judgeSets tries a set with every choice of further rules, until its guards part or its demands clash.
func (j *valuedJudge) judgeSets(set, further []rule) {
	if !j.possible.allows(guardsOf(set)...) {
		return
	}
	if j.choices.allows(demandsOf(set)...) {
		for i, r := range further {
			j.judgeSets(append(slices.Clone(set), r), further[i+1:])
		}
		return
	}
	for i := range set {
		if !j.choices.allows(demandsOf(slices.Delete(slices.Clone(set), i, i+1))...) {
			return
		}
	}
	j.judgeConflict(set)
}

func (j *valuedJudge) inOneFeature(a, b rule) bool {
	first, _ := j.place(a.Entry)
	second, _ := j.place(b.Entry)
	return first == second
}

func (j *valuedJudge) judgeSubsumption(a, b rule) {
	if !slices.Equal(normalForms(a.Parts), normalForms(b.Parts)) {
		return
	}
	for _, pair := range [][]rule{{a, b}, {b, a}} {
		narrow, wide := pair[0], pair[1]
		if j.possible.allows(narrow.When, negation(wide.When)) {
			continue
		}
		ownEffect := slices.ContainsFunc(j.Effects, func(name string) bool {
			return narrow.overrides(name) && !wide.overrides(name)
		})
		ownRequirement := slices.ContainsFunc(narrow.Beats, func(e *Entry) bool { return !slices.Contains(wide.Beats, e) })
		if ownEffect || ownRequirement {
			j.note("an override prevents subsumption", true)
			continue
		}
		j.add(Outcome{Code: map[bool]string{true: "MODEL_SUBSUMED", false: "MERGE_SHADOW"}[j.inOneFeature(a, b)]}, pair...)
		return
	}
}

func (j *valuedJudge) judgeCover(cover Cover) {
	var names, valued []string
	var without []*Condition
	for _, effect := range cover.Effects {
		names = append(names, effect.Name)
		if effect.IsBool {
			without = append(without, equation(effect, 0))
		} else {
			valued = append(valued, effect.Name)
		}
	}
	links := j.clashLinks()
	rules := slices.DeleteFunc(slices.Clone(j.rules), func(r rule) bool { return !j.choices.allows(r.demand...) })
	for _, r := range rules {
		links = append(links, namesIn(r.demand...))
	}
	names = connected(names, links)
	rules = slices.DeleteFunc(rules, func(r rule) bool { return !overlap(names, namesIn(r.demand...)) })
	gap := j.nearest(func(s state) bool {
		demanded := demandsOf(slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return !r.When.holds(s) }))
		return cover.When.holds(s) && !overlap(valued, namesIn(demanded...)) && j.choices.allows(append(demanded, without...)...)
	})
	j.note("a cover of a valued effect has a gap", valued != nil && gap >= 0)
	j.note("a cover of a valued effect has none", valued != nil && gap < 0)
	if gap >= 0 {
		j.add(Outcome{Code: "MODEL_GAP", States: j.statesTo(gap)})
	}
}

func (j *valuedJudge) statesTo(position int) int {
	if j.depth == nil {
		return 0
	}
	return j.depth[position] + 1
}
