package grammar

import "github.com/ears-sdd/ears-sdd/spec/internal/english"

// choices returns the values that a phrase leaves a setting, or nil if it is no closed list.
// Of a thing that has one value at a time, even a plain "low, medium or high" is one.
func (p *parser) choices(name, ts tokens) []string {
	if members := p.closedList(ts); members != nil {
		return members
	}
	if p.attributes[name.last().noun] && ts.index("or") > 0 && p.areNames(ts) {
		return content(ts)
	}
	return nil
}

// areNames reports whether the tokens are a list of single words, none of which stands for further members.
func (p *parser) areNames(ts tokens) bool {
	for ts = ts.without(func(t token) bool { return t.is("either") }); len(ts) > 0; {
		var member tokens
		member, ts = ts.cut(",", "or", "and")
		name := member.at(0)
		if len(member) > 1 || name.number != nil || p.openEnds[name.word] || english.HasSuffix(name.word, "able", "ible") {
			return false
		}
	}
	return true
}

// choiceFacts reads "a booking state (held, paid or void)" and "exactly these log levels: debug, info, error".
func (p *parser) choiceFacts(name, ts tokens, end int) []action {
	if len(name) < 2 || !p.attributes[name.last().noun] {
		return nil
	}
	// In "filter by order status (paid or sent)" the list need not be whole.
	if ts[1:end].hasPreposition() {
		return nil
	}
	var members []string
	// In "log the status (success or failure)" it need not be either.
	if aside := ts[end-1].aside(); aside != nil && !p.examples[aside.at(0).word] && p.stating[ts[0].text] {
		members = p.choices(name, aside)
	} else if ts.at(end).is(":") && ts[:end].index("only", "exactly") >= 0 && p.areNames(ts[end+1:]) {
		members = content(ts[end+1:])
	}
	if len(members) < 2 {
		return nil
	}
	isIdle := func(t token) bool { return t.is("only", "exactly", "following") }
	setting := action{verb: "set", only: members, actor: actor{unnamed: true}}
	return p.withObjects(setting, name.without(isIdle))
}
