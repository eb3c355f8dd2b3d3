package modelfile

import (
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
	"github.com/ears-sdd/ears-sdd/spec/internal/tomlfile"
)

// IntentionsPath is where a project keeps its intentions.
const IntentionsPath = ".specify/intentions.toml"

var (
	intentionKeys    = tomlfile.Keys{Required: []string{"statement", "rationale"}}
	precedenceKeys   = tomlfile.Keys{Required: []string{"over", "under"}, Optional: []string{"reason", "effects"}}
	dismissalKeys    = tomlfile.Keys{Required: []string{"between", "reason"}}
	supersessionKeys = tomlfile.Keys{Required: []string{"old", "by", "reason"}}
)

// Intentions is the project's intentions.toml. A faulty entry is left out:
// with `effects` misspelt, a precedence would settle every conflict.
type Intentions struct {
	tomlfile.Input
	// Declared has each intention's name as its key, in byte order.
	Declared      []*tomlfile.Place
	Precedence    []Precedence
	Dismissals    []Dismissal
	Supersessions []Supersession
}

// Precedence is one [[precedence]] table.
type Precedence struct {
	Over, Under tomlfile.String
	Effects     []tomlfile.String
}

// Dismissal is one [[dismiss]] table.
type Dismissal struct {
	// Between holds the requirements as FEATURE:ID, in byte order.
	Between []string
	Reason  string
	Place   *tomlfile.Place
}

// Supersession is one [[supersede]] table. Each side is a feature, or FEATURE:ID.
type Supersession struct{ Old, By tomlfile.String }

// ReadIntentions reads the project's intentions. `validate` knows no supersessions.
func ReadIntentions(tree source.Tree, withSupersessions bool) *Intentions {
	file := tomlfile.Open(tree, tree.Product.FromTop(IntentionsPath), report.IntentInvalid, report.IntentInvalid)
	var read Intentions
	known := []string{"intentions", "precedence", "dismiss"}
	if withSupersessions {
		known, read.Supersessions = append(known, "supersede"), readSound(file, "supersede", readSupersession)
	}
	file.WarnOfNearMisses(known...)
	for _, entry := range file.Root.Get("intentions").Entries() {
		table, _ := entry.Table()
		table.Strict(intentionKeys)
		table.Get("statement").Text()
		table.Get("rationale").Text()
		read.Declared = append(read.Declared, entry.Place)
	}
	read.Precedence = readSound(file, "precedence", readPrecedence)
	read.Dismissals = readSound(file, "dismiss", readDismissal)
	read.Input = file.Close("")
	return &read
}

func readPrecedence(table tomlfile.Table) Precedence {
	table.Strict(precedenceKeys)
	table.Get("reason").Text()
	effects, listed := table.Get("effects").Strings()
	if listed && len(effects) == 0 {
		table.Get("effects").Reject("is empty, so the entry would never count; remove it to cover all effects")
	}
	return Precedence{table.Get("over").Located(), table.Get("under").Located(), effects}
}

func readDismissal(table tomlfile.Table) Dismissal {
	table.Strict(dismissalKeys)
	reason, between := readNonBlank(table.Get("reason")).Text, table.Get("between")
	written, listed := between.Strings()
	names := tomlfile.Texts[string](written)
	slices.Sort(names)
	lacksFeature := func(name string) bool { return !strings.Contains(name, ":") }
	if listed && (len(names) < 2 || slices.ContainsFunc(names, lacksFeature)) {
		between.Reject(`must name two requirements, each as "FEATURE:ID"`)
	}
	return Dismissal{names, reason, between.Place}
}

func readSupersession(table tomlfile.Table) Supersession {
	table.Strict(supersessionKeys)
	readNonBlank(table.Get("reason"))
	return Supersession{readNonBlank(table.Get("old")), readNonBlank(table.Get("by"))}
}
