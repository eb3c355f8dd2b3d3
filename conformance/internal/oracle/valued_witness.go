package oracle

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// witness writes a state as a report does, over the terms of some guards and those that assumptions tie to them.
func (j *valuedJudge) witness(s state, guards []*Condition) (text, assignment string) {
	var links [][]string
	for _, assumption := range j.assumed {
		links = append(links, namesIn(assumption))
	}
	names, comparisons := connected(namesIn(guards...), links), comparisonsIn(slices.Concat(guards, j.assumed)...)
	var shown, assigned []string
	for _, name := range names {
		t := j.Terms[slices.IndexFunc(j.Terms, func(t *Term) bool { return t.Name == name })]
		relation, sample := "= "+t.literal(s[t]), strings.ReplaceAll(t.literal(s[t]), "'", `"`)
		if t.isInt() {
			regions := space{comparisons: comparisons}.regions(t)
			around := regions[slices.IndexFunc(regions, func(r [2]int64) bool { return s[t] <= r[1] })]
			relation, sample = t.interval(around).show()
		}
		shown, assigned = append(shown, name+" "+relation), append(assigned, fmt.Sprintf("%q:%s", name, sample))
	}
	return strings.Join(shown, ", "), "{" + strings.Join(assigned, ",") + "}"
}

type end struct {
	number       float64
	absent, open bool
}

type interval struct{ from, to end }

func (t *Term) interval(region [2]int64) interval {
	endAt := func(value, extreme, outwards int64) end {
		e := end{number: float64(value), absent: t.Inferred && value == extreme, open: t.IsDecimal && value%2 != 0}
		if e.open {
			e.number += float64(outwards)
		}
		if t.IsDecimal {
			e.number /= 4
		}
		return e
	}
	return interval{endAt(region[0], t.Low, -1), endAt(region[1], t.High, 1)}
}

// show returns what follows the term in a witness, and the number that stands for the interval in an assignment.
func (i interval) show() (relation, sample string) {
	write := func(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }
	from, to := write(i.from.number), write(i.to.number)
	closing := map[bool]string{true: ")", false: "]"}[i.to.open]
	switch {
	case i.from.absent && i.to.open:
		return "< " + to, write(i.to.number - 1)
	case i.from.absent:
		return "<= " + to, to
	case i.to.absent && i.from.open:
		return "> " + from, write(i.from.number + 1)
	case i.to.absent:
		return ">= " + from, from
	case i.from.open:
		return "= (" + from + ", " + to + closing, write((i.from.number + i.to.number) / 2)
	case from == to:
		return "= " + from, from
	}
	return "= [" + from + ", " + to + closing, from
}
