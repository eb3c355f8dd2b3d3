package grammar

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// actor is what is known of who acts, beyond the subject's name. Actions with one name share one.
type actor struct {
	// unnamed is true for a passive with no agent, which binds whoever acts.
	unnamed bool
	// quoted is true for the name of a command or a function.
	quoted bool
}

func (s set) with(other set) set {
	if s == nil {
		return other
	}
	maps.Copy(s, other)
	return s
}

// reach is how far the words of an action keep their meaning.
type reach int

const (
	wholeProject reach = iota
	// ownFeature is for a subject such as "the component".
	ownFeature
	// ownOccasion is for a value that only its condition names, such as a status code.
	ownOccasion
)

// situate ties an action to the feature or the condition that it stands in.
func (p *parser) situate(a *action, feature string, when condition) {
	switch a.reach {
	case ownFeature:
		a.scope = feature
	case ownOccasion:
		a.scope = occasion(when)
	case wholeProject:
	}
	a.circumstances = &circumstances{sites: []site{{feature, when, a.subject == ""}}}
}

// occasion spells a condition so that two spell alike only if they are the same.
func occasion(c condition) string {
	if t := c.test; t != nil {
		return join(t.thing, t.value, t.opposite, join(boundWords(t.bound)...))
	}
	parts := make([]string, len(c.parts))
	for i, part := range c.parts {
		parts[i] = occasion(part)
	}
	slices.Sort(parts)
	if len(parts) == 0 {
		return ""
	}
	if len(parts) == 1 && c.connective != negation {
		return parts[0]
	}
	return fmt.Sprint(c.connective, parts)
}

// sameActor reports whether two actions fall to the same party.
func (l *lexicon) sameActor(a, b *action) bool {
	if a.subject == b.subject {
		return true
	}
	system, part := a, b
	if system.subject != "" {
		system, part = b, a
	}
	switch {
	case system.subject != "":
		return false
	case system.unnamed || system.mentionsSubjectOf(part):
		return true
	case part.quoted || len(system.object.words) == 0:
		return false
	case l.wholes[lastWord(part.subject)] || system.negated || shareMembers(system.only, part.only):
		return true
	}
	// What one part must not do, another may.
	// Otherwise a thing with a name of its own is the same thing whoever handles it.
	return !part.negated && len(system.object.words) > 1
}

// mentionsSubjectOf takes "the radar" for "the radar tool", but needs the whole name of a command.
func (a *action) mentionsSubjectOf(part *action) bool {
	words := strings.Fields(part.subject)
	if !part.quoted {
		words = words[:1]
	}
	return !slices.ContainsFunc(words, func(word string) bool { return !a.mentions()[word] })
}

func (p *parser) reachOf(subject tokens) reach {
	if p.localSubjects[contentName(subject)] {
		return ownFeature
	}
	return wholeProject
}

// shareMembers reports whether two lists have so much in common that they are lists of one thing.
func shareMembers(a, b []string) bool {
	const enough = 3
	return len(slices.DeleteFunc(slices.Clone(a), func(word string) bool { return !slices.Contains(b, word) })) >= enough
}
