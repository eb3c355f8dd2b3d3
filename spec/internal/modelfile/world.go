package modelfile

import (
	"reflect"
	"slices"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

var (
	assumeKeys     = tomlfile.Keys{Required: []string{"that"}, Optional: []string{"reason"}}
	coverKeys      = tomlfile.Keys{Required: []string{"effects"}, Optional: []string{"when"}}
	behaviorKeys   = tomlfile.Keys{Optional: []string{"initial", "justice", "transitions"}}
	transitionKeys = tomlfile.Keys{Required: []string{"name"}, Optional: []string{"when", "set"}}
)

// World is what one model says of the states that can occur, and asks about them.
type World struct {
	Assumptions, Initial, Justice []Guard
	// Reasons has the reason of each assumption, by its text.
	Reasons map[string]string

	Covers []Cover
	// Behavior is nil when the model has no such table.
	Behavior    *tomlfile.Place
	Transitions []Transition
	// Faulty is true when an assumption or part of the behaviour may have been lost.
	Faulty bool
}

// Cover is one [[cover]] table.
type Cover struct {
	Place   *tomlfile.Place
	When    Guard
	Effects []tomlfile.String
}

// Transition is one table of [[behavior.transitions]].
type Transition struct {
	Name string
	When Guard
	Set  []Setting
}

// Setting is a literal for the term that is its place's key.
type Setting struct {
	Place *tomlfile.Place
	Text  string
	Kind  guard.Kind
}

func (w *World) read(file *tomlfile.Reader) {
	w.Covers = readSound(file, "cover", readCover)
	assumptions, _ := file.Root.Get("assume").Items()
	w.Reasons = map[string]string{}
	for _, item := range assumptions {
		table, _ := item.Table()
		table.Strict(assumeKeys)
		reason, _ := table.Get("reason").Text()
		that := readNonBlank(table.Get("that"))
		w.Assumptions, w.Reasons[that.Text] = appendGuard(w.Assumptions, that), reason
	}
	behavior, _ := file.Root.Get("behavior").Table()
	behavior.Strict(behaviorKeys)
	w.Behavior = behavior.Place
	w.Initial = appendGuard(nil, behavior.Get("initial").Located())
	justice, _ := behavior.Get("justice").Strings()
	for _, text := range justice {
		w.Justice = appendGuard(w.Justice, text)
	}
	transitions, _ := behavior.Get("transitions").Items()
	for _, item := range transitions {
		w.Transitions = append(w.Transitions, readTransition(item))
	}
	w.Faulty = len(file.Report()) > 0 || w.Faulty
}

func appendGuard(guards []Guard, text tomlfile.String) []Guard {
	if text.Place == nil {
		return guards
	}
	return append(guards, ParseGuard(text))
}

func readCover(table tomlfile.Table) Cover {
	table.Strict(coverKeys)
	effects, listed := table.Get("effects").Strings()
	if listed && len(effects) == 0 {
		table.Get("effects").Reject("is empty, so nothing could cover it")
	}
	return Cover{table.Place, ParseGuard(table.Get("when").Located()), effects}
}

var literalKinds = map[reflect.Kind]guard.Kind{
	reflect.Bool: guard.Bool, reflect.String: guard.Enum, reflect.Int64: guard.Int, reflect.Float64: guard.Int,
}

// Guards returns every guard of the world.
func (w *World) Guards() []Guard {
	guards := slices.Concat(w.Assumptions, w.Initial, w.Justice)
	for _, cover := range w.Covers {
		guards = append(guards, cover.When)
	}
	for _, transition := range w.Transitions {
		guards = append(guards, transition.When)
	}
	return guards
}

func readTransition(item tomlfile.Value) Transition {
	table, _ := item.Table()
	table.Strict(transitionKeys)
	name, named := table.Get("name").Text()
	if named && name == "" {
		table.Get("name").Reject("is empty")
	}
	t := Transition{Name: finding.Clip(name, finding.LongestName), When: ParseGuard(table.Get("when").Located())}
	for _, entry := range table.Get("set").Entries() {
		if text, kind, ok := entry.Literal(); ok {
			t.Set = append(t.Set, Setting{entry.Place, text, literalKinds[kind]})
		}
	}
	return t
}
