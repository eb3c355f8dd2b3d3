package modelfile

import (
	"strings"

	"github.com/ears-sdd/ears-sdd/guard"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

var (
	entryKeys = tomlfile.Keys{
		Required: []string{"then"},
		Optional: []string{"when", "intent", "also", "draft", "sentence", "overrides", "unclear", "skip"},
	}
	alsoKeys = tomlfile.Keys{Required: []string{"then"}, Optional: []string{"when"}}
	// propertyKeys are those of an entry that has "holds".
	propertyKeys = tomlfile.Keys{Required: []string{"holds"}, Optional: []string{"intent", "sentence", "unclear"}}
	// remarkKeys are those of an entry with no reading.
	remarkKeys = tomlfile.Keys{Optional: []string{"skip", "unclear", "intent", "sentence"}}
)

// Entry is one [requirements.ID] table.
type Entry struct {
	// Place has the id as its key.
	Place *tomlfile.Place
	// Clauses holds the entry's own guard and effect, and then those under `also`. It is empty when there is no reading.
	Clauses                         []Clause
	Intent, Sentence, Skip, Unclear tomlfile.String
	Overrides                       []tomlfile.String
	DraftPlace                      *tomlfile.Place
	Temporal, Draft, HasOverrides   bool
	// Faulty entries are never analysed: with `when` misspelt, one would seem to apply always.
	Faulty bool
}

// Clause is a guard and a demand. In a temporal entry, When holds the formula and there is no Then.
// A Then that is just the name of a declared effect, which may be any text, need not parse,
// and may not have been tried.
type Clause struct{ When, Then Guard }

func readEntry(value tomlfile.Value, infer bool) Entry {
	table, _ := value.Table()
	entry := Entry{
		Place: value.Place, Intent: readIntent(table), Sentence: table.Get("sentence").Located(),
		Skip: readNonBlank(table.Get("skip")), Unclear: readNonBlank(table.Get("unclear")),
	}
	hasReading := table.Get("then").Present() || table.Get("when").Present()
	switch holds := table.Get("holds"); {
	case holds.Present():
		table.Strict(propertyKeys)
		formula := Guard{String: readNonBlank(holds)}
		formula.Syntax, formula.Malformed = guard.ParseTemporal(formula.Text)
		entry.Temporal, entry.Clauses = true, []Clause{{When: formula}}
		return entry
	case !hasReading && (table.Get("skip").Present() || table.Get("unclear").Present()):
		table.Strict(remarkKeys)
		return entry
	case entry.Skip.Place != nil:
		table.Get("skip").Reject("says that the sentence decides nothing, so the entry can have no `when` or `then`")
	default:
		table.Strict(entryKeys)
	}
	entry.Clauses = []Clause{readClause(table, infer)}
	entry.Overrides, entry.HasOverrides = table.Get("overrides").Strings()
	entry.DraftPlace = table.Get("draft").Place
	entry.Draft, _ = table.Get("draft").Bool()
	further, _ := table.Get("also").Items()
	for _, item := range further {
		also, _ := item.Table()
		also.Strict(alsoKeys)
		entry.Clauses = append(entry.Clauses, readClause(also, infer))
	}
	return entry
}

func readClause(table tomlfile.Table, infer bool) Clause {
	clause := Clause{When: ParseGuard(table.Get("when").Located())}
	then := &clause.Then
	if infer {
		then.String = readNonBlank(table.Get("then"))
	} else {
		then.String = table.Get("then").Located()
	}
	if infer || strings.ContainsAny(strings.TrimSpace(then.Text), " \t\n(=<>*") {
		then.Syntax, then.Malformed = guard.ParseDemand(then.Text)
	}
	return clause
}
