package oracle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

func (j *valuedJudge) judgeConflict(set []rule) {
	guards := guardsOf(set)
	allApply := func(s state) bool {
		return !slices.ContainsFunc(guards, func(c *Condition) bool { return !c.holds(s) })
	}
	nearest := j.nearest(allApply)
	if nearest < 0 {
		j.add(Outcome{Code: "MODEL_CONFLICT_UNREACHABLE"}, set...)
		return
	}
	o := j.decide(set)
	o.Code = map[bool]string{true: "MODEL_CONFLICT", false: "MERGE_CONFLICT"}[j.inOneFeature(set[0], set[len(set)-1])] + o.Code
	o.States = j.statesTo(nearest)
	if j.depth != nil {
		guards = append(guards, j.behaviorConditions()...)
	}
	o.Witness, o.Assignment = j.witness(j.possible.states[nearest], guards)
	j.add(o, set...)
	j.noteConstructs(set)
}

// givesWay reports whether a part of a requirement's demand gives way to another requirement.
func (e *Entry) givesWay(part *Condition, to *Entry) bool {
	if slices.Contains(to.Beats, e) && !slices.Contains(e.Beats, to) {
		return true
	}
	return slices.ContainsFunc(namesIn(part), func(effect string) bool {
		return to.overrides(effect) && !e.overrides(effect)
	})
}

// decide applies overrides and then intentions. The outcome's code is only the verdict's ending.
func (j *valuedJudge) decide(set []rule) (o Outcome) {
	var intents, overriding []string
	for _, r := range set {
		intents = append(intents, r.Intent)
	}
	o.Code, o.Winner = j.verdict(namesIn(demandsOf(set)...), intents)

	var left []*Condition
	for _, r := range set {
		for _, part := range r.demand {
			if !slices.ContainsFunc(set, func(other rule) bool { return r.givesWay(part, other.Entry) }) {
				left = append(left, part)
			}
		}
	}
	if !j.choices.allows(left...) {
		j.note("overrides leave a clash", len(left) < len(demandsOf(set)))
		o.Clash = j.clashAmong(left)
		j.note("overrides change the clash", o.Clash != j.clashAmong(demandsOf(set)))
		return o
	}

	opposed := false
	for _, to := range set {
		for _, r := range set {
			if slices.ContainsFunc(r.demand, func(part *Condition) bool { return r.givesWay(part, to.Entry) }) {
				overriding = append(overriding, j.name(to.Entry))
				opposed = opposed || o.Winner != "" && r.Intent == o.Winner && to.Intent != o.Winner
				j.note("decided by naming a requirement", slices.Contains(to.Beats, r.Entry))
				j.note("decided by naming an effect", !slices.Contains(to.Beats, r.Entry))
				j.note("decided with a pattern in overrides", strings.Contains(strings.Join(to.Overrides, ""), "*"))
			}
		}
	}
	j.note("overrides oppose precedence", opposed)
	j.note("overrides agree with precedence", o.Winner != "" && !opposed)
	j.note("overrides decide a set of three", len(set) > 2)
	o.Clash = j.clashAmong(demandsOf(set))
	if opposed {
		return Outcome{Code: "_UNADJUDICATED", Clash: o.Clash}
	}
	o.Code, o.Overriding = "_ADJUDICATED", strings.Join(slices.Compact(overriding), " ")
	return o
}

// clashAmong returns the least effect whose parts cannot be met or, where the clash takes several,
// the least of the shortest lists.
func (j *valuedJudge) clashAmong(parts []*Condition) string {
	named := namesIn(parts...)
	var lists [][]string
	for subset := range 1 << len(named) {
		outside := func(name string) bool { return subset>>slices.Index(named, name)&1 == 0 }
		within := slices.DeleteFunc(slices.Clone(parts), func(part *Condition) bool {
			return slices.ContainsFunc(namesIn(part), outside)
		})
		if !j.choices.allows(within...) {
			lists = append(lists, slices.DeleteFunc(slices.Clone(named), outside))
		}
	}
	least := slices.MinFunc(lists, func(a, b []string) int { return cmp.Or(len(a)-len(b), slices.Compare(a, b)) })
	return strings.Join(least, ", ")
}

// group labels each conflict with its clash, whether it is decided, and the requirements that such conflicts connect it to.
func (j *valuedJudge) group() {
	kind := func(o Outcome) string { return fmt.Sprint(o.Clash, " ", strings.HasSuffix(o.Code, "_ADJUDICATED")) }
	links := map[string][][]string{}
	for _, o := range j.Outcomes {
		links[kind(o)] = append(links[kind(o)], strings.Fields(o.Requirements))
	}
	for i, o := range j.Outcomes {
		if o.Clash != "" {
			members := connected(strings.Fields(o.Requirements), links[kind(o)])
			j.Outcomes[i].Group = fmt.Sprint(kind(o), members)
			j.note("a group is wider than one conflict", len(members) > len(strings.Fields(o.Requirements)))
			j.note("one clash makes two groups", slices.ContainsFunc(links[kind(o)], func(link []string) bool {
				return !overlap(link, members)
			}))
		}
	}
}

// noteConstructs records what a conflict that was just added is made of.
func (j *valuedJudge) noteConstructs(set []rule) {
	o := j.Outcomes[len(j.Outcomes)-1]
	j.note("a set of three", len(set) > 2)
	j.note("clauses of one requirement", set[0].Entry == set[1].Entry)
	j.note("requirements name each other",
		slices.Contains(set[0].Beats, set[1].Entry) && slices.Contains(set[1].Beats, set[0].Entry))
	j.note("both override the effect",
		set[0].Entry != set[1].Entry && set[0].overrides(o.Clash) && set[1].overrides(o.Clash))
	j.note("a clash of several effects", strings.Contains(o.Clash, ","))
	j.note("conflicts_with",
		len(j.Clashes) > 0 && strings.Contains(o.Clash, j.Clashes[0][0]) && strings.Contains(o.Clash, j.Clashes[0][1]))
	j.note("under assumptions", len(j.assumed) > 0)
	j.note("a trace with steps", o.States > 1)
	for _, shape := range []string{"(other)", " < ", " <= ", " > ", " >= ", " = (", " = ["} {
		j.note("a witness with "+strings.TrimSpace(shape), strings.Contains(o.Witness, shape))
	}
	for _, effect := range j.EffectTerms {
		origin := map[bool]string{true: "an inferred", false: "a declared"}[effect.Inferred]
		j.note(fmt.Sprintf("a clash on %s *%s", origin, effect.Name[strings.LastIndex(effect.Name, "-"):]), o.Clash == effect.Name)
	}
	for _, r := range set {
		written := fmt.Sprint(r.When, r.Parts)
		j.note("in", strings.Count(written, " in [") > strings.Count(written, " not in ["))
		j.note("not in", strings.Contains(written, " not in ["))
		j.note("a clash through a pattern",
			!slices.Contains(namesIn(r.Parts...), o.Clash) && slices.Contains(namesIn(r.demand...), o.Clash))
		j.note("also", r.Clause != r.Clauses[0])
		j.note("a strict file", slices.ContainsFunc(j.Features, func(f *Feature) bool {
			return f.Strict && slices.Contains(f.Entries, r.Entry)
		}))
	}
}
