package grammar

import (
	"slices"

	"github.com/ears-sdd/ears-sdd/spec/internal/english"
)

// takeValue moves the value that an action gives an attribute into a, and returns the other tokens.
func (p *parser) takeValue(a *action, ts tokens) tokens {
	// "Use blue as the accent" is "set the accent to blue".
	if as := ts.index("as"); a.verb == "use" && as > 0 && as < len(ts)-1 {
		a.verb, ts = "set", slices.Concat(ts[as+1:], synthetic("to"), ts[:as])
	}
	joint := -1
	switch {
	case p.setting[a.verb] || p.limiting[a.verb]:
		joint = ts.index("to", "at")
	case p.marking[a.verb]:
		joint = ts.index("as")
	}
	if joint <= 0 || joint == len(ts)-1 {
		return p.takeMeasure(a, p.takeScaleValue(a, ts))
	}
	attribute, value := ts[:joint], ts[joint+1:]
	if m, measured := p.findMeasure(value); measured && m.start == 0 {
		value, m = p.afterCountedNoun(value, m)
		attribute, extreme := p.withoutExtreme(attribute)
		a.verb, a.bounds = pick(p.limiting[a.verb] || extreme == "maximum", "limit", "set"), m.bounds
		relation := m.bounds[0].Relation
		isCeiling := a.verb == "limit" && (extreme == "" || relation == english.AtMost)
		isFloor := extreme == "minimum" && relation == english.AtLeast
		if len(m.bounds) == 1 && (isCeiling || isFloor) {
			a.bounds[0].Relation = english.Equal
		}
		for len(attribute) > 1 && p.measures[attribute.last().noun] {
			attribute = attribute[:len(attribute)-1]
		}
		// "The number of retries" is "the retries".
		if len(attribute) > 2 && p.measures[attribute[0].noun] && attribute[1].is("of") {
			attribute = attribute[2:]
		}
		counted := value[m.end:]
		for p.measures[counted.last().noun] || counted.last().is("in") {
			counted = counted[:len(counted)-1]
		}
		return slices.Concat(attribute, synthetic(":"), counted)
	}
	end := 1 + len(value[1:].beforePreposition())
	// "The selected value" may well be any other value.
	words := content(value[:end])
	isDefinite := value[0].quoted || len(words) == 1 && p.scales[words[0]] != "" || len(words) <= 3 && !value[0].isArticle
	isPurpose := p.IsVerb(value[0].word) && end > 1
	isChoice := value[:end].index("or") >= 0
	if !isDefinite || isPurpose || isChoice || len(words) == 0 || p.limiting[a.verb] || a.verb == "move" {
		return ts
	}
	a.verb, a.value = pick(p.marking[a.verb], "mark", "set"), p.asValue(join(words...))
	return slices.Concat(attribute, value[end:])
}

// withoutExtreme reads "the maximum size" and "the size limit" as a limit on "the size". A minimum keeps its name.
func (p *parser) withoutExtreme(name tokens) (rest tokens, extreme string) {
	for name.at(0).isArticle && len(name) > 1 {
		name = name[1:]
	}
	switch label := p.valueLabels[name[0].word]; {
	case len(name) == 1:
	case label == "maximum":
		return name[1:], label
	case label == "minimum":
		return slices.Concat(synthetic(label), name[1:]), label
	case name.last().is("limit"):
		return name[:len(name)-1], "maximum"
	}
	return name, ""
}

// closedList returns the words of "one of A, B or C" and of "either A or B".
func (p *parser) closedList(ts tokens) []string {
	if ts.at(0).is("exactly", "only") {
		ts = ts[1:]
	}
	switch {
	case ts.at(0).is("one") && ts.at(1).is("of") && ts.index(",", "or") > 0:
		return content(ts[2:])
	case ts.index("or") > 0 && ts.last().quoted && (ts[0].quoted || ts[0].is("either") && ts[1].quoted):
		return content(ts)
	}
	return nil
}

func pick(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// takeScaleValue reads "show the badge in red", "sort the list in ascending order" and "list posts newest first".
func (p *parser) takeScaleValue(a *action, ts tokens) tokens {
	for i, t := range ts {
		if scale := p.scales[t.word]; scale != "" && i == len(ts)-2 && ts[i+1].is("first") && hasContent(ts[:i]) {
			a.value = t.word
			sorted := ts[:i].without(func(t token) bool { return t.is("as") }).trim()
			return slices.Concat(sorted, synthetic("in"), synthetic(scale))
		}
		if i == 0 || !ts[i-1].is("in", "at") && (i < len(ts)-1 || ts[i-1].isArticle) {
			continue
		}
		if scale := p.scales[t.word]; scale != "" {
			a.value = t.word
			if ts[i-1].is("in", "at") {
				return slices.Concat(ts[:i-1], synthetic("in"), synthetic(scale),
					ts[i+1:].without(func(t token) bool { return t.text == scale }))
			}
			return slices.Concat(ts[:i], synthetic("in"), synthetic(scale))
		}
	}
	return ts
}

// takeMeasure reads "retain logs for at least 90 days" and "allow at most 3 sessions".
func (p *parser) takeMeasure(a *action, ts tokens) tokens {
	if every := ts.index("every"); every >= 0 {
		if period, n := p.readUnit(ts[every+1:]); n > 0 && period.Dimension == "time" {
			ts = slices.Concat(ts[:every+1], tokenize("1"), ts[every+1:])
		}
	}
	m, measured := p.findMeasure(ts)
	if !measured || a.value != "" {
		return ts
	}
	ts, m = p.afterCountedNoun(ts, m)
	before, after := ts[:m.start], ts[m.end:]
	counts := after.at(0).text != after.at(0).noun || after.at(1).text != after.at(1).noun
	// A bare number is a name, as in "port 80" or "a 404 error", unless it measures or counts.
	if m.bare && (m.bounds[0].Unit == nil && !counts || before.last().isArticle || ts[m.start].quoted) {
		return ts
	}
	if m.bare && m.bounds[0].Unit == nil && p.numbered[before.last().noun] {
		return ts
	}
	// A reminder may go out both 7 days and 1 day before.
	isMoment := after.at(0).is("before", "after", "prior") ||
		before.at(0).is("a", "an") && before.last().is("after", "at") && !p.ergative[a.verb]
	if m.bare && (isMoment || p.warning[a.verb] && before.last().is("at")) {
		return ts
	}
	// In "files larger than 10 MB" the bound picks out the object, and demands nothing of it.
	followsNoun := len(before) > 0 && !before.last().isPreposition && !before.last().is("of", "every")
	isAdjective := ts.at(m.start+1).is("than") && !ts[m.start].is("more", "less", "longer")
	if !m.bare && followsNoun && !ts[m.start].is("within") && (a.verb == "allow" || a.verb == "reject" || isAdjective) {
		return ts
	}
	a.bounds = m.bounds
	if m.bare && p.capacity[a.verb] && len(before) == 0 {
		a.bounds[0].Relation = english.AtLeast
	}
	if !hasContent(before) && m.bounds[0].Unit == nil {
		return slices.Concat(after, synthetic(":"))
	}
	switch {
	case ts[m.start].is("within"):
		before = slices.Concat(before, synthetic("within"))
	case before.last().is("in") && m.bounds[0].Dimension() == "time":
		before = slices.Concat(before[:len(before)-1], synthetic("within"))
	case before.last().is("every"):
		before = slices.Concat(before[:len(before)-1], synthetic("per"))
	case m.bounds[0].Dimension() == "time" && !before.last().isPreposition && !before.last().is("of"):
		before = slices.Concat(before, synthetic("for"))
	case !before.last().isPreposition:
		before = slices.Concat(before, synthetic(":"))
	}
	return slices.Concat(before, after)
}
