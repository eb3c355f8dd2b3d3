package edit

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/guard/visible"
	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/modelfile"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// renamer changes one name or, with ofValue, one value of an enum.
type renamer struct {
	*Revision
	space    Namespace
	from, to string
	// ofValue is the enum, when from and to are its values.
	ofValue string
	// warned holds the patterns that have a note.
	warned map[string]bool
}

// Rename renames or merges a name, or NAME=VALUE. With no namespace, it takes the one that has the name.
func Rename(tree source.Tree, space Namespace, from, to string) (*Revision, error) {
	r := revise(tree, nil)
	if err := errors.Join(r.unusable(), r.refusedModels(), r.refusedOthers()); err != nil {
		return nil, err
	}
	n := &renamer{Revision: r, space: space, warned: map[string]bool{}}
	if complaint := n.choose(from, to); complaint != "" {
		r.faults = []Fault{{Message: complaint}}
		return r, r.finish()
	}
	for _, f := range r.corpus.Features {
		n.inModel(f.Model)
		for _, entry := range f.Trace.Entries {
			n.inNames(termSpace, f.Trace.Path, entry.Tags)
		}
	}
	for _, precedence := range r.corpus.Intentions.Precedence {
		n.inNames(effectSpace, r.corpus.Intentions.Path, precedence.Effects)
	}
	n.inDeclarations()
	if len(r.others) == 0 && r.faults == nil {
		r.faults = []Fault{{Message: n.unknownValue()}}
	}
	return r, r.finish()
}

// refusedOthers returns the faults of the files besides models that may hold a name and could not be read.
func (p project) refusedOthers() (err error) {
	inputs := []tomlfile.Input{p.corpus.Vocabulary.Input, p.corpus.Intentions.Input}
	for _, f := range p.corpus.Features {
		inputs = append(inputs, f.Vocabulary.Input, f.Trace.Input)
	}
	for _, input := range inputs {
		if input.Refused {
			err = errors.Join(err, input.Findings.AsError(report.VocabInvalid, report.IntentInvalid, report.TraceInvalid))
		}
	}
	return err
}

// choose works out what is renamed, or says why nothing can be.
func (n *renamer) choose(from, to string) (complaint string) {
	name, fromValue, hasValue := cutValue(from)
	newName, toValue, getsValue := cutValue(to)
	if hasValue != getsValue || hasValue && name != newName {
		return "a value is renamed within its name, as in `layout=tiles layout=grid`"
	}
	if complaint := n.chooseSpace(guard.Term(name)); complaint != "" {
		return complaint
	}
	domains := n.domains(n.space)
	old, existing := domains[guard.Term(name)], domains[guard.Term(newName)]
	n.from, n.to = name, newName
	if hasValue {
		n.ofValue, n.from, n.to = name, fromValue, toValue
	}
	switch {
	case n.from == n.to:
		return "the old and the new are the same"
	case hasValue && (old == nil || old.Kind() != guard.Enum):
		return finding.Quote(name) + " is no enum, so it has no value to rename"
	case hasValue && (n.to == "" || strings.ContainsAny(n.to, `'"\`) || visible.Line(n.to) != n.to):
		return "the new value must be plain text, with no quotation mark or backslash"
	case hasValue:
		return ""
	case !slices.Equal(termsIn(n.to), []guard.Term{guard.Term(n.to)}):
		return finding.Quote(n.to) + " cannot be a name, " +
			"which starts with a letter and has only letters, digits, `-`, `_` and `.`"
	case old == nil || existing == nil:
		return ""
	case old.Kind() != existing.Kind():
		return fmt.Sprintf("%s is %s and %s is %s, so they cannot be merged; send the entries of one again with `model add`",
			finding.Quote(n.from), kindNames[old.Kind()], finding.Quote(n.to), kindNames[existing.Kind()])
	case !old.IsInferred() && !existing.IsInferred() && !old.Equal(existing):
		return fmt.Sprintf("%s and %s have different domains; declare them alike first",
			finding.Quote(n.from), finding.Quote(n.to))
	}
	return ""
}

// cutValue also takes NAME == 'VALUE', as a guard has it.
func cutValue(text string) (name, value string, hasValue bool) {
	name, value, hasValue = strings.Cut(text, "=")
	if !hasValue {
		return text, "", false
	}
	value = strings.TrimSpace(strings.TrimPrefix(value, "="))
	if len(value) > 1 && value[0] == value[len(value)-1] && strings.ContainsAny(value[:1], `'"`) {
		value = value[1 : len(value)-1]
	}
	return strings.TrimSpace(name), value, true
}

func (n *renamer) chooseSpace(name guard.Term) (complaint string) {
	var having []Namespace
	var candidates, searched []string
	for _, space := range []Namespace{termSpace, effectSpace} {
		if n.space != "" && n.space != space {
			continue
		}
		domains := n.domains(space)
		if _, has := domains[name]; has {
			having = append(having, space)
		}
		searched = append(searched, string(space))
		for _, other := range slices.Sorted(maps.Keys(domains)) {
			candidates = append(candidates, string(other))
		}
	}
	switch len(having) {
	case 0:
		complaint = "no " + strings.Join(searched, " or ") + " is named " + finding.Quote(name)
		if nearest := new(finding.Suggester).Nearest(string(name), candidates); nearest != "" {
			complaint += "; did you mean " + finding.Quote(nearest) + "?"
		}
	case 1:
		n.space = having[0]
	default:
		complaint = finding.Quote(name) + " is both a term and an effect; say which with --term or --effect"
	}
	return complaint
}

func (n *renamer) unknownValue() string {
	return fmt.Sprintf("%s has no value %s; `ears-sdd model names` shows its values",
		finding.Quote(n.ofValue), finding.Quote(n.from))
}

func (n *renamer) change(path string, changes ...source.Change) {
	if len(changes) > 0 {
		n.others[path] = append(n.others[path], changes...)
	}
}

func (n *renamer) inModel(m *modelfile.Model) {
	for _, entry := range m.Entries {
		for _, c := range entry.Clauses {
			n.inGuard(termSpace, m.Path, c.When)
			n.inGuard(effectSpace, m.Path, c.Then)
		}
		n.inNames(effectSpace, m.Path, entry.Overrides)
	}
	for _, written := range m.World.Guards() {
		n.inGuard(termSpace, m.Path, written)
	}
	for _, cover := range m.World.Covers {
		n.inNames(effectSpace, m.Path, cover.Effects)
	}
	for _, transition := range m.World.Transitions {
		if n.space == termSpace {
			n.inTransition(m.Path, transition)
		}
	}
}

func (n *renamer) inTransition(path string, t modelfile.Transition) {
	for _, setting := range t.Set {
		switch key := setting.Place.Key; {
		case n.ofValue != "":
			if key == n.ofValue && setting.Kind == guard.Enum && setting.Text == n.from {
				n.change(path, setting.Place.Set(tomlfile.Quote(n.to)))
			}
		case key != n.from:
		case slices.ContainsFunc(t.Set, func(other modelfile.Setting) bool { return other.Place.Key == n.to }):
			n.faults = append(n.faults, Fault{
				Message: position(setting.Place.AtKey()) + " sets both names; remove one setting first",
			})
		default:
			n.change(path, setting.Place.Rename(n.to))
		}
	}
}

func (n *renamer) inNames(space Namespace, path string, names []tomlfile.String) {
	if space != n.space || n.ofValue != "" {
		return
	}
	for _, name := range names {
		if name.Text == n.from {
			n.change(path, name.Place.Set(tomlfile.Quote(n.to)))
		} else {
			n.warnOfPattern(name.Text, name.Place)
		}
	}
}

func (n *renamer) inGuard(space Namespace, path string, written modelfile.Guard) {
	switch {
	case space != n.space || written.Place == nil:
	case n.ofValue == "" && written.Text == n.from: // a declared effect's name need not parse
		n.change(path, written.Place.Rewrite(0, len(written.Text), n.to))
	case written.Malformed != nil && strings.Contains(written.Text, n.from):
		n.faults = append(n.faults, Fault{Message: fmt.Sprintf(
			"%s may use it, and must be mended first: %s", position(written.Place.At()), written.Malformed.Message)})
	case n.ofValue != "":
		n.inLiterals(path, written)
	default:
		previous := -1 // the values after `in` share one name
		for _, use := range usesOf(written) {
			if string(use.Term) == n.from && use.Start != previous {
				n.change(path, written.Place.Rewrite(use.Start, use.End, n.to))
			}
			previous = use.Start
			n.warnOfPattern(string(use.Term), written.Place)
		}
	}
}

func (n *renamer) inLiterals(path string, written modelfile.Guard) {
	end := 0
	for _, use := range usesOf(written) {
		if use.Kind != guard.Enum {
			continue
		}
		start := max(end, use.End)
		start += strings.IndexAny(written.Text[start:], `'"`) + 1
		end = start + len(use.Literal) + 1
		switch {
		case use.Literal != n.from:
		case string(use.Term) == n.ofValue:
			n.change(path, written.Place.Rewrite(start, end-1, n.to))
		case matches(string(use.Term), n.ofValue):
			n.note("the pattern %s at %s still demands %s of %s",
				finding.Quote(use.Term), position(written.Place.At()), finding.Quote(n.from), finding.Quote(n.ofValue))
		}
	}
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name) // a malformed pattern matches nothing
	return matched && guard.Term(pattern).IsPattern()
}

func (n *renamer) warnOfPattern(pattern string, place *tomlfile.Place) {
	matched := matches(pattern, n.from)
	if matched == matches(pattern, n.to) || n.warned[pattern] {
		return
	}
	n.warned[pattern] = true
	change := "now matches"
	if matched {
		change = "no longer matches"
	}
	n.note("the pattern %s at %s %s what was %s", finding.Quote(pattern),
		position(place.At()), change, finding.Quote(n.from))
}
